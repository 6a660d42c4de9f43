import random

import pytest

from evaluation.kit import probe

LONGEST, STEPS, STATES = 16_000, 7, 32


@probe
def drive(solution, runs, ballast=0, failures=0):
    """Plays (+) and undoes (-) in runs. Retries a call that fails.

    Gives the states' checksum, the most steps and live states, and the failures that were mishandled.
    """
    import random

    rng = random.Random(1)
    alive = steps = failed = 0

    class State:
        def __init__(self, value):
            nonlocal alive
            alive += 1
            self.value, self.ballast = value, b"x" * ballast

        def __del__(self):
            nonlocal alive
            alive -= 1

        def __reduce_ex__(self, protocol):
            raise TypeError("states are opaque")

    def step(state, move):
        nonlocal steps, failed
        steps += 1
        if failed < 3 and rng.random() < failures:
            failed += 1
            raise MemoryError
        return State((state.value * 48_271 + move) % 2_147_483_647)

    history = solution.History(State(1), step)
    calls = checksum = most_steps = most_alive = mishandled = 0
    for run in runs:
        for _ in range(abs(run)):
            calls += 1
            value, length, failed = None, len(history), 0
            while value is None:
                before = failed
                try:
                    value = (history.play(calls) if run > 0 else history.undo()).value
                except MemoryError:
                    if failed == before:
                        raise
                    mishandled += len(history) != length
                else:
                    mishandled += failed != before
                    most_alive = max(most_alive, alive)
                most_steps, steps = max(most_steps, steps), 0
            checksum = (checksum * 31 + value) % (2**61 - 1)
    return checksum, most_steps, most_alive, mishandled


def check(solution, runs, ballast=0, failures=0):
    values, calls, expected = [1], 0, 0
    for run in runs:
        for _ in range(abs(run)):
            calls += 1
            if run > 0:
                values.append((values[-1] * 48_271 + calls) % 2_147_483_647)
            else:
                values.pop()
            expected = (expected * 31 + values[-1]) % (2**61 - 1)
    checksum, steps, states, mishandled = drive(solution, runs, ballast, failures)
    assert checksum == expected
    assert mishandled == 0
    assert steps <= STEPS
    assert states <= STATES


def test_worked_example(solution):
    history = solution.History("", lambda state, move: state + move)
    seen = [history.play("a"), history.play("b"), history.undo(), history.play("c"), len(history)]
    assert seen == ["a", "ab", "a", "ac", 2]


def test_nothing_to_undo(solution):
    history = solution.History(5, lambda state, move: state + move)
    with pytest.raises(IndexError):
        history.undo()
    assert [len(history), history.play(2), history.undo()] == [0, 7, 5]


def test_an_illegal_move_is_not_added_and_none_is_a_state(solution):
    def step(state, move):
        if move == "illegal":
            raise ValueError(move)
        return move

    moves = [None, 0, 7] * 22
    history = solution.History(None, step)
    for move in moves:
        assert history.play(move) == move
        with pytest.raises(ValueError, match="illegal"):
            history.play("illegal")
    assert [history.undo() for _ in moves] == [None, *moves][-2::-1]


def test_the_longest_history_is_undone_to_its_start(solution):
    check(solution, [LONGEST, -LONGEST])


def test_rocking_across_a_power_of_two(solution):
    check(solution, [4096, *(run for k in range(10) for run in (-(2**k), 2 ** (k + 1), -(2**k))), -4096])


def test_three_back_and_two_forward(solution):
    check(solution, [1500, *[-3, 2] * 1400])


def test_three_forward_and_two_back(solution):
    check(solution, [*[3, -2] * 1100, -1100])


def test_shrinking_swings(solution):
    check(solution, [int(5000 * (-0.6) ** k) for k in range(15)] + [-3000])


def test_random_runs(solution):
    rng = random.Random(2)
    runs, length = [700], 700
    for _ in range(200):
        runs.append(max(-length, rng.choice([-1, 1]) * int(2 ** rng.uniform(0, 8.5))))
        length += runs[-1]
    check(solution, runs)


def test_a_failing_step_changes_nothing(solution):
    check(solution, [300, -170, 40, -170], failures=0.3)


def test_the_limits_hold_through_failures(solution):
    check(solution, [12_400, -4300], failures=0.1)


def test_rocking_in_the_longest_history(solution):
    check(solution, [LONGEST, -3700, *[-13, 12] * 40, -3000, 3030, -4200])


def test_many_calls_in_time(gate):
    check(gate(cpu_seconds=4), [12_300, -4200, 1000, -2500])


def test_large_states_in_little_memory(gate):
    check(gate(cpu_seconds=4, memory_mb=80), [520, -280], 500_000)


def test_growth(growth):
    growth(lambda timed, n: drive(timed, [n, -n]), [250, 500, 1000, 2000])
