"""What every stage shares: the claim, the heartbeat, and whose fault a failure is."""

import copy
import logging
from collections.abc import Callable

from evaluation.errors import EngineError, InputError, Stopped
from runs.jobs.claims import Superseded, claim, fail, letting_go
from runs.jobs.heartbeat import heartbeat, shutting_down
from runs.jobs.outages import OUTAGE, outlasting_outages
from runs.models import Stage, Trial
from runs.tracks.seam import ShouldStop

log = logging.getLogger(__name__)

Work = Callable[[Trial, ShouldStop], None]


def perform(trial_id: int, stage: Stage, work: Work) -> None:
    """`work` ends by committing its output in `letting_go`."""
    if shutting_down.is_set() or not (trial := outlasting_outages(lambda: claim(trial_id, stage))):
        return
    try:
        with heartbeat(trial) as should_stop:
            _attempt(trial, work, should_stop)
    except Superseded:
        log.warning("%s was given to another worker, so attempt %d is dropped.", trial, trial.attempt)


def _attempt(trial: Trial, work: Work, should_stop: ShouldStop) -> None:
    try:
        # A copy, so that nothing which failed work has half set on it is saved below.
        work(copy.copy(trial), should_stop)
    except Superseded:
        raise
    except Stopped:
        with letting_go(trial):
            pass
    except InputError as error:
        with letting_go(trial):
            fail(trial, "suite", str(error), retry=False)
    except Exception as error:
        if not isinstance(error, (EngineError, *OUTAGE)):
            log.exception("%s failed.", trial)
        with letting_go(trial):
            fail(trial, "engine", str(error) or repr(error), retry=True)
