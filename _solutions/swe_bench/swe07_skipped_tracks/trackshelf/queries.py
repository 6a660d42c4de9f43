"""Reads the tracks on one side of a place. A test is (column, SQL with one parameter, its value)."""

from . import indexes
from .ordering import check_selectable, clause, terms_of
from .schema import COLUMNS

FIELDS = ", ".join(COLUMNS)


def _stretches(keys, place, backwards):
    """(tests, terms to sort by) for each stretch of the order beyond the place, nearest first.

    SQLite seeks only by equal leading terms and one range, so an OR of these would scan through ties.
    """
    terms = [(key.column, term) for key in keys for term in terms_of([key])]
    if place is None:
        yield [], terms
        return
    values = []
    for key, value in zip(keys, place, strict=True):
        values += [value] if key.column == "id" else [value is None, value]
    equal = [(column, f"{term[0]} IS ?", value) for (column, term), value in zip(terms, values, strict=True)]
    for level in reversed(range(len(terms))):
        column, (expression, descends) = terms[level]
        if expression != column:  # whether a value is missing: only one stretch can lie beyond
            if values[level] == backwards:
                yield [*equal[:level], (column, f"{expression} IS ?", not backwards)], terms[level + 1 :]
        elif values[level] is not None:
            beyond = f"{column} {'<' if descends != backwards else '>'} ?"
            yield [*equal[:level], (column, beyond, values[level])], terms[level:]


def _all_of(tests):
    return " AND ".join(sql for _, sql, _ in tests) or "1", [value for _, _, value in tests]


def _walk(db, keys, by, value, place, backwards, limit):
    """Among the tracks with one value of the column `by`, or among all if that is None."""
    source, rows = indexes.source(db, keys, by), []
    chosen = [] if by is None else [(by, f"{by} IS ?", value)]
    for tests, terms in _stretches(keys, place, backwards):
        if alike := [test for test in tests if test[0] == by]:  # one track can answer these for all
            condition, values = _all_of(alike)
            sql = f"SELECT {condition} FROM {source} WHERE {by} IS ? LIMIT 1"
            if db.execute(sql, [*values, value]).fetchall() != [(1,)]:
                continue
        condition, values = _all_of([*chosen, *(test for test in tests if test[0] != by)])
        ordering = clause([term for column, term in terms if column != by], backwards)
        sql = f"SELECT {FIELDS} FROM {source} WHERE {condition} ORDER BY {ordering} LIMIT ?"
        rows += db.execute(sql, [*values, limit - len(rows)])
        if len(rows) == limit:
            break
    return rows


def fetch(db, keys, only, place, backwards, limit):
    """Nearest first. Without a place, from the start."""
    if only is None:
        rows = _walk(db, keys, None, None, place, backwards, limit)
    else:
        by, values = only
        check_selectable(by)
        ids = [row[0] for value in values for row in _walk(db, keys, by, value, place, backwards, limit)]
        sql = f"SELECT {FIELDS} FROM tracks NOT INDEXED WHERE id IN ({', '.join(map(str, ids))})"
        rows = db.execute(f"{sql} ORDER BY {clause(terms_of(keys), backwards)} LIMIT ?", [limit])
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def count_before(db, keys, only, place):
    selected, chosen = "1", []
    if only is not None:
        by, chosen = only
        check_selectable(by)
        selected = " OR ".join([f"{by} IS ?"] * len(chosen)) or "0"
    total = 0
    for tests, _ in _stretches(keys, place, True):
        condition, values = _all_of(tests)
        sql = f"SELECT count(*) FROM tracks WHERE {condition} AND ({selected})"
        total += db.execute(sql, [*values, *chosen]).fetchone()[0]
    return total
