"""Whatever an agent's CLI writes gives a turn that can be priced, stored, exported and followed up."""

import json
import os
import re
import shutil
from unittest.mock import Mock

from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.prices import cache_saving, cost_if_known
from evaluation.agents.records import Turn
from evaluation.agents.registry import adapter_class
from evaluation.agents.secrets import Redactor
from evaluation.agents.tmux import Terminal
from evaluation.reporting.atif import trajectory
from evaluation.suite.files import write_files
from tests.support.fuzzing.mutation import damaged_bytes, damaged_tree
from tests.support.fuzzing.sample_transcripts import SAMPLES

# JSON that Python would not write. Each stands in the tree by its name until that is text.
_RAW = {
    **{f"@lists-{depth}": "[" * depth + "]" * depth for depth in (90, 300, 900, 50_000)},
    **{f"@objects-{depth}": '{"a":' * depth + "1" + "}" * depth for depth in (90, 300, 900)},
    "@huge": "1e999",
    "@long": "9" * 5000,
}
_LARGEST_COLUMN = 2**63 - 1
_LARGEST_ARGUMENT = 128 * 1024


class _Replay(Enclosure):
    """Gives a recorded outcome in place of running the CLI, but refuses a command line as Linux would."""

    def run(self, command, deadline, *, stdin=""):
        assert all(b"\0" not in word and len(word) < _LARGEST_ARGUMENT for word in map(os.fsencode, command))
        return self.outcome


def case(random):
    name = random.choice(list(SAMPLES))
    output, path, kept = SAMPLES[name]
    output, kept = (_damaged_lines(random, lines) for lines in (output, kept))
    enclosure = _Replay()
    try:
        adapter = adapter_class(name)(adapter_class(name).preset, enclosure)
        write_files({path.format(session=getattr(adapter, "session", "")): kept}, enclosure.root)
        text = output.decode(errors="replace")
        if hasattr(adapter, "_terminal"):
            _replay_terminal(adapter, text)
        enclosure.outcome = Outcome(random.choice([0, 0, 0, 0, 1, None]), text, text, text)
        turns = [_stored(adapter.send("Go.", Deadline(60))) for _ in range(2)]
    finally:
        shutil.rmtree(enclosure.root)
    json.dumps(trajectory(name, "1", "model", turns), indent=2, allow_nan=False)
    return bool(turns[0].usage.models) and not turns[0].error


def _replay_terminal(adapter, screen):
    """The program has exited, so that no turn waits for a record which the damage removed."""
    adapter._terminal = Mock(Terminal, screen=lambda: screen, has_exited=lambda: True)
    enclosure = adapter.enclosure
    index = {enclosure.inside(enclosure.workspace): [{"id": "s1"}]}
    write_files({".milk/sessions/index.json": json.dumps(index).encode()}, enclosure.home)


def _damaged_lines(random, lines):
    if random.random() < 0.7:
        lines = damaged_tree(random, lines, list(_RAW))
    text = "".join(f"{json.dumps(line)}\n" for line in (lines if isinstance(lines, list) else [lines]))
    content = re.sub(r'"(@[\w-]+)"', lambda found: _RAW.get(found[1], found[0]), text).encode()
    return damaged_bytes(random, content) if random.random() < 0.1 else content


def _stored(turn):
    """As the agent stage and the site treat it."""
    turn = Redactor().clean(turn.model_copy(update={"cost": cost_if_known(turn.usage)}))
    cache_saving(turn.usage)
    assert all(count <= _LARGEST_COLUMN for _, count in turn.usage.tokens or ())
    return Turn.model_validate_json(json.dumps(turn.model_dump(mode="json"), allow_nan=False))
