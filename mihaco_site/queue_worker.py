"""The Celery worker of one queue, with the sweep beside it."""

import os
import signal
import socket
import warnings

from celery.apps.worker import Worker
from celery.exceptions import SecurityWarning
from celery.worker import state

from evaluation.temporary import remove_abandoned_folders
from mihaco_site.celery_app import app
from mihaco_site.preparation import taking_turns
from runs.jobs import broker
from runs.jobs.heartbeat import shutting_down
from runs.jobs.presence import describe_worker, present
from runs.jobs.routing import addresses_of
from runs.jobs.sweep import sweeping


class _QueueWorker(Worker):
    def install_platform_tweaks(self, worker: Worker) -> None:
        # Celery would wait for every running task, and an agent may take a quarter of an hour.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, _shut_down)

    def setup_logging(self, colorize: bool | None = None) -> None:
        """Django's LOGGING already holds."""


def work(queue: str) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they import every page, which a worker never serves
    warnings.filterwarnings("ignore", category=SecurityWarning)  # about root; the sandbox drops it
    remove_abandoned_folders()  # of the process in whose place this one starts
    broker.poll_often()
    description = describe_worker(queue)
    addresses = addresses_of(description)
    with taking_turns():
        broker.create(addresses)
    worker = _QueueWorker(
        app=app,
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=addresses,
        pool_cls="threads",
        concurrency=description.threads,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    with present(description), sweeping(addresses):
        worker.start()


def _shut_down(*_: object) -> None:
    shutting_down.set()
    state.should_stop = os.EX_OK
