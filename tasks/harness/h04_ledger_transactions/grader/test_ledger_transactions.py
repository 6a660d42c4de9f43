import random

import ledger_model as model
import pytest

from evaluation.kit import probe

KEYS = ["", "a", "ab", "b", "c", "d", "e"]
WRITES = ["put", "delete", "clear", "add", "lift", "scale", "copy"]
MARKS = ["savepoint", "savepoint", "rollback_to", "rollback_to", "release"]


@probe
def play(solution, data, script):
    """Runs (transaction, method, *arguments). Gives the reads' answers, and each commit's stale keys."""
    store = solution.Store()
    loader = store.begin()
    for item in data.items():
        loader.put(*item)
    loader.commit()
    transactions, seen = {}, []
    for who, name, *arguments in script:
        if name == "begin":
            transactions[who] = store.begin()
            continue
        try:
            result = getattr(transactions[who], name)(*arguments)
        except solution.Conflict as conflict:
            result = conflict.keys
        if name in ("get", "count", "total", "nth", "scan", "commit"):
            seen.append(result)
    return seen


def race(solution, data, mine, theirs):
    """My commit's stale keys, and the store after it, when their writes are committed first."""
    script = [(0, "begin"), *((0, *call) for call in mine), (1, "begin"), *((1, *call) for call in theirs)]
    stale, items = play(
        solution, data, [*script, (1, "commit"), (0, "commit"), (2, "begin"), (2, "scan", "", "~", 99)]
    )[-2:]
    return stale, dict(items)


def random_call(rng, name):
    key, (lo, hi) = rng.choice(KEYS), sorted(rng.sample([*KEYS, "z"], 2), reverse=rng.random() < 0.05)
    if name in MARKS:
        return name, rng.choice("mn")
    shapes = {
        "get": [key],
        "delete": [key],
        "count": [lo, hi],
        "total": [lo, hi],
        "nth": [lo, hi, rng.randint(1, 3)],
        "clear": [lo, hi],
        "copy": [key, rng.choice(KEYS)],
    }
    return name, *{**shapes, "scan": [lo, hi, rng.randint(1, 3)]}.get(name, [key, rng.randint(-2, 2)])


def assert_like_the_model(solution, names, length=7):
    rng = random.Random(" ".join(names))
    now = start = dict.fromkeys(KEYS[::2], 1)
    script, expected, live = [], [], {}
    for _ in range(2500):
        who = rng.randrange(4)
        if who not in live:
            live[who] = (now, [])
            script.append((who, "begin"))
        snapshot, calls = live[who]
        if rng.random() < 1 / length:
            stale, now = model.commit(*live.pop(who), now)
            script += [(who, "commit"), (9, "begin"), (9, "scan", "", "z", 9), (9, "abort")]
            expected += [stale or None, sorted(now.items())]
            continue
        call = random_call(rng, rng.choice(names))
        if call[0] in ("rollback_to", "release") and call[1] not in model.replay(snapshot, calls)[2]:
            continue
        calls.append(call)
        script.append((who, *call))
        if call[0] in model.READS:
            expected.append(model.replay(snapshot, calls)[0][-1])
    assert play(solution, start, script) == expected


def test_an_ended_transaction_refuses_everything(solution):
    store = solution.Store()
    won, lost, dropped = store.begin(), store.begin(), store.begin()
    for value, transaction in enumerate((won, lost, dropped)):
        transaction.savepoint("m")
        transaction.savepoint("n")
        transaction.get("a")
        transaction.put("a", value)
    won.commit()
    dropped.abort()
    with pytest.raises(solution.Conflict):
        lost.commit()
    calls = [random_call(random.Random(0), name) for name in [*model.READS, *WRITES, *MARKS]]
    for transaction in (won, lost, dropped):
        for name, *arguments in [*calls, ("commit",), ("abort",)]:
            with pytest.raises(solution.StateError):
                getattr(transaction, name)(*arguments)
    assert store.begin().get("a") == 0


def test_a_forgotten_mark_is_refused_and_an_older_namesake_returns(solution):
    transaction = solution.Store().begin()
    for name in "mmn":
        transaction.add("a", 1)
        transaction.savepoint(name)
    transaction.release("m")
    for call in (transaction.rollback_to, transaction.release):
        with pytest.raises(solution.StateError):
            call("n")
    assert transaction.get("a") == 3
    transaction.rollback_to("m")
    assert transaction.get("a") == 1


def test_only_a_standing_write_makes_a_commit_risky(solution):
    undone = [("get", "a"), ("savepoint", "m"), ("put", "b", 1), ("rollback_to", "m")]
    assert race(solution, {}, undone, [("put", "a", 1)]) == (None, {"a": 1})
    for idle in (("clear", "z", "b"), ("lift", "x", 0), ("copy", "x", "x")):
        assert race(solution, {}, [*undone, idle], [("put", "a", 1)]) == (["a"], {"a": 1})


def test_writes_are_carried_out_on_the_latest_store(solution):
    mine = [("copy", "a", "z"), ("clear", "a", "c"), ("add", "c", 2), ("lift", "d", 9)]
    theirs = [("put", key, 5) for key in "abcd"]
    assert race(solution, {"a": 1}, mine, theirs) == (None, {"c": 7, "d": 9, "z": 5})


def test_a_full_scan_ends_at_its_last_key(solution):
    theirs = [("put", key, 5) for key in ("a", "ba", "c")]
    assert race(solution, {"b": 1}, [("scan", "a", "z", 1), ("delete", "z")], theirs)[0] == ["a"]
    assert race(solution, {"b": 1}, [("scan", "a", "z", 2), ("delete", "z")], theirs)[0] == ["a", "ba", "c"]


def test_differences_are_judged_one_at_a_time(solution):
    theirs = [("delete", "a"), ("put", "b", 1), ("put", "c", 7)]
    assert race(solution, {"a": 1, "c": 1}, [("count", "a", "z"), ("delete", "z")], theirs)[0] == ["a", "b"]


def test_a_copy_of_an_absent_key_is_watched_by_a_scan(solution):
    mine = [("copy", "x", "b"), ("scan", "a", "d", 1)]
    assert race(solution, {"c": 1}, mine, [("put", "x", 0), ("put", "b", 3)])[0] == ["x"]


def test_a_difference_may_cancel_itself_in_a_total(solution):
    mine = [("copy", "a", "b"), ("scale", "b", -1), ("total", "a", "z")]
    assert race(solution, {"a": 1}, mine, [("put", "a", 5), ("put", "c", 0)]) == (
        None,
        {"a": 5, "b": -5, "c": 0},
    )


def test_copies_may_trade_places_around_the_nth(solution):
    mine = [("copy", "a", "b"), ("scale", "b", -1), ("nth", "a", "z", 2)]
    assert race(solution, {"a": 3, "c": 0}, mine, [("put", "a", -7)])[0] is None
    assert race(solution, {"a": 3, "c": 0}, mine, [("delete", "a")])[0] == ["a"]


def test_values_beyond_floats_stay_exact(solution):
    mine = [("lift", "a", 2), ("scale", "a", -(10**400)), ("add", "a", 10**400), ("lift", "a", -(10**401))]
    assert race(solution, {"a": 1}, mine, [("put", "a", 3)]) == (None, {"a": -2 * 10**400})


def test_random_scaling_turns_floors_into_ceilings(solution):
    assert_like_the_model(solution, ["get", "scale", "scale", "lift", "lift", "add", "put"], length=14)


def test_random_totals_over_copies(solution):
    assert_like_the_model(solution, ["total", "copy", "copy", "scale", "add", "lift", "delete", "put"])


def test_random_nth_values_over_copies(solution):
    assert_like_the_model(solution, ["nth", "copy", "copy", "scale", "add", "lift", "delete", "put"])


def test_random_gets_and_puts(solution):
    assert_like_the_model(solution, ["get", "put", "delete"], length=4)


def test_random_arithmetic_hides_some_differences(solution):
    assert_like_the_model(solution, ["get", "add", "add", "lift", "lift", "delete", "put"])


def test_random_scans_over_own_writes(solution):
    assert_like_the_model(solution, ["scan", "put", "put", "add", "delete", "clear"])


def test_random_counts_over_copies(solution):
    assert_like_the_model(solution, ["count", "copy", "copy", "add", "lift", "delete", "put"])


def test_random_reads_outlive_rollbacks(solution):
    assert_like_the_model(solution, ["get", "scan", "put", "put", "add", "clear", "copy", *MARKS], length=12)


def test_random_everything(solution):
    assert_like_the_model(solution, [*model.READS, *WRITES, *WRITES, "put", "add", *MARKS], length=14)


def key(n):
    return f"k{n:05}"


LOADED = {key(n): n for n in range(20_000)}


def test_thousands_of_open_transactions_in_time(gate):
    script, scans = [], []
    for n in range(2500):
        script += [(n, "begin"), (n, "scan", key(2 * n), "z", 2), (n, "add", "total", 1)]
        script.append((n, "delete", key(2 * n + 3)))  # the next one has read this key
        scans.append([(key(m), m) for m in (2 * n, 2 * n + 1)])
    script += [*((n, "commit") for n in range(2500)), (0, "begin"), (0, "get", "total")]
    commits = [[key(2 * n + 1)] if n % 2 else None for n in range(2500)]
    assert play(gate(cpu_seconds=4, memory_mb=250), LOADED, script) == [*scans, *commits, 1250]


def test_thousands_of_marks_in_time(gate):
    script = [(0, "begin"), (1, "begin"), *((1, "add", key(2 * n), -1) for n in range(3000)), (1, "commit")]
    for n in range(6000):
        script += [(0, "savepoint", str(n)), (0, "lift", key(n), 5990), (0, "get", key(n))]
        if n % 3 == 0:
            script.append((0, "rollback_to", str(n)))
    expected = [None, *(max(n, 5990) for n in range(6000)), [key(n) for n in range(5992, 6000, 2)]]
    assert play(gate(cpu_seconds=4, memory_mb=250), LOADED, [*script, (0, "commit")]) == expected


def test_drains_a_queue_past_an_old_reader_in_time(gate):
    script, expected = [(0, "begin")], []
    for n in range(20_000):
        script += [(1, "begin"), (1, "scan", "", "z", 1), (1, "delete", key(n)), (1, "commit")]
        expected += [[(key(n), n)], None]
    assert play(gate(cpu_seconds=4, memory_mb=250), LOADED, [*script, (0, "count", "", "z")]) == [
        *expected,
        20_000,
    ]


SHIFTED = [(0, "begin"), (1, "begin"), *((1, "add", key(n), 2) for n in range(8500, 11_500)), (1, "commit")]


def test_reads_of_the_whole_store_in_time(gate):
    script = [*SHIFTED, *((0, "scale", key(n), 1) for n in range(0, 18_000, 6))]
    script += [(0, "nth", "", "z", 10_001), (0, "count", "", "z"), (0, "commit")]
    stale = [key(9999), key(10_000)]
    assert play(gate(cpu_seconds=4, memory_mb=250), LOADED, script) == [None, 10_000, 20_000, stale]


def test_a_long_history_of_one_key_in_time(gate):
    script, expected = list(SHIFTED), [None]
    for n in range(8500, 10_000):
        for write in (("copy", key(n), "x"), ("scale", "x", -1), ("lift", "x", -8600), ("add", "x", 1)):
            script += [(0, *write), (0, "get", "x") if write[0] == "add" else (0, "count", "x", "y")]
        expected += [1, 1, 1, max(-n, -8600) + 1]
    expected.append([key(n) for n in range(8500, 8600)])
    assert play(gate(cpu_seconds=4, memory_mb=250), LOADED, [*script, (0, "commit")]) == expected
