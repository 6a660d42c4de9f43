"""Limits on untrusted input. A field `name` is set by the environment variable `MIHACO_NAME`."""

import os
from dataclasses import dataclass, fields

from evaluation.errors import InputError

MB = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    zip_mb: int = 200
    zip_entries: int = 100_000
    unpacked_mb: int = 500
    snapshot_mb: int = 20
    snapshot_files: int = 2_000
    memory_mb: int = 2_048
    processes: int = 64
    scratch_mb: int = 256
    output_mb: int = 1
    test_cpu_seconds: int = 10
    value_mb: int = 128
    value_depth: int = 200
    agent_task_seconds: int = 900
    agent_turn_seconds: int = 300
    agent_log_mb: int = 20
    scenario_mb: int = 2

    @classmethod
    def from_environment(cls) -> "Limits":
        return cls(**{field.name: _read(field.name) for field in fields(cls) if _is_set(field.name)})

    def describe(self, name: str) -> str:
        """Words that end a refusal, such as "the limit of 200 MB (MIHACO_ZIP_MB)"."""
        unit = " MB" if name.endswith("_mb") else " s" if name.endswith("_seconds") else ""
        return f"the limit of {getattr(self, name):,}{unit} ({variable_for(name)})"


def variable_for(name: str) -> str:
    return f"MIHACO_{name.upper()}"


def _is_set(name: str) -> bool:
    return bool(os.environ.get(variable_for(name)))


def _read(name: str) -> int:
    text = os.environ[variable_for(name)].strip()
    if not text.isdecimal() or int(text) < 1:
        raise InputError(f"{variable_for(name)} must be a whole number above 0, not {text!r}.")
    return int(text)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
