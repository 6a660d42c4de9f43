"""Crossings of reporting thresholds."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

Notice = tuple[int, str, Fraction, Fraction]


class Watch:
    """Follows each person's power from one eventful day to the next."""

    def __init__(self, thresholds: Iterable[Fraction]) -> None:
        self._thresholds = list(thresholds)
        self._powers: dict[str, Fraction] = {}

    def observe(self, day: int, powers: dict[str, Fraction]) -> Iterator[Notice]:
        for person, after in sorted(powers.items()):
            before = self._powers.get(person, Fraction(0))
            if any((before >= threshold) != (after >= threshold) for threshold in self._thresholds):
                yield day, person, before, after
        self._powers = powers
