"""Filters, comparison, grid, usage, history and downloads, on synthetic runs."""

import csv
import datetime
import json
import re

import pytest
from django.utils import timezone

from evaluation.locations import home
from runs import controls
from runs.models import Configuration, Origin, SuiteRevision, Tally
from runs.revisions import sync_suite
from tests.support.site import HALF, RIGHT, SOLVE, browser_of, launch, reporting, shell_agent, upload, work
from tests.support.suites import write_task
from tests.support.synthetic_boards import HOSTILE
from tests.support.synthetic_runs import synthetic_run

pytestmark = pytest.mark.usefixtures("suite")


def run(name, first, second, third, model="", harness="", **more):
    made = synthetic_run(name, {"e01_one": first, "e02_two": second, "d01_three": third}, **more)
    Configuration.objects.filter(pk=made.configuration_id).update(model=model, harness=harness)
    return made


def entries(client, key="configuration", **filters):
    return [entry[key] for entry in client.get("/api/v1/leaderboard", filters).json()["entries"]]


def table(response):
    return list(csv.DictReader(response.text.splitlines()))


@pytest.fixture
def four(member):
    return [
        run("best", 1, 1, 1, "big", "tool", cost_usd=3),
        run("dear", 1, 1, 0, "big", "bare", cost_usd=5),
        run("cheap", 1, 0, 0, "small", "tool", cost_usd=1),
        run("Mine", 0, 0, 0, "small", "bare", origin=Origin.UPLOADED, owner=member),
    ]


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"model": "big"}, ["best", "dear"]),
        ({"harness": "bare", "origin": "launched"}, ["dear"]),
        ({"origin": "self-reported"}, ["Mine"]),
        ({"q": "SMALL che"}, ["cheap"]),
        ({"sort": "cost"}, ["cheap", "best", "dear", "Mine"]),
        ({"sort": "name", "created_after": ""}, ["best", "cheap", "dear", "Mine"]),
    ],
)
def test_rows_are_filtered_and_sorted_and_keep_their_rank(four, client, filters, names):
    assert entries(client, **filters) == names
    assert set(map(tuple, entries(client, "rank", **filters))) == {(1, 4)}


@pytest.mark.parametrize("filters", [{"sort": "luck"}, {"as_of": "soon"}, {"created_after": "2026-02-30"}])
def test_a_bad_filter_is_named(client, filters):
    for path in ("/", "/history/", "/leaderboard.csv", "/api/v1/leaderboard"):
        answer = client.get(path, filters)
        assert answer.status_code in (400, 422) and next(iter(filters)) in answer.text


def test_only_tasks_created_after_a_day_count(suite, client):
    write_task(suite, "e03_new", created="2026-06-02")
    write_task(suite, "e04_old", created="2026-06-01")
    sync_suite()
    synthetic_run("a", {"e03_new": 0.25, "e04_old": 1})
    assert entries(client, "score", created_after="2026-06-01") == [0.25]
    assert "Choose an earlier day" in client.get("/", {"created_after": "2026-06-02"}).text


def test_repetitions_give_pass_at_k_and_pass_all_k(client):
    run("thrice", [1, 1, 1], [1, 0, 0], [1, 1, 0])
    run("twice", [1, 0], [0, 0], [0, 0])
    run("once", 0, 0, 0)
    assert entries(client, "pass_at_k") == [0.9167, 0.25, None]  # k = 2
    assert entries(client, "pass_all_k") == [0.4167, 0, None]


def test_the_pareto_front_leaves_out_the_beaten_and_the_unpriced(four, client):
    response = client.get("/")
    assert [str(entry.configuration) for entry in response.context["front"]] == ["cheap", "best"]
    line, points = json.loads(response.context["chart"])["data"]
    assert (line["x"], points["hovertext"]) == ([3, 9], ["best", "dear", "cheap"])


def test_the_grid_holds_one_of_model_and_harness_constant(four, client):
    grid = client.get("/grid/").context["grid"]
    assert [(line.name, line.spread) for line in grid.models] == [("big", 0.5), ("small", 0.25)]
    assert (grid.harness_effect, grid.model_effect) == (0.375, 0.625)


def test_a_comparison_lists_the_largest_effect_first(four, client):
    found = client.get("/api/v1/comparison", {"c": ["cheap", "best"]}).json()
    assert (found["finding"], found["difference"]) == ("undecided", -0.75)
    assert [task["id"] for task in found["tasks"]] == ["d01_three", "e02_two", "e01_one"]
    assert "cheap is cheaper, by 67%. Which is faster is unknown." in found["verdict"]
    assert table(client.get("/compare.csv", {"c": ["cheap", "best"]}))[0]["difference"] == "-1.0"


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [(["best"], "not 1"), (["best", "best"], "different"), (["best", "99999999999999999999"], "not on this")],
)
def test_a_comparison_says_what_to_change(four, client, chosen, cause):
    for path in ("/compare/", "/api/v1/comparison"):
        answer = client.get(path, {"c": chosen})
        assert answer.status_code == 400 and cause in answer.text


def test_only_staff_see_how_private_settings_differ(member, staff):
    for name, instructions in (("a", "be-brief"), ("b", "")):
        launch(member, shell_agent(SOLVE, name, instructions=instructions))
    work()
    pages = [browser_of(user).get("/compare/", {"c": ["a", "b"]}).text for user in (member, staff)]
    assert [("Instructions" in page, "be-brief" in page) for page in pages] == [(True, False), (True, True)]


def test_side_by_side_shows_each_viewer_only_their_own_files(member, other, staff):
    upload(member, "mine", d01=RIGHT + "# by-member")
    upload(other, "theirs", d01=HALF + "# by-other")
    work()
    query = {"c": ["mine", "theirs"], "category": "debug"}
    pages = [browser_of(user).get("/compare/d01_three/", query).text for user in (None, member, staff)]
    marks = ("test_doubles_one", "by-member", "by-other")
    assert [[mark in page for mark in marks] for page in pages] == [[0, 0, 0], [1, 1, 0], [1, 1, 1]]


def test_a_tasks_page_says_who_solves_it_and_names_failed_tests_to_members(member, client):
    upload(member, "right", e01=RIGHT, e02=RIGHT)
    upload(member, "half", e01=HALF, e02=RIGHT)
    work()
    page = browser_of(member).get("/tasks/e01_one/").text
    assert "1 of 2 configurations passes it every time. It tells them apart." in page
    assert re.findall(r"<code>(test_\w+)</code><[^>]+>(\d of \d)", page) == [("test_doubles_one", "1 of 2")]
    assert "test_doubles" not in client.get("/tasks/e01_one/").text
    assert "tells none apart" in client.get("/tasks/e02_two/").text


def test_past_runs_are_priced_again_and_the_caches_saving_follows(member, staff, client):
    launch(member, shell_agent(f"{SOLVE}; {reporting(None)}"))
    work()
    assert entries(client, "cost_usd") == [None]
    (home() / "prices.yaml").write_text("synthetic: {input: 1000, output: 5000, cache_read: 100}")
    assert browser_of(member).post("/runs/reprice/").status_code == 403
    browser_of(staff).post("/runs/reprice/")
    work()
    usage = client.get("/usage/").context
    (entry,) = usage["entries"]
    # A task: 100 in for $0.10, 300 from the cache for $0.03 instead of $0.30, and 20 out for $0.10.
    assert (entry.cost_usd, entry.saved_usd, entry.cost_per_solved) == pytest.approx((0.69, 0.81, 0.23))
    assert usage["by_turn"][0][1] == [0.75]


def backdate(made, days):
    Tally.objects.filter(run=made).update(first_at=timezone.now() - datetime.timedelta(days))


def test_history_follows_the_pooled_score_and_shows_the_board_of_a_day(client):
    backdate(run("a", 1, 1, 1), 9)
    backdate(run("b", 1, 0, 1), 5)
    run("a", 0, 0, 0)
    moments = client.get("/history/").context["moments"][::-1]
    assert [(m.score, m.best, str(m.leader)) for m in moments] == [
        (1, 1, "a"),
        (0.75, 1, "a"),
        (0.5, 0.75, "b"),
    ]
    days = [timezone.localdate() - datetime.timedelta(ago) for ago in (10, 9, 5, 0)]
    assert [entries(client, "score", as_of=day) for day in days] == [[], [1], [1, 0.75], [0.75, 0.5]]


def test_a_run_leaves_the_board_while_it_is_graded_again_and_keeps_its_place_in_history(member, client):
    made = upload(member, e01=RIGHT, d01=RIGHT)
    work()
    first_at = Tally.objects.get().first_at
    controls.score_again(made.pk)
    assert entries(client) == []
    work()
    assert (entries(client, "score"), Tally.objects.get().first_at) == ([0.75], first_at)


def test_history_says_what_carries_over_and_offers_it_once(suite, member, client):
    old = upload(member, e01=RIGHT, e02=RIGHT, d01=RIGHT)
    work()
    SuiteRevision.objects.update(created_at=timezone.now() - datetime.timedelta(3))
    (suite / "tasks/easy/e01_one/TASK.md").write_text("Something else.")
    (suite / "tasks/easy/e02_two/grader/test_it.py").write_text("def test_any(): pass\n")
    sync_suite()
    (change,) = client.get("/history/").context["changes"]
    assert (change.kept, change.to_score, change.to_run, change.runs) == (1, 1, 1, [old])
    yesterday = timezone.localdate() - datetime.timedelta(1)
    assert client.get("/", {"as_of": yesterday}).context["scope"].revision == old.revision
    assert "Carry over" in browser_of(member).get("/history/").text
    controls.score_again(old.pk)
    assert client.get("/history/").context["changes"][0].runs == []


def test_a_name_stays_text_in_csv_and_an_unknown_is_empty(client):
    made = run(HOSTILE, 1, 0, 0.5, "+model", "@harness")
    run("other", 0, 0, 0)
    row = table(client.get("/leaderboard.csv"))[0]
    assert (row["configuration"], row["model"], row["harness"]) == (f"'{HOSTILE}", "'+model", "'@harness")
    assert (row["score"], row["cost_usd"], row["score_debug"]) == ("0.5", "", "0.5")
    assert f"'{HOSTILE}" in table(client.get("/compare.csv", {"c": [HOSTILE, "other"]}))[0]
    assert [(r["id"], r["score"], r["cost_usd"]) for r in table(client.get(f"/runs/{made.pk}.csv"))] == [
        ("d01_three", "0.5", ""),
        ("e01_one", "1.0", ""),
        ("e02_two", "0.0", ""),
    ]
