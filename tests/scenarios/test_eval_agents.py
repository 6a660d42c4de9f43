import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.agents.cooldown import cooldown_of
from evaluation.commands.eval_agents import configurations_for
from evaluation.commands.eval_brackets import parse_agents
from evaluation.errors import InputError


@pytest.mark.parametrize(
    ("text", "agents"),
    [
        (
            "claude-code[--cache-cooldown,5m,--model,sonnet],milk-tui[--agent,local]",
            [
                ("claude-code", ["--cache-cooldown", "5m", "--model", "sonnet"]),
                ("milk-tui", ["--agent", "local"]),
            ],
        ),
        (" a , b [ x , y z ], c[],", [("a", []), ("b", ["x", "y z"]), ("c", [])]),
        ("""a["Bash,Edit",--tools='x,]',"it's",""]""", [("a", ["Bash,Edit", "--tools=x,]", "it's", ""])]),
        ("a[--model,sonnet[1m]],b", [("a", ["--model", "sonnet[1m]"]), ("b", [])]),
    ],
)
def test_commas_separate_agents_outside_brackets_and_options_inside(text, agents):
    assert parse_agents(text) == agents


@pytest.mark.parametrize("text", ["", "a[x", "a]", "a[x]y", "a[x][y]", "[x]", "a['x]", "a b"])
def test_broken_brackets_are_refused(text):
    with pytest.raises(InputError, match="--agents"):
        parse_agents(text)


@given(st.lists(st.lists(st.text(st.characters(exclude_characters='"'), max_size=8)), min_size=1))
def test_quotes_protect_any_option(option_lists):
    text = ",".join("a[" + ",".join(f'"{option}"' for option in options) + "]" for options in option_lists)
    assert parse_agents(text) == [("a", options) for options in option_lists]


@pytest.fixture
def only_claude_installed(tmp_path, monkeypatch):
    (tmp_path / "claude").write_text("#!/bin/sh\n")
    (tmp_path / "claude").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


def test_the_default_is_every_installed_cli(only_claude_installed):
    assert "claude-headless" in (names := [one.name for one in configurations_for(None, None)])
    assert set(names) <= {"claude-code", "claude-headless"}
    with pytest.raises(InputError, match="codex is not installed"):
        configurations_for(["codex"], None)


def test_twins_are_told_apart_and_keep_their_own_cooldown(only_claude_installed):
    twins = "claude-headless[--model,a],claude-headless[--model,b,--cache-cooldown,90s],command[x],command[y]"
    assert [(one.name, cooldown_of(one)) for one in configurations_for([twins], "5m")] == [
        ("claude-headless a", 300),
        ("claude-headless b", 90),
        ("command", 0),
        ("command #2", 0),
    ]
