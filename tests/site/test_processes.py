import re
import signal

import psutil
import pytest

from tests.support.running_site import RunningSite, alive, mihaco
from tests.support.site import HALF, RIGHT, SOLVE, wait_for, work_zip, write_site_suite

QUICK = {"MIHACO_HEARTBEAT_SECONDS": "0.5", "MIHACO_STALE_SECONDS": "10", "MIHACO_SWEEP_SECONDS": "0.5"}
SLOW = "import time\ntime.sleep(1)\n"


@pytest.fixture
def site(tmp_path):
    return RunningSite(tmp_path, write_site_suite(tmp_path / "suite"), "--no-baselines", **QUICK)


def define_waiting_agent(site, gate):
    """It solves its task once `gate` holds a file called open."""
    gate.mkdir()
    script = f"until test -e {gate}/open; do sleep 0.1; done; {SOLVE}"
    site.define(name="waits", adapter="command", options=("sh", "-c", script), readable_folders=(str(gate),))
    return script


def test_a_token_comes_alone_and_the_first_start_still_prints_a_password_once(site):
    done = mihaco("token", **site.variables)
    assert re.fullmatch(r"mihaco_\w+\n", done.stdout) and done.stderr == ""
    site.token = done.stdout.strip()
    with site:
        password = re.search(r"admin with the password (\S+)\n", site.output)[1]
        assert site.api("leaderboard")["entries"] == []
    check = f"print(User.objects.get().check_password('{password}'))"
    assert site.command("shell", "-v", "0", "-c", check) == "True\n"
    with site:
        assert password not in site.output and "mihaco changepassword admin" in site.output
    assert "Traceback" not in site.output


def test_killing_the_worker_in_mid_run_loses_nothing(site):
    def caught_at_work(worker):
        worker.suspend()  # so that it cannot finish between the look and the kill
        wait_for(lambda: worker.status() == psutil.STATUS_STOPPED)
        states = {state for (state,) in site.sql("SELECT state FROM runs_trial")}
        return {"done", "running"} <= states or worker.resume()

    site.variables["MIHACO_GRADING_THREADS"] = "1"
    with site:
        id = site.upload(work_zip(e01=SLOW + RIGHT, e02=SLOW + HALF, d01=SLOW + RIGHT), "mine")
        [worker] = [each for each in site.running("grading") if each.ppid() == site.process.pid]
        wait_for(lambda: caught_at_work(worker))
        orphans = worker.children(recursive=True)
        worker.kill()
        run = site.finished(id)
        assert alive(orphans) == []
        assert (run["status"], run["weighted_partial"]) == ("done", 0.875)
        assert site.sql("SELECT count(*) FROM runs_result") == [(3,)]
        assert sorted(site.sql("SELECT attempt FROM runs_trial")) == [(1,), (1,), (2,)]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_ending_up_leaves_no_process_and_the_run_finishes_after_a_restart(site, tmp_path, how):
    with site:
        script = define_waiting_agent(site, tmp_path / "gate")
        id = site.launch(configurations=["waits"], categories=["debug"])
        wait_for(lambda: any(process.name() == "sh" for process in site.running(script)))
        family = site.stop(how)
        if how == signal.SIGINT:
            assert (site.process.returncode, alive(family)) == (0, [])
            assert site.sql("SELECT state, failures FROM runs_trial") == [("queued", 0)]
            assert "Traceback" not in site.output
        wait_for(lambda: not alive(family))
    (tmp_path / "gate/open").touch()
    with site:
        assert site.finished(id)["weighted_partial"] == 1


def test_a_worker_runs_as_many_agents_at_once_as_it_may(site, tmp_path):
    # With no sweep to fall back on, only the messages can carry the run to its end.
    site.variables |= {"MIHACO_SWEEP_SECONDS": "3600", "MIHACO_AGENT_THREADS": "6"}

    def running():
        return site.sql("SELECT count(*) FROM runs_trial WHERE state = 'running'")[0][0]

    with site:
        define_waiting_agent(site, tmp_path / "gate")
        id = site.launch(configurations=["waits"], repetitions=3, concurrency=8)
        wait_for(lambda: running() == 6)
        (tmp_path / "gate/open").touch()
        assert site.finished(id)["progress"]["done"] == 9
        assert site.sql("SELECT count(*) FROM runs_turn") == [(9,)]
