import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.files import folders_of
from evaluation.suite.snapshots import matching_reference, snapshot_of, workspace_of
from tests.support.suites import DOUBLE, SQUARE, write_task


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    files = {"starter/pkg/core.py": "a = 1\n", "data/in.csv": "n\n"}
    return write_task(tmp_path_factory.mktemp("suite"), files=files)


def test_junk_line_ends_and_edits_to_the_inputs_are_no_attempt(task):
    changes = {"pkg/core.py": b"a = 1\r\n", "TASK.md": b"x", "DATA/in.csv": b"x", "pkg/__pycache__/a": b""}
    assert snapshot_of(task, changes) == {}


def test_new_and_changed_files_are_kept(task):
    changes = {"pkg/core.py": b"a = 2\n", "data/new.csv": b"x"}
    assert snapshot_of(task, {**task.visible, **changes}) == changes


def test_a_name_that_cannot_be_stored_is_left_out(task):
    assert snapshot_of(task, {"\udcff.py": b"x", "a.py": b"x"}) == {"a.py": b"x"}


def test_known_files_and_folders_take_the_tasks_spelling(task):
    snapshot = snapshot_of(task, dict.fromkeys(["Solution.PY", "PKG/Core.py", "PKG/New.py"], b"x"))
    assert set(snapshot) == {"solution.py", "pkg/core.py", "pkg/New.py"}


NAMES = st.sampled_from(
    ["solution.py", "Solution.py", "SOLUTION.PY", "pkg", "Pkg", "PKG", "core.py", "Core.py"]
)


@given(st.lists(st.lists(NAMES, min_size=1, max_size=3).map("/".join), max_size=8, unique=True))
def test_respelling_never_loses_a_file_or_makes_it_a_folder(task, names):
    folders = {folder for name in names for folder in folders_of(name)}
    files = {name: name.encode() for name in names if name not in folders}
    snapshot = snapshot_of(task, files)
    assert sorted(snapshot.values()) == sorted(files.values())
    assert not any(folder in snapshot for name in snapshot for folder in folders_of(name))


def test_the_limits_hold_at_their_edge(task):
    limits = Limits(snapshot_mb=1, snapshot_files=1)
    assert snapshot_of(task, {"a": bytes(MB)}, limits)
    with pytest.raises(InputError, match="SNAPSHOT_MB"):
        snapshot_of(task, {"a": bytes(MB + 1)}, limits)
    with pytest.raises(InputError, match="SNAPSHOT_FILES"):
        snapshot_of(task, {"a": b"", "b": b""}, limits)


def test_what_is_graded_has_the_starter_below_and_the_inputs_restored(task):
    assert workspace_of(task, {"a.py": b"x", "data": b"a file"}) == {**task.visible, "a.py": b"x"}


@pytest.mark.parametrize(
    ("source", "reference"),
    [
        (DOUBLE, "gold"),
        ('"""Mine."""\ndef double( n ):  # easy\n  "Twice."\n  return (2*n)\n', "gold"),
        (SQUARE, "broken"),
        ("def double(n):\n    return n + n\n", None),
        ("def (\0", None),
        ("-" * 10_000 + "1", None),
    ],
    ids=["gold", "disguised", "broken", "own", "no Python", "too deep"],
)
def test_a_copy_of_a_reference_is_recognised(task, source, reference):
    assert matching_reference(task, {"solution.py": source.encode()}) == reference


def test_nothing_matches_a_reference_that_does_not_exist(tmp_path):
    assert matching_reference(write_task(tmp_path, gold=None, broken=None), {}) is None
