import numpy as np
import pandas as pd
import pytest

from evaluation.kit import probe

PARTS = """
CREATE TABLE t (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE,
    price REAL CHECK (price >= 0), stock INTEGER DEFAULT 7);
INSERT INTO t VALUES (1, 'a', 1.5, 10), (2, 'b', NULL, 20), (3, 'c', 3.0, NULL);
"""
BEFORE = [(1, "a", 1.5, 10), (2, "b", None, 20), (3, "c", 3.0, None)]
LOOSE = "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER, x REAL, s TEXT);"
BIG = 2**53 + 1


@probe
def attempt(solution, script, frame, table="t"):
    """The log or the exception, the table's rows afterwards, and whether the frame is as it was."""
    import sqlite3

    import sqlalchemy

    with open("parts.db", "w"):
        database = sqlite3.connect("parts.db")
    database.executescript(script)
    original = frame.copy()
    try:
        outcome = solution.sync(sqlalchemy.create_engine("sqlite:///parts.db"), table, frame)
    except Exception as error:
        outcome = error
    (name,) = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchone()
    rows = database.execute(f'SELECT * FROM "{name}" ORDER BY 1, 2').fetchall()
    return outcome, rows, frame.equals(original)


def synced(solution, script, columns, table="t"):
    log, rows, _ = attempt(solution, script, pd.DataFrame(columns), table)
    assert isinstance(log, pd.DataFrame), log
    assert list(log.columns) == ["key", "action", "columns"]
    assert list(log.index) == list(range(len(log)))
    return list(log.itertuples(index=False, name=None)), rows


def refusal(solution, kind, script, columns, table="t"):
    error, rows, _ = attempt(solution, script, pd.DataFrame(columns), table)
    assert isinstance(error, getattr(solution, kind)), error
    assert isinstance(error, solution.SyncError)
    assert rows == (BEFORE if script == PARTS else [])
    return error


def mixed(*cells):
    return pd.Series(cells, dtype=object)


def test_deletes_inserts_and_updates(solution):
    log, rows = synced(solution, PARTS, {"stock": [5, 11, 20], "id": [10, 1, 2], "code": ["d", "z", "b"]})
    assert log == [((1,), "update", ("code", "stock")), ((3,), "delete", ()), ((10,), "insert", ())]
    assert rows == [(1, "z", 1.5, 11), (2, "b", None, 20), (10, "d", None, 5)]


def test_a_lacking_column_gets_its_default_but_a_null_stays_null(solution):
    assert synced(solution, PARTS, {"id": [4], "code": ["d"]})[1] == [(4, "d", None, 7)]
    assert synced(solution, PARTS, {"id": [4], "code": ["d"], "stock": [None]})[1] == [(4, "d", None, None)]


def test_equal_rows_are_not_written(solution):
    guards = "".join(
        f"CREATE TRIGGER no_{event} BEFORE {event} ON t BEGIN SELECT RAISE(ABORT, 'written'); END;"
        for event in ("INSERT", "UPDATE", "DELETE")
    )
    frame = {"id": [3.0, 2.0, 1.0], "price": mixed(3, pd.NA, 1.5), "stock": [np.nan, 20, 10]}
    assert synced(solution, PARTS + guards, frame) == ([], BEFORE)


def test_null_differs_from_a_value(solution):
    log, _ = synced(solution, PARTS, {"id": [1, 2, 3], "price": [None, 0, 3]})
    assert log == [((1,), "update", ("price",)), ((2,), "update", ("price",))]


def test_an_empty_frame_empties_the_table(solution):
    assert synced(solution, PARTS, {"id": []}) == ([((n,), "delete", ()) for n in (1, 2, 3)], [])


def test_the_index_means_nothing_and_the_frame_stays(solution):
    frame = pd.DataFrame({"id": [2.0, 1.0], "price": [np.nan, 2]}, index=pd.Index([5, 5], name="id"))
    _, rows, unchanged = attempt(solution, PARTS, frame)
    assert (rows, unchanged) == ([(1, "a", 2.0, 10), (2, "b", None, 20)], True)


def test_a_key_follows_the_order_of_its_declaration(solution):
    script = (
        "CREATE TABLE t (a INTEGER, b TEXT, c REAL, PRIMARY KEY (b, a)); INSERT INTO t VALUES (1, 'y', 0);"
    )
    log, _ = synced(solution, script, {"a": [10, 9, 1], "b": ["x", "x", "y"], "c": [0, 0, 1]})
    assert log == [(("x", 9), "insert", ()), (("x", 10), "insert", ()), (("y", 1), "update", ("c",))]


def test_names_may_be_any_text(solution):
    script = """CREATE TABLE "order list" ("select" INTEGER PRIMARY KEY, "a b" TEXT,
                    "a_b" TEXT, "50% :x ""q" REAL);
                INSERT INTO "order list" VALUES (1, 'p', 'q', 1);"""
    frame = {"select": [1, 2], "a b": ["r", "s"], "a_b": ["t", "u"], '50% :x "q': [2.0, 3.0]}
    assert synced(solution, script, frame, "order list")[1] == [(1, "r", "t", 2.0), (2, "s", "u", 3.0)]


def test_large_integers_stay_exact_beside_floats_and_nulls(solution):
    _, rows = synced(solution, LOOSE, {"id": [BIG, BIG + 1], "x": [0.5, 1.5]})
    assert rows == [(BIG, None, 0.5, None), (BIG + 1, None, 1.5, None)]
    _, rows = synced(solution, LOOSE, {"id": [1, 2], "n": pd.array([BIG, None], "Int64")})
    assert rows == [(1, BIG, None, None), (2, None, None, None)]


def test_a_difference_of_one_in_a_large_integer_is_seen(solution):
    script = LOOSE + f"INSERT INTO t (id, n) VALUES (1, {BIG}), (2, NULL);"
    assert synced(solution, script, {"id": [1, 2], "n": mixed(BIG - 1, None)})[0] == [
        ((1,), "update", ("n",))
    ]


def test_values_at_the_edges_are_accepted(solution):
    frame = {
        "id": [1, 2, 3],
        "n": mixed(-(2**63), 2**63 - 1, -(2.0**53)),
        "x": mixed(2**70, 0.1, 0),
        "s": ["", "nan", "1"],
    }
    _, rows = synced(solution, LOOSE, frame)
    assert rows == [(1, -(2**63), 2.0**70, ""), (2, 2**63 - 1, 0.1, "nan"), (3, -(2**53), 0.0, "1")]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("n", [1.5, "1", True, 2**63, 2.0**53 + 2, float("inf"), [1, 2]]),
        ("x", ["1", True, BIG, 10**400, float("-inf")]),
        ("s", [1, b"a", 1.5]),
    ],
    ids=["integer", "real", "text"],
)
def test_a_cell_that_does_not_convert_exactly_is_a_data_error(solution, column, cells):
    for cell in cells:
        assert refusal(solution, "DataError", LOOSE, {"id": [1, 2], column: mixed(None, cell)}).row == 1


def test_typed_columns_are_judged_like_their_cells(solution):
    for column in ({"n": [True]}, {"x": [BIG]}, {"n": np.array([2**63], "uint64")}):
        assert refusal(solution, "DataError", LOOSE, {"id": [1], **column}).row == 0


def test_the_first_row_at_fault_is_named(solution):
    assert refusal(solution, "DataError", LOOSE, {"id": mixed(1, 2, 1.0, 4), "n": [0, 0, 0, 0.5]}).row == 2
    assert refusal(solution, "DataError", LOOSE, {"n": [0, 0, 0.5], "id": [1, None, 3]}).row == 1


def test_columns_that_do_not_fit_are_schema_errors(solution):
    refusal(solution, "SchemaError", PARTS, {"id": [1]}, table="absent")
    refusal(solution, "SchemaError", "CREATE TABLE t (id INTEGER, n INTEGER);", {"id": [1]})
    refusal(solution, "SchemaError", PARTS, {"code": ["a"]})
    refusal(solution, "SchemaError", PARTS, {"id": [None], "colour": ["red"]})
    refusal(solution, "SchemaError", PARTS, pd.DataFrame([[1, 1]], columns=["id", "id"]))


def test_rows_may_pass_unique_values_round(solution):
    log, rows = synced(solution, PARTS, {"id": [1, 2, 3], "code": ["b", "c", "a"]})
    assert log == [((n,), "update", ("code",)) for n in (1, 2, 3)]
    assert rows == [(1, "b", 1.5, 10), (2, "c", None, 20), (3, "a", 3.0, None)]


def test_a_new_row_may_take_a_value_that_another_gives_up(solution):
    _, rows = synced(solution, PARTS, {"id": [0, 1], "code": ["a", "c"]})
    assert rows == [(0, "a", None, 7), (1, "c", 1.5, 10)]


def test_a_final_state_that_breaks_a_constraint_changes_nothing(solution):
    for frame in ({"id": [1, 9], "code": ["a", "a"]}, {"id": [1, 2], "price": [9, -1]}, {"id": [1, 9]}):
        assert type(refusal(solution, "Rejected", PARTS, frame).__cause__).__name__ == "IntegrityError"


SEATS = """
CREATE TABLE t (id INTEGER PRIMARY KEY, side TEXT NOT NULL CHECK (side IN ('l', 'r')),
    seat INTEGER NOT NULL CHECK (seat BETWEEN 1 AND 2), next INTEGER REFERENCES t, UNIQUE (side, seat));
INSERT INTO t VALUES (1, 'l', 1, 2), (2, 'l', 2, NULL), (3, 'r', 1, 1), (4, 'r', 2, NULL);
CREATE TABLE note (about INTEGER REFERENCES t ON DELETE {});
INSERT INTO note VALUES (1), (4);
"""
SEATED = [(1, "l", 1, 2), (2, "l", 2, None), (3, "r", 1, 1), (4, "r", 2, None)]


@probe
def linked(solution, script, frame):
    """The error's kind, both tables as the same connection sees them, and how many bad writes it refuses."""
    import sqlalchemy

    engine = sqlalchemy.create_engine("sqlite://")
    sqlalchemy.event.listen(engine, "connect", lambda driver, _: driver.execute("PRAGMA foreign_keys = ON"))
    with engine.connect() as connection:
        connection.connection.driver_connection.executescript(script)
    kind, refused = None, 0
    try:
        solution.sync(engine, "t", frame)
    except solution.Rejected as error:
        kind = type(error.__cause__).__name__
    with engine.connect() as connection:
        rows = [tuple(row) for row in connection.exec_driver_sql("SELECT * FROM t ORDER BY id")]
        notes = [row[0] for row in connection.exec_driver_sql("SELECT about FROM note ORDER BY rowid")]
        for write in ("UPDATE t SET seat = seat + 9", "INSERT INTO note VALUES (99)"):
            try:
                connection.exec_driver_sql(write)
            except sqlalchemy.exc.IntegrityError:
                refused += 1
    return kind, rows, notes, refused


def reseated(solution, action, rows):
    frame = pd.DataFrame(rows, columns=["id", "side", "seat", "next"], dtype=object)
    *outcome, refused = linked(solution, SEATS.format(action), frame)
    assert refused == 2
    return outcome


def test_rows_swap_where_no_value_is_spare_and_keep_what_refers_to_them(solution):
    rows = [(1, "r", 2, 2), (2, "l", 1, None), (3, "l", 2, 1), (4, "r", 1, None)]
    for action in ("CASCADE", "SET NULL", "NO ACTION"):
        assert reseated(solution, action, rows) == [None, rows, [1, 4]]


def test_only_a_deleted_row_acts_on_other_tables(solution):
    rows = [(1, "l", 2, 2), (2, "l", 1, None), (3, "r", 1, 1)]
    assert reseated(solution, "CASCADE", rows) == [None, rows, [1]]
    assert reseated(solution, "SET NULL", rows) == [None, rows, [1, None]]
    assert reseated(solution, "NO ACTION", rows) == ["IntegrityError", SEATED, [1, 4]]


def test_references_within_the_table_hold_only_at_the_end(solution):
    rows = [(1, "l", 2, 6), (4, "r", 2, None), (5, "l", 1, 6), (6, "r", 1, 5)]
    assert reseated(solution, "CASCADE", rows) == [None, rows, [1, 4]]


def test_a_rejection_undoes_what_reached_other_tables(solution):
    for last in ((3, "r", 1, 4), (3, "r", 3, 1), (3, "l", 1, 1), (3, None, 1, 1)):
        rows = [(1, "l", 2, 2), (2, "l", 1, None), last]
        assert reseated(solution, "CASCADE", rows) == ["IntegrityError", SEATED, [1, 4]]


def test_a_conflict_clause_never_takes_effect(solution):
    for clause in ("REPLACE", "IGNORE"):
        script = PARTS.replace(
            "NOT NULL UNIQUE", f"NOT NULL ON CONFLICT {clause} UNIQUE ON CONFLICT {clause}"
        )
        for ids, codes in (([1, 2], ["b", "b"]), ([1, 9], ["a", "a"]), ([1, 2], ["a", None])):
            error, rows, _ = attempt(solution, script, pd.DataFrame({"id": ids, "code": codes}))
            assert (isinstance(error, solution.Rejected), rows) == (True, BEFORE)
        assert synced(solution, script, {"id": [1, 2], "code": ["b", "a"]})[1] == [
            (1, "b", 1.5, 10),
            (2, "a", None, 20),
        ]
