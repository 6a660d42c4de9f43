import io
import runpy
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, probe

generate = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")["generate"]


def survey(seed, outings=130):
    calls = pd.read_csv(io.StringIO(generate(seed, outings).to_csv(index=False)))
    return calls.set_axis(np.random.RandomState(seed).permutation(len(calls)) * 3)


TRAIN, SMALL, HELD_OUT = survey(1), survey(2, 30), survey(3, 250)
NEW = HELD_OUT.drop(columns="species").assign(drawer="intake", ring=HELD_OUT["ring"].str.replace("1", "7"))
SPECIES = ["barbastelle", "myotis", "serotine"]


def flooded_groups(calls):
    marks = []
    for call in calls.itertuples():
        night = (datetime.fromisoformat(call.recorded) - timedelta(hours=12)).date()
        ring = ["".join(filter(str.isalnum, call.ring)).lower()] if isinstance(call.ring, str) else []
        marks.append({(call.site, night), *ring})
    groups = [None] * len(marks)
    for start in range(len(marks)):
        if groups[start] is None:
            number, reached = len(set(groups)) - 1, set(marks[start])
            while found := [i for i, own in enumerate(marks) if groups[i] is None and own & reached]:
                for i in found:
                    groups[i] = number
                    reached |= marks[i]
    return pd.Series(groups, index=calls.index)


def hits(probabilities, calls):
    return probabilities.idxmax(axis=1) == calls["species"]


def assert_probabilities(frame, calls, species=SPECIES):
    assert (list(frame.index), list(frame.columns)) == (list(calls.index), species)
    assert (frame.to_numpy() >= 0).all()
    assert_close(frame.to_numpy().sum(axis=1), [1.0] * len(calls), rel=1e-5)


@pytest.fixture(scope="module")
def predicted(solution):
    return solution.classify(TRAIN, NEW)


def test_groups_follow_chains_of_rings_and_nights(solution):
    assert_close(solution.related_groups(TRAIN), flooded_groups(TRAIN))


def test_nights_change_at_noon_and_unread_rings_join_nothing(solution):
    times = ["2025-06-02 12:00", "2025-06-01 12:00", "2025-06-02 11:59", "2025-06-02 01:00"]
    calls = SMALL.head(4).assign(site=["S1", "S1", "S1", "S2"], recorded=times, ring=np.nan)
    assert_close(solution.related_groups(calls), pd.Series([0, 1, 1, 2], index=calls.index))


def test_a_ring_joins_outings_however_it_is_spelled(solution):
    rings = ["K1000", "K1001", "k-1000", "K 1001", "K1002"]
    calls = SMALL.head(5).assign(site=["S5", "S4", "S3", "S2", "S1"], ring=rings)
    assert_close(solution.related_groups(calls), pd.Series([0, 1, 0, 1, 2], index=calls.index))


def test_gives_probabilities_on_the_index_of_the_new_calls(predicted):
    assert_probabilities(predicted, NEW)


def test_accuracy_on_new_bats(predicted):
    right = hits(predicted, HELD_OUT)
    assert right.mean() >= 0.88
    assert right.groupby(HELD_OUT["detector"]).mean().min() >= 0.83


def test_log_loss_on_new_bats(predicted):
    given = predicted.to_numpy()[np.arange(len(NEW)), HELD_OUT["species"].map(SPECIES.index)]
    assert -np.log(given.clip(0.001, 1)).mean() <= 0.35


@pytest.mark.parametrize("detector", ["Noctua", "TX10"])
def test_copes_with_a_detector_that_it_was_not_trained_on(solution, detector):
    train = survey(4, 190).query("detector != @detector")
    chosen = NEW["detector"] == detector
    assert hits(solution.classify(train, NEW[chosen]), HELD_OUT[chosen]).mean() >= 0.83


def test_a_call_is_judged_alone(solution, predicted):
    few = NEW.head(2)
    assert_close(solution.classify(TRAIN, few), predicted.loc[few.index], abs=1e-6)


def test_shuffled_labels_bring_it_down_to_chance(solution, workspace):
    workspace.allow(12)
    shuffled = TRAIN.assign(species=np.random.RandomState(0).permutation(TRAIN["species"]))
    # Under every renaming at once, lest a model of noise happen to lean the right way.
    accuracies = []
    for turn in range(3):
        renamed = shuffled["species"].map(dict(zip(SPECIES, np.roll(SPECIES, turn).tolist(), strict=True)))
        accuracies.append(hits(solution.classify(shuffled.assign(species=renamed), NEW), HELD_OUT).mean())
    assert np.mean(accuracies) < 0.5


def test_cross_validation_foretells_the_accuracy_on_new_bats(solution, predicted):
    crossed = solution.cross_predict(TRAIN)
    assert_probabilities(crossed, TRAIN)
    assert abs(hits(crossed, TRAIN).mean() - hits(predicted, HELD_OUT).mean()) <= 0.06


def test_a_groups_labels_do_not_reach_its_own_results(solution):
    groups = flooded_groups(SMALL)
    own = groups == groups.value_counts().idxmax()
    changed = SMALL.assign(species=SMALL["species"].mask(own, "myotis"))
    before, after = solution.cross_predict(SMALL), solution.cross_predict(changed)
    assert_close(after[own], before[own], abs=1e-6)
    assert np.abs((after - before)[~own].to_numpy()).max() > 1e-4


def test_a_species_confined_to_one_group_keeps_its_column(solution):
    groups = flooded_groups(SMALL)
    own = groups == groups.value_counts().idxmin()
    calls = SMALL.assign(species=SMALL["species"].mask(own, "horseshoe"))
    crossed = solution.cross_predict(calls)
    assert_probabilities(crossed, calls, sorted([*SPECIES, "horseshoe"]))
    assert not hits(crossed, calls)[own].any()


@probe
def arguments_after_use(solution, train, new):
    return len(solution.related_groups(train)), len(solution.classify(train, new)), train, new


def test_leaves_its_arguments_alone(solution):
    assert_close(arguments_after_use(solution, SMALL, NEW.head(9)), (len(SMALL), 9, SMALL, NEW.head(9)))
