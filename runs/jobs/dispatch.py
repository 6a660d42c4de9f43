"""Which trials may start now, and telling the workers of them."""

from django.db.models import Exists, OuterRef
from django.utils import timezone

from runs.jobs import broker
from runs.jobs.routing import address_of
from runs.models import Halt, Origin, Run, Stage, State, SuiteRevision, Trial

# A run has only this many messages waiting, and each claim sends the next. So runs take turns, and a
# small upload does not wait for the whole of a large one.
_WINDOW = 4
_TASKS = {Stage.AGENT: "run_agent", Stage.SCORING: "score"}


def room(run: Run, stage: Stage) -> int:
    """How many more of the run's trials may start this stage."""
    if run.halt == Halt.CANCELLED:
        return 0
    if stage == Stage.AGENT:
        running = run.trials.filter(stage=stage, state=State.RUNNING)
        return 0 if run.halt else run.concurrency - running.count()
    if run.origin == Origin.BASELINE:
        return 0 if _people_wait() else 1
    return _WINDOW


def dispatch(run: Run) -> None:
    if not run.active:
        return
    for stage in Stage:
        due = list(run.trials.due(stage).order_by("pk").values_list("pk", "published_at"))
        unsent = [pk for pk, published_at in due if not published_at]
        free = min(_WINDOW, room(run, stage)) - (len(due) - len(unsent)) if unsent else 0
        if free > 0:
            run.trials.filter(pk__in=unsent[:free]).update(published_at=timezone.now())
            for pk in unsent[:free]:
                broker.publish(_TASKS[stage], pk, address_of(run.revision, stage))


def _people_wait() -> bool:
    waiting = Trial.objects.due(Stage.SCORING).exclude(run__origin=Origin.BASELINE)
    # A run of an earlier revision may have no worker left, and would hold the baselines up for ever.
    later = SuiteRevision.objects.filter(
        track=OuterRef("run__revision__track"), synced_at__gt=OuterRef("run__revision__synced_at")
    )
    return waiting.exclude(run__halt=Halt.CANCELLED).exclude(Exists(later)).exists()
