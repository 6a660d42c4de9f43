import random
import sqlite3

import pytest

from evaluation.kit import probe

SHOP = """
CREATE TABLE customer (id INTEGER PRIMARY KEY, town TEXT, email TEXT UNIQUE);
INSERT INTO customer VALUES (1, 'Ely', 'a@x'), (2, 'Ely', NULL), (10, NULL, 'c@x');
"""


@probe
def read_only(solution, path, table, where):
    import sqlalchemy

    return solution.preview(sqlalchemy.create_engine(f"sqlite:///file:{path}?mode=ro&uri=true"), table, where)


def database_of(script):
    database = sqlite3.connect(":memory:")
    database.executescript(script)
    assert database.execute("PRAGMA foreign_key_check").fetchall() == []
    return database


@pytest.fixture
def preview(solution, workspace):
    def run(script, table, **where):
        return read_only(solution, workspace.write("shop.db", database_of(script).serialize()), table, where)

    return run


def effect(deleted, **cleared):
    return {"deleted": deleted, "cleared": cleared}


def test_where_selects_the_rows(preview):
    assert preview(SHOP, "customer", town="Ely") == effect({"customer": [(1,), (2,)]})
    assert preview(SHOP, "customer", town="Ely", email=None) == effect({"customer": [(2,)]})
    assert preview(SHOP, "customer") == effect({"customer": [(1,), (2,), (10,)]})
    assert preview(SHOP, "customer", town="x' OR 1 --") == effect({})


def test_an_action_declared_on_the_column_counts(preview):
    script = """CREATE TABLE note (id INTEGER PRIMARY KEY,
                    about INTEGER REFERENCES customer (id) ON DELETE CASCADE,
                    author INTEGER REFERENCES customer (id) on delete set null);
                INSERT INTO note VALUES (1, 1, 2), (2, 2, 1), (3, 1, 1), (4, NULL, NULL);"""
    assert preview(SHOP + script, "customer", id=1) == effect(
        {"customer": [(1,)], "note": [(1,), (3,)]}, note=[(2,)]
    )


def test_a_key_without_named_columns_refers_to_the_primary_key_in_its_order(preview):
    script = """CREATE TABLE bin (shelf INTEGER, aisle INTEGER, PRIMARY KEY (aisle, shelf)) WITHOUT ROWID;
                CREATE TABLE box (id TEXT PRIMARY KEY, a INTEGER, s INTEGER,
                    FOREIGN KEY (a, s) REFERENCES bin ON DELETE CASCADE);
                INSERT INTO bin VALUES (1, 2), (2, 1); INSERT INTO box VALUES ('p', 2, 1), ('q', 1, 2);"""
    assert preview(script, "bin", shelf=1) == effect({"bin": [(2, 1)], "box": [("p",)]})


def test_a_null_refers_to_nothing_not_even_to_a_null(preview):
    script = """CREATE TABLE letter (id INTEGER PRIMARY KEY,
                    email TEXT REFERENCES customer (email) ON DELETE CASCADE);
                INSERT INTO letter VALUES (1, 'a@x'), (2, NULL);"""
    assert preview(SHOP + script, "customer", town="Ely") == effect(
        {"customer": [(1,), (2,)], "letter": [(1,)]}
    )


def test_names_match_in_any_case_and_come_back_as_created(preview):
    script = """CREATE TABLE "Order Line" (No INTEGER PRIMARY KEY, [for :who] INTEGER,
                    FOREIGN KEY ([FOR :WHO]) REFERENCES CUSTOMER (ID) ON DELETE CASCADE);
                INSERT INTO "Order Line" VALUES (5, 1);"""
    assert preview(SHOP + script, "Customer", Id=1) == effect({"customer": [(1,)], "Order Line": [(5,)]})


def test_a_table_whose_name_only_resembles_an_internal_one_counts(preview):
    script = """CREATE TABLE sqlitelog (id INTEGER PRIMARY KEY AUTOINCREMENT,
                    who INTEGER REFERENCES customer ON DELETE CASCADE);
                INSERT INTO sqlitelog VALUES (5, 1);"""
    assert preview(SHOP + script, "customer", id=1) == effect({"customer": [(1,)], "sqlitelog": [(5,)]})


def test_rows_that_refer_to_each_other_go_together(preview):
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, next INTEGER REFERENCES t ON DELETE CASCADE);
                INSERT INTO t VALUES (1, 2), (2, 3), (3, 1), (4, 4), (5, 3);"""
    assert preview(script, "t", id=2) == effect({"t": [(1,), (2,), (3,), (5,)]})


def test_clearing_goes_no_further(preview):
    script = """CREATE TABLE card (id INTEGER PRIMARY KEY,
                    owner INTEGER REFERENCES customer ON DELETE SET NULL);
                CREATE TABLE stamp (card INTEGER PRIMARY KEY REFERENCES card ON DELETE CASCADE);
                INSERT INTO card VALUES (1, 1); INSERT INTO stamp VALUES (1);"""
    assert preview(SHOP + script, "customer", id=1) == effect({"customer": [(1,)]}, card=[(1,)])


LOANS = """
CREATE TABLE loan (id INTEGER PRIMARY KEY, lender INTEGER REFERENCES customer,
    borrower INTEGER REFERENCES customer ON DELETE CASCADE);
INSERT INTO loan VALUES (1, 1, 2), (2, 10, 1), (3, 10, 2);
"""


def test_rows_left_referring_to_nothing_block(solution, preview):
    with pytest.raises(solution.Blocked) as caught:
        preview(SHOP + LOANS, "customer", id=10)
    assert caught.value.rows == {"loan": [(2,), (3,)]}
    assert isinstance(caught.value, solution.PreviewError)


def test_a_row_that_goes_anyway_does_not_block(preview):
    assert preview(SHOP + LOANS, "customer", town="Ely")["deleted"]["loan"] == [(1,), (2,), (3,)]


def test_clearing_one_column_frees_a_row_from_a_wider_key(preview):
    script = """CREATE TABLE site (owner INTEGER REFERENCES customer ON DELETE CASCADE,
                    n INTEGER, PRIMARY KEY (owner, n));
                CREATE TABLE visit (id INTEGER PRIMARY KEY,
                    who INTEGER REFERENCES customer ON DELETE SET NULL,
                    n INTEGER, FOREIGN KEY (who, n) REFERENCES site);
                INSERT INTO site VALUES (1, 1); INSERT INTO visit VALUES (9, 1, 1);"""
    assert preview(SHOP + script, "customer", id=1) == effect(
        {"customer": [(1,)], "site": [(1, 1)]}, visit=[(9,)]
    )


def blockers(solution, preview, script, **where):
    with pytest.raises(solution.Blocked) as caught:
        preview(script, "customer", **where)
    return caught.value.rows


def cards(column):
    return f"""{SHOP} CREATE TABLE card (id INTEGER PRIMARY KEY, owner {column} ON DELETE SET DEFAULT);"""


def test_a_row_falls_back_on_its_default(preview):
    for default in ("DEFAULT 10", "DEFAULT null", ""):
        script = cards(f"INTEGER {default} REFERENCES customer") + "INSERT INTO card VALUES (5, 1), (6, 2);"
        assert preview(script, "customer", id=1) == effect({"customer": [(1,)]}, card=[(5,)])


def test_a_default_must_refer_to_a_row_that_stays(solution, preview):
    for default in (1, 2, 99):
        script = cards(f"INTEGER DEFAULT {default} REFERENCES customer")
        script += "INSERT INTO card VALUES (5, 1), (6, 10);"
        assert blockers(solution, preview, script, town="Ely") == {"card": [(5,)]}


def test_a_default_is_stored_as_the_columns_type(preview):
    more = "INSERT INTO customer VALUES (-3, '', '7'), (4, '', 'o''n:e?'); INSERT INTO card VALUES (5, {});"
    scripts = [cards(f"INTEGER DEFAULT {n} REFERENCES customer") + more.format(1) for n in ("'10'", "-3")]
    scripts += [
        cards(f"TEXT DEFAULT {text} REFERENCES customer (email)") + more.format("'a@x'")
        for text in ("7", "'o''n:e?'")
    ]
    for script in scripts:
        assert preview(script, "customer", id=1) == effect({"customer": [(1,)]}, card=[(5,)])


VISITS = """
CREATE TABLE site (owner INTEGER {}, n INTEGER, PRIMARY KEY (owner, n));
CREATE TABLE visit (id INTEGER PRIMARY KEY, Who INTEGER DEFAULT 10 REFERENCES customer ON DELETE SET DEFAULT,
    n INTEGER, FOREIGN KEY (who, n) REFERENCES site);
INSERT INTO site VALUES (1, 1), (2, 1), (2, 2), (10, 1);
INSERT INTO visit VALUES (6, 1, 1), (7, 2, 1), (8, 2, 2), (9, 2, NULL);
"""


def test_a_default_may_move_a_wider_key_to_a_row_that_stays(preview):
    assert preview(SHOP + VISITS.format("REFERENCES customer ON DELETE CASCADE"), "customer", id=1) == effect(
        {"customer": [(1,)], "site": [(1, 1)]}, visit=[(6,)]
    )


def test_a_default_may_break_a_wider_key_whose_table_loses_nothing(solution, preview):
    assert blockers(solution, preview, SHOP + VISITS.format(""), id=2) == {"visit": [(8,)]}


def test_unknown_names(solution, preview):
    for table, where in (("absent", {}), ("customer", {"colour": "colour"})):
        with pytest.raises(solution.UnknownName) as caught:
            preview(SHOP, table, **where)
        assert isinstance(caught.value, solution.PreviewError)


def really_deleted(script, key):
    database = database_of(script + "PRAGMA foreign_keys = ON;")

    def content():
        return {name: {row[:1]: row for row in database.execute(f"SELECT * FROM {name}")} for name in "abc"}

    before = content()
    try:
        database.execute("DELETE FROM a WHERE id = ?", (key,))
    except sqlite3.IntegrityError:
        return None
    after = content()
    deleted = {name: sorted(rows.keys() - after[name].keys()) for name, rows in before.items()}
    cleared = {
        name: sorted(k for k, row in rows.items() if row != before[name][k]) for name, rows in after.items()
    }
    return effect(
        {n: keys for n, keys in deleted.items() if keys}, **{n: keys for n, keys in cleared.items() if keys}
    )


def test_random_databases_agree_with_sqlite(solution, preview):
    rng = random.Random(6)
    for _ in range(60):
        script = ""
        for name in "abc":
            actions = rng.choices(["CASCADE", "SET NULL", "SET DEFAULT", "NO ACTION"], [4, 2, 2, 1], k=2)
            links = [
                f"p{n} INTEGER DEFAULT {rng.randrange(5)} REFERENCES {rng.choice('abc')} ON DELETE {a}"
                for n, a in enumerate(actions)
            ]
            script += f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, {', '.join(links)});"
            for key in range(4):
                script += "INSERT INTO {} VALUES ({}, {}, {});".format(
                    name, key, *rng.choices([0, 1, 2, 3, "NULL"], k=2)
                )
        if expected := really_deleted(script, 0):
            assert preview(script, "a", id=0) == expected
        else:
            with pytest.raises(solution.Blocked):
                preview(script, "a", id=0)


def test_a_long_chain_in_a_large_table(gate, workspace):
    database = database_of(
        "CREATE TABLE post (id INTEGER PRIMARY KEY, reply_to INTEGER REFERENCES post ON DELETE CASCADE);"
    )
    database.executemany(
        "INSERT INTO post VALUES (?, ?)", [(n, n - 1 if 0 < n < 900 else None) for n in range(50_900)]
    )
    database.commit()
    path = workspace.write("posts.db", database.serialize())
    assert read_only(gate(cpu_seconds=3), path, "post", {"id": 0}) == effect(
        {"post": [(n,) for n in range(900)]}
    )
