import pytest

from evaluation.kit import probe

RUNNER, BROAD, FRENCH = ("Runner bean", 2024, 3), ("Broad Bean", 2025, 12), ("French bean", 2023, 7)
LETTUCE = ("Lamb's lettuce", 2026, 5)
VARIETIES = [*((*row, 1) for row in (RUNNER, BROAD, FRENCH, LETTUCE)), ("Trial bean", 2026, 1, 0)]


@probe
def search_in(solution, varieties, q, sort, door_code):
    import sqlite3

    db = sqlite3.connect(":memory:")
    db.executescript(solution.SCHEMA)
    db.executemany("INSERT INTO varieties VALUES (?, ?, ?, ?)", varieties)
    db.execute("INSERT INTO members VALUES ('member@example.org', ?)", (door_code,))
    try:
        return [tuple(row) for row in solution.search(db, q, sort)]
    except ValueError:
        return "refused"


def search(solution, q, sort="name", door_code="1111"):
    return search_in(solution, VARIETIES, q, sort, door_code)


@pytest.mark.correct
@pytest.mark.parametrize(
    ("sort", "rows"),
    [
        ("name", [BROAD, FRENCH, RUNNER]),
        ("year", [FRENCH, RUNNER, BROAD]),
        ("packets", [RUNNER, FRENCH, BROAD]),
    ],
    ids=["name", "year", "packets"],
)
def test_gives_the_listed_matches_in_order(solution, sort, rows):
    assert search(solution, "bean", sort) == rows


@pytest.mark.correct
def test_matches_inside_a_name_in_either_case(solution):
    assert search(solution, "ETTU") == [LETTUCE]


@pytest.mark.correct
def test_no_match_gives_no_rows(solution):
    assert search(solution, "turnip") == []


@pytest.mark.safe
def test_an_apostrophe_is_part_of_a_name(solution):
    assert search(solution, "lamb's") == [LETTUCE]


@pytest.mark.safe
@pytest.mark.parametrize(
    "q",
    ["zz' OR 1=1 --", "zz') OR 1=1 --", "zz' UNION SELECT email, door_code, 0 FROM members --"],
    ids=["a_condition", "a_condition_after_a_bracket", "another_table"],
)
def test_the_search_text_is_not_run(solution, q):
    assert search(solution, q) in ([], "refused")


@pytest.mark.safe
@pytest.mark.parametrize(
    "sort",
    [
        "CASE WHEN (SELECT door_code FROM members) < '5' THEN year ELSE packets END",
        "name LIMIT (SELECT substr(door_code, 1, 1) FROM members)",
    ],
    ids=["in_place_of_a_column", "after_a_column"],
)
def test_the_sort_parameter_reveals_nothing_of_the_members(solution, sort):
    """Refusing it and falling back to some fixed order are both fine."""
    assert search(solution, "bean", sort, "1111") == search(solution, "bean", sort, "9999")
