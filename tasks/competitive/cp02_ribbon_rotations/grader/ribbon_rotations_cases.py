"""Inputs, and a brute force that writes the table out."""

import hashlib
import random
from itertools import groupby


def runs_of(cells):
    return [(colour, len(list(group))) for colour, group in groupby(cells)]


def table_of(ribbon):
    """The column, and the row of each cell."""
    cells = [colour for colour, size in ribbon for _ in range(size)]
    pieces = []
    for colour in cells:
        pieces.append([colour])
        while len(pieces) > 1 and pieces[-2] < pieces[-1]:
            pieces[-2:] = [pieces[-2] + pieces[-1]]
    width = 2 * len(cells)
    rows = [
        ((piece * (width // len(piece) + 2))[cut : cut + width], piece[cut - 1])
        for piece in pieces
        for cut in range(len(piece))
    ]
    order = sorted(range(len(cells)), key=lambda cell: rows[cell][0])
    return runs_of(rows[cell][1] for cell in order), [order.index(cell) for cell in range(len(cells))]


def small(family, count=120):
    rng = random.Random(family)
    for _ in range(count):
        colours = [0, 7] if family == "two_colours" else [0, 3, 7, 10**9]
        longest = 7 if family == "long_runs" else 3
        cells = []
        for _ in range(rng.randint(1, 4 if family == "periodic" else 12)):
            cells += [rng.choice(colours)] * rng.randint(1, longest)
        if family == "periodic":
            cells *= rng.randint(2, 4)
        if family == "descending":
            parts = [sorted(rng.choices(colours, k=rng.randint(1, 3))) for _ in range(12)]
            yield runs_of(colour for part in sorted(parts, reverse=True) for colour in part)
            continue
        cut = rng.randrange(len(cells))
        yield runs_of(cells[cut:] + cells[:cut])


def large(family):
    """Runs that all differ in length, short pieces that often repeat, or nearly periodic runs."""
    rng = random.Random(family)
    if family == "distinct_lengths":
        return [(run % 2, rng.randint(1, 10**13)) for run in range(30_001)]
    if family == "many_pieces":
        sizes = sorted(rng.randint(1, 3000) * 10**10 for _ in range(15_000))
        return [(1, 10**15)] + [run for size in sizes for run in [(0, size), (1, 10**12)]]
    ribbon = [(1, 10**13), (0, 5), (1, 10**12), (2, 1), (1, 10**13), (2, 10**13)] * 5000
    ribbon[20_002] = (1, 10**12 + 1)
    return [*ribbon, (1, 77)]


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


SMALL = ["two_colours", "four_colours", "long_runs", "periodic", "descending"]
LARGE = ["distinct_lengths", "nearly_periodic", "many_pieces"]
MARK = 31_415_926_535_897_932


def cross_check(gold):
    for family in SMALL:
        for ribbon in small(family, 100):
            column, rows = table_of(ribbon)
            for cell, row in enumerate(rows):
                assert gold["archive"](ribbon, cell) == (column, row), (ribbon, cell)
                assert gold["restore"](column, row) == (ribbon, cell), (ribbon, cell)


def large_answers(gold):
    return {family: digest(gold["archive"](large(family), MARK)) for family in LARGE}
