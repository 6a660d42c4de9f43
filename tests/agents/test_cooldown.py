import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.cooldown import claim_start, note_activity, parse_duration, seconds_left
from evaluation.errors import InputError

PLAIN = AgentConfiguration(name="a", adapter="claude-headless")
PATIENT = AgentConfiguration(name="b", adapter="claude-code", options=("--cache-cooldown", "1h"))


@pytest.mark.parametrize(
    ("text", "seconds"), [("5m", 300), ("1h30m", 5400), ("1.5S", 1.5), ("500ms", 0.5), ("0", 0)]
)
def test_a_time_is_read(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["5", "-5m", "five", "", "5 minutes"])
def test_a_time_without_a_clear_unit_is_refused(text):
    with pytest.raises(InputError, match="such as 90s"):
        parse_duration(text)


def test_any_claude_code_turn_starts_the_wait_and_no_other_agent_does(monkeypatch):
    note_activity(AgentConfiguration(name="c", adapter="codex"))
    assert seconds_left(PATIENT) == 0
    note_activity(PLAIN)
    assert (seconds_left(PATIENT), seconds_left(PLAIN)) == (pytest.approx(3600, abs=60), 0)
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert seconds_left(PATIENT) == 0


def test_of_several_that_wait_only_one_starts():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(claim_start, [PATIENT] * 8)).count(0) == 1
