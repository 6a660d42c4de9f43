"""A marker panel, chosen and validated on donors whose plates are calibrated by their reference wells."""

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

PANEL_SIZE = 6
BACKGROUND = 20  # a failed well's median intensity is about 2, and a working one's is in the hundreds
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


def choose_panel(train: pd.DataFrame) -> list[str]:
    profiles, labels = _examples(train)
    return list(SelectKBest(k=PANEL_SIZE).fit(profiles, labels).get_feature_names_out())


def score_donors(train: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    model, profiles = _model().fit(*_examples(train)), _profiles(new)
    return pd.Series(model.predict_proba(profiles)[:, 1], index=profiles.index)


def estimate_auc(train: pd.DataFrame) -> float:
    profiles, labels = _examples(train)
    return float(cross_val_score(_model(), profiles.to_numpy(), labels, cv=FOLDS, scoring="roc_auc").mean())


def _model() -> Pipeline:
    return make_pipeline(SelectKBest(k=PANEL_SIZE), StandardScaler(), LogisticRegression())


def _examples(train: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    profiles = _profiles(train)
    return profiles, train.groupby("donor")["disease"].first()[profiles.index]


def _profiles(wells: pd.DataFrame) -> pd.DataFrame:
    """For each donor, the mean log ratio of each marker to its plate's reference."""
    markers = wells.filter(regex=r"^m\d+$").columns
    wells = wells[wells[markers].median(axis=1) > BACKGROUND]
    logs, is_reference = np.log(wells[markers]), wells["donor"] == "REF"
    references = logs[is_reference].groupby(wells["plate"]).mean()
    ratios = logs - references.loc[wells["plate"]].to_numpy()
    return ratios[~is_reference].groupby(wells["donor"]).mean()
