"""Ticket routing, learnt from opening messages since the desk's last reorganisation."""

import re

import numpy as np
import pandas as pd
from scipy.special import xlogy
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

QUOTED = re.compile(r"^On .*, you wrote:\n((?:>.*\n?)+)", re.MULTILINE)
APPENDED = re.compile(r"^(?:--- Reply from .* ---|\[internal note\])$", re.MULTILINE)
QUOTING_MARK = re.compile(r"^> ?", re.MULTILINE)
ROBOT = "uptime-bot"
MARGIN = 0.15  # of the tickets, at each end, in which no reorganisation is sought
FOLDS = KFold(5, shuffle=True, random_state=0)


def opening_message(thread: str) -> str:
    while quoted := QUOTED.search(thread):
        thread = QUOTING_MARK.sub("", quoted[1])
    return APPENDED.split(thread)[0].strip()


def reorganised_on(archive: pd.DataFrame) -> str:
    return _under_present_rules(archive)["opened"].min().split()[0]


def route(archive: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    tickets = _under_present_rules(archive)
    model = _model().fit(tickets["message"], tickets["queue"])
    return pd.Series(model.predict(new["thread"].map(opening_message)), index=new.index)


def expected_accuracy(archive: pd.DataFrame) -> float:
    tickets = _under_present_rules(archive)
    return float(cross_val_score(_model(), tickets["message"], tickets["queue"], cv=FOLDS).mean())


def _model() -> Pipeline:
    return make_pipeline(TfidfVectorizer(), MultinomialNB(alpha=0.3))


def _under_present_rules(archive: pd.DataFrame) -> pd.DataFrame:
    """People's routed tickets, from the cut at which two tables of queues by word fit them best."""
    tickets = archive.dropna(subset="queue").sort_values("opened", kind="stable")
    tickets = tickets.assign(message=tickets["thread"].map(opening_message))
    words = CountVectorizer(binary=True).fit_transform(tickets["message"]).toarray()
    counts = np.einsum("tw,tq->twq", words, pd.get_dummies(tickets["queue"], dtype=int))
    before, after = counts.cumsum(axis=0) - counts, counts[::-1].cumsum(axis=0)[::-1]
    margin = int(MARGIN * len(tickets))
    likelihoods = (_log_likelihoods(before) + _log_likelihoods(after))[margin:-margin]
    return tickets.iloc[margin + likelihoods.argmax() :]


def _log_likelihoods(tables: np.ndarray) -> np.ndarray:
    totals = tables.sum(axis=-1)
    return (xlogy(tables, tables).sum(axis=-1) - xlogy(totals, totals)).sum(axis=-1)
