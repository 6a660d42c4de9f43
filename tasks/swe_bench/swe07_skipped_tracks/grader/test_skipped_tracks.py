import math
import random
import re

from evaluation.kit import probe

COLUMNS = ("id", "artist", "year", "loudness", "label_code")
PLAIN = [["a", "b", "c"], [1999, 2004], [-3.5, -9.0], [1, 2]]
MISSING = [[None, None, *values] for values in PLAIN]
ODD = [
    [None, "", "abba", "ABBA", "Émile", "émile", "_", "Zed", "10", "9"],
    [None, 0, 1999, "c. 1930", "C. 1930"],
    [None, 0.0, -math.inf, -0.1 - 0.2, -0.3],
    [None, 7, 7.0, "7", b"7", b"", b"\xff\x00", "", 2**53, 2**53 + 1],
]


def rank(column, value):
    if isinstance(value, str):
        return 1, value.encode().lower() if column == "artist" else value.encode()
    return (2 if isinstance(value, bytes) else 0), value


def in_order(rows, order):
    rows = sorted(rows, key=lambda row: row[0])
    for item in reversed(order):
        column = item.lstrip("-")
        at = COLUMNS.index(column)
        present = [row for row in rows if row[at] is not None]
        present.sort(key=lambda row: rank(column, row[at]), reverse=item[0] == "-")
        rows = present + [row for row in rows if row[at] is None]
    return rows


def libraries(seed, pools):
    rng = random.Random(seed)
    for _ in range(30):
        order = [rng.choice(["", "-"]) + column for column in rng.sample(COLUMNS, rng.randint(1, 3))]
        order.sort(key=lambda item: item.endswith("id"))
        yield rng, [(number, *map(rng.choice, pools)) for number in range(-2, 20)], order


@probe
def exported(solution, rows, order, batch, prepared=False):
    import sqlite3

    db = sqlite3.connect(":memory:")
    solution.create_tables(db)
    db.executemany("INSERT INTO tracks VALUES (?, ?, ?, ?, ?)", rows)
    shelf = solution.Shelf(db)
    if prepared:
        shelf.prepare(order)
    columns = ("id", "artist", "year", "loudness", "label_code")
    return [
        tuple(map(row.get, columns)) for row, _ in zip(shelf.export(order, batch), range(99), strict=False)
    ]


@probe
def around(solution, rows, order, place, later_rows, size):
    """Takes a cursor at the place-th row, and uses it on another connection."""
    import sqlite3

    shelves = []
    for content in (rows, later_rows):
        db = sqlite3.connect(":memory:")
        solution.create_tables(db)
        db.executemany("INSERT INTO tracks VALUES (?, ?, ?, ?, ?)", content)
        shelves.append(solution.Shelf(db))
    cursor = shelves[0].page(order, place)["next"]
    seen = {"cursor": cursor, "count": shelves[1].count_before(order, cursor)}
    for side in ("before", "after"):
        page = shelves[1].page(order, size, **{side: cursor})
        seen[side] = (
            [row["id"] for row in page["rows"]],
            page["previous"] is not None,
            page["next"] is not None,
        )
    return seen


def views(solution, seed, pools, keep=None):
    """What was seen from a cursor, and what should have been."""
    for rng, rows, order in libraries(seed, pools):
        place, size = rng.randrange(1, len(rows)), rng.randint(1, 4)
        mark, later = in_order(rows, order)[place - 1], rows
        if keep:
            later = [rng.choice([row, (row[0], *map(rng.choice, pools))]) for row in rng.sample(rows, keep)]
        line = in_order([*later, mark], order)
        level = [
            row
            for row in line
            if in_order([row, mark], order)[0] is row and in_order([mark, row], order)[0] is mark
        ]
        start = line.index(level[0])
        before, after = line[:start], line[start + len(level) :]
        expected, everything = {"count": len(before)}, [row[0] for row in in_order(later, order)]
        for side, page in [("before", before[-size:]), ("after", after[:size])]:
            ids = [row[0] for row in page]
            expected[side] = (
                ids,
                bool(ids) and ids[0] != everything[0],
                bool(ids) and ids[-1] != everything[-1],
            )
        yield around(solution, rows, order, place, later, size), expected


@probe
def dearest_page(solution, order, places):
    """The ids on the pages before and after each place, and the most instructions for a page."""
    import sqlite3

    db = sqlite3.connect(":memory:")
    solution.create_tables(db)
    rows = [
        (n, ["a", "A", "b", None][n % 4], [1999, None, 2004][n % 3], -n // 7, None) for n in range(12_000)
    ]
    db.executemany("INSERT INTO tracks VALUES (?, ?, ?, ?, ?)", rows)
    shelf, seen, costs = solution.Shelf(db), [], []
    shelf.prepare(order)

    def count():
        costs[-1] += 100

    for size in places:
        start = shelf.page(order, size)["next"]
        db.set_progress_handler(count, 100)
        for side in ("before", "after"):
            costs.append(0)
            seen.append([row["id"] for row in shelf.page(order, 10, **{side: start})["rows"]])
        db.set_progress_handler(None, 0)
    return seen, max(costs)


def assert_cheap(solution, order):
    rows = [
        (n, ["a", "A", "b", None][n % 4], [1999, None, 2004][n % 3], -n // 7, None) for n in range(12_000)
    ]
    ids, places = [row[0] for row in in_order(rows, order)], [1000, 3997, 6003, 9004, 11_500]
    seen, cost = dearest_page(solution, order, places)
    assert seen == [
        page for place in places for page in (ids[place - 11 : place - 1], ids[place : place + 10])
    ]
    assert cost < 10_000


@probe
def refusals(solution):
    import sqlite3

    db = sqlite3.connect(":memory:")
    solution.create_tables(db)
    db.execute("INSERT INTO tracks (id, year) VALUES (1, 1), (2, 2)")
    shelf, errors = solution.Shelf(db), []
    cursor = shelf.page(["year"], 1)["next"]
    calls = [(["-year"], 1, cursor), (["year"], 1, "nonsense"), (["year"], 1, ""), (["year"], 1, "e30")]
    for call in [
        *calls,
        (["title"], 1),
        (["year", "-year"], 1),
        (["year"], 0),
        (["year"], 1, cursor, cursor),
    ]:
        try:
            shelf.page(*call)
        except ValueError as error:
            errors.append(isinstance(error, solution.CursorError))
    return errors


def test_the_reported_export(solution):
    rows = [(number, None, year, None, None) for number, year in enumerate([1999, 1999, 1999, 2004], 1)]
    assert exported(solution, rows, ["year"], 2) == rows


def test_refusals_are_as_before(solution):
    assert refusals(solution) == [True] * 4 + [False] * 4


def test_exports_with_missing_values(solution):
    for rng, rows, order in libraries(1, MISSING):
        assert exported(solution, rows, order, rng.randint(1, 3)) == in_order(rows, order)


def test_exports_with_values_of_every_kind(solution):
    for rng, rows, order in libraries(2, ODD):
        assert exported(solution, rows, order, 1, rng.random() < 0.5) == in_order(rows, order)


def test_pages_on_both_sides_of_a_tie(solution):
    for seen, expected in views(solution, 3, PLAIN):
        assert (seen["before"], seen["after"]) == (expected["before"], expected["after"])


def test_pages_on_both_sides_of_a_missing_value(solution):
    for seen, expected in views(solution, 4, MISSING):
        assert (seen["before"], seen["after"]) == (expected["before"], expected["after"])


def test_counts_before_a_cursor(solution):
    for seen, expected in views(solution, 5, ODD, keep=15):
        assert seen["count"] == expected["count"]


def test_a_cursor_is_safe_in_a_url(solution):
    for seen, _ in views(solution, 6, ODD):
        assert re.fullmatch(r"[A-Za-z0-9_=-]+", seen["cursor"])


def test_a_cursor_outlives_changes(solution):
    for seen, expected in views(solution, 7, ODD, keep=16):
        assert (seen["before"], seen["after"]) == (expected["before"], expected["after"])


def test_no_cursor_leads_to_tracks_that_have_gone(solution):
    for seen, expected in views(solution, 8, PLAIN, keep=2):
        assert (seen["before"], seen["after"]) == (expected["before"], expected["after"])


def test_pages_among_distinct_values_are_cheap(solution):
    assert_cheap(solution, ["loudness"])


def test_pages_inside_long_ties_are_cheap(solution):
    assert_cheap(solution, ["-year", "-id"])


def test_pages_in_mixed_directions_are_cheap(solution):
    assert_cheap(solution, ["artist", "-year", "label_code"])


def stored(column, value):
    """What the column's affinity makes of the values used here."""
    if column == "artist" and isinstance(value, int):
        return str(value)
    return int(value) if column == "year" and value == "1999" else value


def is_selected(row, column, values):
    def form(value):
        return None if value is None else rank(column, stored(column, value))

    return form(row[COLUMNS.index(column)]) in map(form, values)


def seen_from(rows, order, only, places, size):
    line, expected = in_order(rows, order), []
    ids = [row[0] if is_selected(row, *only) else None for row in line] if only else [row[0] for row in line]
    for place in places:
        before, after, everything = (
            [n for n in part if n is not None] for part in (ids[: place - 1], ids[place:], ids)
        )
        expected += [
            (page, bool(page) and page[0] != everything[0], bool(page) and page[-1] != everything[-1])
            for page in (before[-size:], after[:size])
        ]
        expected.append(len(before))
    return expected


@probe
def selected_pages(solution, rows, order, selections, places, size, prepared, analyse=False):
    """For each selection, the pages around each place and its count; and the most instructions for a page."""
    import sqlite3

    db = sqlite3.connect(":memory:")
    solution.create_tables(db)
    db.executemany("INSERT INTO tracks VALUES (?, ?, ?, ?, ?)", rows)
    shelf, seen, costs = solution.Shelf(db), [], []
    for arguments in prepared:
        shelf.prepare(arguments[0], by=arguments[1])
    if analyse:
        db.execute("ANALYZE")

    def count():
        costs[-1] += 20

    cursors = [shelf.page(order, place)["next"] for place in places]
    for only in selections:
        seen.append([])
        for cursor in cursors:
            db.set_progress_handler(count, 20)
            for side in ("before", "after"):
                costs.append(0)
                page = shelf.page(order, size, only=only, **{side: cursor})
                ids = [row["id"] for row in page["rows"]]
                seen[-1].append((ids, page["previous"] is not None, page["next"] is not None))
            db.set_progress_handler(None, 0)
            seen[-1].append(shelf.count_before(order, cursor, only=only))
    return seen, max(costs)


def assert_selections(solution, seed, is_prepared):
    spelt_otherwise = [[10, "Abba"], ["1999"], [0], []]
    for rng, rows, order in libraries(seed, ODD):
        selections = [
            (column, rng.choices(pool + more, k=rng.randint(0, 4)))
            for column, pool, more in zip(COLUMNS[1:], ODD, spelt_otherwise, strict=True)
        ]
        places = rng.sample(range(1, len(rows)), 4)
        prepared = [(order, column) for column in COLUMNS[1:]] * is_prepared
        seen, _ = selected_pages(solution, rows, order, selections, places, 2, prepared)
        assert seen == [seen_from(rows, order, only, places, 2) for only in selections]


def test_selections_compare_as_their_column_does(solution):
    assert_selections(solution, 9, False)


def test_prepared_selections_give_the_same_pages(solution):
    assert_selections(solution, 10, True)


@probe
def exported_selection(solution, only):
    import sqlite3

    db = sqlite3.connect(":memory:")
    solution.create_tables(db)
    db.execute("INSERT INTO tracks (id, artist) VALUES (1, 'b'), (2, NULL), (3, 'A'), (4, 'B'), (5, 'a')")
    try:
        return [row["id"] for row in solution.Shelf(db).export(["-artist"], 1, only=only)]
    except ValueError:
        return "refused"


def test_a_selection_is_exported_once(solution):
    assert exported_selection(solution, ("artist", ["a", None, "A"])) == [3, 5, 2]
    assert exported_selection(solution, ("id", [1])) == "refused"


def assert_cheap_selections(solution, order, selections, others=(), analyse=False):
    rows = [
        (
            n,
            "rare" if n % 2999 == 0 else ["a", "A", "b", None][n % 4],
            [1999, None, 2004][n % 3],
            -n // 7,
            n % 2 or None,
        )
        for n in range(12_000)
    ]
    places = [1500, 3997, 6003, 11_000]
    prepared = [*others[:1], (order, selections[0] and selections[0][0]), *others[1:]]
    seen, cost = selected_pages(solution, rows, order, selections, places, 10, prepared, analyse)
    assert seen == [seen_from(rows, order, only, places, 10) for only in selections]
    assert cost < 10_000


def test_pages_of_rare_and_common_values_are_cheap(solution):
    selections = [("artist", ["rare", "nobody"]), ("artist", ["A", None, "b"])]
    assert_cheap_selections(solution, ["-year", "label_code"], selections)


def test_pages_selected_by_a_column_of_the_order_are_cheap(solution):
    selections = [("year", [2004, None]), ("year", ["1999"])]
    assert_cheap_selections(solution, ["artist", "-year", "label_code"], selections)


def test_pages_stay_cheap_beside_other_indexes(solution):
    others = [(["year", "loudness"], "artist"), (["year"], None), (["-year", "artist"], "label_code")]
    assert_cheap_selections(solution, ["year", "-id"], [("artist", ["a", "rare"])], others)


def test_pages_stay_cheap_after_analyze(solution):
    others = [(["id"], "year"), (["loudness"], "label_code")]
    assert_cheap_selections(solution, ["year", "artist"], [("label_code", [1, 2])], others, analyse=True)
