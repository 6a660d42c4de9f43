"""The chance of late payment, from each customer's record as it stood at the time."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def track_record(ledger: pd.DataFrame) -> pd.DataFrame:
    invoices = _invoices(ledger)
    pairs = invoices.reset_index(names="row").merge(invoices, on="account", suffixes=("", "_other"))
    known = pairs["known_on_other"] < pairs["issued"]
    counts = pd.DataFrame({"known": known, "late": known & pairs["late_other"]})
    return counts.groupby(pairs["row"]).sum().reindex(invoices.index)


def late_chance(ledger: pd.DataFrame, new: pd.DataFrame, today: str) -> pd.Series:
    invoices = _invoices(ledger)
    # Of the invoices that are not yet due, only the punctual can be known, and those would bias the sample.
    mature = invoices[invoices["due"] <= today]
    encoder = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["account", "terms"]), ("passthrough", ["size"])
    )
    model = make_pipeline(encoder, LogisticRegression(C=3, max_iter=500)).fit(mature, mature["late"])
    return pd.Series(model.predict_proba(_invoices(new))[:, 1], index=new.index)


def _invoices(ledger: pd.DataFrame) -> pd.DataFrame:
    rows = ledger[ledger["amount"] >= 0]
    issued, paid = pd.to_datetime(rows["issued"]), pd.to_datetime(rows["paid"])
    due = issued + pd.to_timedelta(rows["terms"], unit="D")
    punctual = paid <= due
    return pd.DataFrame(
        {
            "account": rows["customer"].str.lstrip("Cc-").astype(int),
            "terms": rows["terms"],
            "size": np.log1p(rows["amount"]),
            "issued": issued,
            "due": due,
            "late": ~punctual,
            "known_on": due.mask(punctual, paid).clip(lower=issued),
        }
    )
