import pytest


def test_the_larger_shares_come_first(solution):
    assert solution.split_tab(1000, 3, 10) == [367, 367, 366]


def test_the_tip_is_rounded_down(solution):
    assert solution.split_tab(999, 1, 15) == [1148]


def test_somebody_has_to_pay(solution):
    with pytest.raises(ValueError):
        solution.split_tab(1000, 0, 10)
