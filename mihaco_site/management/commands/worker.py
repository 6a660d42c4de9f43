import argparse
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from evaluation.errors import EngineError, InputError
from evaluation.limits import Limits
from evaluation.sandbox.availability import sandbox_problem
from evaluation.sandbox.lifetime import end_with_parent
from mihaco_site.preparation import prepared_database
from mihaco_site.supervisor import running_workers, stop_signal
from runs.jobs.broker import broker_problem
from runs.jobs.presence import describe_worker


class Command(BaseCommand):
    help = "Run the workers alone: one process for each queue."
    requires_system_checks = []

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        every = ",".join(settings.QUEUE_THREADS)
        parser.add_argument("--queues", type=_queues, default=every, help=f"default: {every}")
        parser.add_argument(
            "--unsandboxed", action="store_true", help="work even though this machine has no sandbox"
        )
        parser.add_argument("--parent", type=int, help=argparse.SUPPRESS)  # set by the supervisor

    def handle(self, *, queues: list[str], unsandboxed: bool, parent: int | None, **_: Any) -> None:
        if parent:
            end_with_parent(parent)
            from mihaco_site.queue_worker import work

            return work(queues[0])
        # The site decides by its own machine whether members may upload, and cannot know of this one.
        if not unsandboxed and (problem := sandbox_problem()):
            raise InputError(f"{problem} To run everyone's code with your rights instead, add --unsandboxed.")
        Limits.from_environment()
        with prepared_database():
            describe_worker(queues[0])  # a broken suite stops the start, and not each process again and again
        connection.close()
        if problem := broker_problem():
            raise EngineError(problem)
        stop = stop_signal()
        with running_workers(queues) as workers:
            print(f"Working on: {', '.join(queues)}. Press Ctrl-C to stop.", flush=True)
            workers.keep_running(stop)


def _queues(text: str) -> list[str]:
    names = list(dict.fromkeys(name.strip() for name in text.split(",")))
    for name in names:
        if name not in settings.QUEUE_THREADS:
            known = ", ".join(settings.QUEUE_THREADS)
            raise argparse.ArgumentTypeError(f"there is no queue {name!r}; choose from {known}")
    return names
