"""The drill from start to finish: an undisturbed run, twenty uploads at once, and then the faults."""

import ctypes
import os
import secrets
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

import psutil
from django.conf import settings
from django.db.models import QuerySet

from benchmarks.drill import audit, witness, workload
from benchmarks.drill.faults import Faults
from runs import models
from runs.models import Failure, Result, Run, Trial
from runs.models.runs import ACTIVE
from tests.support.crowd import NO_ANSWER, polling, upload_at_once
from tests.support.machines import Web, Worker
from tests.support.servers import Postgres, Redis
from tests.support.site import wait_for

_WORKERS = 3
_UPLOADS = 20
_LEAST_OF_EACH_FAULT = 2
_STUCK_SECONDS = 300
_PR_SET_CHILD_SUBREAPER = 36


class Report:
    def __init__(self) -> None:
        self.passed = True

    def check(self, claim: str, problems: Sequence[str]) -> None:
        self.passed &= not problems
        print(f"FAILED  {claim}: {len(problems)} found" if problems else f"ok      {claim}", flush=True)
        for problem in problems[:5]:
            print(f"          {problem}")


def run_drill(
    folder: Path, postgres: Postgres | None, redis: Redis | None, *, trials: int, seed: int, pause: float
) -> bool:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    report = Report()
    web, workers = _machines(folder, share_data=postgres is None)
    with ExitStack() as running:
        port, endings = running.enter_context(witness.hearing_agents())
        for machine in (web, *workers):
            running.enter_context(machine)
        witness.record_steps()
        agents, repetitions = workload.define_agents(trials, port)
        undisturbed = _undisturbed(web, agents)
        _crowd(web, undisturbed, report)

        later, start = Trial.objects.filter(run__gt=Run.objects.latest("pk").pk), time.monotonic()
        web.launch(configurations=agents, repetitions=repetitions, concurrency=2)
        web.launch(configurations=[workload.IN_TMUX], repetitions=max(1, repetitions // 4), concurrency=1)
        faults = Faults(web, workers, postgres, redis, seed)
        with polling(web, ["/runs/", "/healthz", "/api/v1/leaderboard"], readers=1, pause=1) as statuses:
            _until_done(lambda: (time.sleep(faults.random.uniform(0, 2 * pause)), faults.strike()))
        _describe(later, faults, endings, time.monotonic() - start)
        rare = [f"{kind}: {n}" for kind, n in faults.counts.items() if n < _LEAST_OF_EACH_FAULT]
        report.check("every fault struck repeatedly", rare)
        _audit_trials(later, undisturbed, report)
        report.check("no other agent's work was thrown away", audit.work_thrown_away(endings, faults.blows))
        allowed = (200, NO_ANSWER, 503) if postgres else (200, NO_ANSWER)
        report.check(f"pages answered or said why not: {dict(statuses)}", _other(statuses, allowed))
        wait_for(lambda: all(_has_reported(worker) for worker in workers))  # after the last kill

    servers = [server.process.pid for server in (postgres, redis) if server]
    theirs = [child.pid for pid in servers for child in psutil.Process(pid).children()]
    report.check("no process or tmux server is left", audit.stray_processes(servers + theirs))
    report.check("no temporary file is left", audit.stray_files([web, *workers]))
    report.check("no lock error", audit.logged("(?:database is locked|deadlock)", [web, *workers]))
    if not report.passed:
        with tempfile.NamedTemporaryFile("w", prefix="fault-drill-", suffix=".log", delete=False) as log:
            log.writelines(f"== {m.folder.name}\n{m.earlier_output}{m.output}" for m in (web, *workers))
        print(f"What the site and the workers printed is in {log.name}")
    return report.passed


def _machines(folder: Path, *, share_data: bool) -> tuple[Web, list[Worker]]:
    suite = workload.write_suite(folder / "suite")
    shared = {"MIHACO_HOME": os.environ["MIHACO_HOME"]} if share_data else {}
    shared["MIHACO_SECRET_KEY"] = secrets.token_urlsafe(50)
    names = [f"worker-{number}" for number in range(1, _WORKERS + 1)]
    workers = [Worker(folder / name, suite, DRILL_MACHINE=name, **shared) for name in names]
    for worker in workers:
        workload.install_terminal_agent(worker.home)
    return Web(folder / "web", suite, **shared), workers


def _undisturbed(web: Web, agents: list[str]) -> audit.Scores:
    web.launch(configurations=[*agents, workload.IN_TMUX])
    web.upload(workload.work_zip("undisturbed"), "upload")
    _until_done(lambda: time.sleep(0.5))
    scores = audit.scores_of(Trial.objects.all())
    print(f"Undisturbed: {len(scores)} trials, by score {dict(Counter(scores.values()))}", flush=True)
    return scores


def _crowd(web: Web, undisturbed: audit.Scores, report: Report) -> None:
    pages = ["/", "/runs/", f"/runs/{Run.objects.latest('pk').pk}/", "/api/v1/leaderboard"]
    with polling(web, pages, readers=4, pause=0.5) as statuses:
        ids = upload_at_once(web, [workload.work_zip(str(number)) for number in range(_UPLOADS)])
        _until_done(lambda: time.sleep(0.5))
    trials = Trial.objects.filter(run__in=ids)
    problems = audit.not_ended_once(trials, witness.steps()) + audit.scored_differently(trials, undisturbed)
    claim = f"{len(ids)} uploads at once ({trials.count()} trials), with {statuses.total()} pages read"
    report.check(claim, problems + _other(statuses, [200]))


def _until_done(meanwhile: Callable[[], object]) -> None:
    """Gives up when nothing has finished for long. The audit then says what is stuck."""
    results, since = -1, time.monotonic()
    while Run.objects.filter(status__in=ACTIVE).exists() and time.monotonic() < since + _STUCK_SECONDS:
        meanwhile()
        if (now := Result.objects.count()) != results:
            results, since = now, time.monotonic()


def _has_reported(worker: Worker) -> bool:
    processes = [worker.process_of(queue) for queue in settings.QUEUE_THREADS]
    return all(each and models.Worker.objects.filter(name__endswith=f":{each.pid}") for each in processes)


def _describe(trials: QuerySet[Trial], faults: Faults, endings: list[witness.Ending], seconds: float) -> None:
    earlier = Result.objects.exclude(trial__in=trials).values("cache_key")
    graded = Result.objects.filter(trial__in=trials).exclude(cache_key__in=earlier).values("cache_key")
    print(f"Disturbed: {trials.count():,} trials ({graded.distinct().count()} new to the grade cache)")
    print(f"Faults: {faults.counts.total()} in {seconds:.0f} s")
    for kind, count in faults.counts.items():
        print(f"  {count:4} {kind}")
    print(f"Failed tries: {dict(Counter(Failure.objects.values_list('kind', flat=True)))}")
    print(f"Agents that ended but were not stored: {len(audit.unused_endings(endings))} of {len(endings):,}")


def _audit_trials(trials: QuerySet[Trial], undisturbed: audit.Scores, report: Report) -> None:
    steps = witness.steps()
    report.check("every trial ended exactly once", audit.not_ended_once(trials, steps))
    report.check("every score is the undisturbed one", audit.scored_differently(trials, undisturbed))
    report.check("no finished agent stage ran again", audit.agent_stages_repeated(trials, steps))


def _other(statuses: Counter[object], allowed: Sequence[object]) -> list[str]:
    return [f"{count} pages gave {status}" for status, count in statuses.items() if status not in allowed]
