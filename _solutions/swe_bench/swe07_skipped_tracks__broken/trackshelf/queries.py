"""Reads the tracks on one side of a place."""

from .ordering import check_selectable, clause, terms_of
from .schema import COLUMNS


def _beyond(keys, place, backwards):
    if place is None:
        return "1", []
    return f"{keys[0].column} {'<' if keys[0].descends != backwards else '>'} ?", [place]


def _selected(only):
    if only is None:
        return "1", []
    column, values = only
    check_selectable(column)
    return f"{column} IN ({', '.join('?' * len(values))})", values


def fetch(db, keys, only, place, backwards, limit):
    """Nearest first. Without a place, from the start."""
    condition, values = _beyond(keys, place, backwards)
    selected, chosen = _selected(only)
    ordering = clause(terms_of(keys), backwards)
    sql = f"SELECT {', '.join(COLUMNS)} FROM tracks WHERE {condition} AND {selected} ORDER BY {ordering}"
    rows = db.execute(f"{sql} LIMIT ?", [*values, *chosen, limit])
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def count_before(db, keys, only, place):
    condition, values = _beyond(keys, place, True)
    selected, chosen = _selected(only)
    sql = f"SELECT count(*) FROM tracks WHERE {condition} AND {selected}"
    return db.execute(sql, [*values, *chosen]).fetchone()[0]
