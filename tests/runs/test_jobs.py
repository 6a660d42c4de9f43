import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from evaluation.errors import EngineError, InputError
from runs import controls
from runs.baselines import queue_baselines
from runs.jobs.claims import Superseded, claim
from runs.jobs.scoring_stage import score_trial
from runs.jobs.stages import perform
from runs.jobs.sweep import sweep
from runs.models import Origin, Result, Stage, SuiteRevision, Trial
from runs.revisions import sync_suite
from tests.support.site import RIGHT, browser_of, deliver, fresh, take_messages, upload, work

LONG_AGO = timezone.now() - timedelta(hours=1)


@pytest.fixture
def trial(member):
    """The only trial of an upload, with its message waiting."""
    return upload(member, d01=RIGHT).trials.get()


def test_of_many_claims_at_once_one_wins(trial):
    won, start = [], threading.Barrier(6)

    def race():
        start.wait()
        won.append(claim(trial.pk, Stage.SCORING) is not None)
        connection.close()

    threads = [threading.Thread(target=race) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(won) == [False] * 5 + [True]


def test_a_lost_message_is_sent_again_once_it_is_overdue(trial):
    assert take_messages() == [("score", trial.pk)]
    sweep()
    assert take_messages() == []
    Trial.objects.update(published_at=LONG_AGO)
    sweep()
    assert take_messages() == [("score", trial.pk)]


@pytest.mark.stack("sqlite")
def test_the_sweep_prunes_delivered_messages_only(trial, member, settings):
    take_messages()
    run = upload(member, d01=RIGHT)
    with closing(sqlite3.connect(settings.EMBEDDED_BROKER)) as database:
        delivered = "SELECT id FROM kombu_message WHERE NOT visible"
        assert database.execute(delivered).fetchall()
        sweep()
        assert database.execute(delivered).fetchall() == []
    assert take_messages() == [("score", run.trials.get().pk)]


def test_a_stale_claim_is_taken_back_and_its_late_write_refused(trial):
    lost = claim(trial.pk, Stage.SCORING)
    sweep()
    assert fresh(trial).state == "running"
    Trial.objects.update(heartbeat=LONG_AGO)
    sweep()
    successor = claim(trial.pk, Stage.SCORING)
    with pytest.raises(Superseded):
        score_trial(lost, lambda: False)
    assert not Result.objects.exists()
    score_trial(successor, lambda: False)
    assert (fresh(trial.run).status, Result.objects.count(), fresh(trial).error) == ("done", 1, "")


def test_a_trial_that_keeps_losing_its_worker_ends_as_an_error(trial, settings):
    for _ in range(settings.STAGE_ATTEMPTS):
        assert claim(trial.pk, Stage.SCORING)
        Trial.objects.update(heartbeat=LONG_AGO)
        sweep()
    assert (fresh(trial).error_kind, fresh(trial).score) == ("lost_worker", None)
    assert fresh(trial.run).status == "incomplete"
    controls.retry_errors(trial.run_id)
    work()
    assert fresh(trial).score == 1


def test_a_fault_of_the_engine_waits_before_its_retry_and_is_explained_to_staff_only(trial, member, staff):
    def break_down(trial, should_stop):
        raise EngineError("a line of the grader")

    take_messages()
    perform(trial.pk, Stage.SCORING, break_down)
    sweep()
    assert take_messages() == [] and claim(trial.pk, Stage.SCORING) is None
    pages = [browser_of(user).get(trial.get_absolute_url()).text for user in (member, staff)]
    assert ["a line of the grader" in page for page in pages] == [False, True]
    Trial.objects.update(not_before=LONG_AGO)
    work()
    assert fresh(trial).score == 1


def test_baselines_yield_to_peoples_runs(member):
    queue_baselines(SuiteRevision.objects.get(track="correctness"))
    early = take_messages()
    run = upload(member, d01=RIGHT)
    for message in early:
        deliver(message)
    assert early and not Result.objects.exists()
    work()
    assert Result.objects.order_by("pk").first().trial.run == run
    assert Result.objects.filter(trial__run__origin=Origin.BASELINE).count() == 6


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (shutil.rmtree, "no longer in the suite"),
        (lambda task: (task / "grader/test_it.py").write_text("def test_any(): pass\n"), "has changed"),
    ],
)
def test_a_task_that_changed_on_disk_is_an_error_and_meets_no_other_grader(trial, suite, change, words):
    change(suite / "tasks/debug/d01_three")
    work()
    assert words in fresh(trial).error
    assert (fresh(trial.run).status, Result.objects.count()) == ("incomplete", 0)


def test_other_grading_packages_are_an_error_too(trial):
    SuiteRevision.objects.update(packages={"numpy": "1.0"})
    work()
    assert "packages have changed" in fresh(trial).error


def test_grading_again_bypasses_the_cache_and_keeps_the_earlier_result(trial):
    work()
    first = fresh(trial).result
    Result.objects.update(details={**first.details, "note": "the first grading"})
    controls.score_again(trial.run_id)
    work()
    assert [result.details["note"] for result in trial.results.all()] == ["", "the first grading"]
    assert fresh(trial).result != first


def test_a_new_grader_scores_stored_work_in_one_new_run_and_leaves_the_old(trial, suite):
    work()
    (suite / "tasks/debug/d01_three/grader/test_it.py").write_text("def test_any(): pass\n")
    sync_suite()
    carried = controls.score_again(trial.run_id)
    work()
    assert (fresh(trial).result.total, carried.trials.get().result.total) == (2, 1)
    assert controls.score_again(trial.run_id) == carried != trial.run


def test_work_on_a_statement_that_has_changed_is_not_carried_over(trial, suite):
    work()
    (suite / "tasks/debug/d01_three/TASK.md").write_text("Something else.")
    sync_suite()
    with pytest.raises(InputError, match="must run again"):
        controls.score_again(trial.run_id)


def test_a_cancelled_run_starts_nothing_until_it_is_resumed(trial):
    controls.cancel(trial.run_id)
    work()
    assert (fresh(trial.run).status, fresh(trial).attempt) == ("cancelled", 0)
    controls.resume(trial.run_id, None)
    work()
    assert fresh(trial.run).status == "done"
