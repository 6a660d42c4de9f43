"""Two pointers over ramps, with the suffix minima and maxima kept as arithmetic runs."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

Run = tuple[int, int, int, int]  # first tick, count, first value, step (positive)


class Phase(NamedTuple):
    """Ticks over which the longest stretch within tolerance only grows or only shrinks."""

    start: int
    ticks: int
    base: int
    offset: int = 0
    rise: int = 0
    step: int = 1

    def length(self, k: int) -> int:
        return self.base + k - (self.offset + k * self.rise) // self.step

    def reaching(self, length: int) -> range:
        """The k at which the stretch is at least that long."""
        gain, need = self.step - self.rise, self.offset - (self.base - length + 1) * self.step
        if gain > 0:
            return range(max(0, -(-need // gain)), self.ticks)
        if gain < 0:
            return range(min(self.ticks, (-need - 1) // -gain + 1))
        return range(self.ticks if need < 0 else 0)

    def stretches(self, least: int) -> int:
        """How many stretches within tolerance have at least that many readings."""
        ks = self.reaching(least)
        moved = _floor_sum(len(ks), self.rise, self.offset + ks.start * self.rise, self.step)
        return len(ks) * (self.base + ks.start - least + 1) + len(ks) * (len(ks) - 1) // 2 - moved


class Monitor:
    def __init__(self, tolerance: int, least: int, most: int) -> None:
        self._least, self._most = least, most
        self._tolerance = tolerance
        self._now = 0
        self._left = 0  # where the longest stretch within tolerance now begins
        # Readings lower than all later ones, for the log (1) and for its mirror image (-1).
        self._lows: dict[int, deque[Run]] = {1: deque(), -1: deque()}

    def feed(self, count: int, first: int, step: int) -> tuple[int, int, int | None]:
        sign = -1 if step < 0 else 1
        first, step = sign * first, sign * step
        lows, highs = self._lows[sign], self._lows[-sign]
        start, end = self._now, self._now + count
        self._now = end

        # Seen this way up the ramp never falls, so only its first reading can be too low for an earlier one.
        self._drop_below(highs, -first - self._tolerance)
        self._drop_below(lows, first - self._tolerance)
        _push(lows, (start, count, first, step) if step else (end - 1, 1, first, 1))
        _push(highs, (end - 1, 1, -first - step * (count - 1), 1))
        total, longest, begins = 0, 0, None
        for phase in self._climb(lows, start, end, first - self._tolerance, step):
            length = min(self._most, max(phase.length(0), phase.length(phase.ticks - 1)))
            if length >= self._least:
                total += phase.stretches(self._least) - phase.stretches(self._most + 1)
                if length > longest:
                    longest, begins = length, phase.start + phase.reaching(length).start - length + 1
        return total, longest, begins

    def _drop_below(self, runs: deque[Run], floor: int) -> None:
        """Moves the left end past every reading under `floor`, and forgets what lies before it."""
        while runs:
            tick, count, value, step = runs.popleft()
            below = min(count, -((value - floor) // step))
            if below > 0:
                self._left = max(self._left, tick + below)
            gone = max(0, self._left - tick)
            if gone < count:
                runs.appendleft((tick + gone, count - gone, value + gone * step, step))
                return

    def _climb(self, lows: deque[Run], start: int, end: int, floor: int, rise: int) -> Iterator[Phase]:
        """Follows the left end while the lowest allowed reading rises from `floor` by `rise` a tick."""
        now = start
        while now < end:
            level = floor + rise * (now - start)
            self._drop_below(lows, level)
            tick, count, value, step = lows[0]
            if self._left < tick or count == 1 or not rise or level <= value - step:
                ticks = min(end - now, (value - level) // rise + 1) if rise else end - now
                yield Phase(now, ticks, now - self._left + 1)
            else:
                # The left end moves within this run: k ticks on, it is at tick + (offset + k * rise) // step.
                ticks = min(end - now, (value + step * (count - 1) - level) // rise + 1)
                yield Phase(now, ticks, now - tick + 1, level - value + step - 1, rise, step)
            now += ticks
        self._drop_below(lows, floor + rise * (end - 1 - start))


def _push(runs: deque[Run], run: Run) -> None:
    while runs:
        tick, count, value, step = runs.pop()
        if (lower := min(count, -((value - run[2]) // step))) > 0:
            runs.append((tick, lower, value, step))
            break
    runs.append(run)


def _floor_sum(count: int, slope: int, offset: int, divisor: int) -> int:
    """The sum of (offset + k * slope) // divisor for k below count."""
    total = 0
    while count:
        total += count * (count - 1) // 2 * (slope // divisor) + count * (offset // divisor)
        slope, offset = slope % divisor, offset % divisor
        count, offset = divmod(slope * count + offset, divisor)
        slope, divisor = divisor, slope
    return total
