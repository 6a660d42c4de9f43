"""Workers as the site sees them, and runs that none of them can take."""

from datetime import timedelta

import pytest
from django.utils import timezone

from runs import controls
from runs.baselines import queue_baselines
from runs.jobs.claims import claim
from runs.jobs.presence import describe_worker, report
from runs.jobs.routing import address_of, addresses_of
from runs.jobs.sweep import sweep
from runs.models import Stage, SuiteRevision, Trial, Worker
from runs.revisions import sync_suite
from tests.support.site import RIGHT, browser_of, fresh, launch, shell_agent, take_messages, upload, work

LONG_AGO = timezone.now() - timedelta(minutes=10)


def start_worker(queue, name=None, **facts):
    worker = describe_worker(queue)
    for field, value in {"name": name or worker.name, **facts}.items():
        setattr(worker, field, value)
    report(worker)
    return worker


def change_a_grader(suite):
    (suite / "tasks/debug/d01_three/grader/test_it.py").write_text("def test_any(): pass\n")


def waiting(run):
    """What a visitor is told, by the page and the API alike."""
    client = browser_of(None)
    reason = client.get(f"/api/v1/runs/{run.pk}").json()["waiting"]
    page = client.get(run.get_absolute_url()).text
    assert reason in page if reason else 'id="obstacle"' not in page
    return reason


def test_a_run_waits_for_a_live_worker_of_its_queue(member):
    run = upload(member, d01=RIGHT)
    start_worker("agents", "a:1")
    assert "No worker is running for the grading queue" in waiting(run)
    start_worker("grading", "a:2")
    assert waiting(run) is None
    Worker.objects.update(seen_at=LONG_AGO)
    assert "No worker is running" in waiting(run)
    controls.cancel(run.pk)
    assert waiting(run) is None


def test_a_worker_with_other_tasks_does_not_listen_for_the_run_and_is_not_named(member, suite):
    run = upload(member, d01=RIGHT)
    alike = describe_worker("grading")
    change_a_grader(suite)
    different = start_worker("grading", "secret-host:1")
    address = address_of(run.revision, Stage.SCORING)
    assert address in addresses_of(alike) and address not in addresses_of(different)
    reason = waiting(run)
    assert f"other tasks (revision {different.fingerprints['correctness'][:8]})" in reason
    assert "secret-host" not in reason
    report(alike)
    assert waiting(run) is None


def test_the_reason_names_the_packages_that_differ(member):
    run = upload(member, d01=RIGHT)
    packages = run.revision.packages | {"numpy": "1.0"}
    start_worker("grading", fingerprints={"correctness": "f" * 64}, packages=packages)
    assert f"(numpy 1.0 instead of {run.revision.packages['numpy']})" in waiting(run)


def test_any_worker_plays_scenarios(member):
    run = launch(member, shell_agent("true"), track="scenarios")
    start_worker("agents", fingerprints={})
    assert waiting(run) is None


def test_no_messages_pile_up_where_nobody_listens(member, suite):
    run = upload(member, d01=RIGHT)
    alike = addresses_of(describe_worker("grading"))
    change_a_grader(suite)
    take_messages()
    Trial.objects.update(published_at=LONG_AGO)
    sweep(addresses=addresses_of(describe_worker("grading")))
    assert take_messages() == []
    sweep(addresses=alike)
    assert take_messages() == [("score", run.trials.get().pk)]


def test_a_run_left_on_an_earlier_revision_holds_up_no_baseline(member, suite):
    upload(member, d01=RIGHT)
    change_a_grader(suite)
    sync_suite()
    take_messages()
    queue_baselines(SuiteRevision.objects.filter(track="correctness").first())
    assert take_messages()


def test_such_a_run_can_be_cancelled_and_scored_on_the_current_suite(member, suite):
    run = upload(member, d01=RIGHT)
    change_a_grader(suite)
    sync_suite()
    controls.cancel(run.pk)
    assert "Grade again on the current suite" in browser_of(member).get(run.get_absolute_url()).text
    carried = controls.score_again(run.pk)
    work()
    assert (fresh(carried).status, carried.trials.get().result.total) == ("done", 1)


@pytest.mark.parametrize(("role", "status"), [(None, 302), ("member", 403), ("staff", 200)])
def test_the_workers_page_is_for_staff(request, suite, role, status):
    assert browser_of(role and request.getfixturevalue(role)).get("/workers/").status_code == status


def test_staff_see_workers_queues_and_an_error_that_a_retry_has_mended(member, staff):
    mended = upload(member, d01=RIGHT).trials.get()
    claim(mended.pk, Stage.SCORING)
    Trial.objects.update(heartbeat=LONG_AGO)
    sweep()
    work()
    claim(upload(member, e01=RIGHT).trials.first().pk, Stage.SCORING)
    launch(member, shell_agent("true"))
    controls.cancel(launch(member, shell_agent("true")).pk)
    here = start_worker("grading", threads=2)
    start_worker("agents", "behind:1", fingerprints={"correctness": "f" * 64})
    start_worker("grading", "gone:1")
    Worker.objects.filter(name="gone:1").update(seen_at=LONG_AGO)

    page = browser_of(staff).get("/workers/")
    workers, queues = page.context["workers"], page.context["queues"]
    assert [(each.worker.name, each.alive, each.running, each.differences) for each in workers] == [
        ("behind:1", True, 0, ["other tasks (revision ffffffff)"]),
        (here.name, True, 1, []),
        ("gone:1", False, 0, []),
    ]
    assert [(each.name, each.threads, each.running, each.waiting) for each in queues] == [
        ("agents", 8, 0, 3),
        ("grading", 2, 1, 1),
    ]
    assert "3 trials cannot start" in page.text and "broker does not answer" not in page.text
    assert fresh(mended).score == 1 and "The worker was lost" in page.text


def test_a_lost_worker_is_forgotten_after_an_hour(suite):
    start_worker("agents", "recent:1")
    start_worker("agents", "old:1")
    Worker.objects.update(seen_at=LONG_AGO)
    Worker.objects.filter(name="old:1").update(seen_at=timezone.now() - timedelta(minutes=61))
    sweep()
    assert [worker.name for worker in Worker.objects.all()] == ["recent:1"]
