"""An interval map as a persistent AVL rope, whose subtrees are shared and carry pending effects."""

from math import inf
from typing import NamedTuple

NOWHERE = (0, 0, 0, 0)


class Effect(NamedTuple):
    """A level is signed, shifted and clamped, or falls silent if `mute`. Silence becomes `fill`."""

    sign: int = 1
    delta: int = 0
    floor: float = -inf
    ceiling: float = inf
    mute: bool = False
    fill: int | None = None
    flip: bool = False
    times: int = 1

    def clamp(self, level):
        level = self.sign * level + self.delta
        return self.floor if level < self.floor else self.ceiling if level > self.ceiling else level

    def on(self, level):
        return self.fill if level is None else None if self.mute else self.clamp(level)

    def after(self, first):
        if first.mute:
            floor = ceiling = self.fill or 0
        else:
            floor, ceiling = self.clamp(first.floor), self.clamp(first.ceiling)
            if self.sign < 0:
                floor, ceiling = ceiling, floor
        return Effect(
            first.sign * self.sign,
            self.sign * first.delta + self.delta,
            floor,
            ceiling,
            first.mute != self.mute,
            self.on(first.fill),
            first.flip != self.flip,
            first.times * self.times,
        )


class Node:
    """`quiet` and `loud` describe the stretches of silence and of sound. The empty rope is None.

    Each is (the length of the one at the start, of the one at the end, of the longest, their number).
    """

    __slots__ = ("effect", "height", "high", "loud", "low", "parts", "quiet", "size")

    def __init__(self, size, height, low, high, quiet, loud, parts=None, effect=None):
        self.size, self.height, self.low, self.high = size, height, low, high
        self.quiet, self.loud, self.parts, self.effect = quiet, loud, parts, effect

    @property
    def gap(self):
        return self.quiet[2]

    def children(self):
        # Passing the effect down keeps the node's meaning, so it is safe however widely the node is shared.
        if effect := self.effect:
            a, b = reversed(self.parts) if effect.flip else self.parts
            self.parts, self.effect = (_affected(a, effect), _affected(b, effect)), None
        return self.parts

    def is_all(self, level):
        return self.gap == self.size if level is None else not self.gap and self.low == self.high == level


def _leaf(size, level):
    if not size:
        return None
    whole = (size, size, size, 1)
    if level is None:
        return Node(size, 0, inf, -inf, whole, NOWHERE)
    return Node(size, 0, level, level, NOWHERE, whole)


def _level(leaf):
    return None if leaf.gap else leaf.low


def _stretches(a, a_size, b, b_size):
    head, tail, longest, count = a
    next_head, next_tail, next_longest, next_count = b
    return (
        head + next_head if head == a_size else head,
        tail + next_tail if next_tail == b_size else next_tail,
        max(longest, next_longest, tail + next_head),
        count + next_count - (1 if tail and next_head else 0),
    )


def _pair(a, b):
    return Node(
        a.size + b.size,
        (a.height if a.height > b.height else b.height) + 1,
        a.low if a.low < b.low else b.low,
        a.high if a.high > b.high else b.high,
        _stretches(a.quiet, a.size, b.quiet, b.size),
        _stretches(a.loud, a.size, b.loud, b.size),
        (a, b),
    )


def _affected(node, effect):
    if not node:
        return None
    sign, _, _, _, mute, fill, flip, times = effect
    size, quiet, loud, low, high = node.size, node.quiet, node.loud, inf, -inf
    if loud[3] and not mute:
        low, high = effect.clamp(node.low), effect.clamp(node.high)
        if sign < 0:
            low, high = high, low
    if fill is not None:
        if quiet[3]:
            low, high = min(low, fill), max(high, fill)
        quiet, loud = (loud, quiet) if mute else (NOWHERE, (size, size, size, 1))
    elif mute:
        quiet, loud = (size, size, size, 1), NOWHERE
    if flip or times > 1:
        quiet, loud = ((s[flip] * times, s[not flip] * times, s[2] * times, s[3]) for s in (quiet, loud))
    pending = node.parts and (effect.after(node.effect) if node.effect else effect)
    return Node(size * times, node.height, low, high, quiet, loud, node.parts, pending)


def _join(a, b):
    if not a or not b:
        return a or b
    if a.height > b.height + 1:
        left, right = a.children()
        right = _join(right, b)
        if right.height <= left.height + 1:
            return _pair(left, right)
        inner, outer = right.children()
        if inner.height <= outer.height:
            return _pair(_pair(left, inner), outer)
        first, second = inner.children()
        return _pair(_pair(left, first), _pair(second, outer))
    if b.height > a.height + 1:
        left, right = b.children()
        left = _join(a, left)
        if left.height <= right.height + 1:
            return _pair(left, right)
        outer, inner = left.children()
        if inner.height <= outer.height:
            return _pair(outer, _pair(inner, right))
        first, second = inner.children()
        return _pair(_pair(outer, first), _pair(second, right))
    return _pair(a, b)


def _slice(node, lo, hi):
    if lo >= hi or hi <= 0 or lo >= node.size:
        return None
    if lo <= 0 and node.size <= hi:
        return node
    if not node.parts:
        return _leaf(min(hi, node.size) - max(lo, 0), _level(node))
    a, b = node.children()
    return _join(_slice(a, lo, hi), _slice(b, lo - a.size, hi - a.size))


def _edit(node, lo, hi, change):
    """Applies `change` to each of the subtrees that make up a range."""
    if lo >= hi or hi <= 0 or lo >= node.size:
        return node
    if lo <= 0 and node.size <= hi:
        return change(node)
    if not node.parts:
        return _join(_join(_slice(node, 0, lo), change(_slice(node, lo, hi))), _slice(node, hi, node.size))
    a, b = node.children()
    return _join(_edit(a, lo, hi, change), _edit(b, lo - a.size, hi - a.size, change))


def _repeated(node, times):
    if not times:
        return None
    half = _repeated(node, times // 2)
    return _join(_join(half, half), node if times % 2 else None)


def _cover(node, lo, hi):
    """The subtrees that make up a range, in order."""
    stack = [(node, 0)] if lo < hi else []
    while stack:
        node, at = stack.pop()
        if at >= hi or at + node.size <= lo:
            continue
        if lo <= at and at + node.size <= hi:
            yield node
        elif node.parts:
            a, b = node.children()
            stack += [(b, at + a.size), (a, at)]
        else:
            yield _slice(node, lo - at, hi - at)


def _reach(nodes, level, side):
    """How many ticks hold `level` at the start (side 0) or end (side 1) of nodes listed from that side."""
    count = 0
    for node in nodes:
        if node.is_all(level):
            count += node.size
            continue
        while node.parts:
            near, far = node.children()[side], node.children()[1 - side]
            count, node = (count + near.size, far) if near.is_all(level) else (count, near)
        break
    return count


class Lane:
    def __init__(self, length):
        self._root = _leaf(length, None)
        self._history = []

    def length(self):
        return self._root.size if self._root else 0

    def assign(self, lo, hi, level):
        self._check(lo, hi)
        self._replace(lo, hi, _leaf(hi - lo, level))

    def add(self, lo, hi, delta):
        self._apply(lo, hi, Effect(delta=delta))

    def cap(self, lo, hi, ceiling):
        self._apply(lo, hi, Effect(ceiling=ceiling))

    def fill(self, lo, hi, level):
        self._apply(lo, hi, Effect(fill=level))

    def invert(self, lo, hi):
        self._apply(lo, hi, Effect(sign=-1))

    def swap(self, lo, hi, level):
        self._apply(lo, hi, Effect(mute=True, fill=level))

    def stretch(self, lo, hi, times):
        self._check(lo, hi, times)
        self._apply(lo, hi, Effect(times=times))

    def reverse(self, lo, hi):
        self._check(lo, hi)
        self._replace(lo, hi, _affected(_slice(self._root, lo, hi), Effect(flip=True)))

    def cut(self, lo, hi):
        self._check(lo, hi)
        self._replace(lo, hi, None)

    def loop(self, lo, hi, at, times, bounce):
        self._check(lo, hi, times)
        self._check(at, at)
        forth = _slice(self._root, lo, hi)
        back = _affected(forth, Effect(flip=bool(bounce)))
        self._replace(at, at, _join(_repeated(_join(forth, back), times // 2), forth if times % 2 else None))

    def undo(self):
        if not self._history:
            return False
        self._root = self._history.pop()
        return True

    def runs(self, lo, hi, limit):
        self._check(lo, hi, limit)
        runs = []
        while lo < hi and len(runs) < limit:
            level = _level(next(_cover(self._root, lo, lo + 1)))
            first = lo if runs else lo - _reach(reversed([*_cover(self._root, 0, lo)]), level, 1)
            lo += _reach(_cover(self._root, lo, self.length()), level, 0)
            runs.append((first, lo, level))
        return runs

    def levels(self, lo, hi):
        self._check(lo, hi)
        nodes = [node for node in _cover(self._root, lo, hi) if node.gap < node.size]
        return (min(node.low for node in nodes), max(node.high for node in nodes)) if nodes else None

    def find_silence(self, start, size):
        self._check(start, start, size)
        stack = [*_cover(self._root, start, self.length())][::-1]
        at, silent = start, 0
        while stack:
            node = stack.pop()
            if silent + node.quiet[0] >= size:
                return at - silent
            if node.gap >= size:
                stack += reversed(node.children())
            else:
                at += node.size
                silent = silent + node.size if node.gap == node.size else node.quiet[1]
        return None

    def find_rest(self, start, n):
        self._check(start, start, n)
        stack = [*_cover(self._root, start, self.length())][::-1]
        at, silent = start, start > 0 and self.levels(start - 1, start) is None
        while stack:
            node = stack.pop()
            head, tail, _, count = node.quiet
            count -= bool(silent and head)
            if count < n:
                at, n, silent = at + node.size, n - count, tail > 0
            elif node.parts:
                stack += reversed(node.children())
            else:
                return self.runs(at, at + 1, 1)[0][:2]
        return None

    def _check(self, lo, hi, count=1):
        if not 0 <= lo <= hi <= self.length() or count < 1:
            raise ValueError("a position outside the lane, or a count below 1")

    def _apply(self, lo, hi, effect):
        self._check(lo, hi)
        self._history.append(self._root)
        self._root = _edit(self._root, lo, hi, lambda node: _affected(node, effect))

    def _replace(self, lo, hi, middle):
        self._history.append(self._root)
        self._root = _join(_join(_slice(self._root, 0, lo), middle), _slice(self._root, hi, self.length()))
