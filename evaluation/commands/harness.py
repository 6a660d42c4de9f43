"""`mihaco bench --run-harness`: the user's own command in each task's folder, side by side."""

import contextlib
import shlex
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from pydantic import ValidationError

from evaluation.agents import placeholders
from evaluation.agents.deadline import Deadline
from evaluation.agents.own_harness import Ending, confined, run_agent
from evaluation.agents.programs import anchored
from evaluation.agents.records import AgentError, ErrorKind
from evaluation.errors import InputError
from evaluation.json_files import write_json
from evaluation.locations import home, private_folders
from evaluation.reporting.progress import progress
from evaluation.sandbox.availability import has_sandbox
from evaluation.suite.tasks import Task
from evaluation.suite.workspaces import scaffold

_REFUSALS_IN_A_ROW = 3
_NOT_STARTED = AgentError(
    kind=ErrorKind.AUTHENTICATION, message="Not started: the login was refused repeatedly."
)


def run_harness(
    tasks: Sequence[Task],
    command: str,
    workspace: Path,
    *,
    jobs: int,
    timeout: float,
    resume: bool,
) -> Mapping[str, Ending]:
    """How each task's agent ended. Each ending is saved at once, so that Ctrl-C loses none."""
    words, workspace = _split(command), _usable(workspace)
    logs = logs_of(workspace)
    unseen = [path.resolve() for path in private_folders(*{task.suite_root for task in tasks})]
    unseen += [workspace, logs]
    if "{" not in words[0]:
        confined(words, workspace, unseen)  # a missing program is refused before anything is written
    endings = {task.id: ending for task in tasks if resume and (ending := _saved(task, workspace))}
    pending = [task for task in tasks if task.id not in endings]
    used = sum((workspace / task.path / ".git").exists() for task in pending)
    scaffold(pending, workspace)
    _clear_records(pending, logs)
    with contextlib.suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)  # or it could not be hidden, and an agent could fill it
    commands = {task.id: _command_for(task, words, workspace, unseen) for task in pending}
    print(f"Running {len(pending)} of {len(tasks)} tasks, {jobs} at a time. Logs: {logs}", flush=True)
    if used:
        print(f"{used} of them have been run before, and start from the files that were left.")
    if not has_sandbox():
        print("Unsandboxed: the agent can read the graders. See: mihaco bench --preflight")
    endings |= _run_all(pending, commands, workspace, jobs=jobs, timeout=timeout)
    if failed := sum(ending.outcome == "error" for ending in endings.values()):
        print(f"{failed} ended in an error and get no score. Mend the cause, and run again with --resume.")
    return {task.id: endings[task.id] for task in tasks}


def logs_of(workspace: Path) -> Path:
    return workspace.with_name(f"{workspace.name}-logs")


def _run_all(
    tasks: Sequence[Task], commands: Mapping[str, list[str]], workspace: Path, *, jobs: int, timeout: float
) -> dict[str, Ending]:
    logs, stopping = logs_of(workspace), threading.Event()
    refused: list[bool] = []

    def run_one(task: Task) -> Ending | None:
        if refused[-_REFUSALS_IN_A_ROW:] == [True] * _REFUSALS_IN_A_ROW:
            return Ending(outcome="error", error=_NOT_STARTED)
        deadline = Deadline(timeout, stopping.is_set)
        ending = run_agent(task, commands[task.id], workspace / task.path, logs / f"{task.id}.log", deadline)
        if ending:
            write_json(logs / f"{task.id}.json", ending.model_dump(mode="json"))
            refused.append(bool(ending.error and ending.error.kind is ErrorKind.AUTHENTICATION))
        return ending

    endings = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        with progress(len(tasks), "Running agents") as advance:
            futures = {pool.submit(run_one, task): task for task in tasks}
            for future in as_completed(futures):
                if ending := future.result():
                    endings[futures[future].id] = ending
                    advance(_line(futures[future], ending))
    except KeyboardInterrupt:
        print("Finished tasks are kept. To go on, run the same command with --resume.", file=sys.stderr)
        raise
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
    return endings


def _split(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"--run-harness cannot split its command: {str(error).lower()}.") from None
    if not words:
        raise InputError("--run-harness needs a command.")
    # No shell runs the command, so nothing else would expand this.
    return anchored([str(Path.home() / word[2:]) if word.startswith("~/") else word for word in words])


def _usable(workspace: Path) -> Path:
    workspace = workspace.resolve()
    for needed in (Path.home(), Path(tempfile.gettempdir())):
        if needed.resolve().is_relative_to(workspace):
            raise InputError(
                f"--workspace is hidden from agents, which need {needed}. Name a folder of its own."
            )
    return workspace


def _command_for(task: Task, words: list[str], workspace: Path, hidden: list[Path]) -> list[str]:
    folder = workspace / task.path
    values = placeholders.of_task(task) | placeholders.of_folder(folder)
    return confined(placeholders.fill(words, values), folder, hidden)


def _saved(task: Task, workspace: Path) -> Ending | None:
    try:
        ending = Ending.model_validate_json((logs_of(workspace) / f"{task.id}.json").read_bytes())
    except (OSError, ValidationError):
        return None
    current = ending.visible_digest == task.visible_digest and (workspace / task.path).is_dir()
    return ending if current and not ending.error else None


def _clear_records(tasks: Sequence[Task], logs: Path) -> None:
    """Or a later --resume would take an older run's ending for this one's."""
    try:
        logs.mkdir(exist_ok=True)
        for task in tasks:
            (logs / f"{task.id}.json").unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write the logs in {logs}: {error.strerror}.") from None


def _line(task: Task, ending: Ending) -> str:
    if ending.error:
        return f"[ERROR] {task.category} {task.id} {' '.join(ending.error.message.split())[:300]}"
    mark = "TIME" if ending.outcome == "timed_out" else "DONE"
    code = f", exit code {ending.exit_code}" if ending.exit_code else ""
    return f"[{mark}] {task.category} {task.id} {ending.seconds:.0f} s{code}"
