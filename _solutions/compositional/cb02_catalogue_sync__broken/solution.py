"""Make an SQLite table follow a DataFrame."""

import math
import uuid

import numpy as np
import pandas as pd
import sqlalchemy as sa

Row = dict[str, object]


class SyncError(Exception):
    pass


class SchemaError(SyncError):
    pass


class Rejected(SyncError):
    pass


class DataError(SyncError):
    def __init__(self, row: int, reason: str):
        super().__init__(f"row {row}: {reason}")
        self.row = row


def sync(engine: sa.Engine, table: str, frame: pd.DataFrame) -> pd.DataFrame:
    try:
        with engine.begin() as connection:
            return _sync(connection, _reflect(connection, table, frame), frame)
    except sa.exc.IntegrityError as error:
        raise Rejected(str(error.orig)) from error


def _sync(connection: sa.Connection, table: sa.Table, frame: pd.DataFrame) -> pd.DataFrame:
    keys = [column.name for column in table.primary_key]
    wanted = _rows_by_key(table, keys, frame)
    present = {
        tuple(row[name] for name in keys): dict(row) for row in connection.execute(table.select()).mappings()
    }
    log = []
    for key in sorted(wanted.keys() | present.keys()):
        if key not in wanted or key not in present:
            log.append((key, "insert" if key in wanted else "delete", ()))
        elif changed := tuple(
            name for name, value in present[key].items() if wanted[key].get(name, value) != value
        ):
            log.append((key, "update", changed))
    _write(connection, table.name, keys, log, wanted)
    return pd.DataFrame(log, columns=["key", "action", "columns"])


def _write(
    connection: sa.Connection, table: str, keys: list[str], log: list, wanted: dict[tuple, Row]
) -> None:
    run, quote = connection.exec_driver_sql, connection.dialect.identifier_preparer.quote_identifier
    target, match = quote(table), " AND ".join(f"{quote(name)} = ?" for name in keys)

    def update(key: tuple, values: Row) -> None:
        settings = ", ".join(f"{quote(name)} = ?" for name in values)
        run(f"UPDATE {target} SET {settings} WHERE {match}", (*values.values(), *key))

    run("BEGIN")
    run("PRAGMA defer_foreign_keys = ON")
    # SQLite checks uniqueness row by row, so each value that changes first makes way for one that is unique.
    run("PRAGMA ignore_check_constraints = ON")
    try:
        for key, action, changed in log:
            if action == "delete":
                run(f"DELETE FROM {target} WHERE {match}", key)
            elif action == "update":
                update(key, {name: uuid.uuid4().bytes for name in changed})
    finally:
        run("PRAGMA ignore_check_constraints = OFF")
    for key, action, changed in log:
        if action == "update":
            update(key, {name: wanted[key][name] for name in changed})
        elif action == "insert":
            row = wanted[key]
            names, marks = ", ".join(map(quote, row)), ", ".join("?" * len(row))
            run(f"INSERT INTO {target} ({names}) VALUES ({marks})", (*row.values(),))
    # Foreign keys fail here, where the caller's transaction still rolls back.
    run("COMMIT")


def _reflect(connection: sa.Connection, name: str, frame: pd.DataFrame) -> sa.Table:
    try:
        table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    except sa.exc.NoSuchTableError as error:
        raise SchemaError(f"there is no table {name}") from error
    keys, known = ({column.name for column in columns} for columns in (table.primary_key, table.columns))
    if not keys or frame.columns.has_duplicates or not keys <= set(frame.columns) <= known:
        raise SchemaError(f"the frame's columns do not fit {name}")
    return table


def _rows_by_key(table: sa.Table, keys: list[str], frame: pd.DataFrame) -> dict[tuple, Row]:
    # Column by column: a row taken as a whole would turn its integers into floats.
    cells = {name: frame[name].astype(object).tolist() for name in frame.columns}
    rows: dict[tuple, Row] = {}
    for position in range(len(frame)):
        try:
            row = {name: _convert(cells[name][position], table.columns[name].type) for name in cells}
        except (ValueError, OverflowError) as error:
            raise DataError(position, str(error)) from error
        key = tuple(row[name] for name in keys)
        if None in key or key in rows:
            raise DataError(position, "a missing or repeated key")
        rows[key] = row
    return rows


def _convert(cell: object, declared: sa.types.TypeEngine) -> object:
    value = cell.item() if isinstance(cell, np.generic) else cell
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(declared, sa.Integer):
        if type(value) is int and -(2**63) <= value < 2**63:
            return value
        if type(value) is float and value.is_integer() and abs(value) <= 2**53:
            return int(value)
    elif isinstance(declared, sa.Float):
        if type(value) in (int, float) and math.isfinite(value) and float(value) == value:
            return float(value)
    elif isinstance(value, str):
        return value
    raise ValueError(f"{value!r} is not {declared}")
