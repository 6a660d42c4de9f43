"""What the application calls."""

from . import cursors, indexes, queries
from .export import all_rows
from .ordering import keys_of


class Shelf:
    def __init__(self, db):
        self._db = db

    def prepare(self, order, by=None):
        indexes.prepare(self._db, keys_of(order), by)

    def page(self, order, size, after=None, before=None, only=None):
        if size < 1 or (after is not None and before is not None):
            raise ValueError("give a positive size, and at most one cursor")
        keys, backwards = keys_of(order), before is not None
        cursor = before if backwards else after
        place = None if cursor is None else cursors.decode(keys, cursor)
        rows = queries.fetch(self._db, keys, only, place, backwards, size + 1)
        ahead = cursors.encode(keys, rows[size - 1]) if len(rows) > size else None
        behind = cursors.encode(keys, rows[0]) if rows and cursor else None
        if backwards:
            return {"rows": rows[:size][::-1], "next": behind, "previous": ahead}
        return {"rows": rows[:size], "next": ahead, "previous": behind}

    def count_before(self, order, cursor, only=None):
        keys = keys_of(order)
        return queries.count_before(self._db, keys, only, cursors.decode(keys, cursor))

    def export(self, order, batch=500, only=None):
        return all_rows(self, order, batch, only)
