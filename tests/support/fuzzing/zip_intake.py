"""A zip is refused in one line, or gives snapshots that can be stored and laid out inside their folder."""

import functools
import io
import tempfile
import zipfile
from pathlib import Path

import msgpack

from evaluation.errors import InputError
from evaluation.suite.files import write_files
from evaluation.suite.intake import read_zip
from evaluation.suite.snapshots import matching_reference, workspace_of
from tests.support.fuzzing.mutation import TEXTS, damaged_bytes, damaged_text
from tests.support.zips import link, workspace, write_suite, zipped

_NAMES = (*TEXTS, "solution.py", "/SOLUTION.PY/", "TASK.md/", "/easy/e01_double/", "__MACOSX/", "/pyvenv.cfg")
_LONGEST_NAME = 16_000  # a zip has room for 65,535 bytes


@functools.cache
def _suite():
    folder = tempfile.TemporaryDirectory(prefix="mihaco-fuzz-")
    return write_suite(Path(folder.name)), folder


def case(random):
    tasks, _ = _suite()
    try:
        submission = read_zip(io.BytesIO(_damaged_zip(random, tasks)), tasks)
    except InputError as refusal:
        assert str(refusal).isprintable(), ascii(refusal)
        return False
    for task in submission.tasks:
        if snapshot := submission.snapshots.get(task.id):
            assert msgpack.unpackb(msgpack.packb(snapshot)) == snapshot
            assert not any({"", ".", ".."} & set(name.split("/")) for name in snapshot)
            matching_reference(task, snapshot)
            with tempfile.TemporaryDirectory(prefix="mihaco-fuzz-") as folder:
                write_files(workspace_of(task, snapshot), Path(folder))
    return True


def _damaged_zip(random, tasks):
    entries = list(workspace(tasks).items())
    for index in sorted(random.sample(range(len(entries)), random.randint(0, 3)), reverse=True):
        name, content = entries[index]
        name = damaged_text(random, name, _NAMES)[:_LONGEST_NAME].encode(errors="replace").decode()
        entry = (link(name or "x") if random.random() < 0.1 else name or "x", damaged_bytes(random, content))
        entries[index : index + random.randint(0, 1)] = [entry]
    content = zipped(entries, random.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])).getvalue()
    return damaged_bytes(random, content) if random.random() < 0.5 else content
