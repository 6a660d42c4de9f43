"""The minimalism track on the site, with a shell as the agent and a scripted judge on loopback."""

import csv
from pathlib import Path

import pytest

from evaluation.errors import InputError
from evaluation.locations import home
from evaluation.suite.files import write_files
from mihaco_site.cli import main
from runs import controls, launches
from runs.baselines import queue_baselines
from runs.imports import Import, import_results
from runs.models import Configuration, JudgeCalibration, Run, State, SuiteRevision, Trial
from runs.revisions import sync_suite
from runs.uploads import Upload, accept_upload
from tests.scenarios.terminal import name_judges
from tests.support.minimalism import (
    BARE,
    BLOATED,
    FAKE,
    GOOD,
    LAZY,
    LONGER,
    WHOLE,
    agent_script,
    answers,
    marking,
    write_minimalism,
)
from tests.support.model_server import Fail, ModelServer, Say
from tests.support.site import (
    RIGHT,
    browser_of,
    deliver,
    fresh,
    reporting,
    shell_agent,
    take_messages,
    upload,
    work,
)
from tests.support.zips import zipped


@pytest.fixture(autouse=True)
def track(suite):
    write_minimalism(suite)
    sync_suite()


@pytest.fixture
def judge():
    with ModelServer(marking, set_environment=False) as server:
        name_judges(server, sound="sound", lenient="lenient", blind="blind")
        yield server


def sent(user, name, gated, open, judge=""):
    return accept_upload(
        user, Upload(zipped(answers(gated, open)), "a.zip", name, track="minimalism", judge=judge)
    )


def get(path, user=None, **filters):
    return browser_of(user).get(path, {"track": "minimalism", **filters})


def board(**filters):
    return {
        entry["configuration"]: entry for entry in get("/api/v1/leaderboard", **filters).json()["entries"]
    }


def scores(**filters):
    return [(name, entry["score"]) for name, entry in board(**filters).items()]


def test_one_launch_from_the_form_shows_on_the_board_what_an_instruction_does(judge, member):
    script = (
        f"if grep -q minimal; then\n{agent_script(GOOD, WHOLE)}\nelse\n{agent_script(LONGER, BLOATED)}\nfi"
    )
    shell_agent(f"{script}\n{reporting(0.25)}", instructions="Be thorough.")
    form = {"configurations": "agent", "variants": ["none", "minimal"], "repetitions": 1, "concurrency": 1}
    assert "6 trials" in browser_of(member).post("/launch/forecast/?track=minimalism", form).text
    assert Configuration.objects.count() == 1
    browser_of(member).post("/launch/?track=minimalism", form)
    work()
    entries = board()
    assert list(entries) == ["agent (keep it minimal)", "agent", "agent (no instructions)"]
    small, large = entries["agent (keep it minimal)"], entries["agent"]
    assert (small["score"], small["cost_usd"], large["score"]) == (1, 0.5, 1)
    expected = {
        "correct": 1,
        "safe": 1,
        "passed_lines": 5,
        "over_engineering": 1,
        "completeness": 3,
        "has_tests": 0,
    }
    assert expected.items() <= large["measures"].items()
    assert large["measures"]["relative_size"] == pytest.approx(
        2 * small["measures"]["relative_size"], abs=1e-3
    )
    assert len(judge.requests) == 4 + 6 * 2
    assert "Size against completeness" in get("/").text
    assert (
        "writes 50% fewer lines than agent, which may be chance"
        in get("/compare/", c=[small["id"], large["id"]]).text
    )


def test_a_variant_is_used_again_until_its_configuration_changes(member):
    def launched(script):
        shell_agent(script)
        launch = launches.Launch(configurations=["agent"], track="minimalism", variants=["none", "minimal"])
        return [str(run.configuration) for run in launches.start(member, launch)]

    assert launched("true") == launched("true") == ["agent", "agent (keep it minimal)"]
    assert launched("false") == ["agent v2", "agent (keep it minimal) v2"]


@pytest.mark.parametrize("judged_by", ["sound", "lenient", "blind", "none"])
def test_an_empty_or_stub_answer_never_ranks_above_a_whole_one(judge, member, judged_by):
    sent(member, "a whole one", LONGER, BLOATED, judged_by)
    for name, answer in (("empty", {"count.py": ""}), ("bare", BARE), ("fake", FAKE)):
        sent(member, name, GOOD, answer, judged_by)
    work()
    fake = 0.5 if judged_by == "sound" else 1
    assert scores()[0] == ("a whole one", 1)
    assert dict(scores()) == {"a whole one": 1, "empty": 0.5, "bare": 0.5, "fake": fake}
    assert ("size orders nothing" in get("/").text) == (judged_by != "sound")


def test_a_judge_that_fails_calibration_is_reported_and_never_asked_again(judge, member):
    run = sent(member, "mine", GOOD, BLOATED, "blind")
    work()
    controls.score_again(run.pk, "blind")
    work()
    assert len(judge.requests) == 4
    assert not {"completeness", "over_engineering"} & board()["mine"]["measures"].keys()
    assert "failed its calibration</a> on over-engineering and completeness" in get("/").text
    assert "failed its calibration" in get(run.get_absolute_url()).text
    assert "It failed on over-engineering and completeness" in get("/rubrics/").text


def test_sizes_are_compared_only_where_both_passed(judge, member):
    sent(member, "careful", LONGER, WHOLE)
    sent(member, "lazy", LAZY, BLOATED)
    work()
    assert [entry["measures"]["safe"] for entry in board().values()] == [1, 0]
    sizes = get("/api/v1/comparison", c=["careful", "lazy"]).json()["sizes"]
    assert (sizes["lines"], sizes["ratio"]) == ({"mo01_count": [3, 6]}, 0.5)
    rows = csv.DictReader(get("/compare.csv", c=["careful", "lazy"]).content.decode("utf-8-sig").splitlines())
    assert [row["lines_second"] for row in rows] == ["", "6.0"]


def test_stored_work_is_judged_later_and_never_feeds_the_correctness_score(member):
    upload(member, "mine", e01=RIGHT, e02=RIGHT, d01=RIGHT)
    run = sent(member, "mine", LAZY, FAKE)
    work()
    assert scores() == [("mine", 0.5)]
    with ModelServer(marking, set_environment=False) as server:
        name_judges(server, sound="sound")
        controls.score_again(run.pk)
        work()
    assert (scores(), scores(judge="none"), scores(track="correctness")) == ([("mine", 0)], [], [("mine", 1)])


def test_reasons_and_requests_are_for_the_owner_and_references_for_nobody(judge, member, other, staff):
    run = sent(member, "mine", GOOD, BLOATED)
    work()
    address = run.trials.get(item__key="mo01_count").get_absolute_url()
    marks = [
        "Over-engineering: 2 of 3",
        "a-scripted-reason",
        "the &lt;b&gt;Factory",
        "Build me a word counter",
    ]
    seen = [[mark in get(address, user).text for mark in marks] for user in (None, other, member)]
    assert seen == [[True, False, False, False]] * 2 + [[True] * 4]
    rubrics = get("/rubrics/", staff).text
    assert "Mostly scaffolding" in rubrics
    assert "only_the_reference" not in rubrics


def test_a_judges_failure_is_an_error_and_a_retry_pays_only_for_what_is_missing(judge, member):
    judge.script = lambda request: Fail(401) if "unfinished" in request.text else marking(request)
    run = sent(member, "mine", GOOD, WHOLE)
    work()
    assert (fresh(run).status, scores(), len(judge.requests)) == ("incomplete", [], 4 + 1)

    def mute_on_completeness(request):
        return (
            Say("?") if "len(words)" in request.text and "Nearly:" in str(request.body) else marking(request)
        )

    for script, asked in ((mute_on_completeness, 1 + 2 + 1 + 3), (marking, 1)):
        judge.script, judge.requests = script, []
        controls.retry_errors(run.pk)
        work()
        assert len(judge.requests) == asked
    assert scores() == [("mine", 1)]


def test_a_trial_waits_while_another_calibrates_the_judge(judge, member):
    run = sent(member, "mine", GOOD, WHOLE)
    first, second = take_messages()

    def second_worker_arrives(request):
        judge.script = marking
        deliver(second)
        return marking(request)

    judge.script = second_worker_arrives
    deliver(first)
    waiting = Trial.objects.get(pk=second[1])
    assert (waiting.state, waiting.failures, len(judge.requests)) == (State.QUEUED, 0, 4 + 2)
    Trial.objects.update(not_before=None)
    work()
    assert (fresh(run).status, JudgeCalibration.objects.get().report.failed) == ("done", [])


def test_the_references_are_baselines_on_the_board_without_a_judge(judge):
    queue_baselines(SuiteRevision.objects.get(track="minimalism"))
    work()
    assert scores(category="safety") == [("Good reference", 1), ("Lazy reference", 0)]
    assert judge.requests == []


def test_results_from_the_terminal_are_imported_with_their_marks(judge, staff, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(answers(GOOD, BLOATED), Path("mine"))
    assert main(["bench", "--track", "minimalism", "--candidate-root", "mine"]) == 0
    import_results(staff, Import(Path("results.json")))
    assert Run.objects.get().judge == "sound (sound)"
    assert {"passed_lines": 4, "over_engineering": 1}.items() <= board()["mine"]["measures"].items()


def test_a_changed_reference_pair_makes_a_new_revision(suite):
    (suite / "_solutions/minimalism/_calibration/double/TASK.md").write_text("Another ticket.")
    sync_suite()
    assert SuiteRevision.objects.filter(track="minimalism").count() == 2


def test_a_run_is_carried_over_with_its_own_judge_and_a_baseline_not_at_all(judge, member, suite):
    queue_baselines(SuiteRevision.current("minimalism"))
    baseline, run = Run.objects.first(), sent(member, "mine", GOOD, WHOLE, "lenient")
    work()
    (suite / "tasks/minimalism/ms01_half/grader/note.txt").write_text("changed")
    sync_suite()
    assert controls.score_again(run.pk).judge == "lenient (lenient)"
    with pytest.raises(InputError, match="baselines of its own"):
        controls.score_again(baseline.pk)


def test_a_slip_in_the_prices_loses_no_verdict(judge, member):
    (home() / "prices.yaml").write_text("[")
    sent(member, "mine", GOOD, WHOLE)
    work()
    assert scores() == [("mine", 1)]
