import itertools
import random

import pandas as pd
import pytest


def frame_of(bids):
    """A bid that names no trade is of a trader who is alone in theirs."""
    return pd.DataFrame([(*bid, bid[0])[:4] for bid in bids], columns=["trader", "row", "rank", "trade"])


def listed(result):
    assert result.dtypes.astype(str).to_dict() == {"row": "string", "rank": "Int64", "settled_by": "string"}
    assert (result.index.name, list(result.columns)) == ("trader", ["row", "rank", "settled_by"])
    return [tuple(None if cell is pd.NA else cell for cell in line) for line in result.itertuples(name=None)]


def allotted(solution, bids, **stalls):
    return listed(solution.allot(frame_of(bids), stalls))


def rows_given(solution, bids, **stalls):
    return "".join(line[1] or "-" for line in allotted(solution, bids, **stalls))


def test_everyone_gets_a_free_first_choice(solution):
    bids = [("zed", "B", 2), ("amy", "B", 1), ("zed", "A", 1)]
    assert allotted(solution, bids, A=1, B=1) == [("zed", "A", 1, None), ("amy", "B", 1, None)]


def test_no_bids_give_an_empty_frame(solution):
    assert allotted(solution, [], A=1) == []


def test_a_row_holds_as_many_as_it_says(solution):
    bids = [("a", "A", 1), ("b", "A", 1), ("c", "A", 1), ("d", "B", 1), ("e", "C", 1)]
    assert rows_given(solution, bids, A=2, B=0, C=10**9) == "AA--C"


def test_placing_more_traders_beats_any_ranks(solution):
    assert rows_given(solution, [("a", "A", 1), ("a", "B", 40), ("b", "A", 40)], A=1, B=1) == "BA"


def test_one_bad_rank_is_worse_than_many_lesser_ones(solution):
    bids = [("a", "A", 1), ("a", "B", 3), ("b", "B", 1), ("b", "C", 3), ("c", "C", 4), ("c", "A", 3)]
    assert rows_given(solution, bids, A=1, B=1, C=1) == "BCA"


def test_ranks_come_before_seniority(solution):
    assert allotted(solution, [("a", "A", 2), ("b", "A", 1)], A=1) == [
        ("a", None, None, None),
        ("b", "A", 1, None),
    ]


def test_low_ranks_still_count_beside_high_ones(solution):
    bids = [
        ("a", "A", 1),
        ("a", "B", 2),
        ("b", "A", 1),
        ("b", "B", 3),
        ("c", "C", 40),
        ("d", "C", 40),
        ("e", "D", 39),
    ]
    assert rows_given(solution, bids, A=1, B=1, C=1, D=1) == "BAC-D"


def test_seniority_is_the_order_of_first_bids(solution):
    frame = frame_of([("z", "B", 2), ("a", "A", 1), ("a", "B", 2), ("z", "A", 1)]).set_axis([3, 2, 2, 0])
    assert listed(solution.allot(frame, {"A": 1, "B": 1})) == [("z", "A", 1, "z"), ("a", "B", 2, "z")]


def test_equal_ranks_follow_the_order_of_the_stalls(solution):
    assert allotted(solution, [("a", "A", 1), ("a", "Z", 1)], Z=1, A=1) == [("a", "Z", 1, "a")]


def test_sharing_a_row_is_no_difference(solution):
    assert [line[-1] for line in allotted(solution, [("a", "A", 1), ("b", "A", 1)], A=3)] == [None, None]


def test_a_trader_may_be_named_like_a_row(solution):
    assert rows_given(solution, [("A", "B", 1), ("B", "A", 1), ("sink", "A", 2)], A=1, B=1) == "BA-"


def brute_force(bids, stalls):
    traders = list(dict.fromkeys(trader for trader, *_ in bids))
    trades = [next(bid[3] for bid in bids if bid[0] == trader) for trader in traders]
    order = list(stalls)
    options = [
        [*sorted((rank, order.index(row)) for who, row, rank, _ in bids if who == trader), (99, None)]
        for trader in traders
    ]
    possible = [
        choice
        for choice in itertools.product(*options)
        if all(sum(row == at for _, row in choice) <= stalls[name] for at, name in enumerate(order))
        and len({(row, at if row is None else trades[at]) for at, (_, row) in enumerate(choice)})
        == len(choice)
    ]
    profiles = [sorted((rank for rank, _ in choice), reverse=True) for choice in possible]
    least = min(profiles)
    best = [choice for choice, profile in zip(possible, profiles, strict=True) if profile == least]
    left = [
        [other for other in best if other[:turns] == best[0][:turns]] for turns in range(len(traders) + 1)
    ]
    return [
        (
            trader,
            *((None, None) if row is None else (order[row], rank)),
            next(
                who
                for who, rest in zip([None, *traders], left, strict=True)
                if len({other[at] for other in rest}) == 1
            ),
        )
        for at, (trader, (rank, row)) in enumerate(zip(traders, best[0], strict=True))
    ]


def random_market(rng, tag=""):
    stalls = {f"{name}{tag}": rng.choice([0, 1, 1, 2, 3]) for name in rng.sample("ABCDE", 5)}
    ranks = rng.choice([[1], [1, 2], [1, 2, 3], [1, 2, 39, 40]])
    trades = {who: rng.choice(["fish", "eggs", "wool"]) for who in "pqrstu"}
    bids = [
        (f"{who}{tag}", row, rng.choice(ranks), trades[who])
        for who in "pqrstu"
        for row in rng.sample(list(stalls), 2)
    ]
    return rng.sample(bids, len(bids)), stalls


@pytest.mark.parametrize("width", [3, 4], ids=["rows", "ties"])
def test_random_markets_agree_with_brute_force(solution, width):
    rng = random.Random(width)
    for _ in range(40):
        bids, stalls = random_market(rng)
        expected = brute_force(bids, stalls)
        assert [line[:width] for line in allotted(solution, bids, **stalls)] == [
            line[:width] for line in expected
        ]


def test_a_whole_market_keeps_its_most_junior_ties(solution):
    markets = [random_market(random.Random(tag), tag) for tag in range(20)]
    stalls = {row: places for _, rows in markets for row, places in rows.items()}
    result = allotted(solution, [bid for bids, _ in markets for bid in bids], **stalls)
    assert result == [line for market in markets for line in brute_force(*market)]


def test_a_full_market_in_time(gate):
    # Everyone in a block of 24 traders ranks its 8 rows alike, so they fill them in order of seniority.
    # The last row is left to the last three once the others have chosen.
    bids = [(f"t{n}", f"r{n % 5}.{k}", 5 * k + 5) for n in range(120) for k in reversed(range(8))]
    stalls = {f"r{block}.{k}": 3 for block in range(5) for k in range(8)}
    result = listed(gate(cpu_seconds=6).allot(frame_of(bids), stalls))
    assert result == [
        (f"t{n}", f"r{n % 5}.{n // 15}", 5 * (n // 15) + 5, f"t{min(n, 100 + n % 5)}") for n in range(120)
    ]


def test_bad_stalls_come_first(solution):
    for places in (-1, 1.0, True, "1"):
        with pytest.raises(solution.BadStalls) as caught:
            solution.allot(pd.DataFrame(), {"A": places})
        assert isinstance(caught.value, solution.MarketError)


def test_bad_bids_come_before_unknown_rows(solution):
    good = frame_of([("a", "A", 1), ("b", "X", 2)])
    changes = [
        {"rank": [1, 0]},
        {"rank": [1, 41]},
        {"rank": [1, 1.5]},
        {"trader": ["a", None]},
        {"trader": "a", "row": "X", "trade": "fish"},
        {"trader": "a"},
        {"trade": ["fish", None]},
    ]
    for bids in (good.drop(columns="rank"), *(good.assign(**change) for change in changes)):
        with pytest.raises(solution.BadBids) as caught:
            solution.allot(bids, {"A": 1})
        assert isinstance(caught.value, solution.MarketError)


def test_unknown_rows_are_listed(solution):
    with pytest.raises(solution.UnknownRow) as caught:
        allotted(solution, [("a", "Y", 1), ("a", "A", 1), ("b", "X", 1), ("b", "Y", 1)], A=1)
    assert caught.value.rows == ["Y", "X"]
    assert isinstance(caught.value, solution.MarketError)


def test_two_of_a_trade_do_not_share_a_row(solution):
    bids = [("a", "A", 1, "fish"), ("a", "B", 2, "fish"), ("b", "A", 1, "fish"), ("c", "A", 3, "eggs")]
    assert rows_given(solution, bids, A=9, B=1) == "BAA"


def test_a_trader_is_settled_by_the_turn_that_leaves_no_choice(solution):
    bids = [("a", "B", 1), ("b", "A", 1), ("c", "A", 1), ("d", "A", 1), ("e", "A", 1)]
    assert [line[-1] for line in allotted(solution, bids, A=2, B=1)] == [None, "b", "c", "c", "c"]
