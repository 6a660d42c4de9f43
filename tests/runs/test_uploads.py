import io
import zipfile

import pytest

from runs.baselines import queue_baselines
from runs.models import Blob, Configuration, Result, Run, SuiteRevision
from tests.support.site import GOLD, HALF, RIGHT, browser_of, script_of, take_messages, upload, work, work_zip


def post(user, file, **fields):
    return script_of(user).post("/api/v1/uploads", {"file": file, "configuration": "mine", **fields})


def test_an_upload_is_graded_and_reaches_the_board(member, client):
    answer = post(member, work_zip(e01=RIGHT, d01=HALF), model="m", harness="h")
    assert (answer.status_code, answer.json()["missing"]) == (202, ["e02_two"])
    address = f"/api/v1/runs/{answer.json()['id']}"
    waiting = client.get(address).json()
    assert (waiting["status"], waiting["weighted_partial"]) == ("queued", None)
    work()
    run = client.get(address).json()
    assert (run["status"], run["weighted_partial"], run["strict_total"]) == ("done", 0.5, "1/3")
    assert [(task["id"], task["passed"], task["outcome"]) for task in run["tasks"]] == [
        ("d01_three", 1, "graded"),
        ("e01_one", 2, "graded"),
        ("e02_two", 0, "not_attempted"),
    ]
    assert run["category_totals"]["easy"] == {"weight": 2, "weighted": 1, "strict": 1, "n": 2}
    assert run["cost_usd"] is run["tokens"] is None
    [entry] = client.get("/api/v1/leaderboard").json()["entries"]
    assert (entry["score"], entry["model"], entry["self_reported"]) == (0.5, "m", True)


def test_an_upload_covers_only_the_categories_that_it_has_or_names(member):
    assert upload(member, e01=RIGHT).whole_categories == ["easy"]
    id = post(member, work_zip(e01=RIGHT, d01=RIGHT), category="debug").json()["id"]
    assert Run.objects.get(pk=id).whole_categories == ["debug"]


def test_the_page_says_what_was_found_missing_and_ignored(member):
    file = work_zip(e01=RIGHT)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("holiday.txt", "")
    file.seek(0)
    page = browser_of(member).post("/upload/", {"file": file, "configuration": "mine"}, follow=True).text
    assert "1 task found, 1 missing, 1 ignored" in page and "holiday.txt" in page


@pytest.mark.parametrize(
    ("file", "fields", "cause"),
    [
        (lambda: io.BytesIO(b"plain text"), {}, "zip"),
        (lambda: work_zip(), {}, "No task"),
        (lambda: work_zip(e01=RIGHT), {"category": "nonesuch"}, "nonesuch"),
        (lambda: work_zip(e01=RIGHT), {"track": "nonesuch"}, "nonesuch"),
        (lambda: work_zip(e01=RIGHT), {"configuration": "  "}, "configuration"),
        (lambda: work_zip(e01=RIGHT), {"configuration": "a\0b"}, "control characters"),
        (lambda: work_zip(e01=RIGHT), {"model": "m" * 101}, "100 characters"),
        (lambda: "", {}, "file"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(member, file, fields, cause):
    answer = post(member, file(), **fields)
    assert 400 <= answer.status_code < 500 and cause in answer.json()["detail"]
    assert not any(model.objects.exists() for model in (Run, Blob, Configuration))
    assert take_messages() == []


def test_a_refused_form_keeps_what_was_typed(member):
    answer = browser_of(member).post("/upload/", {"file": work_zip(), "configuration": "typed name"})
    assert answer.status_code == 400 and "No task" in answer.text and 'value="typed name"' in answer.text


def test_a_changed_model_is_a_new_version_and_an_omitted_one_is_not(member):
    models = ("one", "", "two", "one")
    ids = [post(member, work_zip(e01=RIGHT), model=model).json()["id"] for model in models]
    assert [Run.objects.get(pk=id).configuration.version for id in ids] == [1, 1, 2, 1]


def test_a_copy_of_a_reference_is_flagged(member, client):
    upload(member, e01="# mine, really\n" + GOLD, d01=RIGHT)
    work()
    assert client.get("/api/v1/leaderboard").json()["entries"][0]["reference_matches"] == 1
    assert "matches a reference on 1 task" in client.get("/").text


def test_the_same_work_is_not_graded_twice(member, other):
    upload(member, e01=RIGHT)
    work()
    first = Result.objects.get(trial__item__key="e01_one")
    Result.objects.filter(pk=first.pk).update(details={**first.details, "note": "the first grading"})
    same, changed = upload(other, e01=RIGHT), upload(other, e01=RIGHT + "x = 1\n")
    work()
    notes = [run.trials.get(item__key="e01_one").result.details["note"] for run in (same, changed)]
    assert notes == ["the first grading", ""]


def test_the_starter_holds_the_visible_files_only(suite, client):
    def names(**query):
        return zipfile.ZipFile(io.BytesIO(client.get("/workspace.zip", query).content)).namelist()

    assert names(category="debug") == ["workspace/debug/d01_three/TASK.md"]
    assert len(names()) == 3


def test_baselines_are_really_graded_once_for_each_revision(suite, client):
    for _ in range(2):
        queue_baselines(SuiteRevision.objects.get(track="correctness"))
    work()
    entries = client.get("/api/v1/leaderboard").json()["entries"]
    assert [
        (entry["configuration"], entry["score"], entry["rank"], len(entry["runs"])) for entry in entries
    ] == [
        ("Gold reference", 1, None, 1),
        ("Broken reference", 0.5, None, 1),
    ]
