"""Orders that NULL cannot upset, and cursors into them."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Row, and_, false, or_

from shop.errors import BadCursor, BadQuery

SORT_COLUMNS = {"name": "name_key", "brand": "brand_key", "rating": "rating", "price": "price"}


@dataclass(frozen=True)
class Key:
    column: ColumnElement
    descending: bool = False
    nulls_last: bool = True

    def flipped(self) -> "Key":
        return Key(self.column, not self.descending, not self.nulls_last)

    def clause(self) -> ColumnElement:
        clause = self.column.desc() if self.descending else self.column.asc()
        return clause.nulls_last() if self.nulls_last else clause.nulls_first()

    def beyond(self, value: Any) -> ColumnElement:
        if value is None:
            return false() if self.nulls_last else self.column.is_not(None)
        further = self.column < value if self.descending else self.column > value
        return or_(further, self.column.is_(None)) if self.nulls_last else further


@dataclass(frozen=True)
class Order:
    keys: list[Key]

    @classmethod
    def of(cls, matches: FromClause, sort: Sequence[str]) -> "Order":
        fields = [entry.removeprefix("-") for entry in sort]
        if len(SORT_COLUMNS.keys() & set(fields)) != len(fields):
            raise BadQuery(f"cannot sort by {list(sort)}")
        keys = [
            Key(matches.c[SORT_COLUMNS[field]], field != entry)
            for field, entry in zip(fields, sort, strict=True)
        ]
        return cls([*keys, Key(matches.c.id)])

    def flipped(self) -> "Order":
        return Order([key.flipped() for key in self.keys])

    def position(self, row: Row) -> list[Any]:
        return [getattr(row, key.column.name) for key in self.keys]

    def beyond(self, position: list[Any]) -> ColumnElement:
        choices, ties = [], []
        for key, value in zip(self.keys, position, strict=True):
            choices.append(and_(*ties, key.beyond(value)))
            ties.append(key.column.is_not_distinct_from(value))
        return or_(*choices)


class Cursors:
    """A cursor ends with a digest of itself and its search, which shows up any mix-up or damage."""

    def __init__(self, *search: Any) -> None:
        self._search = search

    def write(self, backward: bool, position: list[Any]) -> str:
        return self._sealed(base64.urlsafe_b64encode(json.dumps([backward, position]).encode()).decode())

    def read(self, cursor: str) -> tuple[bool, list[Any]]:
        payload = cursor.partition(".")[0]
        if cursor != self._sealed(payload):
            raise BadCursor("this cursor is not from this search")
        backward, position = json.loads(base64.urlsafe_b64decode(payload))
        return backward, position

    def _sealed(self, payload: str) -> str:
        digest = hashlib.sha256(json.dumps([payload, *self._search]).encode()).hexdigest()
        return f"{payload}.{digest[:16]}"
