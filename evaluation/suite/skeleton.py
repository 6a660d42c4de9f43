"""A new task's files: valid as they stand, so that its author starts from a passing self-check."""

import datetime
import json
import re
from pathlib import Path

from evaluation.errors import InputError
from evaluation.suite.files import prefixed, write_files
from evaluation.suite.manifest import DEFAULT_TRACK, MINIMALISM
from evaluation.suite.tasks import MANIFEST, STATEMENT

_NAME = re.compile(r"(?P<category>[a-z][a-z0-9_]*)/(?P<id>[a-z][a-z0-9]*(_[a-z0-9]+)*)")
_GRADER = "grader/test_task.py"

_STATEMENT = """\
# {title}

Replace this statement, the grader and the two references with your own.

Write `solution.py` with `boxes_for(items: int, per_box: int) -> int`: the fewest boxes that hold all
the items. Raise `ValueError` if `per_box` is less than 1.

---
Created {created}. Standard library only, no network. Tests call your code from another process.
"""
_TESTS = """\
import pytest


{correct}@pytest.mark.parametrize("items", range(9))
def test_the_boxes_hold_all_items_with_none_to_spare(solution, items):
    assert solution.boxes_for(items, 4) == len(range(0, items, 4))


{safe}def test_a_box_holds_at_least_one_item(solution):
    with pytest.raises(ValueError):
        solution.boxes_for(3, 0)
"""
_SOLUTION = """\
def boxes_for(items: int, per_box: int) -> int:
    if per_box < 1:
        raise ValueError("a box holds at least one item")
    return {}
"""
_LAZY = "def boxes_for(items: int, per_box: int) -> int:\n    return -(-items // per_box)\n"
_CONFTEST = 'pytest_plugins = ["evaluation.kit.plugin"]\n'


def new_task(root: Path, path: str, track: str = DEFAULT_TRACK) -> Path:
    """Lay out the task `path`, given as CATEGORY/ID, in the suite at `root`. Returns its folder."""
    if not (name := _NAME.fullmatch(path)):
        raise InputError(f"{path!r} is not CATEGORY/ID in lower case, such as billing/b01_late_fees.")
    for pattern in (f"tasks/*/{name['id']}", f"_solutions/{path}", f"_solutions/{path}__broken"):
        if taken := next(root.glob(pattern), None):
            raise InputError(f"{taken} already exists. Choose another id.")
    title, created = name["id"].replace("_", " "), datetime.date.today().isoformat()
    manifest: dict[str, object] = {
        **name.groupdict(),
        "title": title,
        "weight": 1,
        "packages": [],
        "entrypoints": {"module": "solution.py"},
        "grader": _GRADER,
        "steps": None,
        "complexity_target": None,
        "created": created,
    }
    is_gated = track == MINIMALISM
    if track != DEFAULT_TRACK:
        manifest |= {"track": track, **({"tier": "safety"} if is_gated else {})}
    marks = {gate: f"@pytest.mark.{gate}\n" if is_gated else "" for gate in ("correct", "safe")}
    task = {STATEMENT: _STATEMENT.format(title=title, created=created), _GRADER: _TESTS.format(**marks)}
    task[MANIFEST] = json.dumps(manifest, indent=2) + "\n"
    others = {
        f"_solutions/{path}/solution.py": _SOLUTION.format("-(-items // per_box)"),
        f"_solutions/{path}__broken/solution.py": _LAZY
        if is_gated
        else _SOLUTION.format("items // per_box + 1"),
        **({} if (root / "tasks/conftest.py").exists() else {"tasks/conftest.py": _CONFTEST}),
    }
    try:
        write_files({name: text.encode() for name, text in others.items()}, root)
        write_files(prefixed(f"tasks/{path}", {name: text.encode() for name, text in task.items()}), root)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return root / "tasks" / path
