"""Seeded properties of what reads an agent's output."""

import base64
import json
import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.agents import secrets
from evaluation.agents.changes import changes_between
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.events import Event, Journal
from evaluation.agents.excerpts import MARK, Excerpt
from evaluation.agents.failures import classify
from evaluation.agents.placeholders import fill
from evaluation.agents.records import ErrorKind, Turn
from evaluation.agents.registry import adapter_class
from evaluation.agents.tmux import typeable

TYPES = (
    *("assistant", "user", "result", "system", "text", "tool_use", "tool_result", "step_finish", "error"),
    *("turn.completed", "turn.failed", "item.completed", "assistant.message", "session.error"),
    *("tool.execution_start", "tool.execution_complete"),
)
KEYS = (
    *("message", "content", "id", "usage", "part", "tokens", "item", "data", "error", "stats", "models"),
    *("modelUsage", "status", "text", "state", "cost", "input", "input_tokens", "total_cost_usd", "is_error"),
)
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "\ud800\0", *TYPES])


def objects(values):
    return st.builds(
        lambda kind, rest: {"type": kind, **rest},
        st.sampled_from(TYPES),
        st.dictionaries(st.sampled_from(KEYS), values, max_size=5),
    )


events = objects(
    st.recursive(leaves, lambda inner: st.lists(inner, max_size=2) | objects(inner), max_leaves=8)
)
keys = st.text("abcXYZ019-_/+", min_size=12, max_size=40).map(lambda text: f"sk-{text}")


@pytest.mark.parametrize("name", ["claude-headless", "codex", "gemini", "opencode", "copilot"])
def test_output_of_any_shape_gives_a_turn_that_can_be_stored(name):
    with Enclosure() as enclosure:
        adapter = adapter_class(name)(adapter_class(name).preset, enclosure)

        @given(st.lists(events, max_size=5))
        def reads(values):
            turn = adapter.read(
                "Go.", [Event.parse(json.dumps(value)) for value in values], Outcome(0, "", "", "")
            )
            stored = secrets.Redactor().clean(turn).model_dump_json()
            assert Turn.model_validate_json(stored).prompt == "Go."
            assert "\\x00" not in repr(Turn.model_validate_json(stored))

        reads()


def test_a_journal_gives_each_finished_line_once():
    with Enclosure() as enclosure, (enclosure.home / "a.jsonl").open("wb", buffering=0) as file:
        journal, batches = Journal(enclosure, "*.jsonl"), []
        for piece in (b'{"n": 1}\nwarning\n{"n"', b": 2}", b"\n", b""):
            file.write(piece)
            batches.append([event["n"].count for event in journal.new_events()])

    assert batches == [[1], [], [2], []]


@given(keys, st.text(max_size=5), st.text(max_size=5))
def test_a_key_is_removed_however_it_is_spelt(key, before, after):
    redactor = secrets.Redactor(secrets.in_variables({"ANY_NAME": key}))
    text = before + key + after

    for spelling in (text, json.dumps(text), quote(text, safe=""), base64.b64encode(text.encode()).decode()):
        assert secrets.REDACTED in redactor.text(spelling)
        assert key not in redactor.text(spelling)


@pytest.mark.parametrize(
    ("name", "value", "cleaned"),
    [
        ("ANTHROPIC_MODEL", "claude-sonnet-4-5-20250929", "claude-sonnet-4-5-20250929"),
        (
            "SETTINGS",
            '{"sortKey": "modified", "password": "modifies"}',
            '{"sortKey": "modified", "password": "[redacted]"}',
        ),
        ("CLAUDE_CODE_USE_BEDROCK", "1", "1"),
        ("HTTPS_PROXY", "http://me:hunter2-hunter2@proxy:80", "http://me:[redacted]@proxy:80"),
        ("MY_BASE_URL", "http://host/v1?api_key=letmein-please", "http://host/v1?api_key=[redacted]"),
        (
            "SETTINGS",
            '{"apiKey": "letmein-please", "model": "large-one"}',
            '{"apiKey": "[redacted]", "model": "large-one"}',
        ),
    ],
)
def test_settings_stay_and_the_secrets_inside_them_go(name, value, cleaned):
    assert secrets.Redactor(secrets.in_variables({name: value})).text(value) == cleaned


@given(st.lists(st.text("ab", min_size=1, max_size=9), max_size=30), st.integers(2, 60), st.integers(1, 20))
def test_an_excerpt_keeps_its_limit_and_cuts_no_word(words, limit, step):
    content, excerpt = " ".join(words).encode(), Excerpt(limit)
    for start in range(0, len(content), step):
        excerpt.add(content[start : start + step])

    kept = excerpt.text().replace(MARK.decode(), " ")
    assert set(kept.split()) <= set(words)
    assert len(kept) <= limit + 1
    assert len(content) >= limit or kept == content.decode()


@given(st.lists(st.text("{}ab $'\"")), st.text())
def test_filling_changes_nothing_but_placeholders(words, value):
    assert fill([*words, "<{task_id}>"], {"task_id": value, "module": "m"}) == [*words, f"<{value}>"]


@given(st.text("/ \n\r\x1b\x03\u200ba"))
def test_typed_text_holds_no_key_and_starts_no_command(prompt):
    text = typeable(f"{prompt}z", re.compile("/"))

    assert not set(text) & set("\r\x1b\x03")
    assert not text.replace("\u200b", "").strip().startswith("/")


def test_a_diff_marks_a_missing_line_end_and_leaves_binary_files_out():
    binary, text = changes_between({"b.txt": b"a\n"}, {"a.bin": b"\0", "b.txt": b"a"})

    assert (binary.kind, binary.diff) == ("added", "")
    assert text.diff.endswith("-a\n+a\n\\ No newline at end of file\n")


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("Error code: 429", ErrorKind.RATE_LIMIT),
        ("HTTP 503", ErrorKind.PROVIDER),
        ("connect ECONNREFUSED 127.0.0.1:9", ErrorKind.CONNECTION),
        ('File "agent.py", line 401, in main\nKeyError: 1', ErrorKind.CRASH),
        ("The command exited with code 1. at run (error.js:429:12)", ErrorKind.CRASH),
    ],
)
def test_a_number_is_a_status_only_where_it_is_called_one(message, kind):
    assert classify(message).kind is kind
