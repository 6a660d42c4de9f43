"""A union-find that remembers its past, and for each root the lattice of moves that its round trips make."""

from bisect import bisect_left
from math import gcd

Lattice = tuple[int, int, int]  # spanned by (a, b) and (0, c); a, c >= 0, and b is 0 whenever a is


def first_contact(pads: int, wires: list[tuple], probes: list[tuple]) -> list[tuple | None]:
    fabric = _Fabric(pads)
    for day, wire in enumerate(wires, 1):
        fabric.add(day, *wire)
    return [fabric.contact(*probe) for probe in probes]


class _Fabric:
    def __init__(self, pads: int) -> None:
        self.links: list[tuple | None] = [None] * pads  # (day, parent, dx, dy)
        self.sizes = [1] * pads
        self.history: list[list[tuple[int, Lattice]]] = [[(0, (0, 0, 0))] for _ in range(pads)]

    def add(self, day: int, a: int, b: int, x: int, y: int) -> None:
        while link := self.links[a]:
            a, x, y = link[1], x - link[2], y - link[3]
        while link := self.links[b]:
            b, x, y = link[1], x + link[2], y + link[3]
        moves = [(x, y)]
        if a != b:
            if self.sizes[a] > self.sizes[b]:
                a, b, x, y = b, a, -x, -y
            self.links[a] = day, b, x, y
            self.sizes[b] += self.sizes[a]
            p, q, r = self.history[a][-1][1]
            moves = [(p, q), (0, r)]
        for move in moves:
            lattice = self.history[b][-1][1]
            if not _holds(lattice, *move):
                self.history[b].append((day, _extended(lattice, *move)))

    def contact(self, a: int, b: int, x1: int, y1: int, x2: int, y2: int) -> tuple | None:
        day, x, y, width, height = 0, x1, y1, x2 - x1, y2 - y1
        while a != b:
            left, right = self.links[a], self.links[b]
            if not left and not right:
                return None
            if not left or (right and right < left):
                day, b, dx, dy = right
                x, y = x + dx, y + dy
            else:
                day, a, dx, dy = left
                x, y = x - dx, y - dy
        while not _count(self.history[a][-1][1], x, y, width, height):
            if not self.links[a]:
                return None
            day, a, _, _ = self.links[a]
        history = self.history[a]
        first = bisect_left(history, True, key=lambda entry: _count(entry[1], x, y, width, height) > 0)
        day = max(day, history[first][0])
        lattice = history[first][1]
        u, v = _least(lattice, x, y, width, height)
        return day, _count(lattice, x, y, width, height), x1 + u - x, y1 + v - y


def _columns(lattice: Lattice, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """The least and greatest multiples of (a, b) that could have a point of the box in their column."""
    a, b, c = lattice
    if not a:
        return 0, 0 if x <= 0 <= x + width else -1
    first, last = -(-x // a), (x + width) // a
    if not c and b:
        near, far = (y, y + height) if b > 0 else (y + height, y)
        first, last = max(first, -(-near // b)), min(last, far // b)
    return first, last


def _count(lattice: Lattice, x: int, y: int, width: int, height: int) -> int:
    """The lattice's points in the box from (x, y) to (x + width, y + height)."""
    _, b, c = lattice
    first, last = _columns(lattice, x, y, width, height)
    if first > last:
        return 0
    columns = last - first + 1
    if not c:
        return columns if b or y <= 0 <= y + height else 0
    offset = first * b - y
    return _floor_sum(columns, b, offset, c) - _floor_sum(columns, b, offset - height - 1, c)


def _least(lattice: Lattice, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """The least of the lattice's points in a box that has some."""
    a, b, c = lattice
    column, _ = _columns(lattice, x, y, width, height)
    if not c:
        return column * a, column * b
    if (rise := (column * b - y) % c) > height:
        column += _first_multiple(b, c, c - rise, c - rise + height)
    return column * a, y + (column * b - y) % c


def _floor_sum(count: int, step: int, offset: int, modulus: int) -> int:
    """The sum of (offset + step * k) // modulus for k below count."""
    total = 0
    while count:
        total += step // modulus * (count * (count - 1) // 2) + offset // modulus * count
        step %= modulus
        count, offset = divmod(step * count + offset % modulus, modulus)
        step, modulus = modulus, step
    return total


def _first_multiple(step: int, modulus: int, low: int, high: int) -> int:
    """The least k with low <= k * step % modulus <= high. There must be one."""
    if -low % step > high - low:
        low += modulus * _first_multiple(modulus % step, step, -high % step, -low % step)
    return -(-low // step)


def _holds(lattice: Lattice, x: int, y: int) -> bool:
    a, b, c = lattice
    if a:
        times, x = divmod(x, a)
        y -= times * b
    return not x and not (y % c if c else y)


def _extended(lattice: Lattice, x: int, y: int) -> Lattice:
    a, b, c = lattice
    while x:
        times = a // x
        a, b, x, y = x, y, a - times * x, b - times * y
    if a < 0:
        a, b = -a, -b
    c = gcd(c, y)
    return a, b % c if c else b, c
