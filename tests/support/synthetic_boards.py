"""Whole boards of synthetic results, for the browser tests and the benchmark."""

import random

from runs.creation import create_run
from runs.models import Configuration, Origin, Result, Run, Stage, State, Trial
from runs.revisions import current_revision
from runs.tracks import track_named

HARNESSES = ("harness-a", "harness-b", "harness-c", "harness-d", "harness-e")
HOSTILE = '=<img src=x onerror="window.pwned=1"><b>x</b>'


def fill_board(numbers, repetitions=3, seed=0):
    """Adds one run for each numbered configuration. Number 1 has a hostile name."""
    rng = random.Random(seed)
    revision = current_revision(track_named("correctness"))
    items = list(revision.items.all())
    for number in numbers:
        model, harness = divmod(number, len(HARNESSES))
        configuration, _ = Configuration.objects.get_or_create(
            origin=Origin.LAUNCHED,
            name=HOSTILE if number == 1 else f"synthetic {number}",
            model=f"synthetic-model-{model}",
            harness=HARNESSES[harness],
        )
        skill, scale = 0.35 + 0.05 * model + 0.03 * harness, (1 + model) * (1 + number * 7 % 5)
        trials, results = [], []
        for item in items:
            for repetition in range(1, repetitions + 1):
                score = 1 if rng.random() < skill else rng.randrange(10) / 10
                used = {
                    "input_tokens": 90,
                    "cache_write_tokens": 700,
                    "cache_read_tokens": 2000 + 900 * harness,
                }
                used |= {"output_tokens": 300, "cost_usd": 0.01, "saved_usd": 0.02, "seconds": 4}
                used = {name: amount * scale for name, amount in used.items()}
                trials.append(
                    Trial(item=item, repetition=repetition, stage=Stage.SCORING, state=State.DONE, **used)
                )
                results.append(Result(trial=trials[-1], outcome="graded", score=score, strict=score == 1))
        create_run(
            Run(configuration=configuration, revision=revision, repetitions=repetitions), trials, results
        )
