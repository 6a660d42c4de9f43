import time

import psutil
import pytest

from evaluation.agents import enclosure


@pytest.fixture
def eventually():
    def wait(condition):
        limit = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < limit, "the condition never came true"
            time.sleep(0.02)

    return wait


class Sleepers:
    """Processes that an agent leaves behind, recognised by a duration that no other test uses."""

    def __init__(self):
        self.duration = f"600.{time.monotonic_ns()}"
        # One leaves its session and its parent, as a daemon does.
        self.script = f"(setsid sleep {self.duration} >/dev/null 2>&1 &); sleep {self.duration}"

    def count(self):
        return sum(
            process.info["cmdline"] == ["sleep", self.duration]
            for process in psutil.process_iter(["cmdline"])
        )


@pytest.fixture
def sleepers():
    return Sleepers()


@pytest.fixture(params=[True, False], ids=["sandboxed", "unsandboxed"])
def sandboxed(request, monkeypatch):
    if not request.param:
        monkeypatch.setattr(enclosure, "has_sandbox", lambda: False)
    return request.param
