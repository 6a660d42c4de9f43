"""Small synthetic suites."""

import json
import textwrap

from evaluation.suite.files import write_files
from evaluation.suite.tasks import load_task

DOUBLE_GRADER = """
def test_doubles_one(solution):
    assert solution.double(1) == 2

def test_doubles_two(solution):
    assert solution.double(2) == 4
"""
DOUBLE = "def double(n):\n    return 2 * n\n"
SQUARE = "def double(n):\n    return n * n\n"  # passes one test of the two


def encoded(files):
    return {
        name: textwrap.dedent(content).encode() if isinstance(content, str) else content
        for name, content in files.items()
    }


def write_task(
    root,
    id="e01_double",
    *,
    category="easy",
    grader=DOUBLE_GRADER,
    gold=DOUBLE,
    broken=SQUARE,
    files=(),
    **manifest,
):
    """`files` go into the task's folder. A reference is the text of solution.py, several files, or None."""
    manifest = {
        "id": id,
        "category": category,
        "title": id,
        "weight": 1,
        "grader": "grader/test_it.py",
        **manifest,
    }
    content = {"task.json": json.dumps(manifest), "TASK.md": f"# {id}\n\nWrite `double(n)` in solution.py.\n"}
    folder = root / "tasks" / category / id
    write_files(encoded({**content, "grader/test_it.py": grader, **dict(files)}), folder)
    for name, reference in ((id, gold), (f"{id}__broken", broken)):
        if reference is not None:
            layer = {"solution.py": reference} if isinstance(reference, str) else reference
            write_files(encoded(layer), root / "_solutions" / category / name)
    return load_task(folder)
