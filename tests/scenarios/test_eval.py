import json
import signal
import subprocess
from pathlib import Path

import pytest

from evaluation.errors import InputError
from evaluation.scenarios.results import load_results, read_results
from evaluation.scenarios.results_folder import sole_writer
from mihaco_site.cli import main
from tests.scenarios.terminal import MIHACO, RESULTS, lay_out, marking, name_judges, report, run, saved
from tests.support.model_server import Fail, Hang, ModelServer, Say

SCENARIOS = """\
category: chat
scenarios:
  - name: first
    category: smoke
    prompt: Answer.
    rubric: [criterion: right]
  - name: second
    multi_turn: true
    turns:
      - {prompt: Answer., rubric: [criterion: right]}
      - {prompt: Again., rubric: [{criterion: steady, weight: 3}]}
    expected: {files_changed: [{path: answer.txt, contains: o}]}
    cache_expect: {min_cache_hit_rate_after_turn1: 0.9}
"""
GOOD = "command[./agent,good,0.04,--label,dear]"
POOR = "command[./agent,poor,0.01,--label,cheap]"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, SCENARIOS)
    return tmp_path


@pytest.fixture
def server():
    with ModelServer(marking, set_environment=False) as server:
        name_judges(server, kind="mild", strict="harsh")
        yield server


def scores(agent: str, *flags: str) -> list[float | None]:
    return [scenario["agents"][agent]["weighted_score"] for scenario in report(*flags)["scenarios"]]


def test_two_agents_are_ranked_by_score_and_by_quality_per_dollar(server, capsys):
    assert run(f"{POOR},{GOOD}", "--repetitions", "2") == 0
    document, printed = report(), capsys.readouterr().out
    second = document["scenarios"][1]
    assert (second["scenario_name"], second["category"]) == ("second", "chat")
    dear = second["agents"]["dear"]
    assert (dear["weighted_score"], dear["checks_passed"], dear["cost_usd"]) == (1, True, 0.08)
    assert dear["tokens"] == {"input_tokens": 20, "output_tokens": 10, "cache_create": 40, "cache_read": 140}
    assert [check["outcome"] for check in dear["cache_checks"]] == ["failed", "failed"]
    aggregate = document["aggregate"]
    assert (aggregate["by_score"], aggregate["winner"]) == (["dear", "cheap"], "dear")
    assert aggregate["by_quality_per_dollar"] == ["cheap", "dear"]
    assert aggregate["agents"]["cheap"]["quality_per_dollar"] == pytest.approx(0.5 / 0.015)
    assert "Winner by score: dear. Its lead of 0.500 over cheap could be chance (p = 0.5)." in printed
    assert "Turn 2: steady (weight 3) 3/5 3/5 5/5 5/5" in " ".join(printed.split())
    assert "second, dear, repetition 2: turn 1 of 2 took" in printed
    assert not any(label in str(request.body) for request in server.requests for label in ("dear", "cheap"))


def test_equal_agents_have_no_winner(server, capsys):
    assert run("command[./agent,good],command[./agent,good]", "--category", "smoke") == 0
    assert "No winner by score. command and command #2 are level." in capsys.readouterr().out


def test_a_failed_check_scores_zero_beside_the_marks_and_is_no_error(server, capsys):
    assert run("command[./agent,bad]", "--multi-turn") == 0
    (scenario,) = report()["scenarios"]
    cell = scenario["agents"]["command"]
    assert (cell["weighted_score"], cell["rubric_score"], cell["checks_passed"]) == (0, 0.5, False)
    assert "check failed: answer.txt changed and contains 'o' (no 'o')" in capsys.readouterr().out


def test_without_a_judge_or_usage_nothing_is_shown_as_zero(capsys):
    assert run("command[./agent,good]") == 0
    printed, cell = capsys.readouterr(), report()["scenarios"][1]["agents"]["command"]
    assert (cell["weighted_score"], cell["cost_usd"], cell["checks_passed"]) == (None, None, True)
    assert set(cell["tokens"].values()) == {None}
    assert "names no judge" in printed.err
    assert "$0" not in printed.out and "0.000" not in printed.out


def test_judging_again_runs_no_agent_and_keeps_earlier_verdicts(server, folder):
    assert run(GOOD) == 0
    (folder / "agent").unlink()
    assert main(["eval", "judge", "--judge-agent", "strict"]) == 0
    assert scores("dear") == [0.75, 0.75]
    assert scores("dear", "--judge-agent", "kind") == [1, 1]

    (folder / "own" / "all.yaml").write_text(SCENARIOS.replace("steady", "calm"))
    assert main(["eval", "judge", "--scenarios", "own"]) == 0
    judgements = saved().trials[1].judgements
    assert [(j.judge.name, j.verdicts[1].marks[0].criterion) for j in judgements] == [
        ("kind", "steady"),
        ("strict", "steady"),
        ("kind", "calm"),
    ]
    assert scores("dear", "--judge-agent", "strict") == [0.75, None]


def test_new_weights_and_checks_are_applied_without_asking_the_judge(server, folder):
    assert run(GOOD, "--judge-agent", "strict") == 0
    asked = len(server.requests)
    lay_out(folder, SCENARIOS.replace("weight: 3", "weight: 9").replace("contains: o}", "contains: x}"))
    assert main(["eval", "judge", "--missing", "--scenarios", "own"]) == 0
    assert (scores("dear"), len(server.requests)) == ([0.75, 0], asked)


def test_a_rubric_for_other_prompts_is_not_applied(server, folder, capsys):
    assert run(GOOD, "--multi-turn") == 0
    before = saved().scenarios
    lay_out(folder, SCENARIOS.replace("Again.", "Once more.").replace("steady", "calm"))
    assert main(["eval", "judge", "--scenarios", "own"]) == 0
    assert saved().scenarios == before
    assert "second has new prompts or files" in capsys.readouterr().err


def test_an_unjudged_turn_is_an_error_that_missing_mends(server):
    server.script = lambda request: Say("Nice work!") if "turn 2 of" in request.text else marking(request)
    assert run(GOOD) == 1
    assert scores("dear") == [1, None]
    assert report()["aggregate"]["agents"]["dear"]["weighted_score"] is None
    server.script, asked = marking, len(server.requests)
    assert main(["eval", "judge", "--missing"]) == 0
    assert (scores("dear"), len(server.requests) - asked) == ([1, 1], 1)


def test_a_judge_that_is_down_does_not_displace_its_earlier_verdicts(server):
    assert run(GOOD, "--category", "smoke") == 0
    server.script = [Fail(401)]
    assert main(["eval", "judge"]) == 1
    assert scores("dear") == [1]


def test_a_failure_in_the_middle_keeps_every_other_trial(server, folder):
    lay_out(folder, SCENARIOS.replace("Again.", "Now crash.") + "  - {name: third, prompt: Answer.}\n")
    assert run(GOOD) == 1
    first, second, third = saved().trials
    assert "it broke" in second.conversation.error.message and len(second.failed_attempts) == 1
    assert first.conversation.turns[0].response == third.conversation.turns[0].response == "good"
    assert scores("dear")[:2] == [1, None]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_in_the_middle_keeps_every_finished_trial(server, folder, how):
    lay_out(folder, SCENARIOS.replace("Again.", "Now hang."))
    with started(GOOD) as process:
        assert any("turn 1 of 2" in line for line in process.stdout)
        process.send_signal(how)
        assert "Traceback" not in process.stdout.read()
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    assert scores("dear") == [1, None]


def test_ctrl_c_while_judging_keeps_the_conversation(server):
    def interrupt(_request):
        process.send_signal(signal.SIGINT)
        return Hang()

    server.script = interrupt
    with started(GOOD) as process:
        assert "is kept in eval/results/results.json" in process.stdout.read()
    (trial,) = saved().trials
    assert (process.returncode, trial.conversation.turns[0].response, trial.judgements) == (130, "good", ())


def started(agents: str) -> subprocess.Popen:
    return subprocess.Popen(
        [*MIHACO, "eval", "run", "--scenarios", "own", "--agents", agents],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A test run in the background has Ctrl-C ignored, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_a_second_run_overwrites_no_results():
    assert run(GOOD, "--category", "smoke") == run(POOR, "--category", "smoke") == 0
    assert (load_results(RESULTS / "results.1.json").trials[0].agent, saved().trials[0].agent) == (
        "dear",
        "cheap",
    )
    with sole_writer(RESULTS):
        assert run(GOOD) == 2
    assert main(["eval", "report", "-o", str(RESULTS / "results.json")]) == 2
    assert saved().trials[0].agent == "cheap"


def test_the_agent_cannot_read_the_rubrics_even_where_their_folder_is_shown(folder):
    assert run(f"command[sh,-c,'cat {folder}/agent {folder}/own/*; true',--readable,{folder}]") == 0
    response = saved().trials[0].conversation.turns[0].response
    assert "answer.txt" in response and "criterion" not in response


def test_markup_and_escapes_stay_text(folder, capsys):
    (folder / "agent").write_text("#!/bin/sh\nprintf '\\033]0;title\\007[/bold]' >&2; exit 1")
    assert run("command[./agent,--label,'[red]x[/blue]']", "--category", "smoke") == 1
    printed = capsys.readouterr().out
    assert "\x1b" not in printed and "[/bold]" in printed and "[red]x[/blue]" in printed


def test_the_cache_report_goes_turn_by_turn(capsys):
    assert run(GOOD, "--multi-turn") == 0
    capsys.readouterr()
    assert main(["eval", "report", "--cache-only"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "dear 2 10 5 20 70 70.0%" in printed and "cache check failed" in printed and "score" not in printed
    assert report("--cache-only")["scenarios"][0]["agents"]["dear"]["turns"][1]["cache_hit_rate"] == 0.7


def test_results_are_read_back_whole_and_damaged_ones_are_refused(server):
    assert run(GOOD, "--multi-turn") == 0
    text = (RESULTS / "results.json").read_text()
    assert read_results(text.encode()).trials[0].conversation.files == {"answer.txt": b"good\ngood\n"}
    assert json.loads(text)["track"] == "scenarios"
    for old, new, message in [
        ('"format_version": 1', '"format_version": 2', "Upgrade"),
        ('"track": "scenarios"', '"track": "correctness"', "'track'"),
        ('"agent": "dear"', '"agent": "other"', "belongs to no"),
        ('"value": 5', '"value": 50', "between 1 and 5"),
        ("}", "", "Invalid JSON"),
    ]:
        with pytest.raises(InputError, match=message):
            read_results(text.replace(old, new).encode())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "choose run, judge"),
        (["run", "--agents", "claude"], "Choose from: claude-code"),
        (["run", "--agents", "command"], "needs the program"),
        (["run", "--agents", f"{GOOD},{GOOD}"], "2 agents have the label 'dear'"),
        (["run", "--agents", "claude-code[--cache-cooldown,5]"], "such as 90s, 5m"),
        (["run", "--agents", GOOD, "--repetitions", "0"], "above 0"),
        (["run", "--agents", GOOD, "--scenarios", "own", "--category", "x"], "Choose from: chat, smoke"),
        (["run", "--agents", GOOD, "--scenarios", "own", "--judge-agent", "x"], "no judge 'x'"),
        (
            ["run", "--agents", GOOD, "--scenarios", "own", "--results", "agent"],
            "cannot be the results folder",
        ),
        (["judge"], "results.json cannot be read"),
        (["report", "--results", "agent"], "is not a results file"),
        (["check", "--scenarios", "agent"], "agent, line"),
    ],
)
def test_wrong_use_is_one_line_and_leaves_nothing_behind(arguments, message, capsys):
    assert main(["eval", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and not Path("eval").exists()


def test_the_list_names_adapters_options_and_what_is_carried_in(capsys):
    assert main(["eval", "--list"]) == 0
    printed = capsys.readouterr().out
    for part in (
        "command (Any command): installed",
        "milk-tui",
        "--cache-cooldown TIME",
        "ANTHROPIC_API_KEY",
    ):
        assert part in printed
