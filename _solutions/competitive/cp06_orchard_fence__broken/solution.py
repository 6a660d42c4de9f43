"""The hull of the lattice points inside a simple polygon.

Upright lines through the corners cut the plot into trapezoids. Between the first and last column of one that
hold a tree, the hull of the highest points under its roof stays inside it, even where columns are empty. The
lower hull is the same problem after a half turn. Trees on the cutting lines are found apart.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, floor

Point = tuple[int, int]
Line = tuple[int, int, int]  # y = (a * x + b) / m, with m > 0


def fence_posts(plot: list[Point]) -> list[Point]:
    trees: list[Point] = []
    behind: list[tuple[Line, Line]] = []
    for left, right in pairwise(sorted({x for x, _ in plot})):
        ahead = _trapezoids(plot, left, right)
        for sides in product(behind, ahead):
            lowest = floor(_height(sides[1][0], left)) + 1
            highest = min(ceil(_height(top, left)) for _, top in sides) - 1
            if lowest <= highest:
                trees += [(left, lowest), (left, highest)]
        for bottom, top in ahead:
            trees += _outer_trees(bottom, top, left + 1, right - 1)
        behind = ahead
    trees = sorted(set(trees))
    return _chain(trees)[:-1] + _chain(reversed(trees))[:-1] or trees


def _height(line: Line, x: int | Fraction) -> Fraction:
    a, b, m = line
    return Fraction(a * x + b, m)


def _trapezoids(plot: list[Point], left: int, right: int) -> list[tuple[Line, Line]]:
    lines = []
    for (x1, y1), (x2, y2) in map(sorted, pairwise(plot + plot[:1])):
        if x1 <= left and right <= x2:
            lines.append((y2 - y1, y1 * x2 - y2 * x1, x2 - x1))
    lines.sort(key=lambda line: _height(line, Fraction(left + right, 2)))
    return list(zip(lines[::2], lines[1::2], strict=True))


def _outer_trees(bottom: Line, top: Line, left: int, right: int) -> list[Point]:
    """Points in the hull of a trapezoid's trees, among them all its corners."""
    roof, turned = (top[0], top[1] - 1, top[2]), (bottom[0], -bottom[1] - 1, bottom[2])
    first = _first_column(roof, turned, left, right)
    if first is None:
        return []
    last = -_first_column(turned, roof, -right, -left)
    return _upper_hull(roof, first, last) + [(-x, -y) for x, y in _upper_hull(turned, -last, -first)]


def _first_column(roof: Line, turned: Line, left: int, right: int) -> int | None:
    def has_tree(count: int) -> bool:
        sides = (
            (roof[0], roof[0] * left + roof[1], roof[2]),
            (-turned[0], turned[1] - turned[0] * left, turned[2]),
        )
        return sum(_floor_sum(count, m, a, b) for a, b, m in sides) + count > 0

    low, high = 1, right - left + 1
    if not has_tree(high):
        return None
    if has_tree(1):
        return left
    while low < high:
        middle = (low + high) // 2
        if has_tree(middle):
            high = middle
        else:
            low = middle + 1
    return left + low - 1


def _upper_hull(roof: Line, first: int, last: int) -> list[Point]:
    a, b, m = roof
    columns = {first + step for step in _closest(last - first, a, a * first + b, m)}
    columns |= {last - step for step in _closest(last - first, -a, a * last + b, m)}
    return _chain((x, (a * x + b) // m) for x in sorted(columns, reverse=True))


def _chain(points: Iterable[Point]) -> list[Point]:
    """The part of the hull that turns left through these sorted points."""
    hull: list[Point] = []
    for x, y in points:
        while len(hull) > 1:
            (x0, y0), (x1, y1) = hull[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            hull.pop()
        hull.append((x, y))
    return hull


def _closest(limit: int, a: int, b: int, m: int) -> Iterator[int]:
    """The record lows of (a * t + b) % m for t <= limit, but only the ends of each even progression."""
    t, slack = 0, b % m
    down, drop, up, rise = 1, -a % m, 0, m
    yield t
    while slack and drop and t + down <= limit:
        if drop <= slack:
            count = min(slack // drop, (limit - t) // down)
            t, slack = t + count * down, slack - count * drop
            yield t
        elif rise > drop:
            count = (rise - 1) // drop
            up, rise = up + count * down, rise - count * drop
        else:
            count = min(drop // rise, -((slack - drop) // rise))
            down, drop = down + count * up, drop - count * rise


def _floor_sum(count: int, m: int, a: int, b: int) -> int:
    """The sum of (a * t + b) // m over t < count."""
    total = 0
    while count:
        total += a // m * (count * (count - 1) // 2) + b // m * count
        a %= m
        count, b = divmod(a * count + b % m, m)
        m, a = a, m
    return total
