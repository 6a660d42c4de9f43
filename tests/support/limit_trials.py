"""For each limit, a way to ask for any amount of what it limits. All input is synthetic.

A trial takes a folder and an amount. It gives the words of the refusal, or nothing where all was taken.
"""

import functools
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.conversation import converse
from evaluation.agents.excerpts import MARK
from evaluation.errors import InputError
from evaluation.limits import MB, Limits, variable_for
from evaluation.suite.intake import read_zip
from evaluation.suite.scenario_files import read_scenarios
from evaluation.suite.snapshots import matching_reference
from tests.support.grading import failures, graded
from tests.support.suites import write_task

CUT, STOPPED = "the rest was left out", "the agent was stopped"


@dataclass(frozen=True)
class LimitTrial:
    limit: str
    ask: Callable[..., str]
    under: int = 0  # how far below the limit an amount must be taken
    over: int = 1  # how far above it one must be refused
    words: str = ""  # of a limit that cuts short, and so has no refusal to name itself in

    def amount(self, *, past):
        value = getattr(Limits.from_environment(), self.limit) * (MB if self.limit.endswith("_mb") else 1)
        return value + self.over if past else value - self.under

    def problem(self, folder, *, past):
        """What is wrong with how the limit holds on one side of its value, if anything."""
        refusal = self.ask(folder, self.amount(past=past))
        if not past:
            return refusal and f"refused: {refusal}"
        return "" if (self.words or variable_for(self.limit)) in refusal else refusal or "not refused"


def _upload(folder, entries, tasks=1, size=0):
    """`entries` gives names in the first, second... task, with their content. `size` is of the whole zip."""
    suite = [write_task(folder, f"e{number:02}_double") for number in range(tasks)]
    with zipfile.ZipFile(folder / "work.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, name, content in entries:
            archive.writestr(f"{suite[number].path}/{name}", content)
    if size:
        content = (folder / "work.zip").read_bytes()
        with (folder / "work.zip").open("wb") as file:
            file.seek(size - len(content))  # a zip may start with anything
            file.write(content)
    try:
        snapshots = read_zip(folder / "work.zip", suite).snapshots
    except InputError as refusal:
        return str(refusal)
    for task in suite:
        matching_reference(task, snapshots[task.id])  # as the site does with an upload
    return ""


def _zip_size(folder, size):
    return _upload(folder, [(0, "solution.py", "a = 1")], size=size)


def _zip_entries(folder, count):
    return _upload(folder, [(0, "solution.py", "a = 1"), *((0, f".git/{n}", "") for n in range(count - 1))])


def _unpacked(folder, size):
    share = Limits.from_environment().snapshot_mb * MB
    starts = range(0, size, share)
    entries = ((n, "solution.py", b"#" * min(share, size - start)) for n, start in enumerate(starts))
    return _upload(folder, entries, tasks=len(starts))


def _snapshot_size(folder, size):
    # Of all Python, short statements take the most memory to parse.
    return _upload(folder, [(0, "solution.py", (b"a\n" * size)[:size])])


def _snapshot_files(folder, count):
    return _upload(folder, [(0, "solution.py", "a = 1"), *((0, f"{n}.txt", "") for n in range(count - 1))])


def _solution(body, folder, amount):
    grader = f"def test_it(solution): solution.use({amount})"
    source = f"import subprocess, time\ndef use(n):\n    {body}\n"
    return "".join(failures(graded(folder, grader, source, time_budget=120)).values())


def _output(folder, size):
    parts = [min(16_384, size - start) for start in range(0, size, 16_384)]
    grader = f"@pytest.mark.parametrize('n', {parts})\ndef test_it(solution, n): solution.say(n)"
    result = graded(folder, grader, "def say(n): print(end='x' * n)")
    assert not failures(result)
    kept = [len(test.output) for test in result.tests]
    assert sum(kept) == min(size, Limits.from_environment().output_mb * MB), kept
    return CUT if sum(kept) < size else ""


def _agent(script, seconds=600):
    agent = AgentConfiguration(name="synthetic", adapter="command", options=("sh", "-c", script))
    conversation = converse(agent, {}, ["Go."], seconds_per_turn=seconds)
    assert not conversation.error, conversation.error
    return conversation


def _agent_time(limit, _folder, seconds):
    (turn,) = _agent(f"sleep {seconds}", getattr(Limits.from_environment(), limit)).turns
    return STOPPED if turn.timed_out else ""


def _agent_log(_folder, size):
    log = _agent(f"yes | head -c {size} >&2").log
    return (
        CUT if MARK.decode() in log and len(log) <= Limits.from_environment().agent_log_mb * MB + 99 else ""
    )


def _agent_work(script, _folder, amount):
    return _agent(script.format(amount)).refusal


def _scenario(content):
    try:
        read_scenarios(content.encode(), "synthetic.yaml")
    except InputError as refusal:
        return str(refusal)
    return ""


def _scenario_size(_folder, size):
    return _scenario("name: a\ncategory: b\nprompt: Go.\n".ljust(size, "#"))


def _scenario_aliases(_folder, size):
    turns = f"  - prompt: &long {'x' * 16_384}\n" + "  - prompt: *long\n" * (size // 16_384 - 1)
    return _scenario(f"name: a\ncategory: b\nmulti_turn: true\nturns:\n{turns}")


def _of(ask, first):
    return functools.partial(ask, first)


# Where the interpreter or the host takes a share of a limit, `under` leaves room for it.
TRIALS = {
    "zip size": LimitTrial("zip_mb", _zip_size),
    "zip entries": LimitTrial("zip_entries", _zip_entries),
    "zip unpacked": LimitTrial("unpacked_mb", _unpacked),
    "uploaded task's size": LimitTrial("snapshot_mb", _snapshot_size),
    "uploaded task's files": LimitTrial("snapshot_files", _snapshot_files),
    "agent's work's size": LimitTrial("snapshot_mb", _of(_agent_work, "yes | head -c {} > a")),
    "agent's work's files": LimitTrial("snapshot_files", _of(_agent_work, "seq {} | xargs touch")),
    "memory": LimitTrial("memory_mb", _of(_solution, "bytes(n)"), under=64 * MB),
    "processes": LimitTrial(
        "processes", _of(_solution, "[subprocess.Popen(['sleep', '99']) for _ in range(n)]"), under=2
    ),
    "scratch": LimitTrial(
        "scratch_mb", _of(_solution, "with open('a', 'wb') as file: file.write(bytes(n))"), under=MB
    ),
    "output": LimitTrial("output_mb", _output, words=CUT),
    "CPU time": LimitTrial(
        "test_cpu_seconds", _of(_solution, "while time.process_time() < n: pass"), 1, words="s of CPU time"
    ),
    "value size": LimitTrial("value_mb", _of(_solution, "return bytes(n)"), under=16),
    "value depth": LimitTrial(
        "value_depth", _of(_solution, "value = 0\n    for _ in range(n): value = [value]\n    return value")
    ),
    "agent's task time": LimitTrial(
        "agent_task_seconds", _of(_agent_time, "agent_task_seconds"), under=5, words=STOPPED
    ),
    "agent's turn time": LimitTrial(
        "agent_turn_seconds", _of(_agent_time, "agent_turn_seconds"), under=5, words=STOPPED
    ),
    "agent's log": LimitTrial("agent_log_mb", _agent_log, words=CUT),
    "scenario size": LimitTrial("scenario_mb", _scenario_size),
    "scenario aliases": LimitTrial("scenario_mb", _scenario_aliases, under=16_384, over=16_384),
}
