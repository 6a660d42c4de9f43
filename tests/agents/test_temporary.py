import subprocess
import sys
import tempfile

from evaluation.temporary import own_prefix, remove_abandoned_folders

PREFIX = "from evaluation.temporary import own_prefix; print(own_prefix('grader'), end='')"


def test_only_folders_of_ended_processes_in_this_namespace_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ended = subprocess.check_output([sys.executable, "-c", PREFIX], text=True)
    elsewhere = ended.replace("grader-", "grader-1")
    kept = {f"{own_prefix('agent')}a", f"{elsewhere}b", "mihaco-notes", "target"}
    for name in (*kept, f"{ended}c"):
        (tmp_path / name / "inside").mkdir(parents=True)
    (tmp_path / f"{ended}link").symlink_to(tmp_path / "target")

    remove_abandoned_folders()

    assert {path.name for path in tmp_path.iterdir()} == {*kept, f"{ended}link"}
    assert (tmp_path / "target/inside").is_dir()
