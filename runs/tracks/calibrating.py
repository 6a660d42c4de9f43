"""Calibrating a judge once, however many trials wait for it."""

from functools import partial

from django.db import transaction

from evaluation.judging.judges import Judge
from evaluation.locations import suite_root
from evaluation.minimalism.calibration import Calibration, calibrate
from evaluation.minimalism.opinions import opinion_of
from evaluation.suite.aspects import Aspect
from evaluation.suite.reference_pairs import load_cases
from evaluation.suite.tasks import judging_digest
from runs.models import JudgeCalibration, State, SuiteRevision, Trial
from runs.tracks.judges import identity_of
from runs.tracks.seam import Postponed


def calibration_for(trial: Trial, judge: Judge) -> Calibration:
    """Unfinished where the judge gave no usable reply. Raises Postponed while another trial is asking."""
    with transaction.atomic():
        row, _ = JudgeCalibration.objects.select_for_update().get_or_create(
            judge=identity_of(judge), digest=judging_digest(suite_root())
        )
        if row.report.finished:
            return row.report
        if row.holder and row.holder != trial and row.holder.state == State.RUNNING:
            raise Postponed
        row.holder = trial
        row.save()
    report = calibrate(load_cases(suite_root()), partial(opinion_of, judge), row.report)
    # Whoever has taken the claim over has the last word, so that no two trials go by different outcomes.
    if not JudgeCalibration.objects.filter(pk=row.pk, holder=trial).update(
        details=report.model_dump(mode="json"), holder=None
    ):
        raise Postponed
    return report


def failed_aspects(revision: SuiteRevision, judge: str) -> list[Aspect]:
    digest = judge and revision.items.values_list("definition__judging", flat=True).first()
    row = JudgeCalibration.objects.filter(judge=judge, digest=digest).first() if digest else None
    return row.report.failed if row else []
