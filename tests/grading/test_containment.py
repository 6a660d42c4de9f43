"""A solution that misbehaves loses the test in which it does so, and leaves nothing running."""

import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
import uuid
import venv
from pathlib import Path

import msgpack
import pytest

from evaluation.errors import Stopped
from evaluation.grading.grader import grade
from evaluation.locations import BUNDLE
from tests.support.grading import failures, graded, outcomes, processes_marked, wait_until
from tests.support.suites import encoded, write_task

GRADER = """
    def test_before(solution): assert solution.fine()
    def test_misbehaves(solution): solution.misbehave()
    def test_after(solution): assert solution.fine()
"""
FINE = """
import mmap, os, signal, subprocess, sys, time
def fine(): return open('note', 'wb', 0).write(b'x' * 99999)
"""

# Every loop that takes a resource is bounded, in case the limit under test fails.
MISDEEDS = {
    "loops for ever": ("while True: pass", "CPU time"),
    "sleeps for ever": ("time.sleep(1000)", "hung"),
    "stops itself": ("os.kill(os.getpid(), signal.SIGSTOP)", "hung"),
    "loops in a child": ("subprocess.run([sys.executable, '-c', 'while True: pass'])", "CPU time"),
    "hogs memory": ("[b'x' * 2**24 for _ in range(40)]", "MemoryError"),
    "hogs shared memory": (
        "area = mmap.mmap(-1, 2**29); area[::4096] = b'x' * 2**17; time.sleep(1000)",
        "MIHACO_MEMORY_MB",
    ),
    "starts many processes": ("[subprocess.Popen(['sleep', '99']) for _ in range(100)]", "BlockingIOError"),
    "floods its output": ("[print('x' * 2**20) for _ in range(100)]", "OSError"),
    "fills the disk": ("[open(f'f{n}', 'wb', 0).write(b'x' * 2**20) for n in range(100)]", "No space left"),
    "returns too much": ("return b'x' * 2**23", "MIHACO_VALUE_MB"),
    "nests too deep": ("return eval('[' * 51 + ']' * 51)", "MIHACO_VALUE_DEPTH"),
    "crashes": ("os.abort()", "ended without an answer"),
    "writes to the interpreter": ("open(sys.prefix + '/planted', 'w')", "Error"),
    "locks its folder": ("os.chmod('.', 0); os.abort()", "ended without an answer"),
}


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    limits = {"TEST_CPU_SECONDS": 2, "MEMORY_MB": 200, "SCRATCH_MB": 16, "VALUE_MB": 4, "VALUE_DEPTH": 50}
    for name, value in limits.items():
        monkeypatch.setenv(f"MIHACO_{name}", str(value))


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_one_test_is_lost_when_a_solution(tmp_path, misdeed):
    code, message = MISDEEDS[misdeed]
    result = graded(tmp_path, GRADER, f"{FINE}def misbehave():\n    {code}")
    assert outcomes(result) == {"before": "passed", "misbehaves": "failed", "after": "passed"}
    assert message in failures(result)["misbehaves"]
    assert sum(len(test.output) for test in result.tests) <= 2**20
    assert result.repeatable


def test_the_network_is_out_of_reach(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"import socket\ndef misbehave(): socket.create_connection({listener.getsockname()})"
        result = graded(tmp_path, GRADER, FINE + connect)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert failures(result).keys() == {"misbehaves"}


def detaching(mark, then=""):
    sleeper = [sys.executable, "-c", "import time; time.sleep(600)", mark]
    return (
        f"{FINE}def misbehave():\n"
        f"    if os.fork() == 0: subprocess.Popen({sleeper}, start_new_session=True); os._exit(0)\n"
        f"    os.wait(); {then}\n"
        "def processes(): return sum(name.isdigit() for name in os.listdir('/proc'))\n"
    )


def test_a_detached_grandchild_ends_with_its_test(tmp_path):
    mark = uuid.uuid4().hex
    grader = """
        def test_detaches(solution): solution.misbehave(); assert solution.processes() == 3
        def test_alone(solution): assert solution.processes() == 2
        def test_detaches_again(solution): solution.misbehave()
    """
    assert failures(graded(tmp_path, grader, detaching(mark))) == {}
    assert processes_marked(mark) == []


def test_calling_off_ends_everything(tmp_path, monkeypatch):
    monkeypatch.setenv("MIHACO_TEST_CPU_SECONDS", "80")
    mark = uuid.uuid4().hex
    snapshot = encoded({"solution.py": detaching(mark, then="time.sleep(600)")})
    with pytest.raises(Stopped):
        grade(write_task(tmp_path, grader=GRADER), snapshot, should_stop=lambda: bool(processes_marked(mark)))
    assert processes_marked(mark) == []


def test_killing_the_engine_ends_everything(tmp_path, monkeypatch):
    monkeypatch.setenv("MIHACO_TEST_CPU_SECONDS", "80")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    mark = uuid.uuid4().hex
    write_task(tmp_path, grader=GRADER, gold=detaching(mark, then="time.sleep(600)"), broken=None)
    with subprocess.Popen([sys.executable, BUNDLE / "manage.py", "bench", "--suite", tmp_path]) as engine:
        try:
            wait_until(lambda: processes_marked(mark))
        finally:
            engine.kill()
    wait_until(lambda: not processes_marked(mark))


def test_tests_past_the_tasks_budget_fail_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr("evaluation.suite.manifest._START_UP_SECONDS", 0)
    result = graded(tmp_path, GRADER, f"{FINE}def misbehave():\n    while True: pass", time_budget=1)
    assert outcomes(result) == {"before": "passed", "misbehaves": "failed", "after": "failed"}
    assert "budget of 1 s" in failures(result)["after"]


UNREAPING = """
import ctypes, pathlib, sys, psutil
from evaluation.sandbox.availability import has_sandbox
from tests.support.grading import graded
assert has_sandbox()
ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER: orphans come here, as to a container's first process
result = graded(pathlib.Path(sys.argv[1]), "def test_it(solution): assert solution.a", "a = 1")
print(result.strict, psutil.Process().children())
"""


def test_grading_leaves_no_orphan_to_count_against_the_next_solutions_processes(tmp_path):
    command = [sys.executable, "-c", UNREAPING, tmp_path]
    assert subprocess.check_output(command, cwd=BUNDLE, text=True) == "1 []\n"


def test_a_python_that_lies_below_tmp_is_not_taken_for_scratch(tmp_path, monkeypatch):
    grader = """
    @pytest.mark.parametrize("turn", range(2))
    def test_it(solution, turn): assert solution.litter() == []
    """
    solution = (
        "import os, pathlib\n"
        "def litter():\n"
        "    print('said')\n"
        "    found = [path.name for path in pathlib.Path('/tmp').glob('*/litter')]\n"
        "    os.makedirs('/tmp/mine/litter')\n"
        "    return found\n"
    )
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        environment = Path(folder, "clone/.venv")
        venv.create(environment, symlinks=True)
        [packages] = environment.glob("lib/*/site-packages")
        (packages / "ours.pth").write_text(sysconfig.get_path("purelib"))
        shutil.copytree(Path(msgpack.__file__).parent, packages / "msgpack")  # all that the sandbox needs
        monkeypatch.setenv("MIHACO_GRADING_PYTHON", str(environment / "bin/python"))
        result = graded(tmp_path, grader, solution)
    assert [(test.outcome, test.output) for test in result.tests] == [("passed", "said\n")] * 2


def test_hostile_solutions_are_not_run_without_a_sandbox(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    # Only collected, so that nothing runs even if the refusal is gone.
    command = [sys.executable, "-m", "pytest", "--collect-only", __file__]
    answer = subprocess.run(command, capture_output=True, text=True)
    assert answer.returncode == pytest.ExitCode.USAGE_ERROR
    assert "they need the sandbox. bubblewrap is not installed" in answer.stderr
