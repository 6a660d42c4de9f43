"""Export a fitted linear pipeline as a scorecard, by asking it for scores."""

import warnings
from collections import defaultdict

import joblib
import numpy as np
import pandas as pd
import yaml
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler

STRIDE = 2.0**40  # far from 0, so that a slope keeps its digits whatever the column's scale


class CardError(Exception):
    pass


class Unreadable(CardError):
    pass


class Unsupported(CardError):
    pass


class NotReady(CardError):
    pass


def export_card(path: str) -> str:
    model = _load(path)
    numbers, categories = _used_columns(model[0])
    columns = [str(name) for name in model[0].feature_names_in_]
    base = {name: categories[name][0] if name in categories else 0.0 for name in columns}

    def score(changes: dict[str, object]) -> float:
        with warnings.catch_warnings(action="ignore"):
            return float(model.decision_function(pd.DataFrame([base | changes]))[0])

    def gain(name: str, value: object) -> float | None:
        try:
            return score({name: value}) - intercept
        except ValueError:
            return None

    intercept = score({})
    card = {"intercept": intercept, "numbers": {}, "categories": {}}
    for name in columns:
        if name in numbers:
            bends = sorted(numbers[name])
            last = max(bends, default=0.0)
            slope = (gain(name, last + STRIDE) - gain(name, last)) / STRIDE
            curve = [[value, gain(name, value) - slope * value] for value in bends]
            card["numbers"][name] = {"slope": slope, "curve": curve, "missing": gain(name, np.nan)}
        elif name in categories:
            points = {value: gain(name, value) for value in categories[name]}
            card["categories"][name] = {"points": points, "other": gain(name, max(points, key=len) + "?")}
    return yaml.safe_dump(card, sort_keys=False)


def _load(path: str) -> Pipeline:
    try:
        model = joblib.load(path)
    except Exception as error:
        raise Unreadable(path) from error
    if not isinstance(model, Pipeline) or [type(step) for _, step in model.steps] != [
        ColumnTransformer,
        LogisticRegression,
    ]:
        raise Unsupported("not a ColumnTransformer followed by a LogisticRegression")
    if not hasattr(model[0], "transformers_") or not hasattr(model[1], "coef_"):
        raise NotReady(path)
    if len(model[1].classes_) != 2:
        raise Unsupported("more than two classes")
    return model


def _used_columns(transformer: ColumnTransformer) -> tuple[dict[str, set[float]], dict[str, list[str]]]:
    """The values at which each number's score may bend, and the values of each category."""
    # Fitting replaces "passthrough", so kinds are judged on what was declared.
    declared = {name: branch for name, branch, _ in transformer.transformers} | {
        "remainder": transformer.remainder
    }
    numbers, categories = defaultdict(set), {}
    for name, fitted, _ in transformer.transformers_:
        columns = [str(column) for column in getattr(fitted, "feature_names_in_", ())]
        if isinstance(fitted, OneHotEncoder) and columns:
            categories |= {
                column: list(map(str, seen)) for column, seen in zip(columns, fitted.categories_, strict=True)
            }
        elif columns:
            steps = [] if declared[name] == "passthrough" else _steps(fitted)
            for column in columns:
                numbers[column] |= _bends(steps, columns, column)
    return numbers, categories


def _steps(branch: object) -> list:
    steps = [step for _, step in branch.steps] if isinstance(branch, Pipeline) else [branch]
    if not all(isinstance(step, SimpleImputer | StandardScaler | MinMaxScaler) for step in steps):
        raise Unsupported(f"the branch {branch}")
    return steps


def _bends(steps: list, names: list[str], column: str) -> set[float]:
    """The values of the input column at which a step starts to clip it."""
    bends = []
    scale, offset = 1.0, 0.0  # what the steps so far do to a value that none of them clips
    for step in steps:
        if column not in names:  # an imputer drops a column that was all missing
            break
        at = names.index(column)
        if isinstance(step, StandardScaler):
            spread = step.scale_[at] if step.with_std else 1.0
            scale, offset = scale / spread, (offset - (step.mean_[at] if step.with_mean else 0.0)) / spread
        elif isinstance(step, MinMaxScaler):
            scale, offset = scale * step.scale_[at], offset * step.scale_[at] + step.min_[at]
            if step.clip:
                bends += [(edge - offset) / scale for edge in step.feature_range]
        names = list(step.get_feature_names_out(names))
    return {float(value) for value in bends if np.isfinite(value)}
