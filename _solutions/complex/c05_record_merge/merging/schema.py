"""The schema, as SQLite itself reports it.

SQLAlchemy's reflection leaves out collations, and its column types would convert stored values.
"""

import re
import string
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, inspect

Row = tuple[Any, ...]
Places = tuple[int, ...]

ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
CONDITION = re.compile(r"\)\s*WHERE\b(.*)", re.IGNORECASE | re.DOTALL)


def fold(value: Any) -> Any:
    """NOCASE, which knows only ASCII letters."""
    return value.translate(ASCII_LOWER) if isinstance(value, str) else value


def pick(row: Row, places: Places) -> Row:
    return tuple(row[place] for place in places)


@dataclass(frozen=True)
class Link:
    places: Places  # in the order of the target's key
    target: str
    optional: bool


@dataclass(frozen=True)
class Uniqueness:
    places: Places
    caseless: tuple[bool, ...]
    condition: str | None = None

    def signature(self, row: Row) -> Row | None:
        values = pick(row, self.places)
        if None in values:
            return None
        return tuple(
            fold(value) if caseless else value for value, caseless in zip(values, self.caseless, strict=True)
        )


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    key: Places
    links: list[Link]
    rules: list[Uniqueness]

    def key_of(self, row: Row) -> Row:
        return pick(row, self.key)


class Reflection:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        names = inspect(connection).get_table_names()
        self._names = {fold(name): name for name in names if not name.startswith("_merge")}

    def tables(self) -> dict[str, Table]:
        return {name: self._table(name) for name in self._names.values()}

    def _query(self, sql: str, *arguments: Any) -> list[Any]:
        return list(self._connection.exec_driver_sql(sql, arguments))

    def _columns(self, table: str) -> list[Any]:
        return self._query("SELECT * FROM pragma_table_info(?)", table)

    def _key(self, table: str) -> list[Any]:
        return sorted((column for column in self._columns(table) if column.pk), key=lambda column: column.pk)

    def _table(self, name: str) -> Table:
        key = tuple(column.cid for column in self._key(name))
        rules = [Uniqueness(key, (False,) * len(key)), *self._rules(name)]
        return Table(name, [column.name for column in self._columns(name)], key, self._links(name), rules)

    def _links(self, table: str) -> list[Link]:
        columns = {fold(column.name): column for column in self._columns(table)}
        parts: dict[tuple[int, str], list[tuple[str, str | None]]] = {}
        for number, _, target, own, theirs, *_ in self._query(
            "SELECT * FROM pragma_foreign_key_list(?) ORDER BY id, seq", table
        ):
            parts.setdefault((number, self._names[fold(target)]), []).append((fold(own), fold(theirs)))
        links = []
        for (_, target), pairs in parts.items():
            order = [fold(column.name) for column in self._key(target)]
            pairs.sort(key=lambda pair: order.index(pair[1]) if pair[1] else 0)
            used = [columns[own] for own, _ in pairs]
            optional = not any(column.notnull or column.pk for column in used)
            links.append(Link(tuple(column.cid for column in used), target, optional))
        return links

    def _rules(self, table: str) -> list[Uniqueness]:
        rules = []
        for name, partial in self._query(
            "SELECT name, partial FROM pragma_index_list(?) WHERE \"unique\" AND origin != 'pk'", table
        ):
            parts = self._query("SELECT cid, coll FROM pragma_index_xinfo(?) WHERE key", name)
            caseless = tuple(fold(part.coll) == "nocase" for part in parts)
            condition = self._condition(name) if partial else None
            rules.append(Uniqueness(tuple(part.cid for part in parts), caseless, condition))
        return rules

    def _condition(self, index: str) -> str:
        [(sql,)] = self._query("SELECT sql FROM sqlite_master WHERE type = 'index' AND name = ?", index)
        return CONDITION.search(sql)[1]
