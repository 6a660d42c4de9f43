import io
import zipfile

import pytest
from django.contrib.auth.models import User
from django.test import Client

from runs.baselines import queue_baselines
from runs.models import ApiToken, Origin, Run, SuiteRevision, Trial
from tests.support.site import (
    GOLD_MARK,
    HALF,
    HIDDEN,
    RIGHT,
    browser_of,
    fresh,
    launch,
    script_of,
    shell_agent,
    upload,
    work,
    work_zip,
)

MARKUP = "<img src=x onerror=alert(1)>"


def everything_about(trial, user):
    """The text of every answer that could hold something of this trial."""
    client, id, run = browser_of(user), trial.pk, trial.run_id
    paths = ["/", "/runs/", f"/runs/{run}/", f"/api/v1/runs/{run}", "/api/v1/leaderboard", f"/trials/{id}/"]
    paths += [f"/trials/{id}/{name}" for name in ("atif.json", "log.txt", "raw.txt")]
    text = "".join(client.get(path).text for path in paths)
    if (answer := client.get(f"/trials/{id}/files.zip")).status_code == 200:
        archive = zipfile.ZipFile(io.BytesIO(answer.content))
        text += "".join(archive.read(name).decode() for name in archive.namelist())
    return text


def test_each_role_sees_its_share_of_a_trial_also_when_the_grade_is_reused(member, other, staff):
    for owner in (staff, member):
        trial = upload(owner, d01=HALF + "my_own_words = 1\n").trials.get()
        work()
    seen = {
        user and user.username: [
            words in everything_about(trial, user) for words in ("test_doubles_one", "my_own_words", HIDDEN)
        ]
        for user in (None, other, member, staff)
    }
    assert seen == {
        None: [False, False, False],
        "other": [True, False, False],
        "member": [True, True, False],
        "staff": [True, True, True],
    }


def test_a_transcript_is_for_the_owner_and_staff(member, other, staff):
    run = launch(member, shell_agent("echo said-by-$((6 * 7))"), categories=["debug"])
    work()
    seen = ["said-by-42" in everything_about(run.trials.get(), user) for user in (None, other, member, staff)]
    assert seen == [False, False, True, True]


def test_a_baselines_files_are_shown_to_nobody(staff):
    queue_baselines(SuiteRevision.objects.get(track="correctness"))
    trial = Trial.objects.filter(run__origin=Origin.BASELINE).order_by("pk").first()
    assert GOLD_MARK.encode() in trial.files["solution.py"]
    assert GOLD_MARK not in everything_about(trial, staff)


def test_only_the_owner_and_staff_control_a_run(member, other, staff):
    run = upload(member, d01=RIGHT)

    def control(user, action):
        return browser_of(user).post(f"/runs/{run.pk}/control/", {"action": action})

    assert (control(None, "cancel").status_code, control(other, "cancel").status_code) == (302, 403)
    assert fresh(run).status == "queued"
    control(member, "cancel")
    assert fresh(run).status == "cancelled"
    control(staff, "resume")
    assert fresh(run).status == "queued"


def test_configurations_are_for_staff(member):
    id = shell_agent("true").pk
    pages = [
        "",
        "new/",
        "export.yaml",
        *(f"{id}/{end}" for end in ("", "edit/", "duplicate/", "export.yaml")),
    ]
    for user, status in ((None, 302), (member, 403)):
        client = browser_of(user)
        assert {client.get(f"/configurations/{page}").status_code for page in pages} == {status}
        actions = ["", "new/", f"{id}/edit/", f"{id}/check/", f"{id}/delete/"]
        assert {client.post(f"/configurations/{action}").status_code for action in actions} == {status}


def test_the_api_writes_only_with_a_live_token(member):
    def send(client):
        return client.post("/api/v1/uploads", {"file": work_zip(d01=RIGHT), "configuration": "a"})

    wrong, script = Client(headers={"Authorization": "Bearer wrong"}), script_of(member)
    assert [send(client).status_code for client in (Client(), wrong, browser_of(member))] == [401] * 3
    assert wrong.get("/api/v1/leaderboard").status_code == 401
    assert send(script).status_code == 202
    User.objects.update(is_active=False)
    assert send(script).status_code == 401


def test_a_member_makes_and_revokes_a_token_that_is_stored_hashed(member, other):
    token = browser_of(member).post("/account/", {"label": "ci"}).context["new_token"]
    assert ApiToken.owner_of(token) == member
    assert token not in str(list(ApiToken.objects.values())) + browser_of(member).get("/account/").text
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert browser_of(other).post(revoke).status_code == 404
    browser_of(member).post(revoke)
    assert ApiToken.owner_of(token) is None


def test_staff_manage_people(member, staff):
    form = {"username": "new", "password1": "a long phrase", "password2": "a long phrase"}
    browser_of(member).post("/admin/auth/user/add/", form)
    assert not User.objects.filter(username="new").exists()
    browser_of(staff).post("/admin/auth/user/add/", form)
    assert Client().post("/login/", {"username": "new", "password": "a long phrase"}).status_code == 302


def test_a_private_site_shows_a_visitor_nothing(member, client, settings):
    settings.PRIVATE_SITE = True
    run = upload(member, d01=RIGHT)
    pages = ["/", "/tasks/", "/tasks/e01_one/", "/workspace.zip", "/runs/", run.get_absolute_url()]
    routes = ["/api/v1/leaderboard", f"/api/v1/runs/{run.pk}"]
    assert {client.get(page).status_code for page in pages} == {302}
    assert {client.get(route).status_code for route in routes} == {401}
    assert {client.get(path).status_code for path in ("/login/", "/healthz", "/static/site.css")} == {200}
    assert {browser_of(member).get(path).status_code for path in pages + routes} == {200}
    assert {script_of(member).get(route).status_code for route in routes} == {200}


def test_members_have_a_quota_and_staff_do_not(member, staff, settings):
    settings.DAILY_RUNS, settings.DAILY_AGENT_TRIALS = 2, 5
    shell_agent("true")

    def start(user):
        return script_of(user).post("/api/v1/runs", {"configurations": ["agent"]}, "application/json")

    assert start(member).status_code == 202
    assert start(member).status_code == 429 and "MIHACO_DAILY_AGENT_TRIALS" in start(member).json()["detail"]
    upload(member, d01=RIGHT)
    answer = browser_of(member).post("/upload/", {"file": work_zip(d01=RIGHT), "configuration": "a"})
    assert answer.status_code == 429 and "MIHACO_DAILY_RUNS" in answer.text
    assert [start(staff).status_code for _ in range(3)] == [202] * 3


def test_without_a_sandbox_only_staff_upload(member, staff, monkeypatch):
    monkeypatch.setattr("runs.access.sandbox_problem", lambda: "bubblewrap is not installed.")

    def send(user):
        return script_of(user).post("/api/v1/uploads", {"file": work_zip(d01=RIGHT), "configuration": "a"})

    assert send(member).status_code == 403 and not Run.objects.exists()
    assert "no sandbox" in browser_of(member).get("/upload/").text
    assert send(staff).status_code == 202


def test_what_people_and_agents_write_stays_text(staff):
    files = {"solution.py": f"def double(n):\n    raise ValueError({MARKUP!r})\n", f"{MARKUP}.md": MARKUP}
    agent = shell_agent(f"echo '{MARKUP}' | tee notes.md", name=MARKUP, model=MARKUP, instructions=MARKUP)
    runs = [upload(staff, MARKUP, d01=files), launch(staff, agent, categories=["debug"])]
    work()
    paths = [
        "/",
        "/?category=debug",
        "/runs/",
        "/launch/",
        "/configurations/",
        f"/configurations/{agent.pk}/",
    ]
    paths += [f"/configurations/{agent.pk}/edit/", f"/?category={MARKUP}"]
    paths += [row.get_absolute_url() for run in runs for row in (run, run.trials.get())]
    for path in paths:
        page = browser_of(staff).get(path).text
        assert "<img src=x" not in page and "&lt;img src=x" in page, path


@pytest.mark.parametrize("path", ["/", "/login/", "/nonesuch/", "/runs/99999999999999999999999/"])
def test_every_answer_forbids_inline_script(suite, client, path):
    answer = client.get(path)
    assert answer.status_code in (200, 404)
    policy = answer["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy.replace(
        "style-src 'self' 'unsafe-inline'", ""
    )
