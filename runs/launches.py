"""Starting agents: one run for each configuration, all with the same selection and limits."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from pydantic import BaseModel, ConfigDict, Field

from evaluation.errors import InputError
from runs.creation import create_run
from runs.models import Configuration, Item, Run, Stage, SuiteRevision, Trial
from runs.quotas import require_quota
from runs.revisions import current_revision, items_of
from runs.tracks import track_named
from runs.tracks.judges import NO_JUDGE, judge_named
from runs.tracks.seam import Track
from runs.variants import VariantName, variant_of

MAX_REPETITIONS = 20
MAX_CONCURRENCY = 256
MAX_SECONDS = 86_400
DEFAULT_CONCURRENCY = 4


class Launch(BaseModel):
    """Items in one of `categories` and those named in `tasks` are run. With neither, all are."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    configurations: list[str] = Field(min_length=1, description="Names; the newest version of each is run.")
    track: str = ""
    categories: list[str] = []
    tasks: list[str] = []
    repetitions: int = Field(1, ge=1, le=MAX_REPETITIONS)
    concurrency: int = Field(DEFAULT_CONCURRENCY, ge=1, le=MAX_CONCURRENCY, description="For each run.")
    time_limit: int | None = Field(None, ge=1, le=MAX_SECONDS, description="Seconds for each turn.")
    spend_cap: float | None = Field(None, gt=0, allow_inf_nan=False, description="US dollars for each run.")
    judge: str = Field("", description=f'A name in judges.yaml, or "{NO_JUDGE}". Default: its first.')
    variants: list[VariantName] = Field([], description="Also run each with these instructions instead.")


@dataclass(frozen=True)
class Plan:
    """A launch with its names looked up."""

    launch: Launch
    track: Track
    revision: SuiteRevision
    configurations: list[Configuration]
    items: list[Item]
    judge: str

    @property
    def trials_per_run(self) -> int:
        return len(self.items) * self.launch.repetitions

    @property
    def trials(self) -> int:
        return self.trials_per_run * len(self.configurations)


def plan(launch: Launch) -> Plan:
    track = track_named(launch.track)
    revision = current_revision(track)
    known = {configuration.name: configuration for configuration in Configuration.objects.launchable()}
    for name in launch.configurations:
        if name not in known:
            choice = f"Choose from: {', '.join(known)}." if known else "Staff have defined none yet."
            raise InputError(f"There is no configuration {name!r}. {choice}")
    chosen = [known[name] for name in launch.configurations]
    variants = [variant_of(base, name) for base in chosen for name in launch.variants]
    configurations = list({each.name: each for each in (*chosen, *variants)}.values())
    items = items_of(revision, launch.categories, launch.tasks)
    return Plan(launch, track, revision, configurations, items, judge_named(track, launch.judge))


@transaction.atomic
def start(user: User, launch: Launch) -> list[Run]:
    planned = plan(launch)
    require_quota(user, runs=len(planned.configurations), agent_trials=planned.trials)
    return [_start_one(user, planned, configuration) for configuration in planned.configurations]


def _start_one(user: User, planned: Plan, configuration: Configuration) -> Run:
    launch = planned.launch
    if configuration.pk is None:
        configuration.save()
    run = Run(
        # Locked, so that it cannot be edited in place at the moment of its first use.
        configuration=Configuration.objects.select_for_update().get(pk=configuration.pk),
        revision=planned.revision,
        owner=user,
        repetitions=launch.repetitions,
        judge=planned.judge,
        concurrency=launch.concurrency,
        seconds_per_turn=launch.time_limit or planned.track.seconds_per_turn(),
        spend_cap_usd=launch.spend_cap,
    )
    # Whole passes first: a run that its cap stops has then seen as many items as it could.
    trials = [
        Trial(item=item, repetition=repetition, stage=Stage.AGENT)
        for repetition in range(1, launch.repetitions + 1)
        for item in planned.items
    ]
    return create_run(run, trials)
