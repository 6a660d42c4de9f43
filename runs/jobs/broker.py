"""Messages to the workers. They are hints: whatever is lost here, the sweep sends again."""

import contextlib
import logging
import sqlite3
from collections.abc import Iterable

from celery import current_app
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)

AGENTS = "agents"  # mostly waiting, so several at once
GRADING = "grading"  # one for each core

_POLL_SECONDS = 0.1


def publish(task: str, id: int, address: str) -> None:
    """Sent when the open transaction commits, so that the worker finds what the message is about."""

    def send() -> None:
        try:
            current_app.send_task(f"runs.tasks.{task}", args=[id], queue=address, ignore_result=True)
        except Exception as error:  # each transport has its own
            log.warning("The broker took no message, so the sweep will send it: %s", error)

    transaction.on_commit(send)


def broker_problem() -> str | None:
    try:
        with current_app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except OperationalError as error:
        return f"The broker does not answer: {error}"
    return None


def create(addresses: Iterable[str] = (AGENTS, GRADING)) -> None:
    """Lay out the embedded broker's file, which its first users would race to do."""
    if settings.EMBEDDED_BROKER:
        _execute("PRAGMA journal_mode=WAL")
        with current_app.connection_for_write() as connection:
            for address in addresses:
                connection.default_channel.queue_declare(address)


def poll_often() -> None:
    # As a transport option, the interval would be passed on to SQLAlchemy, which refuses it.
    if settings.EMBEDDED_BROKER:
        from kombu.transport.sqlalchemy import Transport

        Transport.polling_interval = _POLL_SECONDS


def prune() -> None:
    """The embedded broker only marks the messages that it has delivered."""
    if settings.EMBEDDED_BROKER:
        _execute("DELETE FROM kombu_message WHERE NOT visible")


def _execute(statement: str) -> None:
    path = str(settings.EMBEDDED_BROKER)
    with contextlib.closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:
        database.execute(statement)
