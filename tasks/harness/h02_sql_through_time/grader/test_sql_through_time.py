import itertools
import random
import re
import sqlite3
from collections import Counter

import pytest

from evaluation.kit import probe

TABLES = {"p": ["a", "b"], "q": ["a", "c"]}
SPAN = 14
N = 15_000


@probe
def run(solution, facts, statements):
    db = solution.Database()
    db.create("p", ["a", "b"])
    db.create("q", ["a", "c"])
    for table in facts:
        db.load(table, facts[table])
    return [db.execute(*statement) for statement in statements]


def in_sqlite(sql):
    """Spells out ANY and ALL, which SQLite lacks, and the order of tied rows, which it leaves open."""

    def spelled_out(match):
        x, symbol, word, query = match.groups()
        some, decisive = f"EXISTS (SELECT 1 FROM ({query}) WHERE ({x} {symbol} y) IS", int(word == "ANY")
        cases = f"WHEN {some} {decisive}) THEN {decisive} WHEN {some} NULL) THEN NULL"
        return f"(CASE {cases} ELSE {1 - decisive} END)"

    sql = re.sub(r"(\w+) (\S+) (ANY|ALL) \(([^()]*)\)", spelled_out, sql)
    return re.sub(r"(ORDER BY 2|ORDER BY 1)( DESC)? LIMIT(?! 1\))", r"\1\2, 1, 2 LIMIT", sql)


def by_sqlite(facts, statements):
    """Gives every instant a database of its own."""
    seen = [{} for _ in statements]
    for now in range(SPAN):
        db = sqlite3.connect(":memory:")
        for table, columns in TABLES.items():
            db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
            db.executemany(
                f"INSERT INTO {table} VALUES (?, ?)", [r for r, s, e in facts[table] if s <= now < e]
            )
        for bags, (sql, start, end) in zip(seen, statements, strict=True):
            if start <= now < end:
                bags[now] = Counter(db.execute(in_sqlite(sql)))
        db.close()
    return [
        periods(bags) if s[0].startswith("SELECT") else None for bags, s in zip(seen, statements, strict=True)
    ]


def periods(bags):
    result = []
    for row in set().union(*bags.values()):
        for copies, instants in itertools.groupby(bags, key=lambda now, row=row: bags[now][row]):
            instants = list(instants)
            if copies:
                result.append((row, copies, instants[0], instants[-1] + 1))
    return sorted(result, key=lambda fact: (fact[2], [float("-inf") if v is None else v for v in fact[0]]))


def assert_like_sqlite(solution, *texts):
    rng = random.Random(texts[0])
    for size in (0, 2, 4, 6, 9, 9, 12, 16):
        facts = {table: [] for table in TABLES}
        for table in [*TABLES] * size:
            row = tuple(rng.choices([None, -1, 0, 1, 2], [2, 1, 2, 4, 3], k=2))
            facts[table] += [(row, *sorted(rng.sample(range(SPAN + 1), 2)))] * rng.choice([1, 1, 1, 2])
        statements = []
        for sql in texts:
            statements.append((sql, rng.randrange(5), SPAN - rng.randrange(5)))
            if not sql.startswith("SELECT"):
                statements += [("SELECT a, b FROM p", 0, SPAN), ("SELECT a, c FROM q", 0, SPAN)]
        assert run(solution, facts, statements) == by_sqlite(facts, statements)


@pytest.fixture
def db(solution):
    db = solution.Database()
    db.create("p", ["a", "b"], unique=["a", "b"])
    db.create("q", ["a", "c"])
    return db


def assert_refused(solution, db, *texts):
    for sql in texts:
        with pytest.raises(solution.QueryError):
            db.execute(sql, 0, 5)


def test_periods_are_longest_and_sorted_without_sqlite(solution, workspace):
    facts = [((1, 0), -5, 3), ((1, 1), 3, 10**12), ((1, 2), 7, 9), ((None, 0), -9, 0), ((-1, 0), -5, 0)]
    assert run(solution, {"p": facts}, [("SELECT a FROM p", -5, 10**11)]) == [
        [((None,), 1, -5, 0), ((-1,), 1, -5, 0), ((1,), 1, -5, 7), ((1,), 2, 7, 9), ((1,), 1, 9, 10**11)]
    ]
    assert not re.search(r"(?m)^\s*(import|from) .*sqlite3", workspace.read_text("solution.py"))


def test_expressions_have_three_valued_logic(solution):
    assert_like_sqlite(
        solution,
        "SELECT a AND b, a OR b, NOT a, NOT NOT b, a IS NULL, a+b IS NOT NULL, COALESCE(a, b) FROM p",
        "SELECT a = b, a<>b, a < b, a<=b, a > b, a>=b, 1 - a - - b * 3, (a<b) + 1 FROM p",
        "SELECT\n DISTINCT p.a FROM p WHERE NOT a = 1 OR b AND a - 1",
        "SELECT 1000 IS NULL, NULL, COUNT(*)",
        "SELECT COUNT(*) WHERE NULL",
    )


def test_inner_joins_multiply_copies(solution):
    assert_like_sqlite(
        solution,
        "SELECT b, c FROM p JOIN q ON q.a = p.a",
        "SELECT b, c FROM p JOIN q ON p.a = q.a OR b = c",
        "SELECT x.b, y.b, c FROM p AS x JOIN p AS y ON x.a = x.b AND x.a < y.a"
        " JOIN q ON c = y.a AND x.a = q.a",
    )


def test_left_joins_pad_only_while_nothing_matches(solution):
    assert_like_sqlite(
        solution,
        "SELECT p.a, b, c FROM p LEFT JOIN q ON p.a = q.a",
        "SELECT b, c FROM p LEFT JOIN q ON p.a = q.a AND b > 0 AND c <> 2",
        "SELECT b FROM p LEFT JOIN q ON b < c WHERE q.a IS NULL",
        "SELECT p.b, c, r.b FROM p LEFT JOIN q ON p.b = q.a LEFT JOIN p AS r ON r.a = COALESCE(c, 1)",
    )


def test_an_aggregate_without_groups_fills_every_gap(solution):
    assert_like_sqlite(
        solution,
        "SELECT COUNT(*), COUNT(b), SUM(b), MIN(a), MAX(a * b) FROM p",
        "SELECT COALESCE(SUM(DISTINCT b), 7) + COUNT(DISTINCT a), MAX(DISTINCT b) FROM p WHERE a",
    )


def test_groups_come_and_go_with_their_rows(solution):
    assert_like_sqlite(
        solution,
        "SELECT p.a, COUNT(b), SUM(b), MIN(b), MAX(b) FROM p GROUP BY a",
        "SELECT a + b FROM p GROUP BY b, p.a, b",
        "SELECT DISTINCT COUNT(*) FROM p GROUP BY a HAVING SUM(b) > a OR a IS NULL",
        "SELECT b, COUNT(c), SUM(DISTINCT c) FROM p LEFT JOIN q ON p.a = q.a GROUP BY b",
    )


def test_set_operations_group_from_the_left(solution):
    words = itertools.product(["UNION", "UNION ALL", "EXCEPT", "INTERSECT"], repeat=2)
    assert_like_sqlite(
        solution, *(f"SELECT a FROM p {x} SELECT c FROM q {y} SELECT b FROM p" for x, y in words)
    )


def test_in_follows_nulls_and_emptiness_through_time(solution):
    assert_like_sqlite(
        solution,
        "SELECT a, b FROM p WHERE a NOT IN (SELECT c FROM q)",
        "SELECT a FROM p WHERE (b IN (SELECT a FROM q WHERE c = 1)) IS NULL",
        "SELECT b FROM p WHERE a IN (SELECT MAX(a) FROM q) OR NOT b + 1 IN (SELECT c FROM q WHERE a > 0)",
        "SELECT COUNT(*) FROM p WHERE (a IN (SELECT c FROM q))"
        " IN (SELECT a FROM q WHERE c IN (SELECT b FROM p))",
    )


def test_full_joins_pad_both_sides(solution):
    assert_like_sqlite(
        solution,
        "SELECT p.a, b, q.a, c FROM p FULL JOIN q ON p.a = q.a AND b <> c",
        "SELECT p.b, c, r.b FROM p FULL JOIN q ON p.b < q.a FULL JOIN p AS r ON r.a = c",
    )


def test_any_and_all_follow_the_extremes_through_time(solution):
    for word in ("ANY", "ALL"):
        tests = [f"b {s} {word} (SELECT c AS y FROM q WHERE a)" for s in ("=", "<>", "<", "<=", ">", ">=")]
        forms = ("{}", "NOT {}", "({}) IS NULL")
        assert_like_sqlite(
            solution, *(f"SELECT a, b FROM p WHERE {f.format(t)}" for t in tests for f in forms)
        )


def test_limits_cut_through_copies_and_ties(solution):
    orders = ("1", "2 DESC", "2, 1 DESC")
    cuts = ("0", "1", "3", "2 OFFSET 1", "1 OFFSET 3", "99 OFFSET 2")
    assert_like_sqlite(
        solution, *(f"SELECT a, b FROM p ORDER BY {o} LIMIT {c}" for o in orders for c in cuts)
    )


def test_limits_apply_to_whole_queries_anywhere(solution):
    assert_like_sqlite(
        solution,
        "SELECT a, b FROM p UNION SELECT a, COUNT(*) FROM q GROUP BY a ORDER BY 2 DESC LIMIT 2 OFFSET 1",
        "SELECT SUM(b), COUNT(*) FROM (SELECT b, c FROM p JOIN q ON b < c ORDER BY 2 LIMIT 5 OFFSET 2) AS s",
        "DELETE FROM p WHERE b >= ALL (SELECT c AS y FROM q ORDER BY 1 DESC LIMIT 1)",
        "INSERT INTO q SELECT c, a FROM q ORDER BY 1 DESC LIMIT 2",
    )


def test_refuses_bad_limits_and_misplaced_any(solution, db):
    ends = ("ORDER BY 0 LIMIT 1", "ORDER BY 2 LIMIT 1", "ORDER BY 1", "LIMIT 1", "ORDER BY a LIMIT 1")
    assert_refused(solution, db, *(f"SELECT a FROM p {end}" for end in ends))
    assert_refused(solution, db, "SELECT 1 < ANY (SELECT 1)", "SELECT 1 WHERE 1 < ALL (SELECT 1, 2)")


def test_subqueries_are_sources(solution):
    assert_like_sqlite(
        solution,
        "SELECT MAX(n), COUNT(s.a) FROM (SELECT p.a, COUNT(*) AS n, 1 FROM p GROUP BY a) AS s",
        "SELECT b, n FROM (SELECT COUNT(*) AS n FROM q) AS s LEFT JOIN p ON n = a",
        "SELECT a, k FROM p LEFT JOIN (SELECT 5 AS k, c FROM q UNION ALL SELECT 6, 1) AS u ON c = b",
        "SELECT a AS b, b AS a FROM p WHERE a = 1",
    )


def test_changes_apply_only_within_their_period(solution):
    assert_like_sqlite(
        solution,
        "UPDATE p SET a = b, b = a + 1 WHERE p.a > 0",
        "INSERT INTO q SELECT 1, NULL",
        "DELETE FROM q WHERE a = c",
        "UPDATE q SET c = 0",
        "DELETE FROM p",
    )


def test_changes_read_the_tables_as_they_were(solution):
    assert_like_sqlite(
        solution,
        "INSERT INTO p SELECT COUNT(*), MAX(b) FROM p",
        "UPDATE p SET a = a - 1 WHERE a IN (SELECT MAX(a) FROM p)",
        "INSERT INTO q SELECT b, c FROM p LEFT JOIN q ON p.a = q.a",
        "DELETE FROM q WHERE a NOT IN (SELECT c FROM q WHERE c < 2)",
    )


def test_uniqueness_is_judged_per_instant_after_the_change(db):
    db.load("p", [((1, None), 0, 5), ((2, None), 0, 9), ((1, 1), 5, 9)])
    assert db.execute("UPDATE p SET a = 3 - a", 0, 9) is None
    assert db.execute("SELECT a FROM p WHERE b", 0, 9) == [((2,), 1, 5, 9)]


def test_a_broken_constraint_names_its_first_instant_and_changes_nothing(solution, db):
    db.load("p", [((1, 5), 4, 9), ((2, 6), 2, 9)])
    db.load("q", [((8, 8), 1, 3), ((8, 8), 1, 2)])
    for call, instant in (
        (lambda: db.load("p", [((9, 9), 0, 9), ((1, 7), 6, 7), ((3, 6), 0, 3)]), 2),
        (lambda: db.execute("UPDATE p SET b = 0", 0, 9), 4),
        (lambda: db.execute("INSERT INTO p SELECT a, NULL FROM q", 0, 9), 1),
    ):
        with pytest.raises(solution.ConstraintError) as caught:
            call()
        assert caught.value.instant == instant
    assert db.execute("SELECT a, b FROM p", 0, 9) == [((2, 6), 1, 2, 9), ((1, 5), 1, 4, 9)]


def test_refuses_text_outside_the_grammar(solution, db):
    assert_refused(
        solution, db, "", "select 1", "SELECT", "SELECT 1;", "SELECT 1 < 2 < 3", "SELECT (1", "SELECT 1 x"
    )
    assert_refused(
        solution, db, "SELECT SUM(*) FROM p", "SELECT 1 = NOT 1", "SELECT 1 FROM (SELECT 1)", "DELETE p"
    )
    assert_refused(
        solution, db, "SELECT 1 FROM p JOIN q", "SELECT COALESCE(1 2)", "INSERT INTO q SELECT 1, 2 )"
    )
    assert db.execute("SELECT a FROM q", 0, 5) == []


def test_refuses_unknown_and_ambiguous_names_on_empty_tables(solution, db):
    assert_refused(
        solution,
        db,
        "SELECT 1 FROM r",
        "SELECT a FROM p JOIN q ON 1",
        "SELECT p.a FROM p AS x",
        "SELECT a AS z FROM p WHERE z",
        "SELECT 1 FROM p JOIN p AS x ON c = 1 JOIN q ON 1",
        "SELECT 1 FROM p WHERE a IN (SELECT b FROM q)",
        "SELECT s.a FROM (SELECT a, b AS a FROM p) AS s",
        "UPDATE p SET c = 1",
    )


def test_refuses_misplaced_aggregates_columns_and_in(solution, db):
    assert_refused(
        solution,
        db,
        "SELECT a, COUNT(*) FROM p",
        "SELECT a FROM p GROUP BY a HAVING b",
        "SELECT SUM(MAX(a)) FROM p",
        "SELECT 1 FROM p WHERE COUNT(*)",
        "UPDATE p SET a = MIN(b)",
        "SELECT 1 IN (SELECT 1)",
        "SELECT 1 FROM p JOIN q ON b IN (SELECT 1)",
        "SELECT 1 FROM p WHERE a IN (SELECT 1 IN (SELECT 1))",
    )


def test_refuses_wrong_widths_and_a_second_table_of_a_name(solution, db):
    assert_refused(solution, db, "INSERT INTO q SELECT a FROM p", "SELECT a FROM p EXCEPT SELECT a, c FROM q")
    assert_refused(solution, db, "DELETE FROM p WHERE a IN (SELECT a, c FROM q)")
    for call in (lambda: db.load("q", [((1, 2), 0, 1), ((1,), 0, 1)]), lambda: db.create("q", ["z"])):
        with pytest.raises(solution.QueryError):
            call()
    assert db.execute("SELECT a FROM q", 0, 5) == []


def test_joins_a_long_history_of_one_key_in_time(gate):
    facts = {
        "p": [((7, i), 10 * i, 10 * i + 10) for i in range(N)],
        "q": [((7, i), 10 * i + 5, 10 * i + 15) for i in range(N) if i != 900],
    }
    sql = "SELECT b FROM p LEFT JOIN q ON c <= b AND q.a = p.a WHERE c IS NULL"
    assert run(gate(cpu_seconds=4), facts, [(sql, 0, 10**12)]) == [
        [((0,), 1, 0, 5), ((900,), 1, 9005, 9010), ((901,), 1, 9010, 9015)]
    ]


def test_joins_many_keys_that_overlap_in_time(gate):
    facts = {
        "p": [((i if i % 2 else None, i), i, 10**9 - i) for i in range(N)],
        "q": [((i if i % 2 else None, 77), 2 * i, 10**10 + i) for i in range(N)],
    }
    sql = "SELECT b FROM p JOIN q ON p.a = q.a AND b = c"
    assert run(gate(cpu_seconds=4), facts, [(sql, 0, 10**12)]) == [[((77,), 1, 154, 10**9 - 77)]]


def test_aggregates_many_facts_in_force_in_time(gate):
    facts = {"p": [((i, i), i, 10**9 - i) for i in range(2 * N)]}
    sql = "SELECT MAX(a) - MIN(b) - COUNT(DISTINCT b) FROM p"
    assert run(gate(cpu_seconds=4), facts, [(sql, 0, 10**12)]) == [
        [((-1,), 1, 0, 10**9), ((None,), 1, 10**9, 10**12)]
    ]


def test_looks_among_many_facts_in_force_in_time(gate):
    facts = {
        "p": [((i, 0), 2 * i, 10**9 - i) for i in range(N)],
        "q": [((i if i != 77 else None, 0), i, 10**9 + i if i != 77 else 500) for i in range(N)],
    }
    sql = "SELECT a FROM p WHERE a NOT IN (SELECT a FROM q)"
    assert run(gate(cpu_seconds=4), facts, [(sql, 0, 10**12)]) == [[((77,), 1, 500, 10**9 - 77)]]


def test_keeps_a_wide_window_in_time(gate):
    facts = {"p": [((i, 0), i, 10**9 - i) for i in range(N)]}
    sql = (
        "SELECT MAX(a) - MIN(a) - COUNT(*) FROM (SELECT a FROM p ORDER BY 1 DESC LIMIT 5000 OFFSET 4000) AS s"
    )
    assert run(gate(cpu_seconds=4), facts, [(sql, 0, 10**9)]) == [
        [((None,), 1, 0, 4000), ((-1,), 1, 4000, 10**9 - 4000), ((None,), 1, 10**9 - 4000, 10**9)]
    ]


def test_compares_with_a_restless_extreme_in_time(gate):
    n = 5000  # the greatest value leaps over many rows at every instant, but only while they are absent
    facts = {
        "p": [((i, 0), 2 * n, 3 * n) for i in range(1, n)] + [((-i, 0), 0, 3 * n) for i in range(1, n)],
        "q": [((i % 2 * n, 0), i, i + 1) for i in range(2 * n)] + [((n - 1, 0), 2 * n, 3 * n)],
    }
    sql = "SELECT a FROM p WHERE a >= ALL (SELECT a FROM q)"
    assert run(gate(cpu_seconds=4), facts, [(sql, 0, 10**9)]) == [[((n - 1,), 1, 2 * n, 3 * n)]]
