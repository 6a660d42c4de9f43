import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from runs.models import Origin, SuiteRevision
from runs.revisions import sync_suite
from tests.support.site import browser_of
from tests.support.suites import write_task
from tests.support.synthetic_runs import synthetic_run

pytestmark = pytest.mark.usefixtures("suite")


def scores(first, second, third):
    return {"e01_one": first, "e02_two": second, "d01_three": third}


def board(client, **filters):
    return client.get("/api/v1/leaderboard", filters).json()


def test_an_entry_has_its_weighted_score_interval_strict_count_and_categories(client):
    synthetic_run("a", scores(1, 0, 0.5))
    [entry] = board(client)["entries"]
    assert (entry["configuration"], entry["score"], entry["rank"], entry["strict"]) == ("a", 0.5, [1, 1], 1)
    assert entry["interval"] == [0.0325, 0.9675]
    assert entry["categories"] == {"easy": 0.5, "debug": 0.5}


def test_runs_of_one_version_are_pooled_trial_by_trial_and_the_best_is_not_picked(client):
    synthetic_run("a", scores(1, 1, 1))
    synthetic_run("a", scores([0, 0, 0], [0, 0, 0], [0, 0, 0]))
    synthetic_run("a", scores(1, 1, 0), version=2)
    found = [(entry["version"], entry["score"], len(entry["runs"])) for entry in board(client)["entries"]]
    assert found == [(2, 0.5, 1), (1, 0.25, 2)]


def test_a_name_pools_with_neither_another_owners_nor_a_launched_one(client, member, other):
    synthetic_run("a", scores(1, 1, 1))
    for owner in (member, other):
        synthetic_run("a", scores(0, 0, 0), origin=Origin.UPLOADED, owner=owner)
    assert [(entry["score"], entry["self_reported"]) for entry in board(client)["entries"]] == [
        (1, False),
        (0, True),
        (0, True),
    ]


def test_a_run_with_an_error_is_not_on_the_board(client):
    assert synthetic_run("a", scores(1, 1, None)).status == "incomplete"
    assert board(client)["entries"] == board(client)["unranked"] == []


def test_a_baseline_is_shown_and_takes_no_rank(client):
    synthetic_run("gold", scores(1, 1, 1), origin=Origin.BASELINE)
    synthetic_run("a", scores(0, 0, 1))
    assert [(entry["baseline"], entry["rank"]) for entry in board(client)["entries"]] == [
        (True, None),
        (False, [1, 1]),
    ]


def test_a_run_over_some_categories_is_ranked_on_their_boards_only(client):
    synthetic_run("easy only", {"e01_one": 1, "e02_two": 1})
    synthetic_run("one task", {"e01_one": 1})
    synthetic_run("all", scores(0, 1, 1))

    def names(entries):
        return [entry["configuration"] for entry in entries]

    assert names(board(client)["entries"]) == ["all"]
    assert names(board(client)["unranked"]) == ["one task", "easy only"]
    assert names(board(client, category="Easy")["entries"]) == ["easy only", "all"]
    assert names(board(client, category="debug")["entries"]) == ["all"]
    assert "Not ranked overall" in client.get("/").text


def test_cost_is_per_pass_and_unknown_when_any_trial_lacks_it(client):
    priced = synthetic_run("priced", scores([1, 1], [1, 1], [1, 1]), cost_usd=0.5, seconds=2)
    synthetic_run("mixed", scores(1, 1, 0), cost_usd=0.5)
    synthetic_run("mixed", scores(1, 1, 0))
    assert [(entry["cost_usd"], entry["tokens"]) for entry in board(client)["entries"]] == [
        (1.5, None),
        (None, None),
    ]
    page = client.get("/").text
    assert "$1.50" in page and "$0.00" not in page
    assert client.get(f"/api/v1/runs/{priced.pk}").json()["cost_usd"] == 3


def test_the_page_claims_a_lead_only_with_evidence(client, suite):
    synthetic_run("a", scores(1, 1, 1))
    synthetic_run("b", scores(0, 0, 0))
    assert "cannot tell it from 1 other" in client.get("/").text
    keys = [write_task(suite, f"x{number}").id for number in range(8)] + list(scores(0, 0, 0))
    sync_suite()
    synthetic_run("a", dict.fromkeys(keys, 1))
    synthetic_run("b", dict.fromkeys(keys, 0))
    assert [entry["rank"] for entry in board(client)["entries"]] == [[1, 1], [2, 2]]
    assert "measurably better" in client.get("/").text


def test_an_old_board_and_its_statements_stay_readable_after_the_files_change(client, suite):
    synthetic_run("a", scores(1, 1, 0))
    old = SuiteRevision.objects.get(track="correctness").fingerprint
    (suite / "tasks/easy/e01_one/TASK.md").write_text("Something else.")
    sync_suite()
    assert board(client)["entries"] == []
    assert board(client, revision=old[:12])["entries"][0]["score"] == 0.5
    assert "Something else." in client.get("/tasks/e01_one/").text
    assert "double(n)" in client.get("/tasks/e01_one/", {"revision": old[:12]}).text


@pytest.mark.parametrize("name", ["track", "category", "revision", "judge"])
def test_an_unknown_filter_is_named(client, name):
    for path in ("/", "/api/v1/leaderboard"):
        answer = client.get(path, {name: "nonesuch"})
        assert answer.status_code == 400 and "nonesuch" in answer.text


def test_a_statement_is_rendered_without_its_html_images_or_styles(client, suite):
    text = "# Top\n\n<script>x()</script> ![a](b.png) [c](javascript:x())\n\n| n |\n| -: |\n| 1 |\n"
    (suite / "tasks/easy/e01_one/TASK.md").write_text(text)
    sync_suite()
    article = client.get("/tasks/e01_one/").text.partition("<article")[2]
    assert "<h2>Top</h2>" in article and "align-right" in article
    assert not any(part in article for part in ("<script", "<img", "style=", 'href="javascript'))


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/api/v1/leaderboard", "/runs/", "/runs/{run}/", "/api/v1/runs/{run}"),
        *("/history/", "/grid/", "/usage/", "/compare/", "/tasks/e01_one/"),
    ],
)
def test_queries_do_not_grow_with_the_data(member, path):
    client = browser_of(member)

    def queries(count):
        for number in range(count):
            synthetic_run(f"part {number}", {"e01_one": 1}, origin=Origin.UPLOADED, owner=member)
            run = synthetic_run(f"{number}", scores(*[[1] * count] * 3), origin=Origin.UPLOADED, owner=member)
        with CaptureQueriesContext(connection) as made:
            assert client.get(path.format(run=run.pk)).status_code == 200
        return len(made)

    assert queries(1) == queries(6) <= 12
