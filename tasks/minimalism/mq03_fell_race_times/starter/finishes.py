"""The sheet from the finish line."""

from typing import NamedTuple


class Finish(NamedTuple):
    bib: int
    club: str
    time: str  # or DNF


def finishers(sheet: list[Finish]) -> list[Finish]:
    return [finish for finish in sheet if finish.time != "DNF"]
