"""Taking a run off the boards: for a while, or for good."""

from django.contrib.auth.models import User
from django.db import transaction

from evaluation.errors import InputError
from runs.access import Forbidden
from runs.jobs.changes import changing
from runs.models import Blob, Halt, Run, State


def withdraw(run_id: int, by: User) -> None:
    """The run stays in the list, so that nobody can drop their poor runs unseen."""
    with changing(run_id) as run:
        if run.withdrawn:
            raise InputError("This run is already withdrawn.")
        run.withdrawn_by = by
        if run.active:
            run.halt = Halt.CANCELLED


def restore(run_id: int, by: User) -> None:
    with changing(run_id) as run:
        if not run.withdrawn:
            raise InputError("This run is not withdrawn.")
        if run.withdrawn_by != by and not by.is_staff:
            raise Forbidden("Staff withdrew this run, so only staff may restore it.")
        run.withdrawn_by = None


@transaction.atomic
def delete_run(run_id: int) -> None:
    run = Run.objects.select_for_update().filter(pk=run_id).first()
    if run is None:
        raise InputError("This run is already deleted.")
    if run.active or run.trials.filter(state=State.RUNNING).exists():
        raise InputError("This run is still at work. Cancel it, and delete it once its trials have stopped.")
    configuration = run.configuration
    run.delete()
    if configuration.owner_id:
        User.objects.select_for_update().get(pk=configuration.owner_id)  # as an upload under its name does
        if not configuration.runs.exists():
            configuration.delete()
    Blob.delete_unused()
