"""The effect of a DELETE under SQLite's foreign keys, worked out without writing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import networkx as nx
import sqlalchemy as sa

RowId = tuple[str, tuple]  # a table's name and a primary key


class PreviewError(Exception):
    pass


class UnknownName(PreviewError):
    pass


class Blocked(PreviewError):
    def __init__(self, rows: dict[str, list[tuple]]):
        super().__init__(f"rows of {', '.join(rows)} would refer to nothing")
        self.rows = rows


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]  # in lower case, like every column's name here
    key: list[str]
    defaults: dict[str, object]
    rows: dict[tuple, dict[str, object]]


@dataclass(frozen=True)
class ForeignKey:
    child: Table
    columns: list[str]
    action: str
    owners: dict[tuple, RowId]  # the parent's rows, by the values that refer to them

    def values(self, row: dict[str, object]) -> tuple:
        return tuple(row[name] for name in self.columns)

    def links(self) -> Iterator[tuple[RowId, RowId]]:
        for key, row in self.child.rows.items():
            if None not in (values := self.values(row)):
                yield self.owners[values], (self.child.name, key)


def preview(engine: sa.Engine, table: str, where: dict[str, object]) -> dict:
    with engine.connect() as connection:
        tables = {name.lower(): _read(connection, name) for name in sa.inspect(connection).get_table_names()}
        keys = [key for child in tables.values() for key in _foreign_keys(connection, child, tables)]
    target = tables.get(table.lower())
    if target is None or any(name.lower() not in target.columns for name in where):
        raise UnknownName(f"{table}({', '.join(where)})")
    cascades = nx.DiGraph(link for key in keys if key.action == "CASCADE" for link in key.links())
    cascades.add_node("statement")
    for key, row in target.rows.items():
        if all(row[name.lower()] == value for name, value in where.items()):
            cascades.add_edge("statement", (target.name, key))
    deleted = nx.descendants(cascades, "statement")
    cleared = defaultdict(dict)
    for key in keys:
        if key.action in ("SET NULL", "SET DEFAULT"):
            new = {
                name: key.child.defaults.get(name) if key.action == "SET DEFAULT" else None
                for name in key.columns
            }
            for parent, child in key.links():
                if parent in deleted and child not in deleted:
                    cleared[child] |= new
    if dangling := {row for key in keys for row in _dangling(key, deleted, cleared)}:
        raise Blocked(_by_table(dangling))
    return {"deleted": _by_table(deleted), "cleared": _by_table(cleared)}


def _dangling(key: ForeignKey, deleted: set[RowId], cleared: dict[RowId, dict]) -> Iterator[RowId]:
    for primary, row in key.child.rows.items():
        child = (key.child.name, primary)
        values = key.values(row | cleared.get(child, {}))
        if child in deleted or None in values:
            continue
        if key.owners.get(values) in deleted:
            yield child


def _read(connection: sa.Connection, name: str) -> Table:
    key = [column.lower() for column in sa.inspect(connection).get_pk_constraint(name)["constrained_columns"]]
    result = connection.exec_driver_sql(
        f"SELECT * FROM {connection.dialect.identifier_preparer.quote_identifier(name)}"
    )
    columns = [column.lower() for column in result.keys()]  # noqa: SIM118
    rows = (dict(zip(columns, values, strict=True)) for values in result.all())
    query = "SELECT name, type, dflt_value FROM pragma_table_info(?) WHERE dflt_value IS NOT NULL"
    defaults = {
        column.lower(): connection.exec_driver_sql(f"SELECT CAST({literal} AS {kind})").scalar()
        for column, kind, literal in connection.exec_driver_sql(query, (name,)).all()
    }
    return Table(name, columns, key, defaults, {tuple(row[column] for column in key): row for row in rows})


def _foreign_keys(connection: sa.Connection, child: Table, tables: dict[str, Table]) -> Iterator[ForeignKey]:
    # From the pragma: reflection misses the action of a key that is declared on its column.
    query = 'SELECT id, "table", on_delete, "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq'
    keys = defaultdict(list)
    for number, parent, action, *pair in connection.exec_driver_sql(query, (child.name,)):
        keys[number, parent.lower(), action].append(pair)
    for (_, parent_name, action), pairs in keys.items():
        parent = tables[parent_name]
        columns = [own.lower() for own, _ in pairs]
        referred = [other.lower() for _, other in pairs if other is not None] or parent.key
        owners = {
            tuple(row[name] for name in referred): (parent.name, key) for key, row in parent.rows.items()
        }
        yield ForeignKey(child, columns, action, owners)


def _by_table(rows) -> dict[str, list[tuple]]:
    tables = defaultdict(list)
    for name, key in sorted(rows):
        tables[name].append(key)
    return dict(tables)
