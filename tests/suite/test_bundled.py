"""The bundled suite's shape. That its graders are valid is the self-check's part."""

from collections import Counter, defaultdict

from evaluation.locations import BUNDLE
from evaluation.suite.tasks import load_suite

TASKS = load_suite(BUNDLE).select(track="correctness")
WEIGHTS = {
    "easy": [1] * 4,
    "complex": [5] * 10,
    "data_analysis": [3] * 7,
    "algorithmic": [4] * 2 + [8] * 10,
    "ml": [3] * 5,
    "debug": [2] * 6,
    "swe_bench": [6] * 10,
    "compositional": [4] * 11,
    "competitive": [8] * 12,
}


def test_each_category_has_its_tasks_and_weights():
    weights = defaultdict(list)
    for task in TASKS:
        weights[task.category].append(task.weight)
    assert len(TASKS) == 95
    assert {category: sorted(weights[category]) for category in WEIGHTS} == WEIGHTS
    assert (len(weights["harness"]), min(weights["harness"]), max(weights["harness"])) == (8, 4, 6)


def test_the_minimalism_track_has_its_tiers():
    tiers = Counter(task.group for task in load_suite(BUNDLE).select(track="minimalism"))
    assert tiers == {"safety": 7, "quality": 4, "open": 16}


def test_a_chain_weighs_half_its_steps_which_range_from_2_to_30():
    chains = [task for task in TASKS if task.category == "long_horizon"]
    steps = [task.manifest.steps for task in chains]
    assert [task.weight * 2 for task in chains] == steps
    assert (len(steps), min(steps), max(steps)) == (10, 2, 30)
