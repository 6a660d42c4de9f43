import io
import math

import joblib
import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    MinMaxScaler,
    OneHotEncoder,
    PolynomialFeatures,
    RobustScaler,
    StandardScaler,
)

pytestmark = pytest.mark.filterwarnings("ignore")

RNG = np.random.default_rng(8)
TRAINING = pd.DataFrame(
    {
        "debt": RNG.normal(5e5, 2e5, 120),
        "region": RNG.choice(
            ["north", "no", "1.5", "other", "null", "~"], 120, p=[0.4, 0.3, 0.2, 0.04, 0.03, 0.03]
        ),
        "age": np.where(RNG.random(120) < 0.2, np.nan, RNG.uniform(18, 80, 120)),
        "blank": np.nan,
        "on": RNG.normal(3, 1, 120),
        "owner": RNG.choice(["yes", "off"], 120),
    }
)
LABELS = RNG.integers(2, size=120)


def model_of(*branches, last=None, **options):
    named = [(f"b{place}", branch, columns) for place, (branch, columns) in enumerate(branches)]
    return make_pipeline(ColumnTransformer(named, **options), last or LogisticRegression(max_iter=30))


@pytest.fixture
def export(solution, workspace):
    def run(model):
        buffer = io.BytesIO()
        joblib.dump(model, buffer)
        return yaml.safe_load(solution.export_card(workspace.write("model.joblib", buffer.getvalue())))

    return run


def card_score(card, row):
    terms = [card["intercept"]]
    for name, entry in card["numbers"].items():
        assert all(type(figure) is float for pair in entry["curve"] for figure in pair)
        values, heights = zip(*entry["curve"] or [(0.0, 0.0)], strict=True)
        assert list(values) == sorted(set(values))
        height = float(np.interp(row[name], values, heights))
        terms.append(entry["missing"] if math.isnan(row[name]) else entry["slope"] * row[name] + height)
    terms += [entry["points"].get(row[name], entry["other"]) for name, entry in card["categories"].items()]
    assert all(term is None or type(term) is float for term in terms)
    return None if None in terms else sum(terms)


def assert_faithful(export, model, numbers=(), categories=(), training=TRAINING, **clips):
    card = export(model.fit(training, LABELS))
    assert (list(card["numbers"]), list(card["categories"])) == (list(numbers), list(categories))
    for name in numbers:
        assert len(card["numbers"][name]["curve"]) <= 2 * clips.get(name, 0)
    for name in categories:
        assert card["categories"][name]["points"].keys() == set(training[name])
    scores = [card_score(card, row) for row in training.to_dict("records")]
    assert scores == pytest.approx(list(model.decision_function(training)), abs=1e-6)
    usual = training.to_dict("records")[0] | {"age": 30.0}
    for name, value in [
        *((name, "unseen") for name in categories),
        *((n, v) for n in numbers for v in (math.nan, -3e4, -2.0, 4.5, 7.0, 95.0, 4e6)),
    ]:
        try:
            expected = pytest.approx(
                model.decision_function(pd.DataFrame([usual | {name: value}]))[0], abs=1e-6
            )
        except ValueError:
            expected = None
        assert card_score(card, usual | {name: value}) == expected


def test_scalers_are_folded_into_slopes(export):
    assert_faithful(
        export, model_of((MinMaxScaler((-1, 3)), ["on"]), (StandardScaler(), ["debt"])), ["debt", "on"]
    )


def test_a_scaler_that_only_centres_or_only_scales(export):
    model = model_of((StandardScaler(with_mean=False), ["debt"]), (StandardScaler(with_std=False), ["on"]))
    assert_faithful(export, model, ["debt", "on"])


def test_columns_of_very_large_and_very_small_numbers(export):
    training = TRAINING.assign(debt=TRAINING["debt"] * 1e9, on=TRAINING["on"] * 1e-6)
    card = export(model := model_of((StandardScaler(), ["debt", "on"])).fit(training, LABELS))
    scores = [card_score(card, row) for row in training.to_dict("records")]
    assert scores == pytest.approx(list(model.decision_function(training)), abs=1e-6)


def test_imputing_before_or_after_scaling(export):
    imputer = SimpleImputer(strategy="constant", fill_value=2)
    for steps in ((imputer, StandardScaler()), (StandardScaler(), imputer)):
        assert_faithful(export, model_of((make_pipeline(*steps), ["on", "age"])), ["age", "on"])


def test_an_indicator_exists_only_where_training_had_gaps(export):
    branch = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    assert_faithful(export, model_of((branch, ["on", "age"])), ["age", "on"])


def test_a_column_that_was_all_missing(export):
    for options in ({}, {"keep_empty_features": True}, {"add_indicator": True}):
        assert_faithful(export, model_of((SimpleImputer(**options), ["blank", "on"])), ["blank", "on"])


def test_names_that_yaml_would_read_as_something_else_stay_text(export):
    assert_faithful(export, model_of((OneHotEncoder(), ["owner", "region"])), categories=["region", "owner"])


def test_a_dropped_category_still_has_points(export):
    for drop in ("first", "if_binary", ["no", "yes"]):
        model = model_of((OneHotEncoder(drop=drop, handle_unknown="ignore"), ["region", "owner"]))
        assert_faithful(export, model, categories=["region", "owner"])


def test_rare_and_unseen_values_may_share_a_column(export):
    for unknown in ("infrequent_if_exist", "warn", "ignore"):
        encoder = OneHotEncoder(min_frequency=12, drop="first", handle_unknown=unknown)
        assert_faithful(export, model_of((encoder, ["region", "owner"])), categories=["region", "owner"])


def test_a_column_used_twice_adds_up_and_either_use_may_refuse(export):
    encoders = [(OneHotEncoder(handle_unknown="ignore"), ["region", "owner"]), (OneHotEncoder(), ["owner"])]
    model = model_of((SimpleImputer(), ["on", "age"]), (StandardScaler(), ["on"]), *encoders)
    assert_faithful(export, model, ["age", "on"], ["region", "owner"])


def test_columns_may_be_selected_in_any_way(export):
    model = model_of(
        (StandardScaler(), [-2]),
        (MinMaxScaler(), slice("debt", "debt")),
        (SimpleImputer(), [False, False, True, False, False, False]),
        (OneHotEncoder(), make_column_selector("^own")),
    )
    assert_faithful(export, model, ["debt", "age", "on"], ["owner"])


def test_the_remainder_and_weights_count(export):
    dropped = ("drop", ["debt", "age", "blank", "region"])
    for remainder in ("passthrough", StandardScaler()):
        model = model_of(
            dropped, (OneHotEncoder(), ["owner"]), remainder=remainder, transformer_weights={"b1": 3}
        )
        assert_faithful(export, model, ["on"], ["owner"])


def test_a_branch_without_columns_is_of_no_account(export):
    unused = [
        (PolynomialFeatures(), []),
        (OneHotEncoder(), []),
        (MinMaxScaler(clip=True), make_column_selector("^x")),
    ]
    assert_faithful(export, model_of(*unused, ("passthrough", ["on"])), ["on"])


def test_a_clipped_column_levels_off(export):
    assert_faithful(
        export, model_of((MinMaxScaler((-1, 3), clip=True), ["on", "debt"])), ["debt", "on"], on=1, debt=1
    )


def test_clipping_after_other_scalers(export):
    for first in (StandardScaler(), StandardScaler(with_mean=False), StandardScaler(with_std=False)):
        branch = make_pipeline(MinMaxScaler((2, 5)), first, MinMaxScaler(clip=True), StandardScaler())
        assert_faithful(export, model_of((branch, ["on"])), ["on"], on=1)


def test_a_filled_in_value_widens_what_a_later_clip_lets_through(export):
    imputer = SimpleImputer(strategy="constant", fill_value=-5, add_indicator=True)
    late = make_pipeline(imputer, MinMaxScaler(clip=True))
    early = make_pipeline(MinMaxScaler(clip=True), imputer, MinMaxScaler(clip=True))
    assert_faithful(export, model_of((late, ["age"]), (early, ["age"])), ["age"], age=3)


def test_a_column_that_is_clipped_twice_and_also_used_whole(export):
    clipped = (MinMaxScaler(clip=True), ["on"])
    model = model_of(clipped, (StandardScaler(), ["on"]), clipped, transformer_weights={"b0": -4})
    assert_faithful(export, model, ["on"], on=2)


def test_clipping_beside_a_column_that_was_all_missing(export):
    for steps in ((SimpleImputer(), MinMaxScaler(clip=True)), (MinMaxScaler(clip=True), SimpleImputer())):
        model = model_of((make_pipeline(*steps), ["blank", "on", "age"]))
        assert_faithful(export, model, ["age", "blank", "on"], age=1, blank=1, on=1)


def test_a_clipped_column_that_never_varied_still_has_a_ramp(export):
    model = model_of((MinMaxScaler((1, 3), clip=True), ["on", "debt"]))
    assert_faithful(export, model, ["debt", "on"], training=TRAINING.assign(on=4.0), on=1, debt=1)


def test_an_unreadable_file(solution, workspace):
    for path in ("absent.joblib", workspace.write("empty", b""), workspace.write("text", "not a model")):
        with pytest.raises(solution.Unreadable) as caught:
            solution.export_card(path)
        assert isinstance(caught.value, solution.CardError)


def test_an_unfitted_model(solution, export):
    with pytest.raises(solution.NotReady) as caught:
        export(model_of((PolynomialFeatures(), ["on"])))
    assert isinstance(caught.value, solution.CardError)


def test_unsupported_models(solution, export):
    branches = [
        PolynomialFeatures(),
        RobustScaler(),
        make_pipeline(SimpleImputer(), PolynomialFeatures()),
    ]
    models = [{"a": 1}, LogisticRegression(), model_of(("passthrough", ["on"]), last=RidgeClassifier())]
    models += [model_of((branch, ["on"])).fit(TRAINING, LABELS) for branch in branches]
    models += [model_of(("passthrough", ["on"])).fit(TRAINING, np.arange(120) % 3)]
    for model in models:
        with pytest.raises(solution.Unsupported) as caught:
            export(model)
        assert isinstance(caught.value, solution.CardError)
