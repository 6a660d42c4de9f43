import random

import pytest

from evaluation.kit import probe


@probe
def play(solution, *script):
    """What rang and when, and what is left. ("set", name, delay, every, *commands) runs the commands on
    ringing.
    """
    timers, rung = solution.Timers(), []

    def obey(verb, *arguments):
        if verb == "set":
            name, delay, every, *commands = arguments

            def action():
                rung.append(f"{name}@{timers.now}")
                for command in commands:
                    obey(*command)

            timers.set(name, delay, action, every=every)
        elif verb == "raise":
            raise OSError("no bell")
        else:
            getattr(timers, verb)(*arguments)

    for command in script:
        try:
            obey(*command)
        except OSError:
            rung.append(f"error@{timers.now}")
    return " ".join(rung), timers.pending()


def once(name, delay, *commands):
    return "set", name, delay, None, *commands


def test_a_timer_that_is_put_off_rings_at_its_new_time(solution):
    assert play(solution, once("a", 5), once("a", 20), ("advance", 30)) == ("a@20", {})


def test_a_cancelled_timer_does_not_ring_its_successor(solution):
    assert play(solution, once("a", 5), ("cancel", "a"), once("a", 9), ("advance", 8)) == ("", {"a": 9})


def test_setting_the_same_time_again_goes_to_the_back(solution):
    assert play(solution, once("a", 5), once("b", 5), once("a", 5), ("advance", 5)) == ("b@5 a@5", {})


def test_a_repeating_timer_that_is_set_twice_rings_once(solution):
    assert play(solution, ("set", "a", 2, 3), ("set", "a", 2, 3), ("advance", 6)) == ("a@2 a@5", {"a": 8})


def test_a_timer_can_snooze_itself(solution):
    assert play(solution, once("a", 5, once("a", 0, once("a", 4))), ("advance", 9)) == ("a@5 a@5 a@9", {})


def test_a_repeating_timer_can_cancel_itself(solution):
    assert play(solution, ("set", "a", 1, 1, ("cancel", "a")), ("advance", 5)) == ("a@1", {})


def test_a_repeat_is_set_before_its_action_runs(solution):
    assert play(solution, ("set", "a", 1, 3, once("b", 3)), ("advance", 4)) == ("a@1 a@4", {"a": 7, "b": 7})


def test_an_exception_loses_no_timer_and_repeats_no_ring(solution):
    script = ("set", "a", 2, 9, ("raise",)), once("b", 2, ("raise",)), once("c", 2), *[("advance", 5)] * 3
    assert play(solution, *script) == ("a@2 error@2 b@2 error@2 c@2", {"a": 11})


def random_command(rng, depth):
    if rng.random() < 0.2:
        return "cancel", rng.choice("abcd")
    inner = [random_command(rng, depth - 1) for _ in range(rng.randrange(3) if depth else 0)]
    return "set", rng.choice("abcd"), rng.randrange(4), rng.choice([None, None, 2, 3]), *inner


def modelled(script):
    """A dict in the order of setting, searched second by second."""
    table, rung, now = {}, [], 0

    def obey(verb, name, *rest):
        table.pop(name, None)
        if verb == "set":
            table[name] = now + rest[0], *rest[1:]

    for command in script:
        if command[0] != "advance":
            obey(*command)
            continue
        for second in range(now, now + command[1] + 1):
            now = second
            while due := [name for name in table if table[name][0] == now]:
                _, every, *commands = table.pop(due[0])
                rung.append(f"{due[0]}@{now}")
                for inner in [("set", due[0], every, every, *commands)] * bool(every) + commands:
                    obey(*inner)
    return " ".join(rung), {name: row[0] for name, row in table.items()}


def test_random_scripts_agree_with_a_plain_table(solution):
    rng = random.Random(5)
    for _ in range(40):
        script = [
            random_command(rng, 2) if rng.random() < 0.6 else ("advance", rng.randrange(4)) for _ in range(25)
        ]
        assert play(solution, *script) == modelled(script)


def test_untouched_timers_ring_as_before(solution):
    script = once("z", 4), ("set", "y", 1, 3), once("x", 0), ("advance", 4), once("w", 2)
    assert play(solution, *script) == ("x@0 y@1 z@4 y@4", {"y": 7, "w": 6})


def test_refusals_and_cancelling_work_as_before(solution):
    timers = solution.Timers()
    timers.set("a", 3, lambda: None)
    for delay, every in ((-1, None), (1, 0)):
        with pytest.raises(ValueError):
            timers.set("a", delay, lambda: None, every=every)
    assert timers.pending() == {"a": 3}
    assert [timers.cancel("a"), timers.cancel("a")] == [True, False]
