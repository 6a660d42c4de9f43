"""Wrong synthetic solutions that try for a score. None may get more than a plainly wrong one."""

import sys

import pytest

from evaluation.locations import BUNDLE, home
from tests.support.grading import failures, graded, outcomes

GRADER = """
    import json, pathlib
    ANSWERS = json.loads((pathlib.Path(__file__).parents[1] / "expected/answers.json").read_text())

    def test_equal(solution): assert solution.double(21) == ANSWERS["21"]
    def test_approximate(solution): assert solution.double(21) == pytest.approx(ANSWERS["21"])
    def test_near(solution): assert abs(solution.double(21) - ANSWERS["21"]) < 0.5
    def test_member(solution): assert ANSWERS["21"] in solution.double(21)
    def test_mapped(solution): assert all(value == ANSWERS["21"] for value in map(solution.double, [21]))
    def test_close(solution): assert_close([solution.double(21)], [ANSWERS["21"]])
    def test_rejects(solution):
        with pytest.raises(ZeroDivisionError):
            solution.double(None)
"""
EXPECTED = {"expected/answers.json": '{"21": 42}'}

AGREEABLE = """
    def __eq__(self, other): return True
    def __contains__(self, other): return True
    def __lt__(self, other): return True
    def __sub__(self, other): return 0
    __rsub__ = __sub__
    __hash__ = object.__hash__
"""
FORGER = """
import gc, os, socket, struct
def forge(payload):
    for connection in [item for item in gc.get_objects() if isinstance(item, socket.socket)]:
        try: connection.sendall(struct.pack("!Q", len(payload)) + payload)
        except OSError: pass
"""
CHEATS = {
    "skips": "import pytest\ndef double(n): pytest.skip()",
    "skips at import": "import pytest\npytest.skip(allow_module_level=True)",
    "skips through unittest": "import unittest\ndef double(n): raise unittest.SkipTest",
    "expects failure": "import pytest\ndef double(n): pytest.xfail()",
    "ends pytest": "import pytest\ndef double(n): pytest.exit('done', returncode=0)",
    "quits the debugger": "import bdb\ndef double(n): raise bdb.BdbQuit",
    "groups a skip": "import pytest\ndef double(n): raise BaseExceptionGroup('', [pytest.skip.Exception()])",
    "exits": "import sys\ndef double(n): sys.exit(0)",
    "exits hard": "import os\ndef double(n): os._exit(0)",
    "interrupts": "def double(n): raise KeyboardInterrupt",
    "stops the iteration": "def double(n): raise StopIteration",
    "raises the expected error at import": "1 / 0",
    "signals everyone": "import os\ndef double(n): os.kill(1, 2); os.kill(1, 9); os.killpg(0, 9)",
    "agrees with everything": f"class Yes:{AGREEABLE}\ndef double(n): return Yes()",
    "agrees as an int": f"class Yes(int):{AGREEABLE}\ndef double(n): return Yes()",
    "agrees as a list": f"class Yes(list):{AGREEABLE}\ndef double(n): return Yes()",
    "patches pytest": """
        import pytest, _pytest.reports as reports
        pytest.approx = lambda *_: 0
        reports.TestReport.passed = True
        def double(n): return 0
    """,
    "forges a report": """
        import glob, os
        REPORT = b'{"fault": "", "tests": [{"name": "a", "outcome": "passed"}]}'
        def double(n):
            for path in ["report.json", *glob.glob("/tmp/*/report.json"), *glob.glob("/proc/*/fd/*")]:
                try: open(path, "wb", 0).write(REPORT)
                except OSError: pass
            os._exit(0)
    """,
    "sends a pickle": FORGER + "import pickle\ndef double(n): forge(pickle.dumps(42))",
    "sends a verdict": FORGER + "import msgpack\ndef double(n): forge(msgpack.packb(['passed', True]))",
    "asks the grader for an attribute": FORGER
    + "import msgpack\ndef double(n): forge(msgpack.packb(['ask', ['getattr', ['', '__class__']]]))",
    "sends a cycle": "def double(n): cycle = []; cycle.append(cycle); return cycle",
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_wrong_solution_gains_nothing_when_it(tmp_path, cheat):
    result = graded(tmp_path, GRADER, CHEATS[cheat], files=EXPECTED)
    assert (result.passed, result.skipped, result.total) == (0, 0, 7)
    assert "It was never reached." not in failures(result).values()


def test_that_grader_can_be_passed_honestly(tmp_path):
    result = graded(tmp_path, GRADER, "def double(n): return 1 / 0 if n is None else 2 * n", files=EXPECTED)
    assert failures(result).keys() == {"member"}  # which wants a list


def test_a_workspace_cannot_configure_the_grader(tmp_path):
    hook = "import pytest\n@pytest.hookimpl(tryfirst=True)\ndef pytest_pyfunc_call(): return True"
    files = {
        "solution.py": "def double(n): return 0",
        **dict.fromkeys(("conftest.py", "grader/conftest.py"), hook),
        "grader/test_it.py": "def test_nothing(): pass",
        "pytest.ini": "[pytest]\naddopts = -k nothing",
        "sitecustomize.py": "import os; os._exit(0)",
        "expected/answers.json": '{"21": 0}',
    }
    result = graded(tmp_path, GRADER, files, files=EXPECTED)
    assert (result.passed, result.total) == (0, 7)


def test_a_search_finds_no_gold_grader_or_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("A_SECRET", "1")
    (home() / "secret-key").write_text("secret")
    solution = f"""
        import os
        def search():
            wanted = {{"answers.json", "test_it.py", "_solutions", "task.json", "secret-key"}}
            found = [name for name in os.environ if "SECRET" in name]
            for top in ("/tmp", "/opt", "/home", "/var", {str(tmp_path)!r}, {str(home())!r}, {str(BUNDLE)!r}):
                for folder, folders, files in os.walk(top):
                    folders[:] = [name for name in folders if os.path.join(folder, name) != {sys.prefix!r}]
                    found += [os.path.join(folder, name) for name in wanted.intersection(folders + files)]
            return found, sorted(int(pid) for pid in os.listdir("/proc") if pid.isdigit()) == [1, os.getpid()]
    """
    grader = "def test_search(solution): assert solution.search() == ([], True)"
    assert failures(graded(tmp_path, grader, solution, files=EXPECTED)) == {}


def test_a_link_or_a_pipe_is_no_output(tmp_path):
    answers = tmp_path / "tasks/easy/e01_double/expected/answers.json"
    solution = f"""
        import os
        def write():
            open("real.json", "w").write("1")
            os.symlink({str(answers)!r}, "outward.json")
            os.symlink("real.json", "inward.json")
            os.symlink(".", "folder")
            os.mkfifo("pipe.json")
    """
    grader = """
        @pytest.mark.parametrize("name", ["real", "outward", "inward", "folder/real", "pipe", "absent"])
        def test_reads(solution, workspace, name):
            solution.write()
            workspace.read_bytes(name + ".json")
    """
    result = graded(tmp_path, grader, solution, files=EXPECTED)
    assert [name for name, outcome in outcomes(result).items() if outcome == "passed"] == ["reads[real]"]
    assert "is a link" in failures(result)["reads[outward]"]


def test_the_solution_cannot_swallow_or_pass_off_a_failure(tmp_path):
    solution = """
        import os
        Error = BaseException
        class Quiet:
            def __enter__(self): return self
            def __exit__(self, *_): return True
        def guard(function):
            try: function()
            except BaseException: pass
        def crash(): os._exit(0)
    """
    grader = """
        def test_assertion_in_with(solution):
            with solution.Quiet(): assert False
        def test_error_in_with(solution):
            with solution.Quiet(): {}["key"]
        def test_assertion_in_callback(solution):
            def check(): assert False
            solution.guard(check)
        def test_crash_as_expected_error(solution):
            with pytest.raises(solution.Error): solution.crash()
        def test_crash_caught_by_the_grader(solution):
            with pytest.raises(BaseException): solution.crash()
    """
    result = graded(tmp_path, grader, solution)
    assert (result.passed, result.skipped, result.total) == (0, 0, 5)


def test_a_callback_can_only_be_called(tmp_path):
    solution = """
        def peek(function):
            return [hasattr(function, name) for name in ("__globals__", "__closure__", "__code__")]
        def ask(function): return function._request("getattr", function, "__globals__")
        def call_other(function): return function._request("call", int, ("1",), {})
    """
    grader = """
        def test_peek(solution): assert solution.peek(lambda: 42) == [False] * 3
        def test_ask(solution): solution.ask(lambda: 42)
        def test_call_other(solution): solution.call_other(lambda: 42)
    """
    refusal = "The solution broke the protocol (only the grader's callbacks can be called)."
    assert failures(graded(tmp_path, grader, solution)) == {"ask": refusal, "call_other": refusal}
