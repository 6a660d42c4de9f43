"""What must hold after the drill. Each function returns what is wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import psutil
from django.db.models import Count, QuerySet

from benchmarks.drill.faults import Blow
from benchmarks.drill.witness import Ending, Step
from runs.models import Origin, Run, Stage, State, Status, Trial, Turn
from tests.support.machines import Machine
from tests.support.running_site import alive

Scores = Mapping[tuple[str, str], float | None]

# From an agent's last line to the commit of its stage, on a busy machine.
_COMMIT_SECONDS = 10


def scores_of(trials: QuerySet[Trial]) -> Scores:
    return {_key(trial): trial.score for trial in _whole(trials)}


def not_ended_once(trials: QuerySet[Trial], steps: Sequence[Step]) -> list[str]:
    ends = Counter(step.trial for step in steps if step.to_state in (State.DONE, State.ERROR))
    unfinished = Run.objects.exclude(status=Status.DONE, tally__sums__isnull=False)
    return [f"{run} is {run.status}" for run in unfinished] + [
        f"{trial} is {trial.state}, ended {ends[trial.pk]} times, has {trial.stored} results. {trial.error}"
        for trial in trials.annotate(stored=Count("results"))
        if (trial.state, ends[trial.pk], trial.stored) != (State.DONE, 1, 1)
    ]


def scored_differently(trials: QuerySet[Trial], undisturbed: Scores) -> list[str]:
    return [
        f"{trial} scored {trial.score}, not {undisturbed[_key(trial)]}: "
        + str(trial.result and trial.result.details)[:300]
        for trial in _whole(trials)
        if trial.score is None or trial.score != undisturbed[_key(trial)]
    ]


def agent_stages_repeated(trials: QuerySet[Trial], steps: Sequence[Step]) -> list[str]:
    crossings = Counter(step.trial for step in steps if step.from_stage != step.to_stage)
    launched = trials.filter(run__origin=Origin.LAUNCHED)
    return [
        f"{trial} changed stage {crossings[trial.pk]} times"
        for trial in launched
        if crossings[trial.pk] != 1 or trial.stage != Stage.SCORING
    ]


def unused_endings(endings: Sequence[Ending]) -> list[Ending]:
    """Agents that got to their end, but whose work is no trial's."""
    turns = Turn.objects.select_related("trial")
    used = {turn.record.response for turn in turns if turn.attempt == turn.trial.agent_attempt}
    return [ending for ending in endings if ending.nonce not in used]


def work_thrown_away(endings: Sequence[Ending], blows: Sequence[Blow]) -> list[str]:
    """Only a kill of its own worker, or a cancel of its own run, before the commit excuses that."""

    def excused(ending: Ending) -> bool:
        return any(
            blow.victim in (ending.machine, ending.configuration)
            and blow.start - _COMMIT_SECONDS <= ending.at <= blow.end + _COMMIT_SECONDS / 2
            for blow in blows
        )

    lost = [ending for ending in unused_endings(endings) if not excused(ending)]
    return [f"{each.configuration} finished on {each.machine} for nothing" for each in lost] + (
        [] if endings else ["no agent was heard"]
    )


def stray_processes(expected: Iterable[int]) -> list[str]:
    """The drill adopts orphans, so whatever any worker left is among its descendants."""
    known = set(expected)
    strays = [each for each in psutil.Process().children(recursive=True) if each.pid not in known]
    return [str(process.as_dict(["cmdline"]))[:200] for process in alive(strays)]


def stray_files(machines: Iterable[Machine]) -> list[str]:
    return [f"{each.folder.name}: {path.name}" for each in machines for path in each.temporary.iterdir()]


def logged(pattern: str, machines: Iterable[Machine]) -> list[str]:
    return [
        f"{machine.folder.name}: {line}"
        for machine in machines
        for line in re.findall(f"^.*{pattern}.*", machine.earlier_output + machine.output, re.MULTILINE)
    ]


def _whole(trials: QuerySet[Trial]) -> QuerySet[Trial]:
    return trials.select_related("run__configuration", "item", "result")


def _key(trial: Trial) -> tuple[str, str]:
    return trial.run.configuration.name if trial.run.origin == Origin.LAUNCHED else "upload", trial.item.key
