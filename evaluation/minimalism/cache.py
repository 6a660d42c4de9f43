"""The terminal's store of what judges have said, so that nothing is paid for twice."""

import contextlib
import hashlib
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from evaluation.errors import InputError
from evaluation.json_files import write_json
from evaluation.judging.judges import Judge
from evaluation.locations import home
from evaluation.minimalism.answers import Answer
from evaluation.minimalism.calibration import Calibration, calibrate
from evaluation.minimalism.opinions import Opinion, opinion_of, question_about, resumed
from evaluation.record import Record
from evaluation.suite.aspects import Aspect
from evaluation.suite.reference_pairs import load_cases
from evaluation.suite.tasks import judging_digest

Kept = TypeVar("Kept", bound=Record)


def calibration_path(judge: Judge, suite_root: Path) -> Path:
    return _path(judge, judging_digest(suite_root))


def cached_calibration(judge: Judge, suite_root: Path) -> Calibration:
    """A finished one stands, passed or not: trying until it passes would prove nothing."""
    path = calibration_path(judge, suite_root)
    return _kept(
        path, calibrate(load_cases(suite_root), partial(opinion_of, judge), _read(path, Calibration))
    )


def cached_opinion(judge: Judge, aspect: Aspect, answer: Answer, *, reuse: bool) -> Opinion:
    path = _path(judge, question_about(aspect, answer).model_dump_json())
    earlier = _read(path, Opinion) if reuse else None
    return _kept(path, resumed(earlier, partial(opinion_of, judge, aspect, answer)))


def _path(judge: Judge, subject: str) -> Path:
    return home() / "verdicts" / f"{hashlib.sha256(f'{judge.identity} {subject}'.encode()).hexdigest()}.json"


def _read(path: Path, kind: type[Kept]) -> Kept | None:
    with contextlib.suppress(OSError, ValidationError):
        return kind.model_validate_json(path.read_bytes())
    return None


def _kept(path: Path, record: Kept) -> Kept:
    with contextlib.suppress(InputError):  # a full disk must not lose the run's results too
        write_json(path, record.model_dump(mode="json"))
    return record
