"""What only a folder can get wrong."""

import os

import pytest

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.disk import open_folder
from evaluation.suite.files import write_files
from evaluation.suite.intake import read_folder
from tests.support.suites import write_task
from tests.support.zips import WORK, reasons, workspace, write_suite


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    return write_suite(tmp_path_factory.mktemp("suite"))


@pytest.fixture
def root(tasks, tmp_path):
    write_files(workspace(tasks), tmp_path / "work")
    return tmp_path / "work"


def test_links_pipes_and_undecodable_names_are_reported_and_not_opened(tasks, root):
    folder = root / "easy/e01_double"
    (folder / "other.py").symlink_to(root / "ml/m01_churn/churn.py")
    (folder / "loop").symlink_to(root)
    os.mkfifo(folder / "pipe")
    os.mkfifo(root / "TASK.md")
    (folder / os.fsdecode(b"\xff.py")).write_text("x")
    submission = read_folder(root, tasks)
    assert submission.snapshots == WORK
    names = {path.removeprefix("easy/e01_double/") for path in reasons(submission)}
    assert names == {"other.py", "loop", "pipe", "TASK.md", "\ufffd.py"}


def test_a_link_in_place_of_a_task_is_not_followed(tasks, root, tmp_path):
    (root / "easy/e02_triple").rename(tmp_path / "elsewhere")
    (root / "easy/e02_triple").symlink_to(tmp_path / "elsewhere")
    submission = read_folder(root, tasks)
    assert submission.missing == ("e02_triple",)
    assert "link" in reasons(submission)["easy/e02_triple"]


@pytest.mark.parametrize("replace", [os.mkfifo, lambda path: path.symlink_to("weights.bin")])
def test_a_file_replaced_after_the_listing_is_not_read(root, replace):
    entry = open_folder(root).at("ml/m01_churn/churn.py")
    (root / entry.path).unlink()
    replace(root / entry.path)
    with pytest.raises(InputError, match="Cannot read"):
        list(entry.chunks())


def test_the_root_may_be_a_task_and_may_be_named_through_a_link(tasks, root, tmp_path):
    (root / "easy/e02_triple/TASK.md").unlink()
    (tmp_path / "latest").symlink_to(root / "easy/e02_triple")
    assert read_folder(tmp_path / "latest", tasks).snapshots == {"e02_triple": WORK["e02_triple"]}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"big": bytes(MB + 1)}, "MIHACO_SNAPSHOT_MB"),
        (dict.fromkeys("abc", b""), "MIHACO_SNAPSHOT_FILES"),
        ({"solution.py": "x = 1".encode("utf-16")}, "UTF-16"),
        ({"\u00e9": b"1", "e\u0301": b"2"}, "Two files are called"),
    ],
    ids=["size", "count", "UTF-16", "twins"],
)
def test_one_refused_task_does_not_sink_the_rest(tasks, root, files, cause):
    write_files(files, root / "easy/e02_triple")
    submission = read_folder(root, tasks, limits=Limits(snapshot_mb=1, snapshot_files=3))
    assert cause in submission.refused["e02_triple"]
    assert submission.snapshots == {id: files for id, files in WORK.items() if id != "e02_triple"}
    assert submission.missing == ()


def test_what_was_handed_out_does_not_count_against_the_limits(tmp_path):
    task = write_task(tmp_path / "suite", files={"data/big": bytes(2 * MB), "starter/big": bytes(2 * MB)})
    write_files({**task.visible, "solution.py": b"x"}, tmp_path / "work" / task.path)
    submission = read_folder(tmp_path / "work", [task], limits=Limits(snapshot_mb=1, snapshot_files=1))
    assert submission.snapshots == {task.id: {"solution.py": b"x"}}


def test_a_root_that_is_no_folder_is_refused(tasks, tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        read_folder(tmp_path / "absent", tasks)
