import json
import threading

import pytest
from django.db import connection, transaction

from runs.imports import Import, import_results
from runs.jobs.claims import claim
from runs.models import Blob, Configuration, Result, Run, Stage, Trial, Turn
from runs.removal import delete_run
from tests.support.site import HALF, RIGHT, SOLVE, browser_of, fresh, launch, shell_agent, upload, work


def control(user, run, action):
    return browser_of(user).post(f"/runs/{run.pk}/control/", {"action": action}, follow=True)


def delete(user, run):
    return browser_of(user).post(f"/runs/{run.pk}/delete/", follow=True)


def scores():
    entries = browser_of(None).get("/api/v1/leaderboard?category=debug").json()["entries"]
    return [entry["score"] for entry in entries]


def test_a_withdrawn_run_leaves_the_board_and_stays_in_the_list(member, other):
    upload(member, d01=RIGHT)
    run = upload(member, d01=HALF)
    work()
    assert control(other, run, "withdraw").status_code == 403
    assert scores() == [0.75]
    assert "member withdrew it" in control(member, run, "withdraw").text
    assert scores() == [1]
    assert browser_of(None).get("/runs/").text.count(">withdrawn<") == 1
    assert browser_of(None).get(f"/api/v1/runs/{run.pk}").json()["withdrawn"] is True
    for action in ("score", "retry", "resume"):
        assert "Restore it first" in control(member, run, action).text
    control(member, run, "restore")
    assert scores() == [0.75]


def test_withdrawing_a_run_at_work_cancels_it(member):
    run = launch(member, shell_agent(SOLVE))
    control(member, run, "withdraw")
    work()
    assert fresh(run).status == "cancelled" and not Turn.objects.exists()


def test_what_staff_withdrew_only_staff_restore(member, staff):
    run = upload(member, d01=RIGHT)
    work()
    control(staff, run, "withdraw")
    assert "already withdrawn" in control(member, run, "withdraw").text
    assert "only staff may restore" in control(member, run, "restore").text
    assert scores() == []
    control(staff, run, "restore")
    assert scores() == [1]


def test_an_import_can_be_withdrawn(staff, tmp_path):
    run = upload(staff, d01=RIGHT)
    work()
    document = browser_of(staff).get(f"/api/v1/runs/{run.pk}").json()
    (tmp_path / "results.json").write_text(json.dumps(document))
    ((imported, _),) = import_results(staff, Import(tmp_path / "results.json"))
    assert scores() == [1, 1]
    control(staff, imported, "withdraw")
    assert scores() == [1]


def test_deleting_a_run_takes_its_blobs_but_none_that_another_uses(member, staff):
    kept = upload(member, "kept", d01=RIGHT)
    work()
    before = set(Blob.objects.values_list("pk", flat=True))
    runs = [
        upload(member, "gone", d01=RIGHT, e01=HALF),
        launch(member, shell_agent(f"{SOLVE}; echo said; echo logged >&2")),
    ]
    work()
    assert Blob.objects.count() >= len(before) + 3
    assert delete(member, runs[0]).status_code == 403
    for run in runs:
        assert f"{run} is deleted" in delete(staff, run).text
    assert set(Blob.objects.values_list("pk", flat=True)) == before
    assert kept.trials.get().files == {"solution.py": RIGHT.encode()}
    assert [model.objects.count() for model in (Run, Trial, Result, Turn)] == [1, 1, 1, 0]
    assert sorted(Configuration.objects.values_list("name", flat=True)) == ["agent", "kept"]
    assert scores() == [1]


def test_a_run_is_not_deleted_under_a_worker(staff):
    run = upload(staff, d01=RIGHT)
    assert "still at work" in delete(staff, run).text
    claim(run.trials.get().pk, Stage.SCORING)
    control(staff, run, "cancel")
    assert "still at work" in delete(staff, run).text
    assert fresh(run).status == "cancelled"


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_blob_that_an_upload_is_about_to_share_is_not_deleted(member, other):
    old = upload(member, d01=RIGHT)
    work()

    def delete_old():
        try:
            delete_run(old.pk)
        finally:
            connection.close()

    deleting = threading.Thread(target=delete_old)
    with transaction.atomic():
        new = upload(other, d01=RIGHT)
        deleting.start()
        deleting.join(1)  # long enough to finish, were it not made to wait
    deleting.join()
    assert Run.objects.get() == new
    assert new.trials.get().files == {"solution.py": RIGHT.encode()}
