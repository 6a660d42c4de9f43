from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db.models import F
from django.test import Client

RIGHT = "staff's password"


def sign_in(password, name="staff", page="/login/", **request):
    """From a new browser each time. Gives the answer, and whether it is signed in."""
    client = Client()
    answer = client.post(page, {"username": name, "password": password}, **request)
    return answer, "_auth_user_id" in client.session


def guess(times, **how):
    return [sign_in("a-wrong-guess", **how)[0].status_code for _ in range(times)]


@pytest.mark.parametrize("page", ["/login/", "/admin/login/"])
def test_after_five_failures_even_the_right_password_waits(staff, page):
    assert guess(5, page=page) == [200, 200, 200, 200, 429]
    for door in ("/login/", "/admin/login/"):
        answer, signed_in = sign_in(RIGHT, page=door)
        assert (answer.status_code, answer["Retry-After"], signed_in) == (429, "900", False)
        assert "MIHACO_SIGN_IN_ATTEMPTS" in answer.text
    assert "a-wrong-guess" not in str(list(AccessAttempt.objects.values()))


def test_the_pause_ends_and_trying_during_it_does_not_lengthen_it(staff):
    guess(5)
    for signed_in in (False, True):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=8))
        assert sign_in(RIGHT)[1] is signed_in


def test_the_operator_can_end_a_pause(staff):
    guess(5)
    call_command("axes_reset_username", "staff")
    assert sign_in(RIGHT)[1]


def test_another_spelling_or_header_is_no_fresh_start(staff):
    for number, name in enumerate(
        ["staff", " staff", "staff ", "\N{FULLWIDTH LATIN SMALL LETTER S}taff", "staff"]
    ):
        guess(1, name=name, headers={"User-Agent": f"{number}", "X-Forwarded-For": f"127.0.0.{number + 2}"})
    assert not sign_in(RIGHT)[1]


def test_guessing_locks_out_no_other_name_or_address(staff, member):
    guess(5)
    assert sign_in("member's password", "member")[1]
    assert sign_in(RIGHT, REMOTE_ADDR="127.0.0.2")[1]


def test_signing_in_clears_the_count(staff):
    for _ in range(2):
        guess(4)
        assert sign_in(RIGHT)[1]


def test_a_name_too_long_for_any_account_is_only_wrong(suite):
    assert guess(1, name="x" * 1000) == [200]
    assert len(AccessAttempt.objects.get().username) <= AccessAttempt.username.field.max_length
