"""What a run's owner can do to it once it exists. Work that is repeated counts towards the quota of `by`."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from evaluation.errors import InputError
from runs.carrying import carry_over
from runs.jobs.breaker import HALTS
from runs.jobs.changes import changing, spent_usd
from runs.models import Halt, Origin, Run, Stage, State, Trial
from runs.quotas import charge_repeats
from runs.revisions import current_revision
from runs.tracks import track_named
from runs.tracks.judges import judge_named


def cancel(run_id: int) -> None:
    """Running trials learn of it at their next heartbeat, and go back to waiting."""
    with changing(run_id) as run:
        if not run.active:
            raise InputError("This run has already stopped.")
        run.halt = Halt.CANCELLED


def resume(run_id: int, spend_cap: float | None, by: User | None = None) -> None:
    """`spend_cap` replaces the run's cap; None lifts it."""
    with changing(run_id) as run:
        _require_not_withdrawn(run)
        if not run.halt:
            raise InputError("Nothing holds this run back, so there is nothing to resume.")
        run.spend_cap_usd = spend_cap
        _require_room_under_cap(run)
        # An agent that a cancel cut short starts afresh, and is paid for again.
        cut_short = run.trials.filter(stage=Stage.AGENT, attempt__gt=0).exclude(state=State.ERROR)
        if run.halt == Halt.CANCELLED:
            charge_repeats(by, cut_short.values_list("stage", flat=True))
        _queue_again(run.trials.filter(state=State.ERROR, error_kind__in=HALTS), by)
        run.halt, run.refusals_in_a_row = "", 0


def retry_errors(run_id: int, by: User | None = None) -> None:
    """Each repeats only the stage that failed."""
    with changing(run_id) as run:
        _require_not_withdrawn(run)
        _require_not_halted(run)
        if not _queue_again(run.trials.filter(state=State.ERROR), by):
            raise InputError("No trial of this run ended in an error.")
        run.refusals_in_a_row = 0


def score_again(run_id: int, judge: str = "", by: User | None = None) -> Run:
    """No agent runs, and earlier results are kept. After the suite has changed, this gives a new run.

    Unless `judge` names one, the run keeps its judge, or gets the default where it had none.
    """
    with changing(run_id) as run:
        _require_not_withdrawn(run)
        track = track_named(run.revision.track)
        current = current_revision(track)
        # A run whose revision no worker has any more can never finish, so cancelling it must be enough.
        if run.active or (run.halt == Halt.CANCELLED and current == run.revision):
            raise InputError("Let this run finish first.")
        is_baseline = run.origin == Origin.BASELINE
        if is_baseline and current != run.revision:
            raise InputError("The current suite has baselines of its own, so this one is not carried over.")
        chosen = run.judge if is_baseline or (run.judge and not judge) else judge_named(track, judge)
        if current != run.revision:
            return carry_over(run, current, chosen, by)
        run.judge = chosen
        if not _queue_again(run.trials.filter(stage=Stage.SCORING), by):
            raise InputError("No trial of this run has anything to grade yet.")
        return run


def _queue_again(trials: QuerySet[Trial], by: User | None) -> int:
    charge_repeats(by, trials.values_list("stage", flat=True))
    return trials.update(
        state=State.QUEUED, failures=0, not_before=None, published_at=None, error_kind="", error=""
    )


def _require_not_withdrawn(run: Run) -> None:
    if run.withdrawn:
        raise InputError("This run is withdrawn. Restore it first.")


def _require_not_halted(run: Run) -> None:
    if run.halt:
        raise InputError("This run is stopped. Resume it first.")


def _require_room_under_cap(run: Run) -> None:
    agents_wait = run.trials.filter(stage=Stage.AGENT, state=State.QUEUED).exists()
    if agents_wait and run.spend_cap_usd and (spent := spent_usd(run)) >= run.spend_cap_usd:
        raise InputError(f"This run has spent ${spent:,.2f}. Set its cap above that, or leave it empty.")
