import random

import club
import pytest

from evaluation.kit import probe

SHOP = """
CREATE TABLE person (id INTEGER PRIMARY KEY, phone);
CREATE TABLE basket (id INTEGER PRIMARY KEY, person UNIQUE REFERENCES person ON DELETE CASCADE);
CREATE TABLE line (basket REFERENCES basket, item, note, PRIMARY KEY (basket, item));
INSERT INTO person VALUES (1, '555'), (2, NULL), (3, NULL), (4, '777');
INSERT INTO basket VALUES (10, 1), (20, 2);
INSERT INTO line VALUES (10, 'tea', 'loose'), (20, 'tea', NULL), (10, 'jam', NULL);
"""
PAIR = "CREATE TABLE p (id INTEGER PRIMARY KEY); INSERT INTO p VALUES (1), (2);"


@probe
def run(solution, script="", path="data.db"):
    """Runs SQL as another program would, and returns every table's rows."""
    import sqlite3
    from contextlib import closing

    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: set(database.execute(f'SELECT * FROM "{name}"'))
            for (name,) in names
            if not name.startswith(("_merge", "sqlite_"))
        }


def opened(solution, script=""):
    run(solution, script)
    return solution.Merger("sqlite:///data.db")


def after_merging_the_pair(solution, script):
    opened(solution, PAIR + script).merge("p", (2,), (1,))
    return run(solution)


def test_merges_the_worked_example(solution):
    opened(solution, SHOP).merge("person", (2,), (1,))
    assert run(solution) == {
        "person": {(2, "555"), (3, None), (4, "777")},
        "basket": {(20, 2)},
        "line": {(20, "tea", "loose"), (20, "jam", None)},
    }


def test_a_preview_changes_nothing(solution):
    merger, before = opened(solution, SHOP), run(solution)
    assert merger.preview("person", (3,), (2,)) == {
        "person": {(2,): (3,), (3,): (3,)},
        "basket": {(20,): (20,)},
    }
    assert (run(solution), merger.history()) == (before, [])


def test_refuses_unknown_rows_and_a_merge_with_itself(solution):
    merger = opened(solution, SHOP)
    for arguments in [("nobody", (1,), (2,)), ("person", (1,), (9,)), ("line", (10, "tea"), (20, "jam"))]:
        with pytest.raises(solution.NotFound):
            merger.merge(*arguments)
    with pytest.raises(solution.Conflict):
        merger.merge("person", (1,), (1,))


def test_a_broken_check_is_a_conflict_even_in_a_preview(solution):
    script = "CREATE TABLE pal (a REFERENCES p, b REFERENCES p, PRIMARY KEY (a, b), CHECK (a != b));"
    merger, before = opened(solution, PAIR + script + "INSERT INTO pal VALUES (1, 2)"), run(solution)
    for call in (merger.preview, merger.merge):
        with pytest.raises(solution.Conflict):
            call("p", (1,), (2,))
    assert (run(solution), merger.history()) == (before, [])


def test_values_are_moved_and_restored_unaltered(solution):
    script = """CREATE TABLE "order" (id INTEGER PRIMARY KEY, "from" DATETIME, "a b:c" JSON,
        ok BOOLEAN, n NUMERIC(4, 1), raw, z DEFAULT 5, e);
        INSERT INTO "order" VALUES (1, 'soon', '{"a" :1}', 2, 0.123456789, x'00ff', NULL, 'x'),
        (2, NULL, NULL, NULL, NULL, NULL, NULL, '')"""
    merger, before = opened(solution, script), run(solution)
    number = merger.merge("order", (2,), (1,))
    assert run(solution) == {"order": {(2, "soon", '{"a" :1}', 2, 0.123456789, b"\0\xff", None, "")}}
    opened(solution).undo(number)
    assert run(solution) == before


def test_links_are_read_in_any_spelling_and_order(solution):
    script = """CREATE TABLE Seat (p REFERENCES P (ID), n, PRIMARY KEY (n, p)) WITHOUT ROWID;
        CREATE TABLE t (id INTEGER PRIMARY KEY, a, b, c, d, FOREIGN KEY (B, a) REFERENCES seat,
            FOREIGN KEY (c, d) REFERENCES SEAT (P, n));
        INSERT INTO Seat VALUES (1, 7), (1, 1); INSERT INTO t VALUES (1, 1, 7, 1, 1)"""
    assert after_merging_the_pair(solution, script)["t"] == {(1, 2, 7, 2, 1)}


def test_nocase_folds_only_ascii_and_only_text(solution):
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, p REFERENCES p, tag);
        CREATE UNIQUE INDEX tags ON t (p, tag collate nocase DESC);
        INSERT INTO t VALUES (1, 1, 'a'), (2, 2, 'A'), (3, 1, 'é'), (4, 2, 'É'), (5, 1, NULL), (6, 2, NULL),
            (7, 1, 1), (8, 2, 1.0), (9, 2, '1'), (10, 1, x'61'), (11, 2, x'41')"""
    assert {row[0] for row in after_merging_the_pair(solution, script)["t"]} == {2, 3, 4, 5, 6, 8, 9, 10, 11}


def test_a_partial_index_holds_only_some_rows(solution):
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, p REFERENCES p, ended);
        create unique index running on t(p)
        where ended IS NULL;
        CREATE INDEX plain ON t (p);
        INSERT INTO t VALUES (1, 1, NULL), (2, 2, NULL), (3, 1, 5), (4, 2, 5)"""
    assert after_merging_the_pair(solution, script)["t"] == {(2, 2, None), (3, 2, 5), (4, 2, 5)}


def test_a_condition_keeps_the_collations_and_affinities_of_its_columns(solution):
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, p REFERENCES p, n, state COLLATE NOCASE,
            mark, rank TEXT);
        CREATE UNIQUE INDEX open ON t (p, n) WHERE state = 'open' OR mark IN ('x', ') where') OR rank > 10;
        INSERT INTO t VALUES (1, 1, 1, 'OPEN', NULL, NULL), (2, 2, 1, 'Open', NULL, NULL),
            (3, 1, 2, NULL, 'X', NULL), (4, 2, 2, NULL, 'x', NULL), (5, 1, 3, NULL, NULL, '9'),
            (6, 2, 3, NULL, ') where', NULL), (7, 1, 4, NULL, NULL, '011'), (8, 2, 4, 'open', NULL, NULL)"""
    assert {row[0] for row in after_merging_the_pair(solution, script)["t"]} == {2, 3, 4, 6, 7, 8}


def test_a_late_change_of_key_reaches_rows_several_links_away(solution):
    script = """CREATE TABLE a (id INTEGER PRIMARY KEY, p UNIQUE REFERENCES p);
        CREATE TABLE b (a REFERENCES a, n, PRIMARY KEY (a, n));
        CREATE TABLE c (a, n, m, PRIMARY KEY (a, n, m), FOREIGN KEY (a, n) REFERENCES b);
        CREATE TABLE d (id INTEGER PRIMARY KEY, a, n, m, FOREIGN KEY (a, n, m) REFERENCES c);
        INSERT INTO a VALUES (10, 1), (20, 2); INSERT INTO b VALUES (10, 5);
        INSERT INTO c VALUES (10, 5, 6); INSERT INTO d VALUES (1, 10, 5, 6)"""
    tables = after_merging_the_pair(solution, script)
    assert (tables["c"], tables["d"]) == ({(20, 5, 6)}, {(1, 20, 5, 6)})


def test_a_collision_is_judged_on_the_rows_of_its_own_round(solution):
    # 3 and 4 join, and so give up the x and y that the row of 1 and 2 takes on in the same round.
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, p REFERENCES p, kind, x, y,
            UNIQUE (p, kind), UNIQUE (x, y));
        INSERT INTO t VALUES (1, 2, 'k', 7, NULL), (2, 1, 'k', NULL, 8),
            (3, 2, 'l', 0, 0), (4, 1, 'l', 7, 8)"""
    assert after_merging_the_pair(solution, script)["t"] == {(1, 2, "k", 7, 8), (3, 2, "l", 0, 0)}


def test_links_within_a_group_are_empty_unless_they_cannot_be(solution):
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, a REFERENCES t, b NOT NULL REFERENCES t,
        c REFERENCES t, d REFERENCES t);
        INSERT INTO t VALUES (1, 2, 2, 2, NULL), (2, 3, 3, 1, 2), (3, NULL, 3, NULL, NULL)"""
    opened(solution, script).merge("t", (1,), (2,))
    assert run(solution)["t"] == {(1, 3, 1, None, 1), (3, None, 3, None, None)}


def test_filling_a_gap_can_cause_a_collision(solution):
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, a, b, c, UNIQUE (a, b));
        INSERT INTO t VALUES (1, 'x', 'y', 'first'), (2, NULL, 'y', 'second'), (3, 'x', NULL, NULL)"""
    opened(solution, script).merge("t", (3,), (2,))
    assert run(solution)["t"] == {(3, "x", "y", "first")}


def test_merges_are_undone_in_any_order_and_ids_never_return(solution):
    merger, before = opened(solution, SHOP), run(solution)
    first, second = merger.merge("person", (2,), (1,)), merger.merge("person", (3,), (4,))
    merger.undo(first)
    assert opened(solution).history() == [(second, "person", (3,), (4,))]
    merger.undo(second)
    assert run(solution) == before
    assert first < second < opened(solution).merge("person", (1,), (2,))
    for number in (second, 10**6):
        with pytest.raises(solution.NotFound):
            merger.undo(number)


def test_an_undo_waits_until_nothing_is_in_its_way(solution):
    merger = opened(
        solution,
        SHOP + "CREATE TABLE gift (id INTEGER PRIMARY KEY, b, i, FOREIGN KEY (b, i) REFERENCES line)",
    )
    before, number = run(solution), merger.merge("person", (2,), (1,))
    for change, back in [
        ("UPDATE line SET note = 1 WHERE item = 'jam'", "UPDATE line SET note = NULL WHERE item = 'jam'"),
        ("INSERT INTO person VALUES (1, 'new')", "DELETE FROM person WHERE id = 1"),
        ("INSERT INTO gift VALUES (1, 20, 'jam')", "UPDATE gift SET i = 'tea'"),
    ]:
        changed = run(solution, change)
        with pytest.raises(solution.Conflict):
            merger.undo(number)
        assert run(solution) == changed
        run(solution, back)
    merger.undo(number)
    assert run(solution) == before | {"gift": {(1, 20, "tea")}}


def test_an_undo_does_not_replace_a_newer_row(solution):
    script = """CREATE TABLE t (id INTEGER PRIMARY KEY, mail UNIQUE ON CONFLICT REPLACE);
        INSERT INTO t VALUES (1, 'a'), (2, 'b')"""
    merger = opened(solution, script)
    number = merger.merge("t", (1,), (2,))
    run(solution, "INSERT INTO t VALUES (3, 'b')")
    with pytest.raises(solution.Conflict):
        merger.undo(number)
    assert run(solution) == {"t": {(1, "a"), (3, "b")}}


def test_random_clubs_agree_with_asking_sqlite_about_every_pair(solution):
    rng = random.Random(5)
    for n in range(14):
        rows, script = club.random_rows(rng)
        before, merger = run(solution, script, f"{n}.db"), solution.Merger(f"sqlite:///{n}.db")
        keep, drop = (row[:1] for row in rng.sample(rows["person"], 2))
        tables, preview = club.merged(rows, keep, drop)
        assert merger.preview("person", keep, drop) == preview
        number = merger.merge("person", keep, drop)
        assert run(solution, "", f"{n}.db") == tables
        merger.undo(number)
        assert run(solution, "", f"{n}.db") == before


@probe
def lines_after_merge_and_undo(solution, script):
    import sqlite3

    database = sqlite3.connect("large.db")
    database.executescript(script)
    merger, count = solution.Merger("sqlite:///large.db"), "SELECT count(*), count(note) FROM line"
    number = merger.merge("person", (2,), (1,))
    merged = database.execute(count).fetchall()
    merger.undo(number)
    return merged + database.execute(count).fetchall()


def test_merges_thousands_of_pairs(gate):
    lines = [f"(10, 'i{n}', 'x')" for n in range(8990)] + [f"(20, 'i{n}', NULL)" for n in range(5997)]
    script = f"{SHOP} INSERT INTO line VALUES {','.join(lines)}"
    assert lines_after_merge_and_undo(gate(cpu_seconds=8), script) == [(8992, 8991), (14_990, 8991)]


@pytest.mark.parametrize("rule", ["(prior)", "(prior) WHERE note IS NOT 'void'"], ids=["whole", "partial"])
def test_zips_two_long_chains_together(gate, rule):
    lines = ["(0, 1, NULL, 'x')", "(1, 2, NULL, NULL)"]
    lines += [f"({n}, NULL, {n - 2}, {'NULL' if n % 2 else 1})" for n in range(2, 4996)]
    lines += [f"({n}, NULL, NULL, NULL)" for n in range(4996, 14_998)]
    script = f"""CREATE TABLE person (id INTEGER PRIMARY KEY); INSERT INTO person VALUES (1), (2);
        CREATE TABLE line (id INTEGER PRIMARY KEY, person UNIQUE REFERENCES person,
            prior REFERENCES line, note);
        CREATE UNIQUE INDEX one_successor ON line {rule};
        INSERT INTO line VALUES {",".join(lines)}"""
    assert lines_after_merge_and_undo(gate(cpu_seconds=8), script) == [(12_500, 2498), (14_998, 2498)]
