"""Waiting for a database that is restarting, so that work which was paid for is not thrown away."""

import logging
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection
from kombu.utils.functional import retry_over_time

from runs.jobs.heartbeat import shutting_down

log = logging.getLogger(__name__)

Value = TypeVar("Value")

OUTAGE = (OperationalError, InterfaceError)
_PATIENCE_SECONDS = 15 * 60
_PAUSE_SECONDS = 1


def outlasting_outages(work: Callable[[], Value]) -> Value:
    """`work` must be safe to repeat, also after a commit whose answer was lost."""
    return retry_over_time(work, OUTAGE, errback=_pause_after, timeout=_PATIENCE_SECONDS)


def ping() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def gist(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _pause_after(error: Exception, _: object, retries: int) -> float:
    connection.close()
    if shutting_down.is_set() and retries:
        raise error
    if retries == 1:
        log.warning("Waiting for the database: %s", gist(error))
    return _PAUSE_SECONDS if retries else 0  # often it is back already, and only this connection was dead
