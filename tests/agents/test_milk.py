"""milk is on no registry, so these run against a stand-in that keeps its file format."""

import shutil
from pathlib import Path

import pytest

from evaluation.agents.conversation import converse
from evaluation.agents.records import ErrorKind, Tokens
from evaluation.agents.registry import adapter_class
from evaluation.agents.terminal import terminal_configuration

ONE_REPLY = Tokens(input=10, cache_write=30, cache_read=100, output=4)


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    folder = Path.home() / ".local" / "bin"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("stand_in_milk.py"), folder / "milk")


def play(*prompts, options=()):
    return converse(terminal_configuration("milk-tui", options), {}, prompts, seconds_per_turn=60)


def test_each_turn_has_its_own_share_of_the_running_counts():
    conversation = play("first;", "two\n\tlines", options=["--agent", "local"])

    assert adapter_class("milk-tui").is_installed()
    assert (conversation.error, conversation.harness_version) == (None, "0.0.1-stand-in")
    assert [turn.response for turn in conversation.turns] == ["Got: first;", "Got: two\n\tlines"]
    for turn in conversation.turns:
        assert [(entry.model, entry.tokens) for entry in turn.usage.models] == [
            ("local-model", ONE_REPLY + ONE_REPLY)
        ]
        assert [(call.name, call.arguments) for call in turn.tool_calls] == [
            ("write_file", {"path": "solution.py"})
        ]
    assert list(conversation.files) == ["solution.py"]


def test_a_turn_does_not_end_in_the_middle_of_an_escalation():
    (turn,) = play("escalate").turns

    assert turn.response == "Solved."
    assert [entry.model for entry in turn.usage.models] == ["primary-model", "escalation-model"]


def test_a_prompt_is_never_run_as_a_command():
    conversation = play("!touch x", "/exit")

    assert [turn.response for turn in conversation.turns] == ["Got: \\!touch x", "Got: \\/exit"]
    assert "ran-as-a-command" not in conversation.files


def test_an_exit_in_the_middle_of_a_turn_is_an_error():
    assert play("crash").error.kind is ErrorKind.AUTHENTICATION
