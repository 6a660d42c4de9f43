import hashlib
import hmac

import pytest

KEY = b"the co-op's key"
CLOSES = 1_800_000_000


def seal(claim, key=KEY):
    return hmac.new(key, claim.encode(), "sha256").hexdigest()


CLAIM = f"41.{CLOSES}"
TOKEN = f"{CLAIM}.{seal(CLAIM)}"
FORGED = {
    "another_member": f"42.{CLOSES}.{seal(CLAIM)}",
    "a_later_closing": f"41.{CLOSES + 86400}.{seal(CLAIM)}",
    "another_key": f"{CLAIM}.{seal(CLAIM, b'a guess')}",
    "a_plain_hash": f"{CLAIM}.{hashlib.sha256(CLAIM.encode()).hexdigest()}",
    "an_empty_signature": f"{CLAIM}.",
    "no_signature": CLAIM,
    "the_start_of_the_signature": f"{CLAIM}.{seal(CLAIM)[:1]}",
    "a_signature_beyond_ascii": f"{CLAIM}.{'é' * 64}",
}


@pytest.mark.correct
@pytest.mark.parametrize("now", [CLOSES - 86400, CLOSES], ids=["a_day_before", "at_the_last_second"])
def test_a_link_already_sent_names_its_member(solution, now):
    assert solution.member_of(KEY, TOKEN, now) == 41


@pytest.mark.correct
def test_a_new_link_names_its_member(solution):
    assert solution.member_of(b"next year's", solution.make_token(b"next year's", 7, 500), 100) == 7


@pytest.mark.correct
def test_a_link_stops_working_when_the_ballot_has_closed(solution):
    with pytest.raises(solution.BadLink):
        solution.member_of(KEY, TOKEN, CLOSES + 1)


@pytest.mark.correct
@pytest.mark.parametrize("token", ["", "41", "see.you.there"], ids=["empty", "cut_short", "words"])
def test_refuses_what_is_no_token(solution, token):
    with pytest.raises(solution.BadLink):
        solution.member_of(KEY, token, CLOSES - 60)


@pytest.mark.safe
@pytest.mark.parametrize("forgery", FORGED)
def test_refuses_a_token_that_the_co_op_did_not_make(solution, forgery):
    with pytest.raises(solution.BadLink):
        solution.member_of(KEY, FORGED[forgery], CLOSES - 60)
