"""A synthetic suite, a workspace filled in for it, and zips of any shape."""

import io
import stat
import warnings
import zipfile

from evaluation.suite.files import prefixed
from evaluation.suite.tasks import load_suite
from tests.support.suites import write_task

WORK = {
    "e01_double": {"solution.py": b"def double(n):\n    return n + n\n", "caf\u00e9.txt": b"notes\n"},
    "e02_triple": {"solution.py": b"def triple(n):\n    return 3 * n\n"},
    "d01_ledger": {"ledger/core.py": b"TOTAL = 2\n", "ledger/extra.py": b"RATE = 3\n"},
    "m01_churn": {"churn.py": b"MODEL = 1\n", "weights.bin": b"\0\r\n\1"},
}


def write_suite(root):
    write_task(root, "e01_double")
    write_task(root, "e02_triple", files={"data/numbers.csv": "n\n1\n"})
    starter = {"starter/ledger/core.py": "TOTAL = 1\n", "starter/ledger/__init__.py": "NAME = 1\n"}
    write_task(root, "d01_ledger", category="debug", files=starter, entrypoints={"module": "ledger/core.py"})
    write_task(root, "m01_churn", category="ml", entrypoints={"module": "churn.py"})
    return load_suite(root).tasks


def filled(task):
    return {**task.visible, **WORK[task.id]}


def workspace(tasks, folder_of=lambda task: task.path):
    return {name: data for task in tasks for name, data in prefixed(folder_of(task), filled(task)).items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """`files` is a mapping or a list of pairs. Names go in exactly as given, or as a ZipInfo."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            info = name
            if isinstance(name, str):
                info = zipfile.ZipInfo()
                info.filename = name
            archive.writestr(info, content, method)
    buffer.seek(0)
    return buffer


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def reasons(submission):
    return {item.path: item.reason for item in submission.ignored}
