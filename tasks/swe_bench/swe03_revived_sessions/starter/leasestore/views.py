"""The moments from which the store is read."""

from itertools import count
from typing import NamedTuple


class View(NamedTuple):
    version: int
    time: int


class Snapshots:
    def __init__(self):
        self.open = {}
        self._numbers = count(1)

    def take(self, view):
        number = next(self._numbers)
        self.open[number] = view
        return number
