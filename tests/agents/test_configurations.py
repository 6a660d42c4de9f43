from pathlib import Path

import pytest

from evaluation.agents import registry
from evaluation.agents.check import check
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.registry import adapter_class, adapter_names
from evaluation.agents.terminal import terminal_configuration
from evaluation.agents.validation import validate
from evaluation.errors import InputError
from evaluation.suite.files import write_files

PLUGIN = b"""
from evaluation.agents.protocol import Adapter
from evaluation.agents.records import Turn

class Parrot(Adapter):
    title = "Parrot"
    def __init__(self, configuration, enclosure): self.enclosure = enclosure
    def start(self, deadline): return "1.0"
    def send(self, prompt, deadline):
        return Turn(prompt=prompt, response=self.enclosure.run(["cat"], deadline, stdin=prompt).stdout)
    def stop(self): pass
"""


@pytest.mark.parametrize("name", adapter_names())
def test_every_preset_is_valid_and_names_only_its_clis_variables(name):
    adapter = adapter_class(name)

    validate(adapter.preset)
    assert adapter.preset.adapter == name
    assert set(adapter.preset.variables) <= set(adapter.provider_variables)


def test_an_unknown_adapter_is_refused_with_the_valid_names():
    with pytest.raises(InputError, match="Choose from: claude-code, claude-headless, codex"):
        adapter_class("claude")


def test_another_package_adds_an_adapter_by_entry_point(tmp_path, monkeypatch, request):
    package = {
        "parrot_agent.py": PLUGIN,
        "parrot-1.dist-info/METADATA": b"Name: parrot\nVersion: 1\n",
        "parrot-1.dist-info/entry_points.txt": b"[mihaco.adapters]\nparrot = parrot_agent:Parrot\n",
    }
    write_files(package, tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    registry._adapters.cache_clear()
    request.addfinalizer(registry._adapters.cache_clear)

    report = check(terminal_configuration("parrot"))

    assert (report.ok, report.harness_version) == (True, "1.0")
    assert "6 * 7" in report.response


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"workspace_files": {"../out": ""}}, "workspace_files: '../out' must be a path inside"),
        ({"workspace_files": {".git/hooks/post-commit": ""}}, "lies in .git"),
        ({"workspace_files": {"a": "", "a/b": ""}}, "both a file and the folder"),
        ({"home_files": {"/etc/passwd": ""}}, "home_files: '/etc/passwd'"),
        ({"login_files": ("~/.claude.json",)}, "login_files"),
        ({"variables": ("KEY=sk-pasted",)}, "give names only"),
        ({"variables": ("HOME",)}, "HOME is set by MiHaCo"),
        ({"readable_folders": ("relative",)}, "must be a full path"),
        ({"readable_folders": ("/usr/..",)}, "not the root folder"),
        ({"options": ("--model",)}, "--model needs a value"),
        ({"options": ("a\0",)}, "NUL"),
        ({"adapter": "command"}, "needs the program"),
    ],
)
def test_a_bad_configuration_is_refused_by_field(fields, words):
    with pytest.raises(InputError) as refusal:
        validate(AgentConfiguration(**{"name": "a", "adapter": "codex", **fields}))

    assert words in str(refusal.value)
    assert "sk-pasted" not in str(refusal.value)


def test_the_terminal_carries_the_clis_own_login_and_no_other(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    monkeypatch.setenv("OPENAI_API_KEY", "dummy")
    write_files({".claude/.credentials.json": b"{}", ".codex/auth.json": b"{}"}, Path.home())
    options = [
        "--label",
        "Mine",
        "--model=sonnet",
        "--effort",
        "low",
        "--cache-cooldown",
        "5m",
        "--pass-env",
        "X",
    ]

    configuration = terminal_configuration("claude-code", options)

    assert (configuration.name, configuration.model) == ("Mine", "sonnet")
    assert configuration.options == ("--cache-cooldown", "5m", "--effort", "low")
    assert configuration.login_files == (".claude/.credentials.json",)
    assert {"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "X"} & set(configuration.variables) == {
        "ANTHROPIC_API_KEY",
        "X",
    }
