import json
import sys
import threading
import zlib

import pytest
from django.apps import apps
from django.db import connection

from evaluation.agents.configuration import AgentConfiguration
from evaluation.errors import InputError
from runs import controls
from runs.configurations import save_configuration
from runs.jobs.claims import claim
from runs.models import Blob, Run, Stage, Trial, Turn
from tests.support.site import (
    SOLVE,
    browser_of,
    deliver,
    fresh,
    launch,
    reporting,
    script_of,
    shell_agent,
    take_messages,
    wait_for,
    work,
)

ONE = {"categories": ["debug"]}
AGENTS_ONLY = ["agents"]


def document(client, run):
    return client.get(f"/api/v1/runs/{run.pk}").json()


def test_a_launched_agent_is_graded_and_its_usage_reaches_the_board(member, client):
    shell_agent(f"{SOLVE}; {reporting(0.25)}; echo Finished.")
    answer = script_of(member).post("/api/v1/runs", {"configurations": ["agent"]}, "application/json")
    assert answer.status_code == 202
    work()
    run = client.get(f"/api/v1/runs/{answer.json()['id']}").json()
    assert (run["status"], run["weighted_partial"], run["cost_usd"]) == ("done", 1, 0.75)
    assert run["tokens"] == {"input": 300, "cache_write": 0, "cache_read": 900, "output": 60}
    [entry] = client.get("/api/v1/leaderboard").json()["entries"]
    assert (entry["cost_usd"], entry["tokens"], entry["self_reported"]) == (0.75, 1260, False)

    trial, browser = Trial.objects.first(), browser_of(member)
    page = browser.get(trial.get_absolute_url()).text
    assert all(part in page for part in ("Finished.", "+def double(n):", "test_doubles_one", "$0.25", "75%"))
    atif = json.loads(browser.get(f"/trials/{trial.pk}/atif.json").content)
    assert [step["source"] for step in atif["steps"]] == ["user", "agent"]
    assert atif["final_metrics"]["total_prompt_tokens"] == 400


def test_the_form_starts_a_run_for_each_configuration(member):
    shell_agent("true", "a"), shell_agent("true", "b")
    form = {"configurations": ["a", "b"], **ONE, "tasks": ["e01_one"], "repetitions": 3, "concurrency": 2}
    assert "12 trials" in browser_of(member).post("/launch/forecast/", form).text
    assert not Run.objects.exists()
    page = browser_of(member).post("/launch/", {**form, "spend_cap": "1.5"}, follow=True)
    assert [
        (row.trials, row.run.spend_cap_usd, row.run.seconds_per_turn) for row in page.context["rows"]
    ] == [(6, 1.5, 900)] * 2


def test_the_forecast_goes_by_earlier_trials_and_says_when_a_cap_cannot_apply(member):
    for name, cost in (("priced", 0.25), ("unpriced", None)):
        launch(member, shell_agent(reporting(cost), name), **ONE)
    shell_agent("true", "new")
    work(AGENTS_ONLY)
    form = {
        "configurations": ["priced", "unpriced", "new"],
        "repetitions": 2,
        "concurrency": 1,
        "spend_cap": 1,
    }
    page = browser_of(member).post("/launch/forecast/", form, headers={"HX-Request": "true"}).text
    assert all(part in page for part in ("About $1.50", "the cap cannot apply", "has not run yet"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"configurations": []}, "configurations"),
        ({"configurations": ["nonesuch"]}, "Choose from: agent"),
        ({"tasks": ["nonesuch"]}, "nonesuch"),
        ({"categories": ["nonesuch"]}, "nonesuch"),
        ({"judge": "nonesuch"}, "nonesuch"),
        ({"repetitions": 0}, "repetitions"),
        ({"spend_cap": -1}, "spend_cap"),
        ({"spendcap": 1}, "spendcap"),
    ],
)
def test_a_bad_launch_names_its_cause(member, body, cause):
    shell_agent("true")
    answer = script_of(member).post("/api/v1/runs", {"configurations": ["agent"], **body}, "application/json")
    assert answer.status_code in (400, 422) and cause in answer.json()["detail"]
    assert not Run.objects.exists()


def test_a_message_delivered_twice_runs_the_agent_once(member):
    trial = launch(member, shell_agent(SOLVE), **ONE).trials.get()
    [message] = take_messages()
    threads = [threading.Thread(target=lambda: (deliver(message), connection.close())) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    deliver(message)
    assert (fresh(trial).attempt, fresh(trial).stage, Turn.objects.count()) == (1, "scoring", 1)


def test_no_more_agents_start_than_the_run_allows(member):
    run = launch(member, shell_agent("true"), concurrency=2)
    assert len(take_messages()) == 2
    assert [bool(claim(trial.pk, Stage.AGENT)) for trial in run.trials.all()] == [True, True, False]


def test_reaching_the_cap_starts_no_more_and_leaves_the_run_resumable(member):
    run = launch(member, shell_agent(reporting(0.25)), concurrency=1, spend_cap=0.5)
    work()
    assert (fresh(run).status, fresh(run).halt, Turn.objects.count()) == ("incomplete", "spend_cap", 2)
    assert run.trials.filter(state="done").count() == 2
    with pytest.raises(InputError, match=r"spent \$0.50"):
        controls.resume(run.pk, 0.5)
    browser_of(member).post(f"/runs/{run.pk}/control/", {"action": "resume", "spend_cap": "2"})
    work()
    assert (fresh(run).status, Turn.objects.count()) == ("done", 3)


def test_a_model_without_a_price_has_an_unknown_cost_that_no_cap_can_hold(member, client):
    run = launch(member, shell_agent(reporting(None)), spend_cap=0.01, **ONE)
    work()
    assert (document(client, run)["cost_usd"], document(client, run)["tokens"]["output"]) == (None, 20)
    page = client.get(run.get_absolute_url()).text
    assert "spend cap cannot apply" in page and "$0.00" not in page


def test_a_failed_attempt_is_retried_and_still_paid_for(member, settings, tmp_path):
    settings.RETRY_SECONDS = 0
    shown = tmp_path / "shown"
    shown.mkdir()
    script = f"{reporting(0.25)}; test -e {shown}/mended"
    trial = launch(member, shell_agent(script, readable_folders=(str(shown),)), **ONE).trials.get()
    deliver(*take_messages())
    (shown / "mended").touch()
    work()
    assert (fresh(trial).state, fresh(trial).cost_usd, fresh(trial).output_tokens) == ("done", 0.5, 40)
    assert len(fresh(trial).last_turns) == 1


def test_repeated_refusals_of_the_key_stop_the_run_until_it_is_resumed(member, monkeypatch):
    script = 'test -n "$THE_KEY" || { echo "401 Unauthorized: invalid API key" >&2; exit 1; }'
    run = launch(member, shell_agent(script, variables=("THE_KEY",)), repetitions=2, concurrency=1)
    work()
    assert (fresh(run).status, fresh(run).halt, Turn.objects.count()) == ("incomplete", "authentication", 3)
    assert "refused the key" in browser_of(member).get(run.get_absolute_url()).text
    monkeypatch.setenv("THE_KEY", "a-dummy-key-that-works")
    controls.resume(run.pk, None)
    work()
    assert fresh(run).status == "done"


def test_a_missing_program_stops_the_run_too(member):
    agent = save_configuration(AgentConfiguration(name="a", adapter="command", options=("no-such-program",)))
    run = launch(member, agent, repetitions=2, concurrency=1)
    work()
    assert (fresh(run).halt, run.trials.filter(error_kind="missing_cli").count()) == ("set_up", 3)


def test_an_agent_that_runs_out_of_time_is_graded_on_what_it_left(member):
    trial = launch(member, shell_agent(f"{SOLVE}; sleep 600"), time_limit=4, **ONE).trials.get()
    work()
    assert (fresh(trial).timed_out, fresh(trial).score) == (True, 1)


def test_work_over_the_snapshots_limit_scores_0_and_is_no_error(member, monkeypatch):
    monkeypatch.setenv("MIHACO_SNAPSHOT_FILES", "3")
    trial = launch(member, shell_agent(f"{SOLVE}; touch a b c d e"), **ONE).trials.get()
    work()
    assert (fresh(trial).score, fresh(trial).result.outcome) == (0, "refused")
    assert "MIHACO_SNAPSHOT_FILES" in browser_of(member).get(trial.get_absolute_url()).text


def test_cancel_ends_a_running_agent_and_scores_nothing(member):
    trial = launch(member, shell_agent("sleep 600"), **ONE).trials.get()
    worker = threading.Thread(target=lambda: (deliver(*take_messages()), connection.close()))
    worker.start()
    claimed = wait_for(lambda: fresh(trial).heartbeat)
    wait_for(lambda: fresh(trial).heartbeat > claimed)
    controls.cancel(trial.run_id)
    wait_for(lambda: not worker.is_alive())
    assert (fresh(trial.run).status, fresh(trial).state, fresh(trial).stage) == (
        "cancelled",
        "queued",
        "agent",
    )


def test_a_key_that_the_agent_prints_or_writes_is_nowhere_in_the_database(member, monkeypatch):
    key = "sk-dummy-never-to-be-stored-0123456789"
    monkeypatch.setenv("THE_KEY", key)
    tell = 'echo "key=$THE_KEY" | tee solution.py; echo "key=$THE_KEY" >&2'
    for name, script in (("ends well", tell), ("fails", f"{tell}; exit 1")):
        launch(member, shell_agent(script, name, variables=("THE_KEY",)), **ONE)
    work()
    rows = repr([list(model.objects.values()) for model in apps.get_models() if model is not Blob])
    blobs = repr([zlib.decompress(blob.compressed) for blob in Blob.objects.all()])
    assert key not in rows + blobs
    assert Trial.objects.get(state="done").files["solution.py"].startswith(b"key=")
    assert "key=" in Trial.objects.exclude(error="").get().error


def test_an_agent_sees_neither_the_suite_nor_the_database(member, suite, settings, monkeypatch):
    monkeypatch.setenv("MIHACO_HOME", str(settings.DATA_FOLDER))
    targets = f"{suite}/tasks {suite}/_solutions {settings.DATA_FOLDER}/secret-key {sys.base_prefix}/bin"
    script = f"for path in {targets} TASK.md; do test -e $path && basename $path; done"
    trial = launch(member, shell_agent(script, readable_folders=(str(suite.parent),)), **ONE).trials.get()
    work(AGENTS_ONLY)
    assert fresh(trial).last_turns[0].record.response.split() == ["bin", "TASK.md"]
