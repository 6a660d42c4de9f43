"""`mihaco bench --run-harness`, with shell scripts and one real CLI as agents, on a synthetic suite."""

import json
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from evaluation import locations
from mihaco_site.cli import main
from tests.support.model_server import KEY, ModelServer, Run, Say, in_each_conversation, loopback_only
from tests.support.suites import DOUBLE, write_task

SOLVE = f"printf %s {shlex.quote(DOUBLE)} > solution.py"


class Bench:
    def __init__(self, root):
        self.root, self.workspace, self.logs = root, root / "my work", root / "my work-logs"
        self.tasks = [write_task(root / "suite", name) for name in ("a", "b")]

    def arguments(self, command, *more):
        places = [
            "--suite",
            self.root / "suite",
            "--workspace",
            self.workspace,
            "--output",
            self.root / "r.json",
        ]
        return ["bench", "--run-harness", command, *map(str, places), *more]

    def run(self, script, *more):
        return main(self.arguments(shlex.join(["sh", "-c", script]), *more))

    @property
    def results(self):
        return json.loads((self.root / "r.json").read_text())

    def log(self, task_id):
        return (self.logs / f"{task_id}.log").read_text()


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_runs_in_each_folder_with_placeholders_and_scores(bench, monkeypatch):
    monkeypatch.setenv("MINE", "kept")
    (Path.home() / "login").write_text("logged in\n")
    script = f'{SOLVE}; printf "%s\\n" "$@" "$MINE"; pwd; cat ~/login; git rev-list --count HEAD'
    words = "{task_id} {category}/{module} {task_dir} {task_md} '{\"json\": {other}}'"

    assert main(bench.arguments(f"sh -c {shlex.quote(script)} - {words}")) == 0

    folder = bench.workspace / "easy" / "b"
    filled = ["b", "easy/solution.py", str(folder), str(folder / "TASK.md"), '{"json": {other}}']
    assert bench.log("b").splitlines() == [*filled, "kept", str(folder), "logged in", "1"]
    assert (bench.results["strict_total"], bench.results["weighted_partial"]) == ("2/2", 1)


@loopback_only
def test_the_real_claude_code_solves_tasks_side_by_side(bench):
    command = "claude -p 'Do {task_md}' --permission-mode acceptEdits --allowedTools Bash"
    with ModelServer(in_each_conversation([Run(SOLVE), Say("Done.")])) as server:
        server.configuration("claude-headless")
        assert main(bench.arguments(command, "--jobs", "2")) == 0

    assert bench.results["strict_total"] == "2/2"


def test_jobs_run_at_the_same_time(bench):
    meet = f"cd {bench.root}; touch {{task_id}}; until [ -e a -a -e b ]; do sleep 0.05; done"

    assert bench.run(f"{meet}; echo met", "--jobs", "2", "--no-score", "--harness-timeout", "60") == 0

    assert bench.log("a") == bench.log("b") == "met\n"
    assert not (bench.root / "r.json").exists()


def test_an_agent_finds_no_grader_gold_checkout_log_or_other_task(bench):
    (locations.home() / "mihaco.sqlite3").touch()
    (bench.root / "visible").touch()
    folders = shlex.join(map(str, [bench.root, locations.home()]))
    script = f"find {folders} -type f -not -path '*/.git/*' | sort; ls -A {locations.BUNDLE} | grep -vx .venv"

    bench.run(f"{script}; touch {sys.prefix}/x 2>/dev/null && echo writable; true", "--no-score")

    assert bench.log("b").splitlines() == [
        str(bench.workspace / "easy/b/TASK.md"),
        str(bench.root / "visible"),
    ]


def test_a_key_is_in_no_log_or_file(bench, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", KEY)

    assert bench.run("echo $MY_API_KEY | tee key.txt; printf $MY_API_KEY; echo ' HTTP 401'; exit 1") == 1

    assert bench.log("a") == "[redacted]\n[redacted] HTTP 401\n"
    assert not [
        path for path in bench.root.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]


def test_a_time_out_is_graded_on_what_was_left(bench, sleepers):
    assert bench.run(f"{SOLVE}; {sleepers.script}", "--harness-timeout", "4", "--task", "a") == 0

    (task,) = bench.results["tasks"]
    assert (task["strict"], task["agent"]["outcome"], sleepers.count()) == (1, "timed_out", 0)


@pytest.mark.parametrize(
    ("script", "code", "partial"),
    [
        ("exit 3", 1, None),
        (f"{SOLVE}; echo 'API Error: 429'; exit 1", 1, None),
        (f"{SOLVE}; echo 'Reached max turns'; exit 1", 0, 1),
        ("true", 0, 0),
    ],
)
def test_a_failed_agent_is_an_error_and_not_a_zero(bench, script, code, partial):
    assert bench.run(script, "--task", "a") == code

    assert bench.results["tasks"][0]["partial"] == bench.results["weighted_partial"] == partial


def test_a_login_that_is_refused_again_and_again_stops_the_run(bench):
    for name in "cde":
        write_task(bench.root / "suite", name)

    assert bench.run("echo 'Invalid API key'; exit 1", "--jobs", "1") == 1

    assert len(list(bench.logs.glob("*.log"))) == 3
    assert [task["outcome"] for task in bench.results["tasks"]] == ["error"] * 5


def test_ctrl_c_and_resume_lose_no_finished_task(bench, sleepers, eventually):
    bench.run("true", "--no-score")  # an earlier run, which must not count as this one's
    script = f"echo first >> runs; if [ {{task_id}} = b ]; then {sleepers.script}; fi; {SOLVE}"
    arguments = bench.arguments(shlex.join(["sh", "-c", script]), "--jobs", "1")
    # A shell's background job would inherit an ignored SIGINT.
    start = "import signal, sys; from mihaco_site.cli import main\n"
    start += "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    with subprocess.Popen(
        [sys.executable, "-c", start, *arguments], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            eventually(lambda: sleepers.count() == 2)
        finally:
            process.send_signal(signal.SIGINT)
        complaint = process.communicate()[1]
    assert (process.returncode, sleepers.count()) == (130, 0)
    assert "--resume" in complaint

    assert bench.run(f"echo second >> runs; {SOLVE}", "--resume") == 0

    assert [(bench.workspace / task.path / "runs").read_text() for task in bench.tasks] == [
        "first\n",
        "first\nsecond\n",
    ]
    assert bench.results["strict_total"] == "2/2"


def test_resume_runs_errors_again(bench):
    assert bench.run("[ {task_id} = a ]", "--no-score") == 1
    assert bench.run("echo again", "--no-score", "--resume") == 0

    assert (bench.log("a"), bench.log("b")) == ("", "again\n")


@pytest.mark.parametrize(
    ("command", "more", "words"),
    [
        ("no-such-agent {task_md}", [], "cannot start 'no-such-agent'"),
        ("sh -c 'open", [], "cannot split"),
        ("", [], "needs a command"),
        ("true", ["--harness-timeout", "0"], "above 0"),
        ("true", ["--workspace", "~"], "a folder of its own"),
        ("true", ["--workspace", str(locations.BUNDLE / "work")], "would find the graders"),
    ],
)
def test_wrong_use_exits_2_and_writes_nothing(bench, capsys, command, more, words):
    assert main(bench.arguments(command, *more)) == 2

    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert [path.name for path in bench.root.iterdir()] == ["suite"]


@pytest.mark.parametrize(
    ("flags", "words"), [(["--resume"], "goes with"), (["--run-harness", "true"], "needs --workspace")]
)
def test_flags_that_need_each_other(flags, words, capsys):
    assert main(["bench", *flags]) == 2
    assert words in capsys.readouterr().err


def test_preflight_says_how_to_get_a_missing_cli(bench, monkeypatch, capsys):
    programs = bench.root / "bin"
    programs.mkdir()
    (programs / "bwrap").symlink_to(shutil.which("bwrap"))
    (programs / "gemini").touch(0o755)
    monkeypatch.setenv("PATH", str(programs))

    main(["bench", "--preflight", "--suite", str(bench.root / "suite")])

    report = capsys.readouterr().out
    assert "[ ok ] gemini, for gemini" in report
    assert (
        "[warn] codex is missing, and needed for codex. Install it with: npm install -g @openai/codex"
        in report
    )
