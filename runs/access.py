"""Who may see and do what. Pages and the API both ask here."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser, User

from evaluation.errors import InputError
from evaluation.sandbox.availability import sandbox_problem
from runs.models import Origin, Run

Viewer = User | AnonymousUser


class Forbidden(InputError):
    pass


class OverQuota(InputError):
    pass


def status_of(error: InputError) -> int:
    return {Forbidden: 403, OverQuota: 429}.get(type(error), 400)


@dataclass(frozen=True)
class Sight:
    """What one person may see of one run, beyond its scores."""

    test_names: bool
    test_messages: bool  # and the engine's errors, which can quote a grader
    work: bool  # files, transcripts and logs
    controls: bool
    withdrawal: bool


def sight_of(viewer: Viewer, run: Run) -> Sight:
    responsible = viewer.is_staff or (viewer.is_authenticated and run.owner_id == viewer.pk)
    return Sight(
        test_names=viewer.is_authenticated,
        test_messages=viewer.is_staff,
        work=responsible and run.origin != Origin.BASELINE,
        controls=responsible and run.origin != Origin.IMPORTED,
        withdrawal=responsible,
    )


def upload_refusal(viewer: Viewer) -> str | None:
    if viewer.is_staff or not sandbox_problem():
        return None
    return "This site has no sandbox to run solutions in, so only staff may upload."
