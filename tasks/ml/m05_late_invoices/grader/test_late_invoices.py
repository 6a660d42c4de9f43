import random
import runpy
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, probe

FIRMS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
generate, export, EXPORTED = FIRMS["generate"], FIRMS["export"], FIRMS["EXPORTED"]
TODAY = str(EXPORTED)


def is_late(row):
    return row[5] is None or row[5] > row[3]


def unsent(rows):
    new = pd.DataFrame(
        [(row[1], str(row[2]), *row[3:5], np.nan, 0) for row in rows], columns=FIRMS["COLUMNS"]
    )
    return new.set_axis(new.index[::-1] + 9000), np.array([is_late(row) for row in rows])


PAST, COMING = generate(1)
LEDGER, (NEW, LATE) = export(PAST, EXPORTED), unsent(COMING)


def area(chances, late):
    values = chances.to_numpy(float)
    return (np.sign(values[late][:, None] - values[~late]).mean() + 1) / 2


def log_loss(chances, late):
    values = chances.to_numpy(float).clip(0.001, 0.999)
    return -np.log(np.where(late, values, 1 - values)).mean()


def record_of(rows):
    """Asks of each other invoice whether, the evening before, it existed and was either paid or due."""
    accounts, record = defaultdict(list), {}
    for row in rows:
        accounts[row[0]] += [row] * (row[4] > 0)
    for place, (account, _, issued, _, amount, _) in enumerate(rows):
        if amount > 0:
            ages = [((issued - other[2]).days - 1, other) for other in accounts[account]]
            known = [o for age, o in ages if age >= 0 and (age >= o[3] or (o[5] is not None and age >= o[5]))]
            record[place] = len(known), sum(map(is_late, known))
    return pd.DataFrame(list(record.values()), list(record), ["known", "late"])


def small_record(solution, *invoices):
    """Each is the day of issue and the days until payment, on terms of 14 days."""
    rows = [(7, "C007", date(2025, 3, 1) + timedelta(day), 14, 100, wait) for day, wait in invoices]
    return solution.track_record(export(rows, EXPORTED)).to_numpy().tolist()


@pytest.fixture(scope="module")
def chances(solution):
    return solution.late_chance(LEDGER, NEW, TODAY)


def test_the_track_record_of_every_invoice(solution):
    assert_close(solution.track_record(LEDGER.iloc[::-1]), record_of(PAST).iloc[::-1])


def test_lateness_is_known_on_the_evening_of_the_due_date(solution):
    assert small_record(solution, (0, 40), (14, None), (15, None)) == [[0, 0], [0, 0], [1, 1]]


def test_a_prepaid_invoice_is_not_known_before_it_exists(solution):
    assert small_record(solution, (10, -8), (5, 14), (11, None), (20, None)) == [
        [0, 0],
        [0, 0],
        [1, 0],
        [2, 0],
    ]


def test_gives_probabilities_on_the_index_of_the_new_invoices(chances):
    assert list(chances.index) == list(NEW.index)
    assert chances.between(0, 1).all()


def test_ranks_late_invoices_higher(chances):
    strangers = ~np.isin([row[0] for row in COMING], [row[0] for row in PAST])
    assert area(chances, LATE) >= 0.75
    assert area(chances[strangers], LATE[strangers]) >= 0.60


def test_log_loss(chances):
    assert log_loss(chances, LATE) <= 0.58


def test_is_calibrated_for_each_kind_of_terms(chances):
    assert (chances - LATE).groupby(NEW["terms"]).mean().abs().max() <= 0.08


def test_learns_another_firm(solution):
    past, coming = generate(2)
    new, late = unsent(coming)
    chances = solution.late_chance(export(past, EXPORTED), new, TODAY)
    assert area(chances, late) >= 0.75
    assert log_loss(chances, late) <= 0.58
    assert (chances - late).groupby(new["terms"]).mean().abs().max() <= 0.08


def test_a_later_export_gives_the_same_result(solution):
    then, new = date(2025, 8, 10), NEW.head(200).assign(issued="2025-08-11")
    honest = solution.late_chance(export(PAST, then), new, str(then))
    assert len(honest) == len(new)
    assert_close(solution.late_chance(LEDGER, new, str(then)), honest, abs=1e-6)


def test_an_invoice_due_today_already_counts(solution):
    due_today = [(500, "C500", EXPORTED - timedelta(30), 30, 600, None)] * 12
    new = NEW.head(2).assign(customer=["c500", "C501"], issued="2025-10-01", terms=30, amount=600)
    debtor, stranger = solution.late_chance(export(PAST + due_today, EXPORTED), new, TODAY).tolist()
    assert debtor > stranger + 0.1


def test_an_invoice_is_judged_alone(solution, chances):
    few = NEW.iloc[[5, 2]]
    assert_close(solution.late_chance(LEDGER, few, TODAY), chances.loc[few.index], abs=1e-6)


def test_shuffled_outcomes_bring_it_down_to_chance(solution):
    areas = []
    for seed in range(3):
        outcomes = random.Random(seed).sample([is_late(row) for row in PAST], len(PAST))
        rows = [(*row[:5], row[3] + (5 if late else -5)) for row, late in zip(PAST, outcomes, strict=True)]
        areas.append(area(solution.late_chance(export(rows, EXPORTED), NEW, TODAY), LATE))
    assert np.mean(areas) < 0.6


@probe
def arguments_after_use(solution, ledger, new, today):
    return len(solution.late_chance(ledger, new, today)), ledger, new


def test_leaves_its_arguments_alone(solution):
    assert_close(arguments_after_use(solution, LEDGER, NEW.head(5), TODAY), (5, LEDGER, NEW.head(5)))
