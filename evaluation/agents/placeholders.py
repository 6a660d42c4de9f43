"""The task's facts, put into a command that has already been split into arguments."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from evaluation.suite.tasks import STATEMENT, Task

NAMES = ("task_id", "category", "module", "task_dir", "task_md")
_PLACEHOLDER = re.compile(r"\{(" + "|".join(NAMES) + r")\}")


def fill(arguments: Iterable[str], values: Mapping[str, str]) -> list[str]:
    """One pass, so that a value is never split or filled again. Other braces stay."""
    return [_PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), word) for word in arguments]


def of_task(task: Task) -> dict[str, str]:
    return {"task_id": task.id, "category": task.category, "module": task.module}


def of_folder(folder: Path) -> dict[str, str]:
    return {"task_dir": str(folder), "task_md": str(folder / STATEMENT)}
