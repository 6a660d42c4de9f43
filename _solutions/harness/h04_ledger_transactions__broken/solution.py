"""Optimistic transactions over persistent treaps, so that a snapshot or a savepoint is one reference."""

import random
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import islice
from typing import NamedTuple

# A tree is None or (key, value, priority, left, right).


def _get(tree, key):
    while tree and tree[0] != key:
        tree = tree[3] if key < tree[0] else tree[4]
    return tree and tree[1]


def _put(tree, key, value):
    if not tree:
        return key, value, random.random(), None, None
    here, held, priority, left, right = tree
    if key == here:
        return key, value, priority, left, right
    if key < here:
        left = _put(left, key, value)
        if left[2] > priority:
            return (*left[:4], (here, held, priority, left[4], right))
    else:
        right = _put(right, key, value)
        if right[2] > priority:
            return (*right[:3], (here, held, priority, left, right[3]), right[4])
    return here, held, priority, left, right


def _merge(a, b):
    if not a or not b:
        return a or b
    return (*a[:4], _merge(a[4], b)) if a[2] > b[2] else (*b[:3], _merge(a, b[3]), b[4])


def _without(tree, lo, hi):
    if not tree:
        return None
    key, value, priority, left, right = tree
    if key < lo:
        return key, value, priority, left, _without(right, lo, hi)
    if key >= hi:
        return key, value, priority, _without(left, lo, hi), right
    return _merge(_without(left, lo, hi), _without(right, lo, hi))


def _items(tree, lo="", hi=None):
    stack = []
    while tree or stack:
        if not tree:
            key, value, _, _, tree = stack.pop()
            if hi is not None and key >= hi:
                return
            yield key, value
        elif tree[0] < lo:
            tree = tree[4]
        else:
            stack.append(tree)
            tree = tree[3]


def _next(key):
    return key + "\0"


def _set(tree, key, value):
    return _without(tree, key, _next(key)) if value is None else _put(tree, key, value)


class Conflict(Exception):
    def __init__(self, keys):
        super().__init__(keys)
        self.keys = keys


class StateError(Exception):
    """The transaction has ended, or has no such mark."""


class Recipe(NamedTuple):
    """A written key's state as a function of one key of the underlying store, or of none."""

    source: str | None
    otherwise: int | None = None
    factor: int = 1
    delta: int = 0
    floor: int | None = None
    ceiling: int | None = None

    def on(self, tree):
        base = None if self.source is None else _get(tree, self.source)
        if base is None:
            return self.otherwise
        value = base * self.factor + self.delta
        value = value if self.floor is None else max(value, self.floor)
        return value if self.ceiling is None else min(value, self.ceiling)

    def mapped(self, factor, delta):
        otherwise, floor, ceiling = (
            None if value is None else value * factor + delta
            for value in (self.otherwise, self.floor, self.ceiling)
        )
        if factor < 0:
            floor, ceiling = ceiling, floor
        return Recipe(
            self.source, otherwise, self.factor * factor, self.delta * factor + delta, floor, ceiling
        )

    def lifted(self, level):
        otherwise, floor, ceiling = (
            None if value is None else max(value, level)
            for value in (self.otherwise, self.floor, self.ceiling)
        )
        return self._replace(otherwise=otherwise, floor=level if floor is None else floor, ceiling=ceiling)


# A read's test is given the (old, new) states of the keys in its range that follow one key of the store,
# and says whether they change its answer.


def _any_differs(changes):
    return bool(changes)


def _shift(changes, weight):
    return sum(
        sign * weight(v) for pair in changes for sign, v in zip((-1, 1), pair, strict=True) if v is not None
    )


def _count_differs(changes):
    return _shift(changes, lambda _: 1) != 0


def _total_differs(changes):
    return _shift(changes, int) != 0


class State(NamedTuple):
    view: tuple | None
    recipes: tuple | None = None
    cleared: tuple = ()

    def hides(self, key):
        return any(lo <= key < hi for lo, hi in self.cleared)


class Store:
    def __init__(self):
        self._tree = None

    def begin(self):
        return Transaction(self)


class Transaction:
    def __init__(self, store):
        self._store, self._snapshot = store, store._tree
        self._state = State(store._tree)
        self._marks, self._reads = [], []

    def get(self, key):
        self._reads.append((self._open(), key, _next(key), _any_differs))
        return _get(self._state.view, key)

    def count(self, lo, hi):
        self._reads.append((self._open(), lo, hi, _count_differs))
        return sum(1 for _ in _items(self._state.view, lo, hi))

    def total(self, lo, hi):
        self._reads.append((self._open(), lo, hi, _total_differs))
        return sum(value for _, value in _items(self._state.view, lo, hi))

    def nth(self, lo, hi, n):
        values = sorted(value for _, value in _items(self._open().view, lo, hi))
        if (size := len(values)) < n:
            self._reads.append(
                (self._state, lo, hi, lambda changes: size + _shift(changes, lambda _: 1) >= n)
            )
            return None
        answer = values[n - 1]
        below, up_to = bisect_left(values, answer), bisect_right(values, answer)

        def differs(changes):
            fewer, more = _shift(changes, lambda v: v < answer), _shift(changes, lambda v: v <= answer)
            return not below + fewer < n <= up_to + more

        self._reads.append((self._state, lo, hi, differs))
        return answer

    def scan(self, lo, hi, limit):
        found = list(islice(_items(self._open().view, lo, hi), limit))
        self._reads.append(
            (self._state, lo, _next(found[-1][0]) if len(found) == limit else hi, _any_differs)
        )
        return found

    def put(self, key, value):
        self._write(key, Recipe(None, value))

    def delete(self, key):
        self._write(key, Recipe(None))

    def clear(self, lo, hi):
        view, recipes, cleared = self._open()
        self._state = State(_without(view, lo, hi), _without(recipes, lo, hi), (*cleared, (lo, hi)))

    def add(self, key, delta):
        old = self._recipe(key)
        self._write(key, old._replace(otherwise=old.otherwise or 0).mapped(1, delta))

    def scale(self, key, factor):
        self._write(key, self._recipe(key).mapped(factor, 0))

    def lift(self, key, floor):
        self._write(key, self._recipe(key).lifted(floor))

    def copy(self, source, target):
        self._write(target, self._recipe(source))

    def savepoint(self, name):
        self._marks.append((name, self._open()))

    def rollback_to(self, name):
        del self._marks[self._mark(name) + 1 :]
        self._state = self._marks[-1][1]

    def release(self, name):
        del self._marks[self._mark(name) :]

    def abort(self):
        self._open()
        self._state = None

    def commit(self):
        state, now = self._open(), self._store._tree
        self._state = None
        if not state.recipes and not state.cleared:
            return
        if now is self._snapshot:
            self._store._tree = state.view
            return
        if stale := {key for read in self._reads for key in self._stale(now, *read)}:
            raise Conflict(sorted(stale))
        tree = now
        for lo, hi in state.cleared:
            tree = _without(tree, lo, hi)
        for key, recipe in _items(state.recipes):
            tree = _set(tree, key, recipe.on(now))
        self._store._tree = tree

    def _stale(self, now, state, lo, hi, differs):
        recipes, changes = dict(_items(state.recipes, lo, hi)), defaultdict(list)
        for recipe in recipes.values():
            if (before := recipe.on(self._snapshot)) != (after := recipe.on(now)):
                changes[recipe.source].append((before, after))
        old, new = dict(_items(self._snapshot, lo, hi)), dict(_items(now, lo, hi))
        for key in (old.keys() | new.keys()) - recipes.keys():
            if old.get(key) != new.get(key) and not state.hides(key):
                changes[key].append((old.get(key), new.get(key)))
        return [key for key, pairs in changes.items() if any(differs([pair]) for pair in pairs)]

    def _open(self):
        if self._state is None:
            raise StateError("the transaction has ended")
        return self._state

    def _mark(self, name):
        self._open()
        for place in reversed(range(len(self._marks))):
            if self._marks[place][0] == name:
                return place
        raise StateError(f"no mark {name!r}")

    def _recipe(self, key):
        state = self._open()
        return _get(state.recipes, key) or Recipe(None if state.hides(key) else key)

    def _write(self, key, recipe):
        view, recipes, cleared = self._open()
        self._state = State(_set(view, key, recipe.on(self._snapshot)), _put(recipes, key, recipe), cleared)
