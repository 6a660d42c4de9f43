import runpy
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, probe

BAKERIES = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
TODAY, EARLIER = "2025-07-24", "2025-07-01"
COLUMNS = ["shop", "date", "promotion", "loaves"]


def bakery(seed, shops):
    """The reports, and the true sales of the fortnight after them."""
    reports, sales = BAKERIES["generate"](seed, shops)
    held_out = sales[sales["date"] > TODAY].sample(frac=1, random_state=0)
    return reports.set_axis(reports.index[::-1] * 2), held_out


REPORTS, HELD_OUT = bakery(*BAKERIES["VISIBLE"])
PLAN = HELD_OUT.drop(columns="loaves")
SMALL = REPORTS[REPORTS["shop"] < "C"]


def replayed(reports, today):
    ledger = {}
    for row in sorted(reports.itertuples(), key=lambda row: row.reported):
        if row.date != row.reported and row.reported <= today:
            ledger[row.shop, row.date] = row.promotion, row.loaves
    return pd.DataFrame(sorted(key + value for key, value in ledger.items()), columns=COLUMNS)


def fortnight_after(origin):
    dates = [str(date.fromisoformat(origin) + timedelta(days)) for days in range(1, 15)]
    final = replayed(SMALL, TODAY)
    return final[final["date"].isin(dates)]


def error(forecast, sales):
    return (
        np.abs(forecast.loc[sales.index].to_numpy(float) - sales["loaves"].to_numpy()).sum()
        / sales["loaves"].sum()
    )


@pytest.fixture(scope="module")
def forecast(solution):
    return solution.forecast(REPORTS, PLAN, TODAY)


@pytest.fixture(scope="module")
def backtest(solution):
    return solution.backtest(SMALL, ["2025-07-15", EARLIER])


def test_figures_as_they_stood_on_a_day(solution):
    for today in (TODAY, "2025-03-12"):
        assert_close(solution.figures(REPORTS, today), replayed(REPORTS, today))


def test_forecasts_are_on_the_index_of_the_plan(forecast):
    assert list(forecast.index) == list(PLAN.index)
    assert (forecast.to_numpy(float) >= 0).all()


def test_error_for_the_bakery_and_each_shop(forecast):
    assert error(forecast, HELD_OUT) <= 0.10
    assert all(error(forecast, sales) <= 0.16 for _, sales in HELD_OUT.groupby("shop"))


def test_error_on_promotion_days(forecast):
    assert error(forecast, HELD_OUT.query("promotion == 1")) <= 0.13


def test_a_closed_shop_gets_no_bread(forecast):
    assert forecast.loc[HELD_OUT.query("loaves == 0").index].max() < 1


def test_error_for_another_bakery(solution):
    reports, held_out = bakery(7, ["Green", "Heath", "Inn Yard", "Kiln", "Lock"])
    forecast = solution.forecast(reports, held_out.drop(columns="loaves"), TODAY)
    assert error(forecast, held_out) <= 0.10
    assert all(error(forecast, sales) <= 0.16 for _, sales in held_out.groupby("shop"))


def test_a_row_is_forecast_alone(solution, forecast):
    plan = PLAN.query("promotion == 1").head(1)
    assert_close(solution.forecast(REPORTS, plan, TODAY), forecast.loc[plan.index])


def test_later_reports_have_no_effect(solution):
    plan, known = fortnight_after(EARLIER)[COLUMNS[:3]], SMALL["reported"] <= EARLIER
    honest = solution.forecast(SMALL[known], plan, EARLIER)
    misleading = SMALL.assign(loaves=SMALL["loaves"].where(known, 900))
    assert len(honest) == len(plan)
    assert_close(solution.forecast(misleading, plan, EARLIER), honest)


def test_shuffled_sales_bring_it_down_to_chance(solution):
    shuffled = REPORTS.assign(loaves=np.random.RandomState(1).permutation(REPORTS["loaves"]))
    assert error(solution.forecast(shuffled, PLAN, TODAY), HELD_OUT) > 0.25


def test_the_backtest_lists_final_figures(backtest):
    rows = [
        (origin, row.shop, row.date, row.loaves)
        for origin in (EARLIER, "2025-07-15")
        for row in fortnight_after(origin).itertuples()
    ]
    assert list(backtest.columns) == ["origin", "shop", "date", "forecast", "actual"]
    assert_close(
        backtest.drop(columns="forecast"), pd.DataFrame(rows, columns=["origin", "shop", "date", "actual"])
    )


def test_the_backtest_knows_only_what_was_known_then(solution, backtest):
    then = solution.forecast(
        SMALL[SMALL["reported"] <= EARLIER], fortnight_after(EARLIER)[COLUMNS[:3]], EARLIER
    )
    assert_close(backtest.loc[backtest["origin"] == EARLIER, "forecast"].tolist(), then.to_numpy(float))


@probe
def arguments_after_use(solution, reports, plan, today):
    return len(solution.forecast(reports, plan, today)), reports, plan


def test_leaves_its_arguments_alone(solution):
    plan = PLAN[PLAN["shop"] < "C"]
    assert_close(arguments_after_use(solution, SMALL, plan, TODAY), (len(plan), SMALL, plan))
