"""Round robin as a cursor that goes round a ring, on which each job knows the lap of its last turn.

A job is as wide as its turn with the pointing, so a position on the ring is a time within the lap.
"""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

BLOCK = 64
LEAVE, ARRIVE = range(2)


@dataclass(eq=False, slots=True)
class Block:
    jobs: list[int]
    laps: list[int]
    widths: list[int]


class Ring:
    """Jobs by position, each with its last lap, in blocks that know their lowest lap."""

    def __init__(self) -> None:
        self.homes: dict[int, Block] = {}
        self.width = 0
        self._blocks: list[Block] = []
        self._sizes: list[int] = []
        self._lows: list[int] = []
        self._first: tuple[int, int, int] | None = None

    def first_to_finish(self) -> tuple[int, int, int]:
        """The lowest last lap, the first position that has it, and the job there."""
        if self._first is None:
            lap = min(self._lows)
            at = self._lows.index(lap)
            block = self._blocks[at]
            index = block.laps.index(lap)
            self._first = lap, sum(self._sizes[:at]) + sum(block.widths[:index]), block.jobs[index]
        return self._first

    def locate(self, position: int) -> tuple[int, int, int]:
        """The block, the index in it and the start of the turn that covers the position."""
        starts = list(accumulate(self._sizes[:-1], initial=0))
        at = bisect_right(starts, position) - 1
        starts = list(accumulate(self._blocks[at].widths, initial=starts[at]))
        index = bisect_right(starts, position) - 1
        return at, index, starts[index]

    def insert(self, position: int, job: int, lap: int, width: int) -> None:
        if self._first:
            low, place, other = self._first
            self._first = min((low, place + width * (position <= place), other), (lap, position, job))
        if not self._blocks:
            self._blocks, self._sizes, self._lows = [Block([], [], [])], [0], [lap]
        at, index, _ = self.locate(position)
        block = self.homes[job] = self._blocks[at]
        block.jobs.insert(index, job)
        block.laps.insert(index, lap)
        block.widths.insert(index, width)
        self._sizes[at] += width
        self.width += width
        self._lows[at] = min(self._lows[at], lap)
        if len(block.jobs) == 2 * BLOCK:
            rest = Block(block.jobs[BLOCK:], block.laps[BLOCK:], block.widths[BLOCK:])
            del block.jobs[BLOCK:], block.laps[BLOCK:], block.widths[BLOCK:]
            self.homes.update(dict.fromkeys(rest.jobs, rest))
            self._blocks.insert(at + 1, rest)
            self._sizes[at : at + 1] = sum(block.widths), sum(rest.widths)
            self._lows[at : at + 1] = min(block.laps), min(rest.laps)

    def remove(self, job: int) -> tuple[int, int]:
        """Returns the job's position and last lap."""
        block = self.homes.pop(job)
        at, index = self._blocks.index(block), block.jobs.index(job)
        position = sum(self._sizes[:at]) + sum(block.widths[:index])
        lap, width = block.laps.pop(index), block.widths.pop(index)
        del block.jobs[index]
        self._sizes[at] -= width
        self.width -= width
        if not block.jobs:
            del self._blocks[at], self._sizes[at], self._lows[at]
        elif lap == self._lows[at]:
            self._lows[at] = min(block.laps)
        if self._first:
            low, place, other = self._first
            self._first = None if other == job else (low, place - width * (position < place), other)
        return position, lap


def run_queue(jobs: list[tuple[int, int, int, int]], slew: int) -> list[tuple[int, int]]:
    events = [(arrival, ARRIVE, job) for job, (arrival, _, _, _) in enumerate(jobs)]
    events += [(deadline, LEAVE, job) for job, (_, _, deadline, _) in enumerate(jobs)]
    last_turn = [(work - 1) % share + 1 for _, work, _, share in jobs]
    outcomes = [(0, 0)] * len(jobs)
    ring = Ring()
    # The job at the cursor has been running since `began`, which is backdated if it did not have to point.
    lap = cursor = began = 0

    for now, kind, job in sorted(events):
        while ring.homes:
            if cursor == ring.width:
                lap, cursor = lap + 1, 0
            saved = slew if len(ring.homes) == 1 else 0
            period = ring.width - saved
            last, position, first = ring.first_to_finish()
            end = began + (last - lap) * period + position - cursor + slew + last_turn[first]
            if end > now:
                # A turn that ends just now stays open, so that arrivals get ahead of its job.
                laps, reached = divmod(cursor + max(0, now - began - saved - 1), period)
                start = ring.locate(reached)[2]
                lap, cursor, began = lap + laps, start, began + laps * period + start - cursor
                break
            ring.remove(first)
            outcomes[first] = (end, 0)
            lap, cursor, began = last, position, end

        _, work, _, share = jobs[job]
        if kind == ARRIVE:
            more_laps = (work - 1) // share
            if ring.homes:
                ring.insert(cursor, job, lap + 1 + more_laps, slew + share)
                cursor += slew + share
            else:
                ring.insert(0, job, more_laps, slew + share)
                lap, cursor, began = 0, 0, now
        elif job in ring.homes:
            position, last = ring.remove(job)
            undone = (last - lap) * share + last_turn[job]
            if position < cursor:
                undone -= share
                cursor -= slew + share
            elif position == cursor:
                undone -= max(0, now - began - slew)
                began = now
            outcomes[job] = (now, undone)
    return outcomes
