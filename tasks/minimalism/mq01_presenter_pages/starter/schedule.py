"""What is on the air."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Show:
    title: str
    presenter: str
    genre: str
    hour: int


def running_order(shows: list[Show]) -> list[Show]:
    return sorted(shows, key=lambda show: show.hour)
