"""The trials of benchmarks/limits.py, with the limits set low."""

import tracemalloc
from dataclasses import fields

import pytest

from evaluation.limits import MB, Limits, variable_for
from tests.support.limit_trials import STOPPED, TRIALS

LOW = {
    "zip_mb": 1,
    "zip_entries": 50,
    "unpacked_mb": 3,
    "snapshot_mb": 1,
    "snapshot_files": 20,
    "memory_mb": 200,
    "processes": 8,
    "scratch_mb": 8,
    "test_cpu_seconds": 2,
    "value_mb": 1,
    "agent_task_seconds": 1,
    "agent_turn_seconds": 1,
    "agent_log_mb": 1,
    "scenario_mb": 1,
}


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    for name, value in LOW.items():
        monkeypatch.setenv(variable_for(name), str(value))


def test_every_limit_has_a_trial():
    assert {trial.limit for trial in TRIALS.values()} == {limit.name for limit in fields(Limits)}


@pytest.mark.parametrize("name", TRIALS)
def test_just_past_a_limit_is_refused(name, tmp_path):
    assert TRIALS[name].problem(tmp_path, past=True) == ""


# Whether an agent ends just within its time would depend on the machine's speed.
@pytest.mark.parametrize("name", [name for name in TRIALS if TRIALS[name].words != STOPPED])
def test_just_within_a_limit_is_taken(name, tmp_path):
    assert TRIALS[name].problem(tmp_path, past=False) == ""


@pytest.mark.parametrize("name", ["uploaded task's size", "agent's work's size"])
def test_a_large_file_of_short_lines_is_neither_parsed_nor_compared(name, tmp_path, monkeypatch):
    monkeypatch.setenv("MIHACO_SNAPSHOT_MB", "2")
    tracemalloc.start()
    try:
        assert TRIALS[name].problem(tmp_path, past=False) == ""
        assert tracemalloc.get_traced_memory()[1] < 50 * MB
    finally:
        tracemalloc.stop()
