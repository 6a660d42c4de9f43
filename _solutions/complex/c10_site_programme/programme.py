"""Schedules building work across calendars, with least and greatest lags."""

from scheduling.errors import BadInput, Infeasible, ProgrammeError
from scheduling.project import Programme

__all__ = ["BadInput", "Infeasible", "Programme", "ProgrammeError"]
