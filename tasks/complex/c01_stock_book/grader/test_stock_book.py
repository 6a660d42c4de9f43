import random
from datetime import date, timedelta

import pytest
from stock_model import Model


def jan(day):
    return date(2026, 1, day)


@pytest.fixture
def book(solution):
    book = solution.StockBook("sqlite://")
    book.receive("R1", jan(5), "north", "tea", 3, 100)
    return book


def test_corrects_a_closed_period_once(book):
    book.issue("S1", jan(9), "north", "tea", 2)
    assert book.close(jan(10)) == {"tea": (66, 0)}
    book.charge("duty", "R1", 50)
    book.take_back("B1", jan(12), "S1", 1)
    assert book.close(jan(20)) == {"tea": (-50, 34)}
    assert book.close(jan(21)) == {}
    book.void("duty")
    assert book.close(jan(22)) == {"tea": (0, -17)}
    assert book.statements()[:2] == [(jan(10), {"tea": (66, 0)}), (jan(20), {"tea": (-50, 34)})]


def test_a_late_receipt_reprices_later_issues(book):
    book.issue("S1", jan(9), "north", "tea", 2)
    book.receive("R0", jan(2), "north", "tea", 1, 7)
    book.receive("other", jan(1), "north", "rice", 9, 0)
    assert book.cost("S1") == 40
    assert book.layers("north", "tea", jan(9)) == [("R1", 2, 67)]


def test_goods_keep_their_age_and_rejoin_their_layer(book):
    book.receive("R2", jan(6), "south", "tea", 1, 9)
    book.transfer("T1", jan(7), "north", "tea", 1, "south", jan(9), 4)
    book.transfer("T2", jan(8), "north", "tea", 1, "south", jan(8))
    assert book.in_transit("tea", jan(8)) == (1, 37)
    assert book.layers("south", "tea", jan(9)) == [("R1", 2, 70), ("R2", 1, 9)]


def test_freight_ties_go_to_the_older_parcel(book):
    book.receive("R0", jan(4), "north", "tea", 3, 0)
    book.transfer("T", jan(7), "north", "tea", 6, "south", jan(7), 5)
    assert book.layers("south", "tea", jan(7)) == [("R0", 3, 3), ("R1", 3, 102)]


def test_a_redated_entry_keeps_its_place_in_posting_order(solution, book):
    book.issue("S1", jan(9), "north", "tea", 3)
    book.receive("R2", jan(6), "north", "tea", 3, 9)
    book.redate("R1", jan(9))
    assert book.cost("S1") == 9
    book.issue("S2", jan(9), "north", "tea", 3)
    book.redate("S2", jan(6))
    with pytest.raises(solution.Shortage):
        book.redate("R2", jan(9))
    assert (book.cost("S2"), book.cost("S1")) == (9, 100)


def test_availability_sees_a_dip_within_a_later_day(book):
    book.issue("S1", jan(9), "north", "tea", 2)
    book.receive("R2", jan(9), "north", "tea", 10, 9)
    assert [book.available("north", "tea", jan(day)) for day in (4, 5, 8, 9)] == [0, 1, 1, 11]


def test_a_count_restores_losses_before_it_makes_a_layer(solution, book):
    book.receive("R2", jan(6), "north", "tea", 2, 15)
    for ref, day, units in [("C1", 7, 1), ("C2", 8, 3), ("C3", 9, 8)]:
        book.count(ref, jan(day), "north", "tea", units)
    assert [book.cost(ref) for ref in ("C1", "C2", "C3")] == [107, -40, -89]
    assert book.layers("north", "tea", jan(9)) == [("R1", 3, 100), ("R2", 2, 15), ("C3", 3, 22)]
    with pytest.raises(solution.InvalidEntry):
        book.charge("duty", "C3", 1)
    assert book.close(jan(9)) == {"tea": (-22, 0)}


def test_a_top_up_counts_goods_on_the_road_and_may_send_nothing(book):
    book.top_up("U", jan(7), "north", "tea", 2, "south", jan(7), 10)
    assert book.cost("U") == 76
    book.transfer("T", jan(6), "north", "tea", 2, "south", jan(20))
    assert (book.cost("U"), book.layers("south", "tea", jan(7))) == (0, [])


def test_availability_follows_top_ups_to_other_sites_and_stops_at_a_count(book):
    book.receive("R2", jan(5), "south", "tea", 9, 9)
    book.top_up("U", jan(8), "north", "tea", 8, "south", jan(9))
    book.issue("S", jan(10), "north", "tea", 2)
    assert book.available("south", "tea", jan(6)) == 2
    book.count("C", jan(9), "north", "tea", 2)
    assert book.available("south", "tea", jan(6)) == 4


def test_money_may_be_of_any_size(book):
    book.charge("duty", "R1", 3 * 10**30 + 2)
    book.issue("S1", jan(9), "north", "tea", 1)
    book.close(jan(9))
    assert book.statements() == [(jan(9), {"tea": (10**30 + 34, 0)})]


def test_another_book_reports_during_a_batch(solution):
    first, second = (solution.StockBook("sqlite:///shared.db") for _ in range(2))
    first.receive("R1", jan(5), "north", "tea", 3, 100)
    with first.batch():
        first.charge("duty", "R1", 50)
        assert (second.cost("R1"), second.available("north", "tea", jan(5))) == (100, 3)
    assert second.cost("R1") == 150


def test_refuses_senseless_entries_before_closed_days(solution, book):
    book.charge("C", "R1", 1)
    book.close(jan(9))
    for name, *arguments in [
        ("issue", "R1", jan(6), "north", "tea", 1),
        ("issue", "X", jan(6), "north", "tea", 0),
        ("receive", "X", jan(6), "north", "tea", 1, -1),
        ("transfer", "X", jan(6), "north", "tea", 1, "north", jan(7)),
        ("transfer", "X", jan(6), "north", "tea", 1, "south", jan(5)),
        ("transfer", "X", jan(6), "north", "tea", 1, "south", jan(7), -1),
        ("top_up", "X", jan(6), "north", "tea", 0, "south", jan(7)),
        ("top_up", "X", jan(6), "north", "tea", 1, "north", jan(7)),
        ("count", "X", jan(6), "north", "tea", -1),
        ("take_back", "X", jan(6), "R1", 1),
        ("redate", "C", jan(6)),
        ("void", "R1"),
    ]:
        with pytest.raises(solution.InvalidEntry):
            getattr(book, name)(*arguments)
    with pytest.raises(solution.UnknownEntry):
        book.take_back("R1", jan(6), "missing", 0)
    with pytest.raises(solution.PeriodClosed):
        book.issue("X", jan(9), "north", "tea", 99)


def test_rebates_count_together(solution, book):
    book.charge("duty", "R1", 20)
    book.charge("rebate", "R1", -120)
    with pytest.raises(solution.Shortage):
        book.void("duty")
    assert (book.cost("R1"), book.cost("rebate")) == (0, -120)


def test_a_batch_may_pass_through_an_unsound_state(solution, book):
    with book.batch():
        with book.batch():
            book.issue("S1", jan(9), "north", "rice", 5)
        with pytest.raises(solution.Shortage):
            book.layers("north", "tea", jan(1))
        with pytest.raises(solution.Shortage):
            book.close(jan(1))
        assert book.statements() == []
        book.receive("R2", jan(6), "north", "rice", 5, 55)
        assert book.cost("S1") == 55
    assert book.cost("S1") == 55


def test_an_unsound_batch_undoes_its_finished_inner_batches(solution, book):
    with pytest.raises(solution.Shortage), book.batch():
        with book.batch():
            book.charge("duty", "R1", 20)
            book.close(jan(6))
        book.issue("S1", jan(9), "north", "tea", 4)
    assert (book.cost("R1"), book.statements()) == (100, [])


def test_an_outer_batch_survives_failures_inside(solution, book):
    with book.batch():
        book.charge("a", "R1", 1)
        with pytest.raises(solution.InvalidEntry), book.batch():
            book.void("a")
            book.redate("R1", jan(8))
            book.charge("b", "R1", 10)
            book.charge("b", "R1", 10)
        book.charge("b", "R1", 100)
    assert book.layers("north", "tea", jan(5)) == [("R1", 3, 201)]


def test_books_on_one_file_share_everything(solution):
    first, second = (solution.StockBook("sqlite:///shared.db") for _ in range(2))
    first.receive("R1", jan(5), "north", "tea", 3, 100)
    second.issue("S1", jan(6), "north", "tea", 1)
    assert first.close(jan(6)) == {"tea": (33, 0)}
    second.charge("duty", "R1", 50)
    assert first.cost("S1") == 50
    assert second.close(jan(7)) == {"tea": (0, 17)}
    assert solution.StockBook("sqlite://").statements() == []


def random_call(rng, model, step):
    def some(kind=None):
        return rng.choice([ref for ref, e in model.entries.items() if kind in (None, e["kind"])] or ["none"])

    ref, day, units = f"E{rng.randrange(150)}", jan(rng.randint(1, 6) + step // 20), rng.randint(1, 7)
    site, other = rng.sample(["north", "south"], 2)
    moves = [
        ("receive", ref, day, site, "tea", units, rng.randrange(500)),
        ("issue", ref, day, site, "tea", units),
        (
            "transfer",
            ref,
            day,
            site,
            "tea",
            units,
            other,
            day + timedelta(rng.randrange(3)),
            rng.randrange(12),
        ),
        ("take_back", ref, day, some("issue"), rng.randint(1, 3)),
        ("redate", some(), day),
        (
            "top_up",
            ref,
            day,
            site,
            "tea",
            2 * units,
            other,
            day + timedelta(rng.randrange(4)),
            rng.randrange(12),
        ),
    ]
    if step % 35 == 34:
        return "close", jan(step // 20 + 1)
    return rng.choice(
        [
            *moves * 2,
            ("charge", ref, some("receive"), rng.randint(-150, 150)),
            ("void", some()),
            *[("count", ref, day, site, "tea", rng.randrange(12))] * 2,
            ("layers", site, "tea", day),
            ("in_transit", "tea", day),
            ("available", site, "tea", day),
        ]
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_a_long_history_agrees_with_a_walk_through_the_calendar(solution, seed):
    rng, model, book = random.Random(seed), Model(), solution.StockBook("sqlite://")
    for step in range(150):
        name, *arguments = random_call(rng, model, step)
        expected = model.call(name, *arguments)
        if isinstance(expected, str):
            with pytest.raises(getattr(solution, expected)):
                getattr(book, name)(*arguments)
        elif expected is None:
            getattr(book, name)(*arguments)
        else:
            assert getattr(book, name)(*arguments) == expected
    assert [book.cost(ref) for ref in model.entries] == [model.cost(ref) for ref in model.entries]
    assert book.statements() == model.closed
