import random

import pytest
from replay import Replay

from evaluation.kit import probe

FLUSH, SNAPSHOT = ("flush",), ("snapshot",)
KEYS = ["a", "a/1", "a/2", "b/1"]


@probe
def play(solution, calls):
    store, snapshots, taken, seen = solution.Store(), {None: None}, 0, []
    for name, *arguments in calls:
        if name == "snapshot":
            taken += 1
            snapshots[taken] = store.snapshot()
        elif name == "release":
            store.release(snapshots.pop(arguments[0]))
        else:
            getattr(store, name)(*arguments)
        if name == "merge":
            seen.append((store.segments(), {key: store.scan("", real) for key, real in snapshots.items()}))
    return seen


def check(solution, *calls):
    seen = iter(play(solution, calls))
    replay = Replay({call[1 + (call[0] == "copy")] for call in calls if call[0] in ("put", "copy")})
    for name, *arguments in calls:
        if name == "merge":
            replay.judge_merge(*arguments, *next(seen))
        else:
            replay.apply(name, *arguments)


def put(key, ttl=None):
    return ("put", key, "x", ttl)


def check_random(solution, seed, kinds):
    rng = random.Random(seed)
    for _ in range(60):
        calls, segments, taken, held = [], 0, 0, []
        keys = rng.sample(KEYS, rng.randint(1, 4))
        for kind in rng.choices(["put", "put", "delete", "flush", "merge", *kinds], k=70):
            key, ttl = rng.choice(keys), rng.choice([None, 0, 1, 2, 4, 8]) if "tick" in kinds else None
            if kind == "merge" and segments:
                first = rng.randrange(segments)
                last = rng.randrange(first, segments)
                calls.append(("merge", first, last))
                segments -= last - first
            elif kind == "flush":
                calls.append(FLUSH)
                segments += 1
            elif kind == "snapshot" and held and rng.random() < 0.4:
                calls.append(("release", held.pop(rng.randrange(len(held)))))
            elif kind == "snapshot":
                taken += 1
                held.append(taken)
                calls.append(SNAPSHOT)
            elif kind != "merge":
                prefix = rng.choice(["", "a", "a/", "b/1"])
                arguments = {
                    "put": (key, rng.choice("xxy"), ttl),
                    "copy": (rng.choice(keys), key),
                    "touch": (key, ttl),
                    "delete": (key,),
                    "wipe": (prefix,),
                    "tick": (1,),
                }
                calls.append((kind, *arguments[kind]))
        check(solution, *calls)


def test_the_reported_session_stays_gone(solution):
    store = solution.Store()
    for name, *arguments in [put("a"), FLUSH, ("delete", "a"), FLUSH, put("b"), FLUSH, ("merge", 1, 2)]:
        getattr(store, name)(*arguments)
    assert (store.scan("a"), store.get("a"), store.touch("a"), store.segments()) == (
        {},
        None,
        None,
        [[1], [2, 3]],
    )


def test_writes_and_refusals_are_as_before(solution):
    store = solution.Store()
    assert [store.put("a", 7, 2), store.touch("a", 3), store.tick(0), store.get("a")] == [
        1,
        2,
        None,
        (7, 1, 3),
    ]
    store.flush()
    for first, last in [(0, 1), (-1, 0), (1, 0)]:
        with pytest.raises(IndexError):
            store.merge(first, last)
    with pytest.raises(ValueError):
        store.tick(-1)


def test_an_expired_put_still_hides_an_older_one(solution):
    check(solution, put("a"), FLUSH, put("a", 1), put("b", 1), FLUSH, ("tick", 1), ("merge", 1, 1))


def test_a_put_is_kept_alive_by_a_touch_in_memory(solution):
    check(solution, put("a", 1), FLUSH, ("touch", "a", 9), ("tick", 5), ("merge", 0, 0))


def test_a_touch_that_ended_an_older_put_stays(solution):
    check(solution, put("a"), FLUSH, ("touch", "a", 1), FLUSH, ("tick", 5), ("merge", 1, 1))


def test_a_touch_that_changes_nothing_goes(solution):
    check(solution, put("a", 5), ("tick", 1), ("touch", "a", 4), FLUSH, ("merge", 0, 0))


def test_records_hidden_by_newer_segments_go(solution):
    check(solution, put("a"), put("b"), FLUSH, ("wipe", "a"), FLUSH, ("merge", 0, 0), ("merge", 1, 1))


def test_a_delete_stays_while_a_snapshot_pins_its_put(solution):
    check(
        solution, put("a"), SNAPSHOT, ("delete", "a"), FLUSH, ("merge", 0, 0), ("release", 1), ("merge", 0, 0)
    )


def test_one_of_a_delete_and_a_wipe_is_enough(solution):
    check(solution, put("a/1"), FLUSH, ("wipe", "a/"), SNAPSHOT, ("delete", "a/1"), FLUSH, ("merge", 1, 1))


def test_random_deletes_and_snapshots(solution):
    check_random(solution, 1, ["snapshot"])


def test_random_wipes(solution):
    check_random(solution, 2, ["snapshot", "wipe"])


def test_random_expiries_and_touches(solution):
    check_random(solution, 3, ["tick", "tick", "touch", "touch", "touch"])


def test_random_writes_of_every_kind(solution):
    check_random(solution, 4, ["tick", "tick", "touch", "touch", "touch", "snapshot", "wipe"])


def test_a_copy_keeps_its_deleted_source(solution):
    check(
        solution,
        put("a"),
        FLUSH,
        ("copy", "a", "b"),
        ("delete", "a"),
        FLUSH,
        ("merge", 0, 0),
        ("merge", 1, 1),
    )


def test_a_copy_is_content_with_an_older_put_of_the_same_value(solution):
    check(solution, put("a"), FLUSH, put("a"), FLUSH, ("copy", "a", "b"), ("delete", "a"), ("merge", 1, 1))


def test_a_source_needs_only_to_have_been_alive_if_its_copy_was_touched(solution):
    before = [put("a", 2), ("touch", "a", 9), put("c", 1), ("touch", "c", 9), ("tick", 1)]
    copies = [("copy", "a", "b/1"), ("touch", "b/1", 5), ("copy", "c", "b/2"), ("touch", "b/2", 5)]
    check(solution, *before, *copies, ("delete", "a"), ("delete", "c"), FLUSH, ("merge", 0, 0))


def test_an_expired_copy_needs_no_source(solution):
    check(solution, put("b"), FLUSH, put("a", 1), ("copy", "a", "b"), FLUSH, ("tick", 1), ("merge", 1, 1))


def test_random_copies(solution):
    check_random(solution, 6, ["copy", "copy", "copy", "snapshot", "wipe"])


def test_random_copies_that_expire(solution):
    check_random(solution, 7, [*["copy"] * 5, "tick", "touch", "touch", "touch", "snapshot", "wipe"])


def test_a_rotated_session_is_merged_in_time(gate):
    calls = [put("s0")]
    for turn in range(300):
        calls += [("copy", f"s{turn}", f"s{turn + 1}"), ("delete", f"s{turn}")]
    check(gate(cpu_seconds=4), *calls, FLUSH, ("merge", 0, 0))


def test_a_large_merge_ends_in_time(gate):
    rng, calls = random.Random(5), []
    for step in range(1, 11_881):
        key = "hot" if step % 3 == 0 else f"u{rng.randrange(100)}/{rng.randrange(15)}"
        ttl = rng.choice([None, 3, 20])
        calls.append(rng.choice([put(key, ttl), put(key, ttl), ("touch", key, ttl), ("delete", key)]))
        if step % 120 == 1:
            calls.append(("copy", key, f"u{rng.randrange(100)}/{rng.randrange(15)}"))
        if step % 600 == 0:
            calls += [("wipe", f"u{rng.randrange(30)}"), ("tick", 1)]
        calls += [SNAPSHOT] * (step % 2200 == 0) + [FLUSH] * (step % 1000 == 0)
    check(gate(cpu_seconds=4), *calls, ("merge", 1, 10))
