import pytest

from evaluation.errors import InputError
from evaluation.suite.files import write_files
from evaluation.suite.tasks import load_suite
from tests.support.suites import DOUBLE_GRADER, write_task
from tests.support.zips import write_suite


def test_references_are_layered_over_the_starter(tmp_path):
    starter = {f"starter/{name}": "starter" for name in "abc"}
    task = write_task(tmp_path, files=starter, gold={"b": "gold", "c": "gold"}, broken={"c": "broken"})
    assert [task.gold[name] for name in "abc"] == [b"starter", b"gold", b"gold"]
    assert [task.broken[name] for name in "abc"] == [b"starter", b"gold", b"broken"]


def test_references_of_an_in_process_suite_stand_alone(tmp_path):
    write_files({"_lib/grading_utils.py": b"", "conftest.py": b""}, tmp_path)
    task = write_task(tmp_path, gold={"a": "gold"}, broken={"b": "broken"})
    assert set(task.broken) == {"TASK.md", "b"}
    assert set(task.support) == {"_lib/grading_utils.py", "conftest.py"}


@pytest.mark.parametrize(
    ("change", "visible", "grader"),
    [
        ({"weight": 3, "title": "New"}, False, False),
        ({"files": {"grader/__pycache__/a.pyc": "x"}}, False, False),
        ({"files": {"data/a": "x"}}, True, False),
        ({"files": {"starter/a": "x"}}, True, False),
        ({"files": {"expected/a": "x"}}, False, True),
        ({"time_budget": 5}, False, True),
    ],
)
def test_each_digest_follows_only_its_own_files(tmp_path, change, visible, grader):
    old, new = write_task(tmp_path / "old"), write_task(tmp_path / "new", **change)
    assert (old.visible_digest != new.visible_digest) == visible
    assert (old.grader_digest != new.grader_digest) == grader


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"starter/expected/a": "x"}, "meant to be hidden"),
        ({"starter/check.py": DOUBLE_GRADER}, "meant to be hidden"),
        ({"starter/data/a": "x"}, "belongs beside starter/"),
    ],
)
def test_a_bad_starter_is_refused(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        write_task(tmp_path, files=files)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "task.json").unlink(), "is not a suite"),
        (lambda folder: (folder / "TASK.md").unlink(), "has no TASK.md"),
        (lambda folder: (folder / "grader/test_it.py").unlink(), "does not exist"),
        (lambda folder: (folder / "link").symlink_to("TASK.md"), "is a link"),
        (lambda folder: folder.rename(folder.with_name("other")), "belongs in tasks/easy/e01_double"),
        (lambda folder: write_task(folder.parents[2], "E01_double", category="ml"), "2 tasks with the id"),
    ],
)
def test_a_bad_suite_is_refused(tmp_path, damage, cause):
    damage(write_task(tmp_path).folder)
    with pytest.raises(InputError, match=cause):
        load_suite(tmp_path)


def test_selection_is_by_category_and_part_of_the_id(tmp_path):
    write_suite(tmp_path)
    suite = load_suite(tmp_path)
    selected = suite.select(categories=["EASY", "ml"], names=["01"])
    assert [task.id for task in selected] == ["e01_double", "m01_churn"]
    with pytest.raises(InputError, match="Choose from: debug, easy, ml"):
        suite.select(categories=["hard"])
    with pytest.raises(InputError, match="no track 'style'"):
        suite.select(track="style")
    with pytest.raises(InputError, match="No selected task has 'churn'"):
        suite.select(categories=["easy"], names=["churn"])
