import random

import pytest

SEEDS = [
    ("kale", "leaf", 250),
    ("Leek", "bulb", None),
    ("KALE", None, 0),
    ("chard", "Leaf", None),
    ("Kale", "leaf", 250),
    ("beet", None, None),
    ("leek", "leaf", 90),
]


@pytest.fixture
def catalogue(solution):
    catalogue = solution.Catalogue()
    for seed in SEEDS:
        catalogue.add(*seed)
    return catalogue


def ids(catalogue, order, size=1, cursor=None, family=None):
    found = []
    for _ in range(20):
        rows, cursor = catalogue.page(order, size, cursor, family)
        found += [row[0] for row in rows]
        if cursor is None:
            break
    return found


def test_missing_prices_come_last(catalogue):
    assert ids(catalogue, ["price"]) == [3, 7, 1, 5, 2, 4, 6]


def test_missing_prices_come_last_when_descending(catalogue):
    assert ids(catalogue, ["-price"], size=2) == [1, 5, 7, 3, 2, 4, 6]


def test_names_that_differ_in_case_tie(catalogue):
    assert ids(catalogue, ["name"]) == [6, 4, 1, 3, 5, 2, 7]


def test_descending_names_keep_ascending_ids(catalogue):
    assert ids(catalogue, ["-name"]) == [2, 7, 1, 3, 5, 4, 6]


def test_a_second_column_orders_the_missing_values(catalogue):
    assert ids(catalogue, ["family", "-price"]) == [2, 1, 5, 7, 4, 3, 6]


def test_the_family_filter_stays_exact_on_later_pages(catalogue):
    catalogue.add("cress", "leaf", None)
    assert ids(catalogue, ["price"], family="leaf") == [7, 1, 5, 8]


def test_a_cursor_outlives_its_row(catalogue):
    _, cursor = catalogue.page(["price", "name"], 6)
    catalogue.remove(4)
    catalogue.add("CHARD", None, None)
    catalogue.add("anise", None, None)
    assert ids(catalogue, ["price", "name"], cursor=cursor) == [8, 2]


def test_only_ascii_case_is_ignored(solution):
    catalogue = solution.Catalogue()
    for name in ("ésh", "Ésh", "Z", "_", "a"):
        catalogue.add(name, None, None)
    assert ids(catalogue, ["name"]) == ids(catalogue, ["name"], size=9) == [4, 5, 3, 2, 1]


def in_order(rows, order):
    rows = sorted(rows)
    for item in reversed(order):
        at = ["id", "name", "family", "price"].index(item.lstrip("-"))
        keyed = [(row[at].lower() if isinstance(row[at], str) else row[at], row) for row in rows]
        given = sorted(
            (pair for pair in keyed if pair[0] is not None), key=lambda pair: pair[0], reverse="-" in item
        )
        rows = [row for _, row in given] + [row for key, row in keyed if key is None]
    return rows


def test_random_orders_and_edits_agree_with_sorting_in_python(solution):
    rng, catalogue, rows = random.Random(6), solution.Catalogue(), []

    def add():
        seed = (
            rng.choice(["a", "A", "b", "B", ""]),
            rng.choice([None, "", "x", "X"]),
            rng.choice([None, 0, 5]),
        )
        rows.append((catalogue.add(*seed), *seed))

    for _ in range(20):
        add()
    for _ in range(25):
        order = [
            rng.choice(["", "-"]) + column
            for column in rng.sample(["id", "name", "family", "price"], rng.randrange(4))
        ]
        cursor, ahead = None, in_order(rows, order)
        while ahead:
            page, cursor = catalogue.page(order, 3, cursor)
            assert (page, cursor is None) == (ahead[:3], len(ahead) <= 3)
            if cursor is None:
                break
            catalogue.remove(rows.pop(rng.randrange(len(rows)))[0])
            add()
            ahead = in_order({*rows, page[-1]}, order)
            ahead = ahead[ahead.index(page[-1]) + 1 :]


def test_a_first_page_is_as_before(catalogue):
    assert catalogue.page(["-id"], 1, family="bulb") == ([(2, "Leek", "bulb", None)], None)
    assert ids(catalogue, [], size=3) == [1, 2, 3, 4, 5, 6, 7]


def test_bad_requests_are_still_refused(catalogue):
    for order, size in ((["colour"], 1), (["name"], 0)):
        with pytest.raises(ValueError):
            catalogue.page(order, size)
