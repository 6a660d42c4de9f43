"""Stack distances for runs of blocks, with holes.

Every block read takes the next serial number, and so a place on top of a stack. A cache of size s holds the
top s places. A trim leaves holes. A read closes the topmost hole above its block, and leaves a hole in the
block's old place; with no hole above, the old place itself closes. It is a hit in the caches that reach the
old place, and throws a block out of those that do not reach the place that closes.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush

Entry = tuple[str, int, int]
# Is it read, its lowest serial number if it is on the stack, its length, and is it taken from the top down.
Piece = tuple[bool, int | None, int, bool]


class Depths:
    """A multiset of depths, as a weighted sum of ramps max(0, size - corner)."""

    def __init__(self) -> None:
        self._corners: Counter[int] = Counter()

    def add_run(self, top: int, count: int) -> None:
        self._corners[top - 1] += 1
        self._corners[top - 1 + count] -= 1

    def add_copies(self, depth: int, count: int) -> None:
        self._corners[depth - 1] += count
        self._corners[depth] -= count

    def within(self, sizes: list[int]) -> dict[int, int]:
        pending = sorted(self._corners, reverse=True)
        found, slope, offset = {}, 0, 0
        for size in sorted(sizes):
            while pending and pending[-1] < size:
                corner = pending.pop()
                slope += self._corners[corner]
                offset += self._corners[corner] * corner
            found[size] = slope * size - offset
        return found


def cache_hits(trace: list[Entry], sizes: list[int]) -> list[tuple[int, int]]:
    hits, absorbed = (depths.within(sizes) for depths in _depths(list(_pieces(trace))))
    reads = sum(count for kind, _, count in trace if kind != "trim")
    return [(hits[size], reads - absorbed[size]) for size in sizes]


def _pieces(trace: list[Entry]) -> Iterator[Piece]:
    """Cuts each entry into runs of blocks that were last read together."""
    starts = [0]
    # A block's serial number is direction * address + shift.
    runs: list[tuple[int, int] | None] = [None]
    serial = 0
    for kind, first, count in trace:
        end, is_read, way = first + count, kind != "trim", -1 if kind == "rewind" else 1
        low, high = bisect_right(starts, first), bisect_right(starts, end)
        edges = [first, *starts[low:high], end]
        for left, right, run in list(zip(edges, edges[1:], runs[low - 1 : high], strict=False))[::way]:
            if left == right:
                continue
            if run is None:
                yield is_read, None, right - left, False
            else:
                direction, shift = run
                yield is_read, shift + (left if direction > 0 else 1 - right), right - left, direction != way
        low -= starts[low - 1] == first
        starts[low:high] = first, end
        fresh = way, serial - (first if way > 0 else 1 - end)
        runs[low:high] = fresh if is_read else None, runs[high - 1]
        serial += count * is_read


def _depths(pieces: list[Piece]) -> tuple[Depths, Depths]:
    """The depths at which blocks are found, and those of the places that close."""
    serials = sorted((piece[1] for piece in pieces if piece[1] is not None), reverse=True)
    ranks = {serial: rank for rank, serial in enumerate(serials, 1)}
    closed = [0] * (len(ranks) + 1)  # a Fenwick tree of closed places, topmost first
    holes: list[list[int]] = []  # a heap of [rank, length]; holes lie at the bottom of their piece
    found, closing = Depths(), Depths()
    issued = height = 0

    def close(rank: int, length: int) -> None:
        while rank < len(closed):
            closed[rank] += length
            rank += rank & -rank

    def top_of(rank: int, length: int) -> int:
        depth = issued - serials[rank - 1] - length + 1
        while rank:
            depth -= closed[rank]
            rank &= rank - 1
        return depth

    for is_read, serial, length, downwards in pieces:
        rank = len(closed) if serial is None else ranks[serial]
        if not is_read:
            if serial is not None:
                heappush(holes, [rank, length])
            continue
        rest = length
        while rest and holes and holes[0][0] < rank:
            taken = min(holes[0][1], rest)
            closing.add_run(top_of(*holes[0]), taken)
            close(holes[0][0], taken)
            issued += taken
            rest -= taken
            holes[0][1] -= taken
            if not holes[0][1]:
                heappop(holes)
        if serial is None:
            closing.add_run(height + 1, rest)
            height += rest
        else:
            top = top_of(rank, length)
            if downwards:
                found.add_run(top, length)
                closing.add_run(top + length - rest, rest)
            else:
                found.add_run(top + rest, length - rest)
                found.add_copies(top + rest - 1, rest)
                closing.add_copies(top + rest - 1, rest)
            close(rank, rest)
            if rest < length:
                heappush(holes, [rank, length - rest])
        issued += rest
    return found, closing
