"""Rows in and out, with no conversion of their values."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from merging.errors import Conflict
from merging.schema import Reflection, Row, Table

Rows = Mapping[str, list[Row]]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class Store:
    """The schema's tables within one transaction. Foreign keys are not enforced, so no action fires."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.tables = Reflection(connection).tables()
        self._trials: dict[str, str] = {}

    def read(self, table: Table) -> dict[Row, Row]:
        rows = self.connection.exec_driver_sql(f"SELECT * FROM {quoted(table.name)}")
        return {table.key_of(row): tuple(row) for row in rows}

    def meeting(self, table: Table, condition: str, rows: list[Row]) -> list[int]:
        """The places of the rows that a partial index would hold."""
        run, trial = self.connection.exec_driver_sql, self._trial(table)
        run(f"DELETE FROM {quoted(trial)}")
        self._insert(trial, rows)
        return list(
            run(
                f"SELECT _rowid_ - 1 FROM {quoted(trial)} AS {quoted(table.name)} WHERE {condition}"
            ).scalars()
        )

    def _trial(self, table: Table) -> str:
        """A temporary table with the same affinities and collations, and no constraints."""
        if table.name not in self._trials:
            run = self.connection.exec_driver_sql
            columns = []
            for column, kind in run("SELECT name, type FROM pragma_table_info(?)", (table.name,)).all():
                # No pragma tells a column's collation, but a compound query takes it on.
                empty = f"SELECT {quoted(column)} FROM {quoted(table.name)} WHERE 0"
                caseless = len(run(f"{empty} UNION SELECT 'a' UNION SELECT 'A'").all()) == 1
                columns.append(f"{quoted(column)} {kind} COLLATE {'NOCASE' if caseless else 'BINARY'}")
            trial = self._trials[table.name] = f"_merge_trial_{table.name}"
            run(f"CREATE TEMP TABLE IF NOT EXISTS {quoted(trial)} ({', '.join(columns)})")
        return self._trials[table.name]

    def exchange(self, old: Rows, new: Rows) -> None:
        for name, rows in old.items():
            self._delete(self.tables[name], rows)
        try:
            for name, rows in new.items():
                self._insert(name, rows)
        except IntegrityError as error:
            raise Conflict(str(error.orig)) from error

    def require_no_dangling_link(self) -> None:
        if broken := self.connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Conflict(f"a row of {broken[0]} would lose its {broken[2]}")

    def _delete(self, table: Table, rows: Iterable[Row]) -> None:
        match = " AND ".join(f"{quoted(table.columns[place])} = ?" for place in table.key)
        keys = [table.key_of(row) for row in rows]
        self.connection.exec_driver_sql(f"DELETE FROM {quoted(table.name)} WHERE {match}", keys)

    def _insert(self, name: str, rows: list[Row]) -> None:
        if rows:
            marks = ", ".join("?" * len(rows[0]))
            self.connection.exec_driver_sql(f"INSERT OR ABORT INTO {quoted(name)} VALUES ({marks})", rows)
