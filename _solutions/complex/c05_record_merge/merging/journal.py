"""The record of merges, kept beside the data so that it commits with them."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Connection, Integer, MetaData, Table, Text

from merging.errors import NotFound
from merging.schema import Row
from merging.store import Rows

LOG = Table(
    "_merge_log",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("request", Text, nullable=False),
    Column("rows", Text),  # NULL once undone; the entry stays, so that its id is never given again
)


@dataclass(frozen=True)
class Exchange:
    before: Rows
    after: Rows

    def to_json(self) -> str:
        return json.dumps([self.before, self.after], default=lambda blob: [blob.hex()])

    @classmethod
    def from_json(cls, text: str) -> "Exchange":
        before, after = (
            {name: [tuple(map(_value, row)) for row in rows] for name, rows in side.items()}
            for side in json.loads(text)
        )
        return cls(before, after)


def _value(saved: Any) -> Any:
    return bytes.fromhex(saved[0]) if isinstance(saved, list) else saved


class Journal:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        LOG.create(connection, checkfirst=True)

    def add(self, table: str, keep: Row, drop: Row, exchange: Exchange) -> int:
        entry = LOG.insert().values(request=json.dumps([table, keep, drop]), rows=exchange.to_json())
        return self._connection.execute(entry).inserted_primary_key[0]

    def take(self, number: int) -> Exchange:
        entry = self._connection.execute(LOG.select().where(LOG.c.id == number)).first()
        if entry is None or entry.rows is None:
            raise NotFound(f"there is no merge {number} to undo")
        self._connection.execute(LOG.update().where(LOG.c.id == number).values(rows=None))
        return Exchange.from_json(entry.rows)

    def standing(self) -> list[tuple[int, str, Row, Row]]:
        merges = []
        for entry in self._connection.execute(LOG.select().where(LOG.c.rows.is_not(None)).order_by(LOG.c.id)):
            table, keep, drop = json.loads(entry.request)
            merges.append((entry.id, table, tuple(keep), tuple(drop)))
        return merges
