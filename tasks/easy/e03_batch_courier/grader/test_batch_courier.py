import itertools
import random

import pytest


def attempt(solution, records, answers=(), **limits):
    """The batches sent, as text, and the result. After `answers`, a batch is bad if it holds an x."""
    sent, answers = [], list(answers)

    def send(batch):
        sent.append(" ".join(batch))
        answer = answers.pop(0) if answers else "bad" if "x" in batch else "ok"
        if isinstance(answer, Exception):
            raise answer
        return answer

    return sent, solution.deliver(records, send, **{"max_records": 9, "max_bytes": 99, **limits})


def result(delivered, calls, **positions):
    return {
        "delivered": delivered,
        "rejected": [],
        "oversize": [],
        "pending": [],
        "calls": calls,
        **positions,
    }


def test_the_worked_example(solution):
    assert attempt(solution, ["a", "b", "far too long", "x", "c"], max_records=4, max_bytes=9) == (
        ["a b x c", "a b", "x", "c"],
        result(3, 4, rejected=[3], oversize=[2]),
    )


def test_never_sends_an_empty_batch(solution):
    assert attempt(solution, []) == ([], result(0, 0))
    assert attempt(solution, ["ab", "c"], max_records=1, max_bytes=1) == (["c"], result(1, 1, oversize=[0]))


def test_sizes_are_bytes_with_separators(solution):
    sent, _ = attempt(solution, ["é", "a", "", "", "ab", "éé", "ééa"], max_bytes=4)
    assert sent == ["é a", "  ab", "éé"]


def test_a_full_batch_goes_before_the_next_record_is_taken(solution):
    events = []

    def records():
        for record in "abc":
            events.append(record)
            yield record

    solution.deliver(records(), lambda batch: events.append(batch) or "ok", max_records=2, max_bytes=9)
    assert events == ["a", "b", ["a", "b"], "c", ["c"]]


def test_a_part_known_to_be_bad_is_not_sent(solution):
    assert attempt(solution, list("abcdx")) == (["a b c d x", "a b c", "d"], result(4, 3, rejected=[4]))


def test_a_rejection_in_the_first_part_says_nothing_of_the_second(solution):
    assert attempt(solution, list("xabc"))[0] == ["x a b c", "x a", "x", "a", "b c"]


def test_each_list_has_its_own_retries(solution):
    answers = ["busy", ConnectionResetError(), "bad", "busy", "busy", "ok"]
    assert attempt(solution, ["a", "b"], answers) == (["a b"] * 3 + ["a"] * 3, result(1, 6, rejected=[1]))


def test_stops_taking_records_when_the_service_stays_busy(solution):
    assert attempt(solution, itertools.repeat("a"), ["ok", *["busy"] * 3], max_records=2)[1] == result(
        2, 4, pending=[2, 3]
    )


def test_pending_includes_unsent_parts_and_the_record_in_hand(solution):
    records = ["x", "a", "b", "too long", "c", "d", "e"]
    _, outcome = attempt(solution, records, ["bad", "bad", "bad", "busy"], max_bytes=7, retries=0)
    assert outcome == result(0, 4, rejected=[0], oversize=[3], pending=[1, 2, 4, 5])


def test_other_failures_of_send_pass_through(solution):
    with pytest.raises(TimeoutError):
        attempt(solution, ["a"], [TimeoutError()])
    with pytest.raises(ValueError):
        attempt(solution, ["a"], [None])


def test_a_connection_error_from_the_records_is_not_busy(solution):
    def records():
        yield "a"
        raise ConnectionError

    sent = []
    with pytest.raises(ConnectionError):
        solution.deliver(records(), sent.append, max_records=2, max_bytes=9)
    assert sent == []


def test_bad_limits_are_refused_before_a_record_is_taken(solution):
    records = iter(["a"])
    for limit in ({"max_records": 0}, {"max_bytes": 0}, {"retries": -1}):
        with pytest.raises(ValueError):
            attempt(solution, records, **limit)
    assert list(records) == ["a"]


def test_random_runs_deliver_each_good_record_once_in_order(solution):
    rng = random.Random(1)
    for _ in range(15):
        records = rng.choices(["a", "bb", "cccc", "x", "y" * 13], k=30)
        sent, outcome = attempt(solution, records, max_records=5, max_bytes=12)
        good = [record for record in records if record[0] in "abc"]
        assert " ".join(batch for batch in sent if "x" not in batch).split() == good
        assert max(map(len, sent)) <= 12
        rejected, oversize = ([i for i, record in enumerate(records) if record[0] == c] for c in "xy")
        assert outcome == result(len(good), len(sent), rejected=rejected, oversize=oversize)
