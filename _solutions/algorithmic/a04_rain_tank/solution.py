"""Rainflow counting: a tank that starts empty loses the part of each swing that exceeds its capacity."""

from bisect import bisect_left, bisect_right, insort

BLOCK = 512
FAN = 16


class Swings:
    """A growing multiset of sizes, in sorted blocks."""

    def __init__(self) -> None:
        self._blocks: list[list[int]] = [[]]
        self._fences: list[int] = []
        self._sums = [0]
        self._counts = [0]

    def add(self, size: int) -> None:
        at = bisect_right(self._fences, size)
        block = self._blocks[at]
        insort(block, size)
        self._sums[at] += size
        self._counts[at] += 1
        if len(block) == BLOCK:
            halves = block[: BLOCK // 2], block[BLOCK // 2 :]
            self._blocks[at : at + 1] = halves
            self._sums[at : at + 1] = map(sum, halves)
            self._counts[at : at + 1] = map(len, halves)
            self._fences.insert(at, halves[1][0])

    def above(self, limit: int) -> tuple[int, int]:
        """How many exceed the limit, and by how much in all."""
        at = bisect_right(self._fences, limit)
        part = self._blocks[at][bisect_right(self._blocks[at], limit) :]
        count = len(part) + sum(self._counts[at + 1 :])
        return count, sum(part) + sum(self._sums[at + 1 :]) - count * limit


class Peaks:
    """A growing list, under layers of maxima, in which to find the nearest value above a limit."""

    def __init__(self) -> None:
        self._layers: list[list[int]] = [[0]]

    def append(self, value: int) -> None:
        for layer in self._layers:
            layer.append(value)
            if len(layer) % FAN:
                return
            value = max(layer[-FAN:])
        self._layers.append([value])

    def nearest(self, at: int, way: int, limit: int) -> int | None:
        """Searches from `at` forwards (1) or backwards (-1)."""
        layers, height = self._layers, 0
        while at >= 0:
            if at >= len(layers[height]):
                if not height:
                    break
                height, at = height - 1, at * FAN
                # Only the unfinished groups are left, which no maximum covers.
                while at < len(layers[height]) and layers[height][at] <= limit:
                    at += 1
            elif layers[height][at] > limit:
                if not height:
                    return at
                height, at = height - 1, at * FAN + (FAN - 1) * (way < 0)
                while layers[height][at] <= limit:
                    at += way
            elif (at + way) // FAN != at // FAN and height + 1 < len(layers):
                height, at = height + 1, (at + way) // FAN
            else:
                at += way
        return None


class DryDays:
    """Finds any tank's dry days; given the nets with their signs turned, the days on which it spills.

    A day is dry if the running total has fallen by more than the capacity since it was last as low, or if
    it is lower than ever and has used up the water held at the start.
    """

    def __init__(self) -> None:
        self._lows = [(0, 0)]  # totals that no later one is below, with the highest since the one before
        self._falls = Peaks()
        self._record_days = [0]
        self._record_depths = [0]

    def add(self, day: int, net: int) -> None:
        lows = self._lows
        total = high = lows[-1][0] + net
        while lows and lows[-1][0] > total:
            high = max(high, lows.pop()[1])
        if not lows:
            self._record_days.append(day)
            self._record_depths.append(-total)
        lows.append((total, high))
        self._falls.append(high - total)

    def last_until(self, day: int, capacity: int, start: int) -> int:
        """Gives 0 if there is none."""
        at = bisect_right(self._record_days, day) - 1
        record = self._record_days[at] if self._record_depths[at] > start else 0
        return max(record, self._falls.nearest(day, -1, capacity) or 0)

    def first_after(self, day: int, capacity: int, start: int) -> int:
        """There must be one."""
        at = max(bisect_right(self._record_days, day), bisect_right(self._record_depths, start))
        return min(filter(None, [*self._record_days[at : at + 1], self._falls.nearest(day + 1, 1, capacity)]))


class Record:
    def __init__(self) -> None:
        self._days = 0
        self._dry, self._wet = DryDays(), DryDays()
        self._closed = Swings()  # each is a rise and a fall of the same size
        # The running total's open turning points: its lowest value, then ever smaller swings up and down.
        self._turns = [0]
        self._rises = [0]  # the sum of the rises up to each turning point
        self._extremes = [(0, 0)]  # the lowest and highest total, each time that one of them changed

    def add(self, net: int) -> None:
        self._days += 1
        self._dry.add(self._days, net)
        self._wet.add(self._days, -net)
        if not net:
            return
        turns, rises = self._turns, self._rises
        total = turns[-1] + net
        if (len(turns) % 2 == 0) == (net > 0):
            del turns[-1], rises[-1]
        while len(turns) >= 2 and abs(total - turns[-1]) >= (swing := abs(turns[-1] - turns[-2])):
            self._closed.add(swing)
            del turns[-2:], rises[-2:]
        rises.append(rises[-1] + max(0, total - turns[-1]) if turns else 0)
        turns.append(total)
        low, high = self._extremes[-1]
        if not low <= total <= high:
            self._extremes.append((min(low, total), max(high, total)))

    def outcome(self, capacity: int, start: int) -> tuple[int, int, int, int, tuple[int, int] | None]:
        turns = self._turns
        cycles, excess = self._closed.above(capacity)
        wide = bisect_left(range(len(turns) - 1), -capacity, key=lambda i: -abs(turns[i + 1] - turns[i]))
        spilled = excess + self._rises[wide] - (wide + 1) // 2 * capacity
        level = wide % 2 * capacity + turns[-1] - turns[wide]

        # Water held at the start saves purchases or is spilled, until the total has ranged over a whole tank.
        extremes = self._extremes
        merged = bisect_right(extremes, capacity, key=lambda pair: pair[1] - pair[0])
        low, high = extremes[merged - 1]
        droughts = cycles + wide // 2
        if merged == len(extremes):
            droughts += start + low < 0
        elif extremes[merged][0] < low:
            low = high - capacity
            droughts += 1
        else:
            high = low + capacity
            droughts += start + low < 0
        extra = max(0, start + high - capacity)
        level += start - min(start, -low) - extra
        spilled += extra
        latest = None
        if last := self._dry.last_until(self._days, capacity, start):
            spill = self._wet.last_until(last, capacity, capacity - start)
            latest = self._dry.first_after(spill, capacity, start), last
        return level, spilled, level + spilled - start - turns[-1], droughts, latest
