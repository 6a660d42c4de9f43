"""What a grader can do with an honest solution. Each synthetic grader here asserts for itself."""

from tests.support.grading import failures, graded, outcomes


def assert_all_pass(result, count):
    assert failures(result) == {}
    assert result.passed == count


def test_objects_are_used_as_if_they_were_local(tmp_path):
    solution = """
        import enum
        class Colour(enum.Enum):
            RED = 1
        class Box:
            def __init__(self, *items, label=""): self.items, self.label, self.log = list(items), label, []
            def __len__(self): return len(self.items)
            def __getitem__(self, at): return self.items[at]
            def __setitem__(self, at, value): self.items[at] = value
            def __delitem__(self, at): del self.items[at]
            def __iter__(self): yield from self.items
            def __str__(self): return f"Box {self.label}"
            def __enter__(self): return self
            def __exit__(self, kind, error, trace): self.log.append(kind and kind.__name__)
        def red(): return Colour.RED
        def label_of(box): return box.label
        calls = []
    """
    grader = """
        def test_attributes(solution):
            box = solution.Box(label="a")
            box.label += "b"
            assert (solution.label_of(box), str(box)) == ("ab", "Box ab")
            assert not hasattr(box, "missing") and not hasattr(solution, "missing")

        def test_containers(solution):
            box = solution.Box(1, 2, 3)
            box[0] = 9
            del box[1]
            assert (list(box), len(box), box[-1:]) == ([9, 3], 2, [3])
            assert 9 in box and not solution.Box()

        def test_with(solution):
            with pytest.raises(KeyError), solution.Box() as box:
                raise KeyError
            with box:
                pass
            assert box.log == ["KeyError", None]

        def test_identity(solution):
            assert solution.red() is solution.Colour.RED
            assert solution.Box() != solution.Box()
    """
    assert_all_pass(graded(tmp_path, grader, solution), 4)


def test_exceptions_keep_their_class_bases_and_attributes(tmp_path):
    solution = """
        import json
        class PlanError(ValueError): pass
        class CycleError(PlanError):
            def __init__(self, names):
                super().__init__("a cycle: " + ", ".join(names))
                self.names = names
        def order():
            try: {}["a"]
            except KeyError as error: raise CycleError(["a", "b"]) from error
        def parse(text): return json.loads(text)
        def read(): open("absent.txt")
    """
    grader = """
        import json

        def test_own(solution):
            with pytest.raises(solution.PlanError, match="a cycle: a, b") as caught:
                solution.order()
            assert caught.type is solution.CycleError and isinstance(caught.value, ValueError)
            assert caught.value.names == ["a", "b"] and type(caught.value.__cause__) is KeyError

        def test_library(solution):
            with pytest.raises(json.JSONDecodeError) as caught:
                solution.parse("[1,")
            assert caught.value.pos == 3

        def test_built_in(solution):
            with pytest.raises(FileNotFoundError, match="absent.txt") as caught:
                solution.read()
            assert caught.value.errno == 2
    """
    assert_all_pass(graded(tmp_path, grader, solution), 3)


def test_callbacks_iterators_and_their_exceptions_cross_both_ways(tmp_path):
    solution = """
        from concurrent.futures import ThreadPoolExecutor
        def apply(function, items): return [function(item) for item in items]
        def in_threads(function, items): return list(ThreadPoolExecutor(4).map(function, items))
        def attempt(function, on):
            try: function()
            except on: return "caught"
    """
    grader = """
        class Boom(LookupError): pass

        def test_nested(solution):
            assert solution.apply(lambda n: solution.apply(abs, [n]), iter([-1, 2])) == [[1], [2]]

        def test_threads(solution):
            assert solution.in_threads(lambda n: -n, range(50)) == [-n for n in range(50)]

        def test_exceptions(solution):
            error = Boom()
            def explode(): raise error
            assert solution.attempt(explode, Boom) == solution.attempt(explode, LookupError) == "caught"
            with pytest.raises(Boom) as caught:
                solution.attempt(explode, OSError)
            assert caught.value is error
    """
    assert_all_pass(graded(tmp_path, grader, solution), 3)


def test_a_probe_sees_what_happens_beside_the_solution(tmp_path):
    grader = """
        @probe
        def after_sorting(solution, items):
            import copy
            mine = copy.copy(items)
            solution.tidy(mine)
            return mine

        def test_mutation(solution):
            assert after_sorting(solution, [2, 1]) == [1, 2]
    """
    assert_all_pass(graded(tmp_path, grader, "def tidy(items): items.sort()"), 1)


def test_each_test_and_shared_fixture_gets_a_fresh_process_and_folder(tmp_path):
    solution = """
        import pathlib
        calls = []
        def visit():
            calls.append(1)
            seen = [path.exists() for path in (pathlib.Path("mark"), pathlib.Path("/tmp/mark"))]
            pathlib.Path("mark").touch(), pathlib.Path("/tmp/mark").touch()
            return len(calls), seen
    """
    grader = """
        @pytest.fixture(scope="module")
        def shared(solution):
            return solution.visit(), solution.visit

        @pytest.mark.parametrize("attempt", [1, 2])
        def test_fresh(solution, shared, attempt):
            assert solution.visit() == shared[0] == (1, [False, False])

        def test_stale_handle(shared):
            shared[1]()
    """
    result = graded(tmp_path, grader, solution)
    assert result.passed == 2
    assert "process that has ended" in failures(result)["stale_handle"]


def test_a_program_runs_as_it_would_from_a_shell(tmp_path):
    solution = """
        import atexit, sys
        import helper
        if __name__ == "__main__":
            left_open = open("out.txt", "w")
            left_open.write(open(sys.argv[1]).read() + open("data/given.txt").read())
            atexit.register(print, "bye")
            print(helper.shout(sys.stdin.read()))
            sys.exit("no good")
    """
    grader = """
        def test_program(workspace):
            finished = workspace.run(workspace.write("in/a.txt", "é"), stdin="hi")
            assert (finished.returncode, finished.stdout, finished.stderr) == (1, "HI\\nbye\\n", "no good\\n")
            assert workspace.read_text("out.txt") == "égiven"
            assert workspace.names("in") == ["a.txt"]
    """
    files = {"solution.py": solution, "helper.py": "shout = str.upper", "data/given.txt": "tampered"}
    assert_all_pass(graded(tmp_path, grader, files, files={"data/given.txt": "given"}), 1)


def test_the_module_may_lie_in_a_package_named_like_the_engine(tmp_path):
    files = {
        "evaluation/__init__.py": "",
        "evaluation/api.py": "from .core import VALUE",
        "evaluation/core.py": "VALUE = 3",
    }
    grader = "def test_value(solution): assert solution.VALUE == 3"
    assert_all_pass(graded(tmp_path, grader, files, entrypoints={"module": "evaluation/api.py"}), 1)


def test_frames_and_plots_cross(tmp_path):
    solution = """
        import matplotlib.pyplot as plt
        def totals(frame): return frame.groupby("kind")["n"].sum()
        def plot(path):
            plt.plot([1, 3, 2])
            plt.savefig(path)
    """
    grader = """
        import pandas as pd

        def test_frame(solution):
            frame = pd.DataFrame({"kind": ["a", "b", "a"], "n": [1, 2, 3]})
            assert solution.totals(frame).to_dict() == {"a": 4, "b": 2}

        def test_plot(solution, workspace):
            solution.plot("plot.png")
            assert_png(workspace.read_bytes("plot.png"))
    """
    assert_all_pass(graded(tmp_path, grader, solution, packages=["pandas", "matplotlib"]), 2)


def test_a_chain_stops_at_the_first_step_that_cannot_prove_its_input(tmp_path):
    solution = """
        import hashlib, json, sys
        _, _, step, _, source, _, target = sys.argv
        given = open(source, "rb").read()
        proof = hashlib.sha256(given if step != "3" else given.strip()).hexdigest()
        output = {"step": int(step), "data": json.loads(given)["data"] * 2, "provenance": proof}
        print(json.dumps(output), file=open(target, "w"))
    """
    grader = """
        @pytest.fixture(scope="module")
        def chain(workspace):
            return run_chain(workspace, b'{"data": 1}', steps=4)

        @pytest.mark.parametrize("step", [1, 2, 3, 4])
        def test_step(chain, step):
            assert chain.data(step) == 2**step
    """
    result = graded(tmp_path, grader, solution)
    assert list(outcomes(result).values()) == ["passed", "passed", "failed", "failed"]
    assert "Step 3 gave a provenance" in failures(result)["step[4]"]


def test_only_a_skip_that_owes_nothing_to_the_solution_counts_as_one(tmp_path):
    grader = """
        @pytest.fixture(scope="module")
        def shared(solution): return solution.VALUE

        def test_passes(solution): assert solution.VALUE
        @pytest.mark.skip
        def test_marked(solution): assert solution.VALUE
        def test_early(solution): pytest.skip()
        def test_late(solution): solution.VALUE and pytest.skip()
        def test_by_fixture(shared): shared and pytest.skip()
        @pytest.mark.xfail
        def test_expected(solution): assert not solution.VALUE
    """
    result = graded(tmp_path, grader, "VALUE = 1")
    assert (result.passed, result.skipped, result.total, result.partial) == (1, 2, 6, 0.25)


def test_a_test_that_was_never_reached_failed(tmp_path):
    grader = """
        def test_first(solution): assert solution.VALUE
        def test_second(): pytest.exit("enough")
        def test_third(solution): assert solution.VALUE
    """
    assert outcomes(graded(tmp_path, grader, "VALUE = 1")) == {
        "first": "passed",
        "second": "failed",
        "third": "failed",
    }
