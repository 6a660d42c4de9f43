"""Stopping a run whose every trial would fail in the same way."""

from evaluation.agents.records import AgentError, ErrorKind
from runs.models import Halt, Run

HALTS = {
    ErrorKind.AUTHENTICATION: Halt.AUTHENTICATION,
    ErrorKind.MISSING_CLI: Halt.SET_UP,
    ErrorKind.CONFIGURATION: Halt.SET_UP,
}
REFUSALS_ALLOWED = 3


def note_outcome(run: Run, error: AgentError | None) -> None:
    if error is None:
        run.refusals_in_a_row = 0
    elif error.kind in HALTS:
        run.refusals_in_a_row += 1
        if run.refusals_in_a_row >= REFUSALS_ALLOWED and not run.halt:
            run.halt = HALTS[error.kind]
