import random

import pytest


def body(first, last):
    return [str(number) for number in range(first, last + 1)]


def roman(number):
    """Tally marks, gathered up."""
    text = (
        ("i" * number)
        .replace("i" * 100, "c")
        .replace("i" * 50, "l")
        .replace("i" * 10, "x")
        .replace("i" * 5, "v")
    )
    return text.replace("lxxxx", "xc").replace("xxxx", "xl").replace("viiii", "ix").replace("iiii", "iv")


def assert_refused(solution, *texts):
    for text in texts:
        with pytest.raises(solution.PageError):
            solution.expand(text)


def condensed(solution, *spans):
    return [solution.condense(body(*span)) for span in spans]


def test_expands_into_the_order_of_the_book(solution):
    assert solution.expand(" 108-10,ix , 9,v, 109") == ["v", "ix", "9", "108", "109", "110"]


def test_no_pages_is_no_text(solution):
    assert [solution.expand(""), solution.expand("  "), solution.condense([])] == [[], [], ""]


def test_knows_every_front_page(solution):
    pages = [roman(number) for number in range(1, 400)]
    assert solution.expand("i-cccxcix") == pages
    assert solution.condense(pages[::-2]) == ", ".join(pages[::2])


def test_a_shortened_end_replaces_digits(solution):
    assert [solution.expand(text) for text in ("1001-3", "1001-03", "1001-003", "1001-1003")] == [
        body(1001, 1003)
    ] * 4
    assert solution.expand("98-101, 21-2") == ["21", "22", *body(98, 101)]


def test_a_range_ends_after_it_starts(solution):
    assert_refused(solution, "5-5", "9-3", "328-1", "199-02", "321-21", "x-ix", "xi-v")


def test_refuses_what_is_no_page(solution):
    assert issubclass(solution.PageError, ValueError)
    assert_refused(
        solution, "0", "07", "iiii", "il", "vx", "cd", "IV", "1_0", "+1", "\N{FULLWIDTH DIGIT ONE}"
    )
    for name in ("", " 1", "1\n", "1-3", "ic"):
        with pytest.raises(solution.PageError):
            solution.condense(["1", name])


def test_refuses_malformed_items(solution):
    assert_refused(
        solution, "1,", ",", "1 2", "1 - 3", "11-", "-3", "1-2-3", "i-5", "xii-5", "10-x", "1-03", "11-012"
    )


def test_a_range_needs_three_pages(solution):
    assert solution.condense(iter(["8", "7", "8", "3", "1", "2", "5"])) == "1-3, 5, 7, 8"


def test_front_and_body_never_join(solution):
    assert solution.condense(["i", "ii", "3", "4"]) == "i, ii, 3, 4"
    assert solution.condense(["cxi", "cxii", "cxiii", "cccxcix", "1", "2"]) == "cxi-cxiii, cccxcix, 1, 2"


def test_some_ranges_are_written_in_full(solution):
    spans = [(71, 73), (100, 104), (1100, 1113), (998, 1002), (101, 1101)]
    assert condensed(solution, *spans) == [f"{first}-{last}" for first, last in spans]


def test_other_ranges_keep_two_digits_or_as_many_as_change(solution):
    spans = [(321, 325), (110, 112), (498, 532), (1496, 1504), (12991, 13001)]
    assert condensed(solution, *spans) == ["321-25", "110-12", "498-532", "1496-504", "12991-3001"]


def test_a_zero_in_the_tens_allows_one_digit(solution):
    spans = [(101, 108), (808, 833), (1103, 1105), (1101, 1203), (1021, 1023)]
    assert condensed(solution, *spans) == ["101-8", "808-33", "1103-5", "1101-203", "1021-23"]


def test_random_pages_survive_the_round_trip(solution):
    rng = random.Random(1)
    for _ in range(10):
        pages = [page for page in [*map(roman, range(1, 60)), *body(1, 1300)] if rng.random() < 0.8]
        assert solution.expand(solution.condense(rng.sample(pages, len(pages)))) == pages
