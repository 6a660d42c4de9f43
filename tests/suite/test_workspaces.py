import io
import zipfile

import pytest

from evaluation.errors import InputError
from evaluation.suite.files import prefixed, walk
from evaluation.suite.workspaces import scaffold, starter_zip
from tests.support.suites import write_task


@pytest.fixture
def task(tmp_path):
    files = {"starter/app.py": "a = 1\n", "data/in.csv": "n\n", "expected/out.csv": "secret"}
    return write_task(tmp_path / "suite", files=files)


def test_a_scaffold_holds_the_visible_files_alone(task, tmp_path):
    assert scaffold([task], tmp_path / "work") == 1
    assert {name for name, _ in walk(tmp_path / "work" / task.path)} == {"TASK.md", "app.py", "data/in.csv"}


def test_scaffolding_again_restores_what_is_lacking_and_keeps_the_work(task, tmp_path):
    root = tmp_path / "work"
    scaffold([task], root)
    (root / task.path / "app.py").write_text("mine")
    assert scaffold([task], root) == 0
    (root / task.path / "TASK.md").unlink()
    assert scaffold([task], root) == 1
    assert (root / task.path / "app.py").read_text() == "mine"


@pytest.mark.parametrize("name", ["easy", "easy/e01_double", "easy/e01_double/data"])
def test_nothing_is_written_through_a_link(task, tmp_path, name):
    (tmp_path / "outside").mkdir()
    (tmp_path / "work" / name).parent.mkdir(parents=True)
    (tmp_path / "work" / name).symlink_to(tmp_path / "outside")
    scaffold([task], tmp_path / "work")
    assert not list((tmp_path / "outside").iterdir())


def test_a_scaffold_beside_the_graders_is_refused(task):
    with pytest.raises(InputError, match="would find the graders"):
        scaffold([task], task.suite_root / "work")


def test_a_root_that_cannot_be_written_is_named(task, tmp_path):
    (tmp_path / "work").write_text("a file")
    with pytest.raises(InputError, match=r"Cannot write .*work"):
        scaffold([task], tmp_path / "work")


def test_the_starter_zip_holds_the_visible_files_and_no_date(task):
    with zipfile.ZipFile(io.BytesIO(starter_zip([task]))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
        assert {info.date_time[0] for info in archive.infolist()} == {1980}
    assert files == prefixed("workspace/easy/e01_double", task.visible)
