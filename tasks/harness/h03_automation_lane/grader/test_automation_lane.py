import itertools
import random

import pytest

from evaluation.kit import probe

POINTWISE = {
    "assign": lambda old, new: new,
    "add": lambda old, delta: None if old is None else old + delta,
    "cap": lambda old, ceiling: None if old is None else min(old, ceiling),
    "fill": lambda old, new: new if old is None else old,
    "swap": lambda old, new: new if old is None else None,
    "invert": lambda old: None if old is None else -old,
}
EVERYTHING = [*POINTWISE, "assign", "reverse", "cut", "loop", "stretch", "undo"]


@probe
def play(solution, length, calls):
    """The answers to the questions among the calls."""
    lane = solution.Lane(length)
    results = [(name, getattr(lane, name)(*arguments)) for name, *arguments in calls]
    questions = ("length", "runs", "levels", "find_silence", "find_rest")
    return [result for name, result in results if name in questions]


def changed(ticks, name, lo, hi, *rest):
    part = ticks[lo:hi]
    if name == "stretch":
        return ticks[:lo] + [t for t in part for _ in range(rest[0])] + ticks[hi:]
    if name == "loop":
        at, times, bounce = rest
        return (
            ticks[:at]
            + [t for i in range(times) for t in part[:: -1 if bounce and i % 2 else 1]]
            + ticks[at:]
        )
    part = (
        []
        if name == "cut"
        else part[::-1]
        if name == "reverse"
        else [POINTWISE[name](t, *rest) for t in part]
    )
    return ticks[:lo] + part + ticks[hi:]


def all_runs(ticks):
    groups = [list(group) for _, group in itertools.groupby(range(len(ticks)), ticks.__getitem__)]
    return [(group[0], group[-1] + 1, ticks[group[0]]) for group in groups]


def assert_like_a_list(solution, names, ask_every=1):
    rng = random.Random(" ".join(names))
    for _ in range(6):
        history, calls, answers = [[None] * 40], [], []
        for step in range(120):
            ticks, name = history[-1], rng.choice(names) if step > 12 else "assign"
            lo, hi = sorted(rng.choices(range(len(ticks) + 1), k=2))
            if name in ("assign", "cut", "loop", "stretch") and (len(ticks) > 150) == (name != "cut"):
                hi = min(hi, lo + 4)
            rest = [] if name in ("cut", "reverse", "invert") else [rng.randint(-2, 3)]
            if name == "stretch":
                rest = [rng.randint(1, 3)]
            if name == "assign":
                hi, rest = min(hi, lo + rng.randint(1, 9)), rng.choice([rest, [None]])
            if name == "loop":
                rest = [rng.randint(0, len(ticks)), rng.randint(1, 5), rng.random() < 0.5]
            calls.append((name,) if name == "undo" else (name, lo, hi, *rest))
            history = (history[:-1] or history) if name == "undo" else [*history, changed(ticks, *calls[-1])]
            ticks = history[-1]
            if step % ask_every == 0:
                (lo, hi), size = sorted(rng.choices(range(len(ticks) + 1), k=2)), rng.randint(1, 7)
                levels = [tick for tick in ticks[lo:hi] if tick is not None]
                calls += [("levels", lo, hi), ("find_silence", lo, size), ("runs", lo, hi, size), ("length",)]
                answers += [
                    (min(levels), max(levels)) if levels else None,
                    next((p for p in range(lo, len(ticks)) if ticks[p : p + size] == [None] * size), None),
                    [run for run in all_runs(ticks) if max(run[0], lo) < min(run[1], hi)][:size],
                    len(ticks),
                ]
                silences = [run[:2] for run in all_runs(ticks) if run[2] is None and run[0] >= lo]
                calls.append(("find_rest", lo, 1 + size // 2))
                answers.append(silences[size // 2] if size // 2 < len(silences) else None)
        assert play(solution, 40, [*calls, ("runs", 0, len(ticks), 10**6)]) == [*answers, all_runs(ticks)]


def test_the_worked_example(solution):
    calls = [("assign", 0, 1, 5), ("loop", 0, 3, 3, 2, True), ("find_silence", 0, 3), ("fill", 2, 9, 7)]
    assert play(solution, 3, [*calls, ("cap", 3, 9, 5), ("runs", 2, 5, 10)]) == [4, [(2, 3, 7), (3, 9, 5)]]


def test_an_empty_lane_answers_and_can_be_changed(solution):
    calls = [("runs", 0, 0, 1), ("levels", 0, 0), ("find_silence", 0, 1), ("add", 0, 0, 1), ("reverse", 0, 0)]
    calls += [("loop", 0, 0, 0, 10**18, True), ("length",)]
    assert play(solution, 0, calls) == play(solution, 5, [("cut", 0, 5), *calls]) == [[], None, None, 0]


def test_bad_arguments_raise_and_are_not_undone(solution):
    lane = solution.Lane(5)
    rests = {"invert": (), "stretch": (2,), "reverse": (), "cut": (), "levels": (), "loop": (0, 1, False)}
    calls = [
        (name, *span, *rests.get(name, (1,)))
        for name in [*POINTWISE, *rests, "runs"]
        for span in ((-1, 2), (3, 2), (0, 6))
    ]
    calls += [("loop", 0, 1, 6, 1, False), ("loop", 0, 1, 0, 0, False), ("runs", 0, 1, 0)]
    calls += [("stretch", 0, 1, 0), ("find_rest", 6, 1), ("find_rest", -1, 1), ("find_rest", 0, 0)]
    for name, *arguments in [*calls, ("find_silence", -1, 1), ("find_silence", 6, 1), ("find_silence", 0, 0)]:
        with pytest.raises(ValueError):
            getattr(lane, name)(*arguments)
    assert lane.undo() is False


def test_undo_counts_changes_that_made_no_difference(solution):
    lane = solution.Lane(4)
    assert [lane.assign(1, 3, 0), lane.cut(2, 2), lane.cap(0, 4, 9), lane.undo(), lane.undo()] == [
        None
    ] * 3 + [True] * 2
    assert lane.levels(0, 4) == (0, 0)
    assert [lane.undo(), lane.undo(), lane.levels(0, 4)] == [True, False, None]


def test_assignments_split_and_merge_runs(solution):
    assert_like_a_list(solution, ["assign"])


def test_add_cap_and_fill_compose_in_order(solution):
    assert_like_a_list(solution, [*POINTWISE, "add", "assign"], ask_every=5)


def test_inverting_turns_ceilings_into_floors(solution):
    assert_like_a_list(solution, ["invert", "invert", "cap", "cap", "add", "add", "assign"], ask_every=7)


def test_swapping_trades_silence_for_sound(solution):
    assert_like_a_list(solution, ["swap", "swap", "swap", "fill", "add", "assign", "assign"], ask_every=3)


def test_stretched_ticks_can_be_parted(solution):
    assert_like_a_list(solution, ["stretch", "stretch", "cut", "reverse", "swap", "assign"], ask_every=3)


def test_reversing_and_cutting_move_silence(solution):
    assert_like_a_list(solution, ["assign", "assign", "reverse", "reverse", "reverse", "cut", "loop"])


def test_copies_are_independent(solution):
    assert_like_a_list(solution, ["loop", "add", "assign"])


def test_undo_restores_whatever_was_asked_since(solution):
    assert_like_a_list(solution, [*EVERYTHING, "undo", "undo", "undo"])


def test_everything_together_with_few_questions(solution):
    assert_like_a_list(solution, EVERYTHING, ask_every=11)


def test_huge_levels_stay_exact(solution):
    big = 10**30
    calls = [
        ("assign", 0, 2, big),
        ("add", 1, 4, 1),
        ("fill", 0, 3, -big),
        ("add", 0, 4, big),
        ("levels", 0, 4),
    ]
    assert play(solution, 4, calls) == [(0, 2 * big + 1)]


def level_at(changes, p):
    """Follows one tick back through the changes, then replays what happened to it."""
    effects = []
    for name, lo, hi, *rest in reversed(changes):
        if name == "loop":
            at, times, bounce = rest
            copy, offset = divmod(p - at, hi - lo)
            if copy >= times:
                p -= times * (hi - lo)
            elif copy >= 0:
                p = hi - 1 - offset if bounce and copy % 2 else lo + offset
        elif name == "stretch":
            p = max(min(p, lo + (p - lo) // rest[0]), p - (hi - lo) * (rest[0] - 1))
        elif name == "cut":
            p += (hi - lo) * (p >= lo)
        elif lo <= p < hi and name == "reverse":
            p = lo + hi - 1 - p
        elif lo <= p < hi:
            effects.append((name, *rest))
    level = None
    for name, *rest in reversed(effects):
        level = POINTWISE[name](level, *rest)
    return level


def assert_in_time(gate, length, changes, count):
    rng, calls, answers = random.Random(count), list(changes), []
    size = length + sum((call[2] - call[1]) * call[4] for call in changes if call[0] == "loop")
    for step in range(count):
        name = rng.choice(
            ["add", "cap", "fill", "reverse", "loop", "cut", "assign", "invert", "swap", "stretch"]
        )
        span = rng.randint(
            1, size // {"loop": 200, "stretch": 400, "cut": 60, "assign": 200, "fill": 30}.get(name, 1)
        )
        lo = rng.randint(0, size - span)
        rest = {
            "loop": [rng.randint(0, size), 3, step % 2 == 0],
            "cap": [rng.randint(0, 700)],
            "stretch": [3],
        }
        rest = [] if name in ("cut", "reverse", "invert") else rest.get(name, [rng.randint(-50, 50)])
        changes.append((name, lo, lo + span, *rest))
        calls.append(changes[-1])
        size += span * {"loop": 3, "stretch": 2, "cut": -1}.get(name, 0)
        assert size <= (10**18 if count < 400 else 10**6)  # as the statement promises
        if step % (count // 60) == 0:
            p = rng.randrange(size)
            level = level_at(changes, p)
            calls.append(("levels", p, p + 1))
            answers.append(None if level is None else (level, level))
    assert play(gate(cpu_seconds=4), length, [*calls, ("length",)]) == [*answers, size]


def test_edits_a_vast_lane_in_time(gate):
    changes = [("assign", 2 * i, 2 * i + 1, 70 * i) for i in range(10)]
    assert_in_time(gate, 21, [*changes, ("loop", 0, 21, 4, 10**15, True)], 240)


def test_edits_a_lane_of_many_runs_in_time(gate):
    changes = [("assign", 2 * i, 2 * i + 1, 70 * i) for i in range(10)]
    assert_in_time(gate, 21, [*changes, ("loop", 0, 21, 4, 30_000, True)], 900)


def test_finds_the_ends_of_vast_runs_and_silences_in_time(gate):
    n = 4 * 10**17
    calls = [
        ("assign", 0, 1, 3),
        ("assign", 2, 3, 9),
        ("loop", 0, 4, 4, n // 4 - 1, False),
    ]  # 3 . 9 . over and over
    answers = []
    for k in range(1, 31):
        lo, hi = 4 * 7**10 * k, n - 4 * 11**9 * k
        calls += [("fill", lo, hi, 5), ("cap", lo, hi, 3), ("runs", n // 2, n, 2), ("undo",), ("undo",)]
        calls += [("reverse", hi, n), ("find_silence", lo, 2), ("find_silence", 0, 3), ("undo",)]
        answers += [[(lo, hi + 1, 3), (hi + 1, hi + 2, None)], hi - 1, None]
    assert play(gate(cpu_seconds=4), 4, calls) == answers


def test_counts_rests_through_swaps_and_stretches_in_time(gate):
    n = 10**15
    calls, answers = [("assign", 0, 1, 3), ("loop", 0, 3, 3, n - 1, False)], []  # 3 . . over and over
    for k in range(2, 42):
        lo, rest = 3 * 7**10 * k, 11**11 * k
        calls += [
            ("stretch", lo, 3 * n, k),
            ("swap", lo, lo + (3 * n - lo) * k, 1),
            ("find_rest", lo + 1, rest),
        ]
        calls += [("find_silence", lo + 1, k + 1), ("undo",), ("undo",)]
        answers += [(lo + 3 * k * rest, lo + 3 * k * rest + k), None]
    assert play(gate(cpu_seconds=4), 3, calls) == answers
