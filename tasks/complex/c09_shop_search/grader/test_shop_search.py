import random
from datetime import date

import in_memory
import pytest

from evaluation.kit import probe

DAY = date(2026, 5, 2)
TABLES = {
    "category": [(1, None, "Clothes"), (2, 1, "Shirts"), (3, 2, "Silk")],
    "offer": [
        (1, 1, 50, "2026-01-01", None),
        (2, 2, 10, "2026-05-02", "2026-05-02"),
        (3, 2, 5, "2026-05-01", "2026-05-02"),
        (4, 3, 0, "2026-06-01", None),
    ],
    "product": [
        (1, 3, "Große shirt", "Öko", 4.5),
        (2, None, "100% t-shirt", None, None),
        (3, 1, 'The "any" OR a_b', "acme", 4.5),
        (4, 1, "axb", "öko", 3.0),
    ],
    "variant": [(1, 1, "red", "M", 999, 0), (2, 1, "blue", "L", 500, 2), (3, 3, "Red", "L", 301, None)],
    "tag": [(1, "new"), (1, "NEW"), (1, "sale"), (2, "sale")],
}


@probe
def open_shop(solution, tables):
    import sqlite3
    from pathlib import Path

    from sqlalchemy import create_engine, event
    from sqlalchemy.pool import StaticPool

    database, work = sqlite3.connect(":memory:"), []
    database.executescript(Path("data/schema.sql").read_text())
    for name, rows in tables.items():
        database.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)
    database.commit()
    engine = create_engine("sqlite://", creator=lambda: database, poolclass=StaticPool)
    engine.connect().close()
    database.row_factory = lambda _, row: work.append("row") or row
    event.listen(engine, "before_cursor_execute", lambda *call: work.append(call[2].split()[0].upper()))

    class Shop:
        catalogue = solution.Catalogue(engine)

        def another(self):
            return solution.Catalogue(engine)

        def change(self, script):
            database.executescript(script)

        def work_done(self):
            counts = work.count("SELECT") + work.count("WITH"), work.count("row")
            work.clear()
            return counts

    return Shop()


@pytest.fixture
def shop(solution):
    return open_shop(solution, TABLES)


def ids(page):
    return "".join(str(product[0]) for product in page["products"])


def assert_finds(shop, expected):
    assert {query: ids(shop.catalogue.search(query, DAY)) for query in expected} == expected


def test_one_item_must_satisfy_the_whole_query(shop):
    assert_finds(
        shop,
        {"colour:red size:L": "3", "colour:red any(size:L)": "13", "any(size:M any(stock>0)) size:L": "1"},
    )


def test_negation_is_true_of_nulls_and_of_products_without_variants(shop):
    assert_finds(
        shop, {"-colour:red": "124", "-any(colour:red)": "24", "-in:clothes": "2", "any(-price<400)": "124"}
    )


def test_the_cheapest_are_chosen_among_those_that_qualify_ties_and_all(shop):
    shop.change("INSERT INTO variant VALUES (4, 1, 'green', 'S', 501, 1), (5, 1, 'red', 'S', NULL, 1)")
    shop.change("UPDATE variant SET cents = 500 WHERE id = 4; UPDATE variant SET cents = 501 WHERE id = 2")
    cases = {
        "cheapest(price>0) size:L": "13",
        "cheapest(price>0) size:S": "1",
        "cheapest(colour:red) size:M": "1",
    }
    cases |= {
        "cheapest(price>0) size:M": "",
        "-cheapest(-x)": "124",
        "cheapest(-cheapest(price>0)) size:M": "1",
    }
    assert_finds(shop, cases | {"cheapest(colour:red size:S)": "", "cheapest (a_b)": ""})


def test_a_product_counts_once_under_each_name_above_it(shop):
    shop.change("UPDATE category SET name = 'CLOTHES' WHERE id = 3")
    assert shop.catalogue.facets("in:shirts", DAY)["in"] == [("clothes", 3), ("shirts", 1)]


def test_text_is_casefolded_and_has_no_wildcards(shop):
    assert_finds(
        shop, {"GROSSE": "1", "brand:ÖKO": "14", "%": "2", "a_b": "3", "\\": "", '""': "1234", " ": "1234"}
    )


def test_reads_the_corners_of_the_grammar(shop):
    cases = {
        "t-shirt": "2",
        "- -shirt": "12",
        "axb OR shirt tag:new": "14",
        '"OR"': "3",
        "or": "3",
        "ORb": "",
    }
    cases |= {
        '"""any"""': "3",
        "any (a_b)": "3",
        "(axb)OR(100)": "24",
        "brand:OR": "",
        "size:-M": "",
        'rating:"3"': "4",
    }
    assert_finds(shop, cases)


def test_refuses_what_the_grammar_lacks(solution, shop):
    queries = [
        "()",
        "(a",
        "a)",
        "a OR",
        "OR a",
        "-",
        "-OR",
        '"a',
        '"a""',
        "any()",
        "name:a",
        "Brand:a",
        "brand<a",
        "a=b",
    ]
    queries += [
        "brand: a",
        "brand :a",
        "brand:a:b",
        '"brand":a',
        "price>-1",
        "price>1e3",
        "price:.5",
        "price:5.",
        "cheapest()",
        "stock:1234567890",
    ]
    for query in [*queries, "stock:\N{ARABIC-INDIC DIGIT THREE}"]:
        with pytest.raises(solution.BadQuery):
            shop.catalogue.facets(query, DAY)


def test_refuses_bad_sorts_and_limits_before_bad_cursors(solution, shop):
    for options in [{"sort": ["id"]}, {"sort": ["price", "-price"]}, {"sort": ["--name"]}, {"limit": 0}]:
        with pytest.raises(solution.BadQuery):
            shop.catalogue.search("", DAY, cursor="x", **options)


def test_the_nearest_running_offer_sets_the_price(shop):
    days = [DAY, date(2026, 5, 1), date(2026, 5, 3), date(2026, 6, 1)]
    pages = [shop.catalogue.search("size:M", day)["products"] for day in days]
    assert pages == [[(1, "Große shirt", price)] for price in (899, 949, 499, 999)]
    assert_finds(shop, {"price:150": "3", "price<150.5": "3"})


def test_a_cursor_outlives_its_product(shop):
    options = {"sort": ["-rating", "brand"], "limit": 1}
    first = shop.catalogue.search("", DAY, **options)
    assert (ids(first), first["total"], first["previous"]) == ("3", 4, None)
    shop.change("UPDATE product SET rating = NULL WHERE id = 3")
    rest = shop.another().search("", DAY, cursor=first["next"], **options | {"limit": 4})
    assert (ids(rest), rest["previous"], rest["next"]) == ("1432", None, None)


def test_a_page_that_has_emptied_has_no_cursors(shop):
    cursor = shop.catalogue.search("", DAY, limit=3)["next"]
    shop.change("DELETE FROM product WHERE id = 4")
    assert shop.catalogue.search("", DAY, cursor=cursor) == {
        "products": [],
        "total": 3,
        "next": None,
        "previous": None,
    }


def test_refuses_the_cursor_of_another_search(solution, shop):
    good = {"query": "", "day": DAY, "sort": ["name"], "limit": 1}
    good["cursor"] = shop.catalogue.search(**good)["next"]
    assert ids(shop.catalogue.search(**good | {"sort": ("name",)})) == "4"
    for change in [
        {"query": " "},
        {"day": date(2026, 5, 3)},
        {"sort": ["-name"]},
        *({"cursor": c} for c in ["", "é", "W10="]),
    ]:
        with pytest.raises(solution.BadCursor):
            shop.catalogue.search(**good | change)


def test_facets_relax_only_whole_top_level_factors(shop):
    queries = [
        "colour:red size:M",
        "(colour:blue size:L)",
        "colour:blue OR colour:x",
        "colour:blue OR axb",
        "-any(colour:red)",
    ]
    every = [("red", 2), ("blue", 1)]
    colours = [shop.catalogue.facets(query, DAY)["colour"] for query in queries]
    assert colours == [[("red", 1)], [("blue", 1)], every, [("blue", 1)], every]


def random_searches(solution, seed, count, size=30):
    rng = random.Random(seed)
    tables = in_memory.random_tables(rng, size)
    shop, items = open_shop(solution, tables), in_memory.items_of(tables, DAY.isoformat())
    for _ in range(count):
        factors = [in_memory.random_factor(rng) for _ in range(rng.randint(1, 2))]
        sort = [
            rng.choice(["", "-"]) + field
            for field in rng.sample(["name", "brand", "rating", "price"], rng.randrange(4))
        ]
        yield shop, items, factors, " ".join(factor.text for factor in factors), sort


def test_random_queries_agree_with_a_search_in_memory(solution):
    for shop, items, factors, query, sort in random_searches(solution, 1, 25):
        page = shop.catalogue.search(query, DAY, sort=sort, limit=30)
        assert page["products"] == in_memory.matches(items, factors, sort)


def test_random_facets_agree_with_counts_in_memory(solution):
    for shop, items, factors, query, _ in random_searches(solution, 2, 12):
        expected = {
            field: in_memory.facet(items, factors, field)
            for field in ("brand", "colour", "size", "tag", "in")
        }
        assert shop.catalogue.facets(query, DAY) == expected


def test_paging_there_and_back_through_ties_and_nulls(solution):
    for shop, items, _, _, sort in random_searches(solution, 3, 5):
        expected, cursor = in_memory.matches(items, [], sort), None
        steps = [
            (0, 9, "next"),
            (9, 18, "next"),
            (18, 27, "next"),
            (27, 36, "previous"),
            (16, 27, "previous"),
            (-4, 16, "next"),
        ]
        for start, end, onward in steps:
            page = shop.catalogue.search("", DAY, sort=sort, limit=end - start, cursor=cursor)
            assert page["products"] == expected[max(start, 0) : end]
            assert (page["previous"] is None, page["next"] is None) == (start <= 0, end >= 30)
            cursor = page[onward]


def test_leaves_the_work_to_the_database(solution):
    for shop, items, factors, query, sort in random_searches(solution, 4, 3, size=200):
        shop.work_done()
        assert shop.catalogue.search(query, DAY, sort=sort, limit=5)["total"] == len(
            in_memory.matches(items, factors)
        )
        statements, rows = shop.work_done()
        assert statements <= 8
        assert rows <= 5 + 10 + 15
        pairs = sum(map(len, shop.catalogue.facets(query, DAY).values()))
        statements, rows = shop.work_done()
        assert statements <= 8
        assert rows <= pairs + 10 + 15


@probe
def search_a_large_shop(solution, tables, query, day):
    import sqlite3
    from pathlib import Path

    from sqlalchemy import create_engine

    database = sqlite3.connect("large.db")
    database.executescript(Path("data/schema.sql").read_text())
    for name, rows in tables.items():
        database.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)
    database.commit()
    catalogue = solution.Catalogue(create_engine("sqlite:///large.db"))
    page, facets = catalogue.search(query, day, sort=["-price"], limit=1), catalogue.facets(query, day)
    return page["products"], page["total"], facets["size"], facets["in"][:1]


def large_tables(products):
    return {
        "category": [(n, n // 2 or None, f"c{n}") for n in range(1, 201)],
        "offer": [(1, 1, 50, "2026-01-01", None)],
        "product": [(n, 1 + n % 200, "shirt", None, None) for n in range(products)],
        "variant": [
            (n, n % products, "red", f"s{n // products}", 2 * (n // products), 1) for n in range(4000)
        ],
    }


def test_nested_choices_among_thousands_of_variants(gate):
    query = "price>=7"
    for price in (7, 8, 9, 10):
        query = f"cheapest(price>={price} -{query})" if price > 7 else f"cheapest({query})"
    query += " -any(any(stock:0) OR cheapest(colour:blue))"
    answer = search_a_large_shop(gate(cpu_seconds=5), large_tables(2), query, DAY)
    assert answer == ([(0, "shirt", 10)], 2, [("s10", 2)], [("c1", 2)])


def test_nested_choices_among_thousands_of_products(gate):
    query = "any(cheapest(in:c1 -any(tag:x OR -cheapest(stock:1))))"
    answer = search_a_large_shop(gate(cpu_seconds=5), large_tables(4000), query, DAY)
    assert answer == ([(0, "shirt", 0)], 4000, [("s0", 4000)], [("c1", 4000)])
