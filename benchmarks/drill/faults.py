"""What the drill does to the site. It signals only processes that it started."""

import random
import signal
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.db import connection

from benchmarks.drill.workload import work_zip
from evaluation.errors import InputError
from runs import controls
from runs.jobs import broker
from runs.jobs.routing import address_of
from runs.models import Run, Stage, State, Trial
from runs.models.runs import ACTIVE
from tests.support.machines import Web, Worker
from tests.support.servers import Postgres, Redis
from tests.support.site import take_messages, wait_for

_REPEATS = 20


@dataclass(frozen=True)
class Blow:
    """A fault that may rightly cost a running agent its work: a kill of its worker, or a cancel."""

    victim: str  # a machine, or a configuration
    start: float
    end: float


class Faults:
    def __init__(
        self, web: Web, workers: Sequence[Worker], postgres: Postgres | None, redis: Redis | None, seed: int
    ) -> None:
        self.web, self.workers, self.postgres, self.redis = web, workers, postgres, redis
        self.random = random.Random(seed)
        self.blows: list[Blow] = []
        self.kinds: dict[str, Callable[[], None]] = {
            "kill -9 an agents process": lambda: self._kill_process(broker.AGENTS),
            "kill -9 a grading process": lambda: self._kill_process(broker.GRADING),
            "kill -9 a whole worker": self._kill_worker,
            "kill -9 the web process": self._kill_web,
            "restart Redis empty" if redis else "empty the broker": self._lose_messages,
            "deliver messages twice": self._repeat_messages,
            "cancel and resume": self._cancel_and_resume,
            **({"crash PostgreSQL": self._crash_postgres} if postgres else {}),
        }
        self.counts = Counter(dict.fromkeys(self.kinds, 0))
        self._round: list[str] = []

    def strike(self) -> None:
        """Each kind once in a round, in random order."""
        self._round = self._round or self.random.sample(list(self.kinds), len(self.kinds))
        kind = self._round.pop()
        self.kinds[kind]()
        self.counts[kind] += 1

    def _kill_process(self, queue: str) -> None:
        worker = self.random.choice(self.workers)
        wait_for(lambda: worker.process_of(queue)).kill()
        if queue == broker.AGENTS:
            self.blows.append(Blow(worker.folder.name, time.monotonic(), time.monotonic()))

    def _kill_worker(self) -> None:
        worker, start = self.random.choice(self.workers), time.monotonic()
        worker.stop(signal.SIGKILL)
        self.blows.append(Blow(worker.folder.name, start, time.monotonic()))
        worker.start()

    def _kill_web(self) -> None:
        self.web.stop(signal.SIGKILL)
        self.web.start()
        self.web.upload(work_zip(str(self.random.random())), "upload")

    def _lose_messages(self) -> None:
        if self.redis:
            self.redis.stop()
            time.sleep(self.random.uniform(0, 3))
            self.redis.start()
        else:
            take_messages()

    def _repeat_messages(self) -> None:
        """For both stages of trials that are announced, at work, or finished."""
        trials = Trial.objects.filter(run__status__in=ACTIVE).select_related("run__revision")
        for chosen in (
            trials.filter(published_at__isnull=False),
            trials.filter(state=State.RUNNING),
            trials.filter(state=State.DONE).order_by("-pk"),
        ):
            for trial in list(chosen[:_REPEATS]):
                for stage, task in ((Stage.AGENT, "run_agent"), (Stage.SCORING, "score")):
                    broker.publish(task, trial.pk, address_of(trial.run.revision, stage))

    def _cancel_and_resume(self) -> None:
        active = list(Run.objects.filter(status__in=ACTIVE).select_related("configuration"))
        if not active:
            return
        run, start = self.random.choice(active), time.monotonic()
        with suppress(InputError):  # it has finished in the meantime
            controls.cancel(run.pk)
            time.sleep(self.random.uniform(0, 2 * settings.HEARTBEAT_SECONDS))
            controls.resume(run.pk, None)
        self.blows.append(Blow(run.configuration.name, start, time.monotonic()))

    def _crash_postgres(self) -> None:
        """Every third outage, from the first on, is long enough for every claim to look stale."""
        assert self.postgres
        long = self.counts["crash PostgreSQL"] % 3 == 0
        connection.close()
        self.postgres.stop()
        time.sleep(settings.STALE_SECONDS + 2 if long else self.random.uniform(0, 3))
        self.postgres.start()
