"""Every test runs with a fresh home and data folder, and without the developer's provider variables."""

import atexit
import os
import shutil
import tempfile

import pytest
from hypothesis import settings

from evaluation.sandbox.availability import sandbox_problem
from tests.support.stack import STACK, fresh_variables

FOREIGN_PREFIXES = (
    *("ANTHROPIC", "CLAUDE", "OPENAI", "CODEX", "GEMINI", "GOOGLE", "COPILOT", "OPENCODE", "AWS", "AZURE"),
    *("GH_", "GITHUB_TOKEN", "XDG_", "PYBENCH_", "MIHACO_", "DATABASE_URL", "REDIS_URL"),
)

for name in [name for name in os.environ if name.startswith(FOREIGN_PREFIXES)]:
    del os.environ[name]

# Django reads its settings once, before any fixture runs.
os.environ["MIHACO_HOME"] = tempfile.mkdtemp(prefix="mihaco-tests-")
atexit.register(shutil.rmtree, os.environ["MIHACO_HOME"], ignore_errors=True)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("MIHACO_HOME", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(autouse=True)
def fresh_stack(request, monkeypatch):
    """Every command that the test starts finds its database and broker here."""
    if _starts_the_site(request.node):
        for name, value in fresh_variables().items():
            monkeypatch.setenv(name, value)


def pytest_sessionstart():
    # The engine would go on without one, and some synthetic solutions signal process 1.
    if problem := sandbox_problem():
        raise pytest.UsageError(f"The tests run hostile solutions, so they need the sandbox. {problem}")


def pytest_collection_modifyitems(config, items):
    dropped = [item for item in items if not _belongs_to_this_stack(item)]
    config.hook.pytest_deselected(items=dropped)
    items[:] = [item for item in items if item not in dropped]


def _belongs_to_this_stack(item):
    if only := item.get_closest_marker("stack"):
        return only.args == (STACK,)
    # pytest-django refuses the database to a test that has not asked for it.
    asks = {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db")
    return STACK == "sqlite" or bool(asks) or _starts_the_site(item)


def _starts_the_site(item):
    return item.path.parent.name == "site"
