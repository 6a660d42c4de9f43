"""A database that fails at a chosen statement. tests/site/test_machines.py stops a real one."""

import io
import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import OperationalError, connection
from django.test import RequestFactory
from django.utils import timezone

from runs.jobs.claims import claim
from runs.jobs.sweep import Sweeper
from runs.models import Failure, Stage, Trial
from tests.support.site import RIGHT, SOLVE, browser_of, fresh, launch, shell_agent, upload, work


@contextmanager
def failing_at(words, times=1):
    left = [times]

    def execute(proceed, sql, *rest):
        if words in sql and left[0]:
            left[0] -= 1
            raise OperationalError("server closed the connection unexpectedly")
        return proceed(sql, *rest)

    with connection.execute_wrapper(execute):
        yield
    assert left[0] < times


@pytest.mark.parametrize(
    "statement", ['FROM "runs_turn"', 'INTO "runs_turn"', 'UPDATE "runs_trial" SET "input_tokens"']
)
def test_a_finished_agents_work_outlasts_a_failed_commit(member, statement):
    trial = launch(member, shell_agent(SOLVE), categories=["debug"]).trials.get()
    with failing_at(statement, times=2):
        work()
    assert (fresh(trial).score, fresh(trial).agent_attempt, trial.turns.count()) == (1, 1, 1)
    assert not Failure.objects.exists()


def test_silence_while_the_database_was_away_is_no_lost_worker(member, settings):
    trial = claim(upload(member, d01=RIGHT).trials.get().pk, Stage.SCORING)
    Trial.objects.update(heartbeat=timezone.now() - timedelta(hours=2))
    settings.STALE_SECONDS = 0.05
    sweeper = Sweeper([])
    time.sleep(0.1)
    with failing_at("SELECT"):
        sweeper.sweep()
    settings.STALE_SECONDS = 3600
    sweeper.sweep()
    assert fresh(trial).state == "running"
    settings.STALE_SECONDS = 1e-6
    sweeper.sweep()
    assert fresh(trial).error_kind == "lost_worker"


@pytest.mark.parametrize("path", ["/runs/", "/api/v1/leaderboard"])
def test_pages_say_that_the_database_is_away(suite, path):
    with failing_at("SELECT"):
        answer = browser_of(None).get(path)
    assert answer.status_code == 503 and "The database does not answer" in answer.text


def test_a_large_upload_has_no_name_that_a_killed_server_would_leave(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    content = b"x" * 3_000_000
    file = RequestFactory().post("/", {"file": io.BytesIO(content)}).FILES["file"]
    assert Path(file.temporary_file_path()).parent == tmp_path
    assert (list(tmp_path.iterdir()), file.read()) == ([], content)
    file.close()


def test_a_value_that_postgresql_cannot_hold_is_no_server_error(member):
    for name in ("one", "two"):
        upload(member, name, e01=RIGHT, d01=RIGHT)
    work()
    paths = [f"/?{name}=%00" for name in ("revision", "judge", "q", "category", "model", "track")]
    paths += ["/compare/?c=%00&c=1", "/tasks/%00/", "/compare/%00/?c=one&c=two", "/runs/?status=%00"]
    paths += [f"/runs/{10**20}/", f"/runs/?configuration={10**20}", f"/compare/?c={10**20}&c=one"]
    assert [path for path in paths if browser_of(None).get(path).status_code >= 500] == []
