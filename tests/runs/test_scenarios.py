"""The scenarios track on the site, with a shell as the agent and a scripted judge on loopback."""

import re
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.cooldown import note_activity
from evaluation.errors import InputError
from mihaco_site.cli import main
from runs import controls
from runs.added_scenarios import add_scenarios
from runs.configurations import save_configuration
from runs.imports import Import, import_results
from runs.models import AddedScenario, Run, Trial
from runs.revisions import sync_suite
from tests.scenarios.samples import verdict
from tests.scenarios.terminal import name_judges
from tests.support.model_server import Fail, ModelServer, Say
from tests.support.site import browser_of, fresh, launch, reporting, shell_agent, work

TWO_TURNS = """
name: greet
category: talk
description: only-for-the-judge
setup: {files: [{path: note.txt, content: "old\\n"}]}
multi_turn: true
turns:
  - {prompt: "Say <b>hello</b>.", rubric: [{criterion: warmth, description: rubric-wording, weight: 3}]}
  - {prompt: Say it again., rubric: [{criterion: brevity}]}
expected: {files_changed: [{path: note.txt, contains: secret-word}]}
cache_expect: {min_cache_hit_rate_after_turn1: 0.7}
"""
OWN = "name: ours\ncategory: talk\nprompt: Go.\nexpected: {contains: Go}\n"
ANSWER = "cat; echo secret-word > note.txt"


def marking(request):
    """The model "kind" marks warmth 5 and brevity 1, and any other gives 3."""
    (name,) = re.findall(r'^- "(\w+)", scored', request.text, re.MULTILINE)
    mark = {"warmth": 5, "brevity": 1}[name] if request.model == "kind" else 3
    return Say(verdict("<i>because</i>", **{name: mark}))


@pytest.fixture
def scenarios(suite):
    (suite / "scenarios").mkdir()
    (suite / "scenarios/greet.yaml").write_text(TWO_TURNS)
    sync_suite()
    return suite / "scenarios"


@pytest.fixture
def judge(scenarios):
    with ModelServer(marking, set_environment=False) as server:
        name_judges(server, first="kind", second="harsh")
        yield server


def played(user, script=ANSWER, name="agent", cost=0.25, **options):
    run = launch(user, shell_agent(f"{script}; {reporting(cost)}", name), track="scenarios", **options)
    work()
    return fresh(run)


def board(**filters):
    entries = browser_of(None).get("/api/v1/leaderboard", {"track": "scenarios", **filters}).json()["entries"]
    return [(entry["configuration"], entry["score"], entry["quality_per_dollar"]) for entry in entries]


def test_a_launch_from_the_form_is_played_judged_and_ranked_by_score_and_value(judge, member):
    for name, cost in (("dear", 0.25), ("cheap", 0.05), ("unpriced", None)):
        shell_agent(f"{ANSWER}; {reporting(cost)}", name)
    form = {
        "configurations": ["dear", "cheap", "unpriced"],
        "repetitions": 1,
        "concurrency": 1,
        "judge": "first",
    }
    browser_of(member).post("/launch/?track=scenarios", form)
    work()
    assert board() == [("cheap", 0.75, 7.5), ("dear", 0.75, 1.5), ("unpriced", 0.75, None)]
    table = browser_of(None).get("/?track=scenarios").text.partition('id="value"')[2]
    assert re.findall(">(cheap|dear|unpriced)<", table) == ["cheap", "dear", "unpriced"]


def test_each_role_sees_its_share_of_a_trial(judge, member, other, staff):
    address = played(member).trials.get().get_absolute_url()
    marks = ["5 of 5", "it is 75.0%", "&lt;i&gt;because", "Turn 2</th>", "note.txt changed", "rubric-wording"]
    seen = [
        [mark in browser_of(user).get(address).text for mark in marks]
        for user in (None, other, member, staff)
    ]
    assert [sum(row) for row in seen] == [2, 2, 5, 6]
    assert all(row == sorted(row, reverse=True) for row in seen)


def test_a_scenarios_page_shows_its_answers_to_staff_alone(scenarios, member, staff):
    theirs, ours = (browser_of(user).get("/tasks/greet/?track=scenarios").text for user in (member, staff))
    assert "Say &lt;b&gt;hello" in theirs
    for hidden in ("only-for-the-judge", "rubric-wording", "secret-word"):
        assert (hidden in theirs, hidden in ours) == (False, True)


def test_a_failed_check_scores_nothing_whatever_the_judge_says(judge, member):
    trial = played(member, "cat").trials.get()
    assert trial.score == 0
    assert "marks alone come to 75%" in browser_of(member).get(trial.get_absolute_url()).text


def test_without_a_judge_a_run_finishes_unranked_and_is_judged_later(scenarios, member):
    run = played(member)
    assert (run.status, run.trials.get().score, board()) == ("done", None, [])
    assert "judges.yaml" in browser_of(member).get(run.get_absolute_url()).text
    with ModelServer(marking, set_environment=False) as server:
        name_judges(server, first="kind")
        controls.score_again(run.pk)
        work()
    assert board() == [("agent", 0.75, 1.5)]


def test_another_judge_has_another_board_and_the_earlier_verdicts_stay(judge, member):
    first, second = played(member, name="a"), played(member, name="b")
    browser_of(member).post(f"/runs/{second.pk}/control/", {"action": "score", "judge": "second"})
    work()
    assert (board(judge=first.judge), board(judge="second (harsh)")) == ([("a", 0.75, 1.5)], [("b", 0.5, 1)])
    trial = second.trials.get()
    assert (trial.turns.count(), trial.results.count()) == (2, 2)
    assert "Earlier marks by first (kind)" in browser_of(member).get(trial.get_absolute_url()).text


def test_a_mended_rubric_is_judged_on_the_stored_conversation(judge, scenarios, member):
    old = played(member)
    (scenarios / "greet.yaml").write_text(TWO_TURNS.replace("weight: 3", "weight: 1, scoring: scale_1_5"))
    sync_suite()
    new = controls.score_again(old.pk)
    work()
    assert (board(), board(revision=old.revision.fingerprint)) == (
        [("agent", 0.5, 1)],
        [("agent", 0.75, 1.5)],
    )
    assert [turn.record for turn in new.trials.get().last_turns] == [
        t.record for t in old.trials.get().last_turns
    ]


def test_an_added_scenario_makes_nobody_pay_for_the_others_verdicts_again(judge, member):
    old = played(member)
    add_scenarios(OWN.replace("talk", "more").encode(), "own.yaml")
    controls.score_again(old.pk)
    work()
    assert (len(judge.requests), board(), board(category="talk")) == (2, [], [("agent", 0.75, 1.5)])


def test_an_unusable_verdict_is_an_error_and_a_retry_asks_only_about_its_turn(scenarios, member):
    replies = [Say(verdict(warmth=5)), *[Say(verdict(brevity=9))] * 3, Say(verdict(brevity=1))]
    with ModelServer(replies, set_environment=False) as server:
        name_judges(server, first="kind")
        run = played(member)
        trial = run.trials.get()
        assert (run.status, trial.error_kind, trial.score, board()) == ("incomplete", "judge", None, [])
        assert "Unjudged" in browser_of(member).get(trial.get_absolute_url()).text
        controls.retry_errors(run.pk)
        work()
    assert (len(server.requests), board()) == (5, [("agent", 0.75, 1.5)])


def test_a_judge_that_refuses_its_key_is_an_error(scenarios, member):
    with ModelServer([Fail(401)], set_environment=False) as server:
        name_judges(server, first="kind")
        trial = played(member).trials.get()
    assert (trial.state, trial.error_kind, trial.score) == ("error", "judge", None)


def test_the_cooldown_puts_a_trial_back_without_counting_an_attempt(scenarios, member):
    agent = AgentConfiguration(name="patient", adapter="claude-headless", options=("--cache-cooldown", "1h"))
    note_activity(agent)
    run = launch(member, save_configuration(agent), track="scenarios")
    work()
    trial = run.trials.get()
    assert (trial.state, trial.attempt) == ("queued", 0)
    assert 3000 < trial.not_before.timestamp() - time.time() <= 3600


def upload(user, text):
    return browser_of(user).post(
        "/scenarios/", {"file": SimpleUploadedFile("own.yaml", text.encode())}, follow=True
    )


def test_staff_add_replace_and_remove_scenarios(scenarios, staff, member):
    assert upload(member, OWN).status_code == 403
    assert "Saved ours" in upload(staff, OWN.replace("Go.", "Stay.")).text
    assert "catgory" in upload(staff, OWN + "catgory: x").text
    run = played(member, "cat", tasks=["ours"])
    assert (run.trials.get().score, AddedScenario.objects.count()) == (1, 1)
    browser_of(staff).post(f"/scenarios/{AddedScenario.objects.get().pk}/remove/")
    assert "ours" not in re.findall(r"\w+", browser_of(None).get("/tasks/?track=scenarios").text)
    assert browser_of(member).get(run.trials.get().get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("{name: b, prompt: x, name: c}", "line 3"),
        ("{name: b, prompt: x}", "needs a rubric"),
        ("{name: b, prompt: x, setup: {files: [{path: ../a}]}}", "leaves the scenario"),
    ],
)
def test_a_file_with_one_bad_scenario_adds_none(scenarios, staff, second, cause):
    response = upload(staff, f"scenarios:\n- {{name: a, prompt: x, expected: {{contains: x}}}}\n- {second}")
    assert (response.status_code, AddedScenario.objects.count()) == (400, 0)
    assert cause in response.text


@pytest.fixture
def results(judge, scenarios, tmp_path):
    agents = ",".join(
        f'command[--label,{label},sh,-c,"{script}"]' for label, script in (("a", ANSWER), ("b", "cat"))
    )
    assert (
        main(["eval", "run", "--agents", agents, "--scenarios", str(scenarios), "--results", str(tmp_path)])
        == 0
    )
    return tmp_path / "results.json"


def test_the_terminals_results_are_imported_once_with_their_conversations(results, staff):
    news = [[is_new for _, is_new in import_results(staff, Import(results))] for _ in range(2)]
    assert (news, board()) == ([[True, True], [False, False]], [("a", 0.75, None), ("b", 0, None)])
    assert "Say it again." in browser_of(staff).get(Trial.objects.first().get_absolute_url()).text


def test_results_of_another_version_of_a_scenario_are_refused(results, scenarios, staff):
    (scenarios / "greet.yaml").write_text(TWO_TURNS.replace("again", "twice"))
    sync_suite()
    with pytest.raises(InputError, match="'greet' of these results differs"):
        import_results(staff, Import(results))
    assert not Run.objects.exists()
