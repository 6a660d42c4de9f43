"""The real Claude Code in tmux and the real anthropic client, against a scripted model."""

import subprocess
import time

import pytest

from evaluation.agents.records import Tokens
from tests.scenarios.samples import verdict
from tests.scenarios.terminal import MIHACO, lay_out, name_judges, report, run
from tests.support.loopback import require_cli
from tests.support.model_server import ModelServer, Run, Say, in_each_conversation, loopback_only

THREE_TURNS = """\
name: limit
setup: {files: [{path: limit.py, content: "LIMIT = 1\\n"}]}
multi_turn: true
turns:
  - prompt: Set the limit to 2.
    rubric: [{criterion: edited, weight: 3, scoring: binary}, criterion: tidy]
  - prompt: What is it now?
    rubric: [{criterion: right, weight: 2}]
  - prompt: Make it 3 after all.
    rubric: [{criterion: edited, weight: 4}]
expected: {contains: "is 3", files_changed: [{path: limit.py, contains: LIMIT = 3}]}
cache_expect: {min_cache_hit_rate_after_turn1: 0.9, no_cache_recreate_after_turn1: true}
"""
VERDICTS = (verdict(edited=1, tidy=4), verdict(right=2), verdict(edited=5))


def billed(uncached: int, written: int, read: int, output: int) -> Tokens:
    return Tokens(input=uncached, cache_write=written, cache_read=read, output=output)


def agent_script(last_turn_opens_with: Tokens):
    steps = in_each_conversation(
        [
            Run("echo 'LIMIT = 2' > limit.py", billed(10, 4000, 0, 100)),
            Say("Set.", billed(5, 200, 4000, 50)),
            Say("It is 2.", billed(5, 300, 4200, 60)),
            Run("echo 'LIMIT = 3' > limit.py", last_turn_opens_with),
            Say("Now it is 3.", billed(5, 150, 4600, 40)),
        ]
    )
    return lambda request: steps(request) if request.tools else Say("A title", Tokens())


def play_and_judge(folder, last_turn_opens_with: Tokens) -> tuple[dict, ModelServer]:
    require_cli("claude-code")
    lay_out(folder, THREE_TURNS)
    verdicts = [Say(text, billed(1000, 0, 0, 100)) for text in VERDICTS]
    with (
        ModelServer(agent_script(last_turn_opens_with)),
        ModelServer(verdicts, set_environment=False) as judge,
    ):
        name_judges(judge, "anthropic", haiku="claude-haiku-4-5")
        assert run("claude-code[--model,claude-sonnet-4-5]") == 0
    return report()["scenarios"][0]["agents"]["claude-code"], judge


@loopback_only
def test_three_turns_that_only_append_give_the_figures_worked_out_by_hand(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cell, judge = play_and_judge(tmp_path, billed(5, 100, 4500, 80))

    assert cell["tokens"] == {
        "input_tokens": 30,
        "output_tokens": 330,
        "cache_create": 4750,
        "cache_read": 17300,
    }
    assert cell["cache_hit_rate"] == 17300 / 22080
    assert [turn["cache_hit_rate"] for turn in cell["turns"]] == [4000 / 8215, 4200 / 4505, 9100 / 9360]
    # A million tokens cost $3 in, $3.75 written, $0.30 read and $15 out: 90 + 17812.5 + 5190 + 4950.
    assert cell["cost_usd"] == pytest.approx(0.0280425)
    # The judge's cost $1 in and $5 out: 3 x (1000 + 500).
    assert cell["judge_cost_usd"] == pytest.approx(0.0045)
    # (3 x 1 + 1 x 0.75 + 2 x 0.25 + 4 x 1) / 10
    assert cell["weighted_score"] == pytest.approx(0.825)
    assert (cell["checks_passed"], cell["tool_calls"]) == (True, 2)
    # Turns 2 and 3 read 13300 of 13865.
    assert [(c["outcome"], c["detail"]) for c in cell["cache_checks"]] == [
        ("passed", "it is 95.9%"),
        ("passed", ""),
    ]

    assert all("Anthropic/Python" in request.headers["user-agent"] for request in judge.requests)
    assert "-LIMIT = 2\n+LIMIT = 3" in judge.requests[2].text
    printed = " ".join(capsys.readouterr().out.split())
    for line in ("Weighted score 0.825", "Cache read 17,300", "Hit rate 78.4%", "Cost $0.0280"):
        assert line in printed


@loopback_only
def test_a_turn_that_rebuilds_its_cache_fails_the_cache_checks_and_keeps_its_score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cell, _ = play_and_judge(tmp_path, billed(5, 4600, 0, 80))
    assert [(check["outcome"], check["detail"]) for check in cell["cache_checks"]] == [
        ("failed", "it is 63.5%"),  # 8800 of 13865
        ("failed", "turn 3 wrote 4,600 tokens and read 0"),
    ]
    assert cell["weighted_score"] == pytest.approx(0.825)


@loopback_only
def test_the_cooldown_holds_across_two_invocations(tmp_path):
    require_cli("claude-headless")
    lay_out(tmp_path, "{name: ping, prompt: Ping., expected: {contains: pong}}")
    asked_at = []

    def script(_request):
        asked_at.append(time.time())
        return Say("pong")

    def invocation(cooldown: str) -> subprocess.Popen:
        agents = f"claude-headless[--model,claude-sonnet-4-5,--cache-cooldown,{cooldown}]"
        command = [*MIHACO, "eval", "run", "--scenarios", "own", "--agents", agents]
        return subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)

    with ModelServer(script):
        with invocation("1h") as first:
            assert "cooldown" not in first.stdout.read()
        before = len(asked_at)
        with invocation("1h") as second:
            line = second.stdout.readline()
            second.kill()
        assert line.startswith("Cache cooldown: ") and len(asked_at) == before
        with invocation("8s") as third:
            assert "score 1.000" in third.stdout.read()
    assert asked_at[before] - asked_at[before - 1] >= 8
