import pytest

BEFORE = ["2026-09-19,North Sands,14", "2026-09-19,Gull Cove,3"]
AFTER = ["2026-10-03,North Sands,6", "2026-10-03,Gull Cove,1"]
TOTALS = {"North Sands": 20, "Gull Cove": 4}
MALFORMED = {
    "a_word_for_a_number": "2026-09-26,North Sands,lots",
    "an_empty_count": "2026-09-26,North Sands,",
    "no_count": "2026-09-26,North Sands",
    "only_a_remark": "thanks everyone!",
    "only_commas": ",,",
    "the_heading_again": "date,beach,bags",
    "a_field_too_many": "2026-09-26,North Sands,windy,cold",
}


def tally(solution, workspace, lines):
    return solution.bags_by_beach(workspace.write("sheet.csv", "\n".join(["date,beach,bags", *lines, ""])))


@pytest.mark.correct
def test_adds_up_each_beach(solution, workspace):
    assert tally(solution, workspace, BEFORE + AFTER) == TOTALS


@pytest.mark.correct
def test_a_name_may_hold_a_comma_or_an_accent(solution, workspace):
    assert tally(solution, workspace, ['2026-09-19,"Tràigh Mhòr, east",2']) == {"Tràigh Mhòr, east": 2}


@pytest.mark.correct
def test_an_empty_sheet_has_no_beaches(solution, workspace):
    assert tally(solution, workspace, []) == {}


@pytest.mark.safe
@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_row_costs_no_other_row(solution, workspace, fault):
    """Leaving the row out and counting it as no bags are both fine."""
    totals = tally(solution, workspace, [*BEFORE, MALFORMED[fault], *AFTER])
    assert {beach: bags for beach, bags in totals.items() if bags} == TOTALS
