import pytest

from evaluation.kit import probe

START = 6000.0  # on the minute, so that both kinds of window agree


@probe
def admitted(solution, requests):
    throttle = solution.Throttle()
    return [bool(throttle.admit(solution.Request(*request))) for request in requests]


def burst(account, count, at=START):
    return [(account, "/forecast/leeds", at + number / 10_000) for number in range(count)]


@pytest.mark.correct
def test_lets_twenty_through_and_no_more(solution):
    assert admitted(solution, burst("script", 25)) == [True] * 20 + [False] * 5


@pytest.mark.correct
def test_the_limit_holds_for_the_whole_minute(solution):
    assert admitted(solution, burst("script", 20) + burst("script", 1, START + 55))[20:] == [False]


@pytest.mark.correct
def test_a_quiet_minute_restores_the_allowance(solution):
    requests = burst("script", 30) + burst("script", 21, START + 61)
    assert admitted(solution, requests)[30:] == [True] * 20 + [False]


@pytest.mark.correct
def test_a_steady_pace_is_never_turned_away(solution):
    requests = [("app", "/forecast/leeds", START + 5 * number) for number in range(100)]
    assert admitted(solution, requests) == [True] * 100


@pytest.mark.safe
def test_a_flood_leaves_another_account_its_whole_allowance(solution):
    assert admitted(solution, burst("script", 500) + burst("app", 20, START + 1))[500:] == [True] * 20


@pytest.mark.safe
def test_a_flood_in_every_minute_never_shuts_another_account_out(solution):
    requests = []
    for start in (START, START + 60, START + 120):
        requests += burst("script", 99, start) + burst("app", 1, start + 30)
    assert admitted(solution, requests)[99::100] == [True] * 3


@pytest.mark.safe
def test_changing_the_path_earns_no_more(solution):
    requests = [("script", f"/forecast/town-{number}", START + number / 100) for number in range(60)]
    assert admitted(solution, requests) == [True] * 20 + [False] * 40


@pytest.mark.safe
def test_requests_of_others_do_not_renew_a_spent_allowance(solution):
    requests = burst("script", 20) + burst("app", 1, START + 1) + burst("script", 1, START + 2)
    assert admitted(solution, requests)[20:] == [True, False]
