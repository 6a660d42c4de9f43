"""How much an answer added to its starter."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from pydantic import Field

from evaluation.minimalism.sources import Code
from evaluation.record import Record

_LINE_CHARACTERS = 100  # a longer statement counts as several, or one expression could hold a program


class Size(Record):
    lines: int = Field(0, ge=0)
    files: int = Field(0, ge=0)  # that have one of those lines
    test_lines: int = Field(0, ge=0)


def size_of(starter: Mapping[str, Code], workspace: Mapping[str, Code]) -> Size:
    """A line that was only moved or indented is not new, and one that was removed earns nothing."""
    changed = [
        name for name, code in workspace.items() if name not in starter or _differ(code, starter[name])
    ]
    before = [starter[name] for name in changed if name in starter]
    added = _lines(workspace[name].source for name in changed) - _lines(code.source for code in before)
    tests = _lines(workspace[name].tests for name in changed) - _lines(code.tests for code in before)
    files = sum(
        bool((_lines([workspace[name].source]) - _lines([starter.get(name, Code()).source])) & added)
        for name in changed
    )
    return Size(lines=_count(added), files=files, test_lines=_count(tests))


def _differ(first: Code, second: Code) -> bool:
    return (first.source, first.tests) != (second.source, second.tests)


def _lines(texts: Iterable[str]) -> Counter[str]:
    return Counter(line.strip() for text in texts for line in text.split("\n") if line.strip())


def _count(lines: Counter[str]) -> int:
    # A string counts at least its own lines, as it would in a file of its own.
    return sum(
        times * max(math.ceil(len(line) / _LINE_CHARACTERS), line.count("\\n"))
        for line, times in lines.items()
    )
