import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.errors import InputError
from evaluation.grading.environment import PINS, fingerprint, installed_versions
from evaluation.grading.grades import Grade, Verdict
from evaluation.grading.readability import readability_of
from evaluation.grading.scores import TaskScore, total_of, totals_by_category
from evaluation.json_files import write_json
from evaluation.locations import BUNDLE
from evaluation.reporting.results_file import results_document
from evaluation.reporting.results_reader import read_results
from tests.support.suites import encoded, write_task


def grade_of(passed, failed, skipped=0):
    outcomes = ["passed"] * passed + ["failed"] * failed + ["skipped"] * skipped
    return Grade(tests=[Verdict(name=str(place), outcome=outcome) for place, outcome in enumerate(outcomes)])


COUNT = st.integers(0, 40)
SCORES = st.lists(st.tuples(st.sampled_from("abc"), st.floats(0.5, 15), COUNT, COUNT, COUNT), min_size=1).map(
    lambda rows: [TaskScore.of(str(id), row[0], row[1], grade_of(*row[2:])) for id, row in enumerate(rows)]
)


@pytest.mark.parametrize(
    ("counts", "partial", "strict"),
    [((3, 1, 0), 0.75, 0), ((3, 0, 2), 1, 1), ((0, 0, 2), 0, 0), ((0, 0, 0), 0, 0)],
)
def test_skipped_tests_count_neither_way(counts, partial, strict):
    assert (grade_of(*counts).partial, grade_of(*counts).strict) == (partial, strict)


@given(SCORES)
def test_the_score_lies_among_its_parts_and_is_the_sum_of_its_categories(scores):
    overall, partials = total_of(scores), [score.partial for score in scores]
    assert min(partials) - 1e-9 <= overall.score <= max(partials) + 1e-9
    assert overall.weighted == pytest.approx(
        sum(total.weighted for total in totals_by_category(scores).values())
    )


@given(SCORES)
def test_one_error_makes_its_category_and_the_whole_unknown(scores):
    scores = [*scores, TaskScore.unknown("x", "d", 1)]
    assert total_of(scores).score is None
    assert [name for name, total in totals_by_category(scores).items() if total.score is None] == ["d"]


@given(scores=SCORES)
def test_a_results_file_reads_back_with_the_same_scores(tmp_path_factory, scores):
    path = tmp_path_factory.getbasetemp() / "results.json"
    write_json(path, results_document("here", scores, track="correctness", fingerprint="f"))
    grades = [task.grade for task in read_results(path).tasks]
    assert [(grade.partial, grade.strict) for grade in grades] == [(s.partial, s.strict) for s in scores]


ROW = {"id": "a", "category": "c", "weight": 1, "passed": 1, "total": 2, "partial": 0.5, "strict": 0}


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"tasks": [ROW | {"partial": 0.9}]}, "disagree"),
        ({"tasks": [ROW | {"strict": 1}]}, "disagree"),
        ({"tasks": [ROW | {"passed": 3, "partial": 1}]}, "disagree"),
        ({"tasks": [ROW | {"total": 10**12}]}, "tasks.0.total"),
        ({"tasks": [ROW, ROW]}, "listed 2 times"),
        ({"tasks": []}, "tasks"),
        ({"tasks": [ROW], "format_version": 2}, "format_version"),
    ],
)
def test_a_results_file_that_cannot_be_true_is_refused(tmp_path, document, cause):
    (tmp_path / "results.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=cause):
        read_results(tmp_path / "results.json")


def test_the_pins_are_those_that_are_declared_and_installed():
    declared = tomllib.loads((BUNDLE / "pyproject.toml").read_text())["project"]["dependencies"]
    assert dict(line.split("==") for line in declared if "==" in line) == PINS == installed_versions()


def test_the_fingerprint_follows_weights_and_files_but_not_bytecode(tmp_path):
    def after(**changes):
        return fingerprint([write_task(tmp_path / str(len(list(tmp_path.iterdir()))), **changes)])

    assert after() == after(files={"grader/__pycache__/test_it.pyc": "x"}, title="Renamed")
    changed = [after(weight=2), after(files={"data/a": "x"}), after(files={"expected/a": "x"})]
    assert len({after(), *changed}) == 4


def test_readability_is_measured_on_what_parses():
    source = """
        def sign(numbers):
            "Documented."
            for number in numbers:  # a comment
                if number > 0:
                    return 1
                elif number < 0:
                    return -1

        # only a comment
        def other(): pass
    """
    measured = readability_of(encoded({"a.py": source, "b.py": "def (", "notes.md": "text"}))
    assert (measured.files, measured.source_lines, measured.functions, measured.longest_function) == (
        2,
        9,
        2,
        7,
    )
    assert (measured.deepest_nesting, measured.highest_complexity, measured.documented) == (2, 4, 0.5)
    assert measured.unreadable[0].startswith("b.py: ")
