import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, probe

STUDIES = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
generate, MARKERS = STUDIES["generate"], STUDIES["MARKERS"]
TRAIN, TELLING = generate(1, 1)
HELD_OUT = generate(1, 2, (1, 0, 0.5, 0, 1) * 2, donors=30)[0]
NEW = HELD_OUT.drop(columns="disease")


def labels_of(wells):
    return wells.dropna().groupby("donor")["disease"].first()


def area(scores, wells):
    labels = labels_of(wells)
    sick, healthy = (scores.loc[labels.index[labels == label]].to_numpy(float) for label in (1, 0))
    return (np.sign(sick[:, None] - healthy).mean() + 1) / 2


def shuffled(wells, seed):
    labels = labels_of(wells)
    return wells.assign(
        disease=wells["donor"].map(labels.sample(frac=1, random_state=seed).set_axis(labels.index))
    )


def with_other_gains(wells):
    plates, names = pd.factorize(wells["plate"])
    gains = np.random.RandomState(3).uniform(0.7, 1.5, (len(names), len(MARKERS)))
    return pd.concat([wells.drop(columns=MARKERS), wells[MARKERS] * gains[plates]], axis=1)


def with_failed_wells(wells):
    repeats = wells.drop(columns=MARKERS).iloc[::5]
    background = np.random.RandomState(4).poisson(2, (len(repeats), len(MARKERS)))
    failed = pd.concat([repeats, pd.DataFrame(background, repeats.index, MARKERS)], axis=1)
    return pd.concat([wells, failed], ignore_index=True)


@pytest.fixture(scope="module")
def panel(solution):
    return solution.choose_panel(TRAIN)


@pytest.fixture(scope="module")
def scores(solution):
    return solution.score_donors(TRAIN, NEW)


def test_a_small_panel_holds_the_markers_that_matter(panel):
    assert len(panel) == len(set(MARKERS).intersection(panel)) <= 8
    assert len(TELLING.intersection(panel)) >= 4


def test_gives_each_donor_a_probability(scores):
    assert list(scores.index) == list(labels_of(HELD_OUT).index)
    assert scores.between(0, 1).all()


def test_tells_the_sick_from_the_healthy_on_new_plates(scores):
    assert area(scores, HELD_OUT) >= 0.88
    assert ((scores > 0.5) == labels_of(HELD_OUT)).mean() >= 0.78


def test_learns_another_study(solution):
    (train, telling), (held_out, _) = generate(5, 1), generate(5, 2, donors=40)
    assert len(telling.intersection(solution.choose_panel(train))) >= 4
    assert area(solution.score_donors(train, held_out.drop(columns="disease")), held_out) >= 0.88


def test_uses_only_the_panel(solution, panel, scores):
    others = [name for name in MARKERS if name not in panel]
    noise = np.random.RandomState(2).uniform(0.8, 1.25, (len(NEW), len(others)))
    changed = pd.concat([NEW.drop(columns=others), NEW[others] * noise], axis=1)[NEW.columns]
    assert_close(solution.score_donors(TRAIN, changed), scores, abs=1e-3)


def test_a_donor_is_scored_alone(solution, scores):
    donor = scores.sub(0.5).abs().idxmin()
    assert_close(
        solution.score_donors(TRAIN, NEW[NEW["donor"].isin([donor, "REF"])]), scores[[donor]], abs=1e-3
    )


def test_gains_change_nothing(solution, scores):
    assert_close(solution.score_donors(with_other_gains(TRAIN), with_other_gains(NEW)), scores, abs=0.02)
    assert len(scores) == len(labels_of(HELD_OUT))


def test_failed_wells_change_nothing(solution, scores):
    assert_close(solution.score_donors(with_failed_wells(TRAIN), with_failed_wells(NEW)), scores, abs=0.02)
    assert len(scores) == len(labels_of(HELD_OUT))


def test_shuffled_labels_bring_it_down_to_chance(solution):
    assert (
        np.mean([area(solution.score_donors(shuffled(TRAIN, seed), NEW), HELD_OUT) for seed in range(4)])
        < 0.65
    )


def test_the_estimate_foretells_the_area_on_new_donors(solution, scores):
    assert abs(float(solution.estimate_auc(TRAIN)) - area(scores, HELD_OUT)) <= 0.08


def test_the_estimate_finds_nothing_in_noise(solution, workspace):
    workspace.allow(15)
    studies = [generate(study, 1, donors=14, strength=0)[0] for study in range(10, 18)]
    assert 0.38 <= np.mean([float(solution.estimate_auc(wells)) for wells in studies]) <= 0.62


@probe
def arguments_after_use(solution, train, new):
    return len(solution.score_donors(train, new)), train, new


def test_leaves_its_arguments_alone(solution):
    new = NEW[NEW["plate"] == "P200"]
    assert_close(arguments_after_use(solution, TRAIN, new), (30, TRAIN, new))
