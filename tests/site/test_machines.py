"""`mihaco web` and `mihaco worker` apart. On PostgreSQL and Redis they share no folder."""

import os
import subprocess
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.crowd import polling, status_of, upload_at_once
from tests.support.machines import Web, Worker
from tests.support.running_site import RunningSite, mihaco
from tests.support.servers import Postgres, Redis, free_port
from tests.support.site import HALF, RIGHT, SOLVE, wait_for, work_zip, write_site_suite
from tests.support.stack import STACK

QUICK = {"MIHACO_HEARTBEAT_SECONDS": "0.5", "MIHACO_STALE_SECONDS": "10", "MIHACO_SWEEP_SECONDS": "0.5"}


@pytest.fixture
def machine(tmp_path):
    suite = write_site_suite(tmp_path / "suite")
    shared = QUICK | ({"MIHACO_HOME": str(tmp_path / "data")} if STACK == "sqlite" else {})
    return lambda kind, name, *flags, **variables: kind(tmp_path / name, suite, *flags, **shared | variables)


def python_with_another_numpy(folder):
    """An environment whose only difference is the version that numpy declares."""
    subprocess.run([sysconfig.get_config_var("BINDIR") + "/python3", "-m", "venv", "--without-pip", folder])
    [packages] = folder.glob("lib/*/site-packages")
    for entry in os.scandir(sysconfig.get_path("purelib")):
        if not entry.name.startswith("numpy-"):
            (packages / entry.name).symlink_to(entry.path)
    (packages / "numpy-1.0.dist-info").mkdir()
    (packages / "numpy-1.0.dist-info/METADATA").write_text("Name: numpy\nVersion: 1.0\n")
    return str(folder / "bin/python")


def test_a_run_waits_for_a_worker_with_its_suite_and_packages(machine, tmp_path):
    web, fit = machine(Web, "web"), machine(Worker, "fit", "--queues=grading")
    other_tasks = machine(Worker, "tasks", "--queues=grading")
    (other_tasks.suite / "tasks/easy/e01_one/TASK.md").write_text("Something else.")
    python = python_with_another_numpy(tmp_path / "venv")
    other_packages = machine(Worker, "packages", "--queues=grading", MIHACO_GRADING_PYTHON=python)
    with web, other_tasks, other_packages:
        id = web.upload(work_zip(e01=RIGHT, e02=HALF), "mine")

        def told(words):
            return words in web.api(f"runs/{id}")["waiting"]

        wait_for(lambda: told("other tasks") and told("numpy 1.0 instead of"))
        with fit:
            run = web.finished(id)
            name = f":{fit.process_of('grading').pid}"
        assert (run["weighted_partial"], run["waiting"]) == (0.75, None)
        claims = web.sql("SELECT attempt, worker FROM runs_trial")
        assert [(attempt, worker.endswith(name)) for attempt, worker in claims] == [(1, True)] * 2
        assert web.sql("SELECT count(*) FROM runs_worker") == [(2,)]  # one that stops signs off


def test_twenty_uploads_at_once_while_pages_poll(tmp_path):
    with RunningSite(tmp_path, write_site_suite(tmp_path / "suite"), "--no-baselines") as site:
        with polling(site, ["/", "/runs/", "/api/v1/leaderboard"], readers=3, pause=0.3) as statuses:
            ids = upload_at_once(site, [work_zip(e01=RIGHT, e02=HALF, d01=RIGHT) for _ in range(20)])
            scores = [site.finished(id)["weighted_partial"] for id in set(ids)]
        assert (scores, set(statuses)) == ([0.875] * 20, {200})
        assert site.sql("SELECT count(*) FROM runs_failure") == [(0,)]
    assert "locked" not in site.output and "Traceback" not in site.output


def test_a_worker_without_a_sandbox_starts_only_when_told_to(machine, tmp_path):
    worker = machine(Worker, "worker", "--queues=grading", "--unsandboxed", PATH=str(tmp_path))
    refused = mihaco("worker", **worker.variables)
    assert refused.returncode == 2 and "--unsandboxed" in refused.stderr
    with worker:
        assert wait_for(lambda: worker.sql("SELECT sandboxed FROM runs_worker")) == [(False,)]


@pytest.mark.stack("postgres")
def test_machines_that_start_at_once_migrate_once(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        done = list(pool.map(lambda name: mihaco("token", MIHACO_HOME=str(tmp_path / name)), "abc"))
    assert [(each.returncode, each.stderr) for each in done] == [(0, "")] * 3


@pytest.mark.stack("postgres")
def test_an_agent_that_ends_while_both_servers_are_down_is_not_run_again(machine, tmp_path):
    gate = tmp_path / "gate"
    gate.mkdir()
    script = f"until test -e {gate}/open; do sleep 0.1; done; {SOLVE}"
    with Postgres() as postgres, Redis() as redis:
        servers = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        agents, grading = (machine(Worker, q, f"--queues={q}", **servers) for q in ("agents", "grading"))
        with machine(Web, "web", **servers) as web, agents, grading:
            web.define(
                name="a", adapter="command", options=("sh", "-c", script), readable_folders=(str(gate),)
            )
            id = web.launch(configurations=["a"], categories=["debug"])
            wait_for(lambda: any(process.name() == "sh" for process in agents.running(script)))
            postgres.stop()
            redis.stop()
            (gate / "open").touch()
            wait_for(lambda: "Waiting for the database" in agents.output)
            assert [status_of(web.url + path) for path in ("/runs/", "/healthz")] == [503, 503]
            time.sleep(float(QUICK["MIHACO_STALE_SECONDS"]))  # so that its claim looks lost
            postgres.start()
            redis.start()
            assert web.finished(id)["weighted_partial"] == 1
            assert web.sql("SELECT agent_attempt, attempt FROM runs_trial") == [(1, 2)]


@pytest.mark.stack("postgres")
@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("REDIS_URL", lambda url: url.replace("//:", "//:wrong"), "The broker does not answer"),
        ("REDIS_URL", lambda _: f"redis://127.0.0.1:{free_port()}", "The broker does not answer"),
        ("DATABASE_URL", lambda url: url.replace("mihaco:", "mihaco:wrong"), "The database does not answer"),
    ],
)
def test_a_worker_that_cannot_reach_a_server_says_so_in_one_line(machine, name, spoil, cause):
    done = mihaco("worker", **machine(Worker, "worker").variables, **{name: spoil(os.environ[name])})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert cause in done.stderr and "wrong" not in done.stderr
