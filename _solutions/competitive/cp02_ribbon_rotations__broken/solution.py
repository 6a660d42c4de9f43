"""The bijective Burrows-Wheeler transform and its inverse, on runs.

The rows that begin with one colour form a block. Those whose leading run is followed by a smaller colour
fill it from the top, by the length of that leading run; the others fill it from the bottom. So each half of
a block is a round-robin over the ribbon's runs, which drop out as they are used up. Pieces of a
single cell lie between the halves.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby

Runs = list[tuple[int, int]]
FALLS, ALONE, RISES = range(3)


def archive(ribbon: Runs, mark: int) -> tuple[Runs, int]:
    after, before = list(range(1, len(ribbon) + 1)), list(range(-1, len(ribbon) - 1))
    for first, last in _pieces(_keys(ribbon, [colour for colour, _ in ribbon[1:]] + [-1])):
        after[last], before[first] = first, last
    keys = _keys(ribbon, [ribbon[run][0] for run in after])
    ranks = _rotation_ranks(keys, after)
    halves = defaultdict(list)
    for run in sorted(range(len(ribbon)), key=lambda run: ranks[after[run]]):
        halves[keys[run][:2]].append(run)
    marked = 0
    while mark >= ribbon[marked][1]:
        mark, marked = mark - ribbon[marked][1], marked + 1

    column: Runs = []
    row = 0
    for (colour, kind), runs in sorted(halves.items()):
        sizes = [ribbon[run][1] for run in runs]
        preceding = [ribbon[before[run]][0] for run in runs]
        if kind == RISES:
            column += reversed(_round_robin(colour, sizes[::-1], preceding[::-1]))
        else:
            column += _round_robin(colour, sizes, preceding)
        if (colour, kind) < keys[marked][:2]:
            row += sum(sizes)
        elif (colour, kind) == keys[marked][:2]:
            lead = ribbon[marked][1] - mark
            row += sum(min(size, lead - 1) if kind == FALLS else max(0, size - lead) for size in sizes)
            row += sum(size >= lead for size in sizes[: runs.index(marked)])
    return _merged(column), row


def restore(column: Runs, row: int) -> tuple[Runs, int]:
    blocks = _blocks(column)
    runs, marked, lead = _linked_runs(blocks, row)
    tops = {colour: block[0][0] for colour, block in blocks.items()}
    alone = {colour: sum(size for _, size, _ in block) for colour, block in blocks.items()}
    pieces = []  # (first row, runs, the mark's place among their cells)
    for first in sorted(runs):
        backwards, head, behind, cells = [], first, None, 0
        while head in runs:
            if head == marked:
                behind = cells + lead
            colour, size, previous = runs.pop(head)
            alone[colour] -= size
            tops[colour] += size * (head < blocks[colour][0][0])
            backwards.append((colour, size))
            head, cells = previous, cells + size
        if backwards:
            pieces.append((first, backwards[::-1], None if behind is None else cells - behind))
    for colour, size in alone.items():
        if size:
            top = tops[colour]
            pieces.append((top, [(colour, size)], row - top if top <= row < top + size else None))

    ribbon: Runs = []
    cells = mark = 0
    for _, equal in groupby(sorted(pieces, reverse=True), key=lambda piece: piece[1]):
        for _, piece, place in equal:
            if place is not None:
                mark = cells + place
            ribbon += piece
            cells += sum(size for _, size in piece)
    return ribbon, mark


def _linked_runs(blocks: dict, row: int) -> tuple[dict[int, tuple[int, int, int]], int | None, int]:
    """Maps the next run's head to (colour, length, head), a head being the row of a run's first cell.

    Also gives the key of the run that has `row`, and how many of its cells that row begins with.
    """
    arrivals = defaultdict(list)
    for first, stretches in blocks.items():
        for top, size, last in stretches:
            if last != first:
                arrivals[last, first > last] += range(top, top + size)
    runs, marked, lead = {}, None, 0
    for (colour, rises), waiting in arrivals.items():
        if rises:
            waiting.reverse()
        turn = laps = 0
        for top, size, last in blocks[colour][:: -1 if rises else 1]:
            if not waiting:
                break
            rows = range(top, top + size)[:: -1 if rises else 1]
            if last == colour:
                if row in rows:
                    more, place = divmod(turn + rows.index(row), len(waiting))
                    marked, lead = waiting[place], laps + more + 1
                more, turn = divmod(turn + size, len(waiting))
                laps += more
                continue
            for head in rows[: len(waiting)]:
                after = waiting.pop(turn)
                runs[after] = (colour, laps + 1, head)
                if head == row:
                    marked, lead = after, laps + 1
                if turn == len(waiting):
                    turn, laps = 0, laps + 1
    return runs, marked, lead


def _keys(ribbon: Runs, following: list[int]) -> list[tuple[int, int, int]]:
    """Keys that compare as the runs do, each followed by a cell of the given colour."""
    return [
        (colour, FALLS, size) if after < colour else (colour, ALONE if after == colour else RISES, -size)
        for (colour, size), after in zip(ribbon, following, strict=True)
    ]


def _pieces(keys: list) -> Iterable[tuple[int, int]]:
    """The first and last run of each piece, by Duval's method. A run on its own is cut into single cells."""
    first = 0
    while first < len(keys):
        echo, end = first, first + 1
        while end < len(keys) and keys[echo] <= keys[end]:
            echo, end = first if keys[echo] < keys[end] else echo + 1, end + 1
        while first <= echo:
            yield first, first + end - echo - 1
            first += end - echo


def _blocks(column: Runs) -> dict[int, list[tuple[int, int, int]]]:
    """For each colour, the rows that begin with it, as (top row, count, last colour)."""
    totals: Counter[int] = Counter()
    for colour, size in column:
        totals[colour] += size
    blocks = defaultdict(list)
    pieces, top, left = iter(column), 0, 0
    for first, wanted in sorted(totals.items()):
        while wanted:
            if not left:
                last, left = next(pieces)
            size = min(left, wanted)
            blocks[first].append((top, size, last))
            top, left, wanted = top + size, left - size, wanted - size
    return blocks


def _round_robin(colour: int, sizes: list[int], preceding: list[int]) -> Runs:
    """Each run shows `colour` once a lap, and on its last lap the colour that precedes it."""
    waiting = list(range(len(sizes)))
    pieces, lap, turn = [], 1, 0
    for run in sorted(waiting, key=sizes.__getitem__):
        place = bisect_left(waiting, run)
        pieces += [(colour, (sizes[run] - lap) * len(waiting) + place - turn), (preceding[run], 1)]
        del waiting[place]
        lap, turn = sizes[run], place
    return pieces


def _rotation_ranks(keys: list, after: list[int]) -> list[int]:
    classes = 0
    while True:
        numbers = {key: rank for rank, key in enumerate(sorted(set(keys)))}
        ranks = [numbers[key] for key in keys]
        if len(numbers) in (classes, len(keys)):
            return ranks
        keys = [rank * len(ranks) + ranks[run] for rank, run in zip(ranks, after, strict=True)]
        classes, after = len(numbers), [after[run] for run in after]


def _merged(pieces: Iterable[tuple[int, int]]) -> Runs:
    runs: Runs = []
    for colour, size in pieces:
        if runs and runs[-1][0] == colour:
            size += runs.pop()[1]
        if size:
            runs.append((colour, size))
    return runs
