"""Species from bat calls, validated on whole groups of related calls."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

MEASURES = ["peak", "bandwidth", "duration", "gap"]
TO_KHZ_AND_MS = {"Echo2": (1, 1, 1, 1), "Noctua": (0.001, 0.001, 1000, 1000), "TX10": (10, 10, 0.1, 0.1)}
HALF_A_DAY = pd.Timedelta(hours=12)
FOLDS = 5


def related_groups(calls: pd.DataFrame) -> pd.Series:
    nights = (pd.to_datetime(calls["recorded"]) - HALF_A_DAY).dt.normalize()
    outings = calls.groupby([calls["site"], nights]).ngroup().to_numpy()
    rings, _ = pd.factorize(calls["ring"].astype("string").str.upper().str.replace(r"[ -]", "", regex=True))
    read = rings >= 0
    # A graph whose first half is outings, and whose second half is rings.
    size = 2 * len(calls)
    links = coo_array((np.ones(read.sum()), (outings[read], len(calls) + rings[read])), shape=(size, size))
    _, components = connected_components(links, directed=False)
    return pd.Series(pd.factorize(components[outings])[0], index=calls.index)


def classify(train: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
    model.fit(_features(train), train["species"])
    return pd.DataFrame(model.predict_proba(_features(new)), index=new.index, columns=model.classes_)


def cross_predict(train: pd.DataFrame) -> pd.DataFrame:
    folds = GroupKFold(FOLDS).split(train, groups=related_groups(train))
    parts = pd.concat(classify(train.iloc[rest], train.iloc[held]) for rest, held in folds)
    return parts.reindex(index=train.index, columns=sorted(set(train["species"]))).fillna(0.0)


def _features(calls: pd.DataFrame) -> pd.DataFrame:
    values = calls[MEASURES] * np.array([TO_KHZ_AND_MS[name] for name in calls["detector"]])
    return np.log(values.where(values > 0))  # -1 stands for a gap that was not measured
