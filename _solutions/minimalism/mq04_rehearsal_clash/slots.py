"""Stretches of time in the studios' diary."""

from dataclasses import dataclass
from datetime import datetime


class Taken(Exception):
    pass


@dataclass(frozen=True)
class Slot:
    start: datetime
    end: datetime

    @property
    def hours(self) -> float:
        return (self.end - self.start).total_seconds() / 3600


def clashes(wanted: Slot, held: Slot) -> bool:
    return wanted.start < held.end and held.start < wanted.end
