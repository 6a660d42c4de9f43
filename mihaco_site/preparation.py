"""Bringing the database up to date. Every command does it first, and several machines may do it at once."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import call_command
from django.db import Error, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from evaluation.errors import EngineError
from runs.jobs import broker

_ADVISORY_LOCK = int.from_bytes(b"mihaco")


@contextmanager
def prepared_database() -> Iterator[None]:
    """Migrates, and keeps other commands waiting until the block ends."""
    try:
        with taking_turns(), _taking_turns_across_machines():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            broker.create()
            yield
    except OperationalError as error:
        raise EngineError(f"The database does not answer: {str(error).splitlines()[0]}") from None


@contextmanager
def taking_turns() -> Iterator[None]:
    """With the other commands that use this data folder."""
    with (settings.DATA_FOLDER / "prepare.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def _taking_turns_across_machines() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a lost connection has let go already
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
