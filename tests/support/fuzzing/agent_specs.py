"""An agent, from --agents or from YAML, is refused with a reason, or can be stored and given its files."""

import json
import re
import tempfile
from pathlib import Path

import yaml

from evaluation.agents import furnishing
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.terminal import terminal_configuration
from evaluation.agents.validation import validate
from evaluation.commands.eval_brackets import parse_agents
from evaluation.errors import InputError
from evaluation.suite.files import write_files
from evaluation.suite.yaml_input import read_yaml
from tests.support.fuzzing.mutation import TEXTS, damaged_bytes, damaged_text, damaged_tree

_LISTS = (
    "claude-code[--model,sonnet[1m],--cache-cooldown,1h30m],codex",
    "command[python,./agent.py,'a, b',--label,mine,--pass-env,MY_KEY]",
    'gemini[--readable=~/tools,--program,"/opt/my gemini"] , milk-tui[--label=x]',
)
# A command line cannot hold a NUL, nor any surrogate but those that stand for a stray byte.
_TYPED = (*(text for text in TEXTS if text not in ("\0", "\ud800")), ",--readable,", ",--model,", "[" * 5000)
_DEFINITION = {
    "name": "Terse",
    "adapter": "claude-headless",
    "model": "sonnet",
    "options": ["--cache-cooldown", "5m", "--readable=~/tools", "--max-turns", "40"],
    "instructions": "Keep it small.",
    "workspace_files": {"CLAUDE.md": "Run it.\n", "notes/style.md": "Short.\n"},
    "home_files": {".claude/skills/a/SKILL.md": "A skill.\n"},
    "variables": ["ANTHROPIC_API_KEY"],
    "login_files": [".claude.json"],
    "readable_folders": ["/opt/tools"],
}
_SYNTAX = (
    *(
        "&a ",
        "*a",
        "<<: ",
        "!!binary ",
        "!!int ",
        "!!float ",
        "!!timestamp ",
        "!!set ",
        "!x ",
        "? ",
        "- ",
        ": ",
    ),
    *("\n---\n", "|", "\t", "#", "0x", "2026-13-45", "1:2:3", "[" * 5000, "9" * 5000, '"\\U99999999"'),
)


def list_case(random):
    text = random.choice(_LISTS)
    for _ in range(random.randint(1, 3)):
        text = damaged_text(random, text, _TYPED)
    return _is_taken(lambda: [terminal_configuration(*agent) for agent in parse_agents(text)])


def yaml_case(random):
    if random.random() < 0.6:
        content = yaml.safe_dump(damaged_tree(random, _DEFINITION)).encode()
    elif random.random() < 0.7:
        content = damaged_text(random, yaml.safe_dump(_DEFINITION), _SYNTAX).encode()
    else:
        content = damaged_bytes(random, yaml.safe_dump(_DEFINITION).encode())

    def read():
        agent = read_yaml(content, "agent.yaml").validate(AgentConfiguration)
        validate(agent)
        return [agent]

    return _is_taken(read)


def _is_taken(read):
    try:
        agents = read()
    except InputError as refusal:
        assert str(refusal)
        return False
    for agent in agents:
        stored = json.dumps(agent.model_dump(mode="json"), ensure_ascii=False).encode()
        assert not re.search(rb"(?<!\\)(\\\\)*\\u0000", stored), "PostgreSQL stores no NUL"
        for files in filter(None, (agent.workspace_files, agent.home_files)):
            assert not any({"", ".."} & set(name.split("/")) for name in files)
            with tempfile.TemporaryDirectory(prefix="mihaco-fuzz-") as folder:
                write_files(furnishing.encoded(files), Path(folder))
    return True
