"""Sales forecasts that use only what had been reported at the time."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

DAY = ["shop", "date"]
HORIZON = pd.Timedelta(days=14)
RECENT_DAYS = 21
SLIP = np.log(4)  # a figure this far above its neighbours is a typing error


def figures(reports: pd.DataFrame, today: str) -> pd.DataFrame:
    known = reports[(reports["date"] < reports["reported"]) & (reports["reported"] <= today)]
    latest = known.sort_values([*DAY, "reported"]).drop_duplicates(DAY, keep="last", ignore_index=True)
    return latest[[*DAY, "promotion", "loaves"]]


def forecast(reports: pd.DataFrame, plan: pd.DataFrame, today: str) -> pd.Series:
    history = figures(reports, today).groupby("shop")
    parts = [_shop_forecast(history.get_group(shop), days) for shop, days in plan.groupby("shop")]
    return pd.concat(parts).reindex(plan.index) if parts else pd.Series(index=plan.index, dtype=float)


def backtest(reports: pd.DataFrame, origins: list[str]) -> pd.DataFrame:
    final = figures(reports, reports["reported"].max())
    dates, parts = pd.to_datetime(final["date"]), []
    for origin in sorted(origins):
        days = final[dates.between(origin, pd.Timestamp(origin) + HORIZON, inclusive="right")]
        expected = forecast(reports, days[[*DAY, "promotion"]], origin)
        parts.append(days.assign(origin=origin, forecast=expected, actual=days["loaves"]))
    return pd.concat(parts, ignore_index=True)[["origin", *DAY, "forecast", "actual"]]


def _shop_forecast(history: pd.DataFrame, plan: pd.DataFrame) -> pd.Series:
    """A pattern of weekdays and promotions from the whole history, at the level of the last few weeks."""
    is_open = history["loaves"].groupby(_weekdays(history)).median() > 0
    history = history[history["loaves"] > 0]
    logs, features = np.log(history["loaves"]), _features(history)
    swings = logs - logs.rolling(RECENT_DAYS, center=True, min_periods=1).median()
    pattern = Ridge(alpha=0.1).fit(features[swings < SLIP], swings[swings < SLIP])
    level = (logs - pattern.predict(features)).tail(RECENT_DAYS).median()
    return _weekdays(plan).map(is_open) * np.exp(level + pattern.predict(_features(plan)))


def _weekdays(days: pd.DataFrame) -> pd.Series:
    return pd.to_datetime(days["date"]).dt.weekday


def _features(days: pd.DataFrame) -> np.ndarray:
    return np.column_stack([np.eye(7)[_weekdays(days)], days["promotion"]])
