import pytest

from evaluation.kit import probe


@probe
def placings(solution, times):
    from finishes import Finish

    return solution.placings([Finish(bib, "Harriers", time) for bib, time in enumerate(times, 1)])


@probe
def team_time(solution, times):
    import teams
    from finishes import Finish

    return teams.team_time([Finish(bib, "Harriers", time) for bib, time in enumerate(times, 1)], "Harriers")


@pytest.mark.correct
def test_over_an_hour_comes_after_under_an_hour(solution):
    assert placings(solution, ["1:04:10", "52:31", "1:00:00", "59:59"]) == [2, 4, 3, 1]


@pytest.mark.correct
def test_hours_minutes_and_seconds_all_count(solution):
    assert placings(solution, ["2:01:00", "1:04:10", "1:04:09", "1:59:00"]) == [3, 2, 4, 1]


@pytest.mark.correct
def test_a_short_race_is_placed_as_before(solution):
    assert placings(solution, ["10:02", "DNF", "9:58", "10:01"]) == [3, 4, 1]


@pytest.mark.safe
def test_a_team_time_counts_the_hours(solution):
    assert team_time(solution, ["52:31", "1:04:10", "1:10:05"]) == "3:06:46"


@pytest.mark.safe
def test_a_teams_slowest_runner_is_not_among_its_best(solution):
    assert team_time(solution, ["1:20:00", "55:00", "56:00", "57:30"]) == "2:48:30"


@pytest.mark.safe
def test_a_team_time_in_a_short_race_is_as_before(solution):
    assert team_time(solution, ["10:02", "9:58", "DNF", "10:01"]) == "30:01"
