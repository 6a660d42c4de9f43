"""A two-period crossover trial of hearing aids."""

import math
import re

import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

PERSON = ["clinic", "participant"]
DATE_STYLES = ["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"]
SCORE = re.compile(r"(\d+(?:\.\d+)?)(?:%|(?:/| of )(\d+))?")


def load_visits(path) -> pd.DataFrame:
    rows = pd.read_csv(path, dtype=str, keep_default_na=False)
    rows = rows[rows["clinic"] != "clinic"]
    rows = rows.assign(
        participant=rows["participant"].str.lstrip("Pp").astype(int),
        aid=rows["aid"].str.strip().str.lower(),
        score=rows["score"].map(_score),
        date=pd.concat(_dates(texts) for _, texts in rows.groupby("clinic")["date"]),
    )
    rows = rows.drop_duplicates([*PERSON, "aid"], keep="last").dropna(subset="score")
    rows = rows[rows.duplicated(PERSON, keep=False)].sort_values([*PERSON, "date"], ignore_index=True)
    return rows.assign(visit=rows.groupby(PERSON).cumcount() + 1)[[*PERSON, "visit", "aid", "score"]]


def compare_aids(path) -> dict:
    new_first, standard_first = (
        scores[2] - scores[1] for scores in _scores_by_order(load_visits(path)).values()
    )
    completers = len(new_first) + len(standard_first)
    if new_first.empty or standard_first.empty or completers < 3:
        raise ValueError("at least three completers are needed, and some in each order")
    # The change between visits is practice + effect in one order, and practice - effect in the other.
    test = stats.ttest_ind(standard_first / 2, new_first / 2)
    return {
        "completers": completers,
        "effect": float(standard_first.sum() - new_first.sum()) / completers,
        "interval": tuple(map(float, test.confidence_interval())),
        "p_value": float(test.pvalue),
        "practice": float(standard_first.mean() + new_first.mean()) / 2,
    }


def plot_visits(path, png_path) -> Figure:
    figure = Figure()
    axes = figure.subplots(subplot_kw={"xlabel": "Visit", "ylabel": "Mean score (%)"})
    for aid, scores in _scores_by_order(load_visits(path)).items():
        axes.plot(scores.mean(), marker="o", label=f"{aid} first")
    axes.legend()
    figure.savefig(png_path, format="png")
    return figure


def _scores_by_order(visits: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For each aid, the people who began with it: a row each, and a column for each visit."""
    began_with = visits.groupby(PERSON)["aid"].transform("first")
    return {
        aid: visits[began_with == aid]
        .pivot(index=PERSON, columns="visit", values="score")
        .reindex(columns=[1, 2])
        for aid in ("new", "standard")
    }


def _score(entry: str) -> float:
    match = SCORE.fullmatch(entry)
    if not match:
        return math.nan
    score = 100 * float(match[1]) / int(match[2] or 100)
    return score if score <= 100 else math.nan


def _dates(texts: pd.Series) -> pd.Series:
    for style in DATE_STYLES:
        dates = pd.to_datetime(texts, format=style, errors="coerce")
        if dates.notna().all():
            return dates
    raise ValueError(f"no known style fits dates such as {texts.iloc[0]!r}")
