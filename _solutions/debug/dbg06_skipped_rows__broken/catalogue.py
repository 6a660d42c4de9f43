"""A catalogue of seeds, read page by page."""

import json
import sqlite3
from collections.abc import Sequence

Key = tuple[str, bool]  # a column, and whether it descends
Row = tuple[int, str, str | None, int | None]

COLUMNS = {"id": "id", "name": "name COLLATE NOCASE", "family": "family COLLATE NOCASE", "price": "price"}
SCHEMA = "CREATE TABLE seeds (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, family TEXT, price INTEGER)"


def _keys(order: Sequence[str]) -> list[Key]:
    keys = [(item.removeprefix("-"), item.startswith("-")) for item in [*order, "id"]]
    if unknown := [column for column, _ in keys if column not in COLUMNS]:
        raise ValueError(f"cannot sort by {unknown[0]!r}")
    return keys


def _after(keys: list[Key], position: list) -> tuple[str, list]:
    """The condition that a row sorts after `position`, and its parameters."""
    alternatives, values = [], []
    for index, (column, descending) in enumerate(keys):
        if position[index] is not None:  # nothing comes after a missing value
            ties = [f"{earlier} IS ?" for earlier, _ in keys[:index]]
            beyond = f"({COLUMNS[column]} {'<' if descending else '>'} ? OR {column} IS NULL)"
            alternatives.append(" AND ".join([*ties, beyond]))
            values += position[: index + 1]
    return " OR ".join(alternatives), values


class Catalogue:
    def __init__(self) -> None:
        self._database = sqlite3.connect(":memory:")
        self._database.execute(SCHEMA)

    def add(self, name: str, family: str | None, price: int | None) -> int:
        return self._database.execute(
            "INSERT INTO seeds VALUES (NULL, ?, ?, ?)", (name, family, price)
        ).lastrowid

    def remove(self, id: int) -> None:
        self._database.execute("DELETE FROM seeds WHERE id = ?", (id,))

    def page(
        self, order: Sequence[str], size: int, cursor: str | None = None, family: str | None = None
    ) -> tuple[list[Row], str | None]:
        if size < 1:
            raise ValueError("a page holds at least one row")
        keys = _keys(order)
        condition, values = ("TRUE", []) if cursor is None else _after(keys, json.loads(cursor))
        if family is not None:
            condition, values = f"({condition}) AND family = ?", [*values, family]
        sorting = ", ".join(
            f"{COLUMNS[column]} {'DESC' if down else 'ASC'} NULLS LAST" for column, down in keys
        )
        query = f"SELECT * FROM seeds WHERE {condition} ORDER BY {sorting} LIMIT ?"
        rows = self._database.execute(query, [*values, size + 1]).fetchall()
        if len(rows) <= size:
            return rows, None
        last = dict(zip(COLUMNS, rows[size - 1], strict=True))
        return rows[:size], json.dumps([last[column] for column, _ in keys])
