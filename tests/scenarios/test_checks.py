import pytest

from evaluation.agents.records import AgentError, ErrorKind, Tokens, Usage
from evaluation.scenarios.checks import check
from tests.scenarios.samples import conversation, scenario_from, turn

EDIT = scenario_from("""
    name: edit
    setup: {files: [{path: a.py, content: "old = 1\\n"}]}
    multi_turn: true
    turns: [prompt: one, prompt: two]
    expected: {contains: pong, files_changed: [{path: a.py, contains: old}]}
""")
CACHED = scenario_from("""
    name: cached
    multi_turn: true
    turns: [prompt: one, prompt: two, prompt: three]
    cache_expect: {min_cache_hit_rate_after_turn1: 80%, no_cache_recreate_after_turn1: true}
""")
EDITED = {"a.py": b"old = 2\n"}
COLD, APPENDS = Tokens(cache_write=5000), Tokens(input=10, cache_write=190, cache_read=800)


def outcomes(checks) -> list[str]:
    return [item.outcome for item in checks]


def test_only_the_last_response_counts():
    late = conversation(turn(), turn(response="ping pong"), files=EDITED)
    early = conversation(turn(response="pong"), turn(response="Pong"), files=EDITED)
    assert check(EDIT, late).passed is True
    assert check(EDIT, early).passed is False
    assert check(EDIT, early).expected[0].detail == "'pong' is there only in another case"


@pytest.mark.parametrize(
    ("files", "detail"),
    [
        ({"a.py": b"old = 1\n"}, "the file is unchanged"),
        ({"a.py": b"old = 1\r\n"}, "the file is unchanged"),
        ({"a.py": b"new = \xff\n"}, "no 'old'"),
        ({}, "the file was deleted"),
    ],
)
def test_a_file_must_both_change_and_hold_the_text(files, detail):
    failed = check(EDIT, conversation(turn(), turn(response="pong"), files=files)).expected[1]
    assert (failed.outcome, failed.detail) == ("failed", detail)


def test_running_out_of_time_fails_but_an_error_leaves_the_checks_unknown():
    late = check(EDIT, conversation(turn(response="pong", timed_out=True), files=EDITED))
    assert outcomes(late.expected) == ["failed", "passed"]
    broken = check(EDIT, conversation(turn(), error=AgentError(kind=ErrorKind.PROVIDER, message="500")))
    assert (broken.passed, outcomes(broken.expected)) == (None, ["unknown", "unknown"])


def test_turns_that_only_append_pass_at_exactly_the_hit_rate():
    assert outcomes(check(CACHED, conversation(turn(COLD), turn(APPENDS), turn(APPENDS))).cache) == [
        "passed",
        "passed",
    ]


def test_a_rebuild_is_seen_in_the_first_request_even_where_the_total_hides_it():
    rebuilds = turn(Tokens(cache_write=900, cache_read=100), Tokens(cache_read=90_000))
    checks = check(CACHED, conversation(turn(COLD), turn(APPENDS), rebuilds))
    assert outcomes(checks.cache) == ["passed", "failed"]
    assert checks.cache[1].detail == "turn 3 wrote 900 tokens and read 100"
    assert checks.passed is True


def test_a_large_write_later_in_a_turn_is_no_rebuild_unless_only_the_total_is_known():
    reads_a_big_file = turn(APPENDS, Tokens(cache_write=9000, cache_read=1000))
    total_only = turn(usage=Usage(models=reads_a_big_file.usage.models))
    known = check(CACHED, conversation(turn(COLD), reads_a_big_file, turn(APPENDS)))
    summed = check(CACHED, conversation(turn(COLD), total_only, turn(APPENDS)))
    assert (outcomes(known.cache), outcomes(summed.cache)) == (["failed", "passed"], ["failed", "failed"])


@pytest.mark.parametrize("later", [(turn(APPENDS), turn()), (turn(APPENDS, timed_out=True),), ()])
def test_missing_counts_make_cache_checks_unknown(later):
    assert outcomes(check(CACHED, conversation(turn(COLD), *later)).cache) == ["unknown", "unknown"]
