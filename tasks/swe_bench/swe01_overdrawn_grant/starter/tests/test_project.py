import pytest
from grantbook import LedgerError, Project


def test_the_senior_fund_takes_the_spare_cent():
    project = Project({"arts": 1, "city": 1})
    project.book("tea", "2026-05-04", -101)
    assert project.export() == [["2026-05-04", "tea", "-0.51", "-0.50"]]


def test_a_voided_cost_is_paid_back():
    project = Project({"arts": 2, "city": 1})
    project.book("hall", "2026-05-04", 9000)
    assert [project.claim("city"), project.claim("city")] == [3000, 0]
    project.void("hall")
    assert project.claim("city") == -3000


def test_an_unknown_cost_cannot_be_voided():
    with pytest.raises(LedgerError):
        Project({"arts": 1}).void("hall")
