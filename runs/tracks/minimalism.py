"""The minimalism track: the correctness track's tasks and graders, with size and two judges on top."""

from collections.abc import Mapping
from typing import Any

from evaluation.agents.usage import adds_up
from evaluation.suite.aspects import ASPECTS
from evaluation.suite.manifest import MINIMALISM
from runs.access import Sight
from runs.jobs.broker import AGENTS
from runs.models import Result, Trial
from runs.tracks.correctness import Correctness
from runs.tracks.judges import identities
from runs.tracks.minimalism_scores import score_trial, visible_assessment
from runs.tracks.seam import ShouldStop


class Minimalism(Correctness):
    name = MINIMALISM
    title = "Minimalism"
    scoring_queue = AGENTS  # its graders are small, and a judge mostly waits
    trial_template = "tracks/minimalism.html"
    baseline_names = ("Good reference", "Lazy reference")
    needs_judge = True
    measures_size = True

    def score(self, trial: Trial, should_stop: ShouldStop) -> Result:
        result = score_trial(trial, should_stop)
        used = [turn.record.usage for turn in trial.last_turns]
        if used and all(map(adds_up, used)):
            result.measures["turns"] = sum(len(usage.requests or ()) for usage in used)
        return result

    def trial_context(self, trial: Trial, sight: Sight) -> dict[str, Any]:
        assessment = visible_assessment(trial.result, sight)
        opinions = [(aspect, assessment and assessment.opinions.get(aspect.name)) for aspect in ASPECTS]
        return {**super().trial_context(trial, sight), "assessment": assessment, "opinions": opinions}

    def judges(self) -> Mapping[str, str]:
        return identities()
