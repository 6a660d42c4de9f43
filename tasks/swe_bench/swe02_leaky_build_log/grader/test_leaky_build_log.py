import json
import random

import pytest
from whole_log import expected

from evaluation.kit import probe


@probe
def play(solution, secrets, calls):
    log, results = solution.JobLog(secrets), []
    for name, *arguments in calls:
        piece = ""
        if name == "move":
            log = solution.JobLog.resume(log.checkpoint(), dict(reversed(secrets.items())))
        elif name == "add_secret":
            log.add_secret(*arguments)
            secrets[arguments[0]] = arguments[1]
        else:
            piece = getattr(log, name)(*arguments)
            if name == "forget":
                del secrets[arguments[0]]
        results.append((piece, log.hits()))
    return results


def check(solution, secrets, *steps):
    calls = [*(("feed", step) if isinstance(step, bytes) else step for step in steps), ("close",)]
    assert play(solution, secrets, calls) == expected(secrets, calls)


def check_random(solution, seed, letters, noise=(), changes=False, moves=False):
    rng = random.Random(seed)

    def word():
        chosen = "".join(rng.choices(letters, k=rng.randint(1, 5)))
        return chosen if chosen.strip() else chosen + letters[0]

    for _ in range(50):
        secrets = {name: word() for name in "xyz"}
        known, steps = set(secrets), []
        parts = [part.encode() for part in (*letters, *secrets.values())]
        data = b"".join(rng.choices([*parts, *noise], k=12))
        while data:
            size = rng.randint(0, 3)
            steps.append(data[:size])
            data = data[size:]
            if changes and rng.random() < 0.3:
                name = rng.choice("xyz")
                steps.append(("forget", name) if name in known else ("add_secret", name, word()))
                known ^= {name}
            if moves and rng.random() < 0.5:
                steps.append(("move",))
        check(solution, secrets, *steps)


def test_the_reported_archive(solution):
    log = solution.JobLog({"deploy": "hunter2"})
    assert [log.feed(b"login with hun"), log.feed(b"ter2\nhunt"), log.close()] == [
        "login with ",
        "***\n",
        "hunt",
    ]
    assert log.archive() == ["1 login with ***", "2 hunt"]


def test_whole_outputs_and_refusals_are_as_before(solution):
    assert solution.scrub(b"a\x1b[1m/b\r\ra%2Fb \xff a/\x1b[3", {"x": "a/b"}) == "***\n\n*** \ufffd a/"
    log = solution.JobLog({"x": "a"})
    for name, value in [("x", "b"), ("y", ""), ("y", "a*"), ("y", "\r\n"), ("y", "\x1b[0m")]:
        with pytest.raises(solution.SecretError):
            log.add_secret(name, value)
    with pytest.raises(solution.SecretError):
        log.forget("y")


def test_a_certain_mask_is_shown_although_it_may_grow(solution):
    check(solution, {"short": "abc", "long": "abcde"}, b"-abc", b"d", b"e", b"abcd", b"!")


def test_a_secret_inside_an_unfinished_one_waits(solution):
    check(solution, {"outer": "xabcy", "inner": "b"}, b"xab", b"c", b"!xabc", b"y", b"xabc")


def test_touching_secrets_share_a_mask_across_chunks(solution):
    check(solution, {"x": "ab"}, b"ab", b"", b"ab", b"\x1b[0m", b"a", b"b ")


def test_escapes_and_line_ends_cut_by_a_chunk(solution):
    check(solution, {"key": "one\r\ntwo"}, b"o\x1b", b"[31", b"mne\r", b"\x1b[K", b"\ntwo\r", b"\n", b"\n")


def test_a_new_secret_does_not_reach_into_held_text(solution):
    check(solution, {"x": "abcd"}, b"ab", ("add_secret", "y", "bc"), ("move",), b"c", b"bc")


def test_forgetting_releases_text_but_uncovers_nothing(solution):
    check(solution, {"x": "abcde", "y": "bc"}, b"abcd", ("forget", "y"), ("move",), ("forget", "x"), b"e")


def test_the_archive_has_the_text_that_forgetting_released(solution):
    log = solution.JobLog({"x": "abc"})
    assert [log.feed(b"ab"), log.forget("x"), log.archive()] == ["", "ab", ["1 ab"]]


def test_a_checkpoint_gives_away_no_letter(solution):
    def checkpoints(outer, inner):
        log, seen = solution.JobLog({"outer": outer, "inner": inner}), []
        for byte in outer.encode():
            log.feed(bytes([byte]))
            seen.append(json.loads(log.checkpoint()))
        assert log.archive() == ["1 ***"]
        return seen

    assert checkpoints("ab/cde", "cd") == checkpoints("zy/qpk", "qp")


def test_random_overlapping_secrets(solution):
    check_random(solution, 1, "ab")


def test_random_terminal_noise_and_wide_characters(solution):
    check_random(solution, 2, "aé\n\r", [b"\x1b[1m", b"\x1b", b"\xc3", b"%C3%A9", b"%0A", b"*"])


def test_random_secrets_that_come_and_go(solution):
    check_random(solution, 3, "ab", changes=True)


def test_random_moves(solution):
    check_random(solution, 4, "ab/\n", [b"\x1b[1m", b"\r", b"%2F", "é".encode()], moves=True)


def test_random_moves_among_secrets_that_come_and_go(solution):
    check_random(solution, 5, "ab", changes=True, moves=True)


def test_a_line_feed_waits_while_it_may_be_inside_a_secret(solution):
    check(solution, {"x": "ab", "y": "abc"}, b"\na\n", ("move",), b"\nb\n", ("move",), b"ab\n", b"c\n")


def test_random_wrapped_secrets_that_come_go_and_move(solution):
    check_random(solution, 6, "ab", [b"\n", b"\r\n", b"a\nb", b"\n\n"], changes=True, moves=True)


@probe
def streamed(solution, secrets, data, late):
    """In small chunks. The late secrets come after a third of the data."""
    log, pieces = solution.JobLog(secrets), []
    for start in range(0, len(data), 20):
        if start == 50_000:
            for name, value in late.items():
                log.add_secret(name, value)
        pieces.append(log.feed(data[start : start + 20]))
    return "".join(pieces), log.close(), log.hits()


def test_many_secrets_are_hidden_in_time(gate):
    rng = random.Random(7)
    secrets = {f"s{n}": "tok" + "".join(rng.choices("abcdef", k=27)) for n in range(400)}
    lines = [f"{value[:29]} {value[:9]}\n{value[9:]}\n" for value in secrets.values()] * 6
    shown, rest, hits = streamed(gate(cpu_seconds=4), secrets, "".join(lines).encode(), {})
    assert shown.split("\n") == [*(f"{line[:30]}***" for line in lines), ""]
    assert (rest, hits) == ("", dict.fromkeys(secrets, 6))


def test_a_secret_that_never_completes_is_awaited_in_time(gate):
    data = ("a" * 99 + "\n") * 1500
    shown, rest, hits = streamed(gate(cpu_seconds=4), {"x": "a" * 2970 + "b"}, data.encode(), {})
    assert (shown + rest == data, len(rest), hits) == (True, 3000, {"x": 0})


def test_long_overlapping_occurrences_are_counted_in_time(gate):
    secrets, late = {"x": "ab" * 1500, "y": "ab" * 1400 + "c"}, {"z": "ba" * 1000}
    assert streamed(gate(cpu_seconds=4), secrets, b"ab" * 75_000, late) == (
        "***",
        "",
        {"x": 73_501, "y": 0, "z": 49_000},
    )
