"""What a member may set going in 24 hours. Call these in the transaction that queues the work."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Sum
from django.utils import timezone

from runs.access import OverQuota
from runs.models import Origin, Repeat, Run, Stage, Trial


def require_quota(user: User, *, runs: int = 0, agent_trials: int = 0, rescorings: int = 0) -> None:
    if user.is_staff:
        return
    User.objects.select_for_update().get(pk=user.pk)  # two requests at once must not both fit
    since = timezone.now() - timedelta(days=1)
    # A run that was carried over to a new revision holds old work, and counts as a repeat.
    started = Run.objects.filter(owner=user, created_at__gt=since, source_digest="")
    launched = Trial.objects.filter(run__in=started.filter(origin=Origin.LAUNCHED)).count()
    repeats = Repeat.objects.filter(user=user, created_at__gt=since)
    repeated = Counter(dict(repeats.values_list("stage").annotate(Sum("trials"))))
    for allowance, wanted, used, setting in (
        ("start {:,} runs", runs, started.count(), "DAILY_RUNS"),
        ("start {:,} agent trials", agent_trials, launched + repeated[Stage.AGENT], "DAILY_AGENT_TRIALS"),
        ("have {:,} trials scored again", rescorings, repeated[Stage.SCORING], "DAILY_RESCORINGS"),
    ):
        limit = getattr(settings, setting)
        if wanted > (left := max(0, limit - used)):
            raise OverQuota(
                f"A member may {allowance.format(limit)} in 24 hours (MIHACO_{setting}). "
                f"This needs {wanted:,}, and you have {left:,} left."
            )


def charge_repeats(user: User | None, stages: Iterable[str]) -> None:
    """`stages` has one entry for each trial. With no user, it is the operator who asks."""
    if user is None or user.is_staff:
        return
    counts = Counter(stages)
    require_quota(user, agent_trials=counts[Stage.AGENT], rescorings=counts[Stage.SCORING])
    Repeat.objects.bulk_create(Repeat(user=user, stage=stage, trials=n) for stage, n in counts.items())
