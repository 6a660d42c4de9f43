"""Each call is one transaction."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import create_engine

from merging.errors import Conflict
from merging.groups import Change, Groups
from merging.journal import Exchange, Journal
from merging.schema import Row
from merging.store import Store


class Merger:
    def __init__(self, url: str) -> None:
        self._engine = create_engine(url)

    def merge(self, table: str, keep: Row, drop: Row) -> int:
        with self._transaction(commit=True) as store:
            exchange = _exchange(_carry_out(store, table, keep, drop))
            return Journal(store.connection).add(table, keep, drop, exchange)

    def preview(self, table: str, keep: Row, drop: Row) -> dict[str, dict[Row, Row]]:
        with self._transaction(commit=False) as store:
            moves = defaultdict(dict)
            for owner, members, merged in _carry_out(store, table, keep, drop):
                moves[owner.name].update({owner.key_of(row): owner.key_of(merged) for row in members})
            return dict(moves)

    def undo(self, id: int) -> None:
        with self._transaction(commit=True) as store:
            exchange = Journal(store.connection).take(id)
            for name, rows in exchange.after.items():
                if not set(store.read(store.tables[name]).values()).issuperset(rows):
                    raise Conflict(f"a merged row of {name} has changed since")
            store.exchange(exchange.after, exchange.before)
            store.require_no_dangling_link()

    def history(self) -> list[tuple[int, str, Row, Row]]:
        with self._engine.begin() as connection:
            return Journal(connection).standing()

    @contextmanager
    def _transaction(self, *, commit: bool) -> Iterator[Store]:
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield Store(connection)
            if commit:
                connection.commit()


def _carry_out(store: Store, table: str, keep: Row, drop: Row) -> list[Change]:
    changes = Groups(store, (table, tuple(keep)), (table, tuple(drop))).settle()
    exchange = _exchange(changes)
    store.exchange(exchange.before, exchange.after)
    return changes


def _exchange(changes: list[Change]) -> Exchange:
    before, after = defaultdict(list), defaultdict(list)
    for table, members, merged in changes:
        before[table.name] += members
        after[table.name].append(merged)
    return Exchange(before, after)
