"""MiHaCo as pip installs it into a clean environment. Run these with `./scripts/test -m install`."""

import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import pytest

from evaluation.grading.environment import fingerprint
from evaluation.locations import PACKAGES
from evaluation.suite.files import prefixed
from evaluation.suite.tasks import load_suite
from tests.support.running_site import RunningSite
from tests.support.zips import zipped

pytestmark = pytest.mark.install

SUITE = load_suite(PACKAGES)
(TASK,) = SUITE.select(names=["e01_night_shifts"])
PAGES = ("/", "/login/", "/admin/login/", f"/tasks/{TASK.id}/", "/tasks/?track=scenarios", "/workspace.zip")
STATIC = ("site.css", "plotly/plotly.min.js", "django_htmx/htmx-2.min.js", "admin/css/base.css")

SEARCH = f"""
import os, sys
_found = {{os.path.join(top, name) for top, _, names in os.walk(sys.prefix) for name in names}}
assert any(path.endswith("/mihaco_site/cli.py") for path in _found), "This is not the installed copy."
assert not any("{TASK.id}" in path for path in _found), "The suite is in sight."
assert not os.path.exists("{PACKAGES}/_solutions"), "The checkout is in sight."
"""


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request):
    """The environment's folder. The git URL gives the last commit, and the wheel the files as they are."""
    with tempfile.TemporaryDirectory(prefix="mihaco-install-") as name:
        folder = Path(name)
        folder.chmod(0o755)  # under root, the sandbox has a user of its own
        run(sys.executable, "-m", "venv", folder / "venv")
        pip = [folder / "venv/bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
        # Compiling is slow. Once shows that the bytecode leaves the fingerprint alone.
        source = ["--no-compile", f"git+{PACKAGES.as_uri()}"]
        if request.param == "wheel":
            run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, PACKAGES)
            source = list(folder.glob("*.whl"))
        # Constraints install nothing, so a dependency that is not declared is missed.
        run(*pip, "install", "--constraint", PACKAGES / "requirements/base.txt", *source)
        yield folder / "venv"


@pytest.fixture
def site(installed, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.support.running_site.MIHACO", [str(installed / "bin/mihaco")])
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    with RunningSite(tmp_path, "", "--no-baselines", PATH=os.defpath) as site:
        yield site


def graded(site, name, files):
    finished = site.finished(site.upload(zipped(prefixed(TASK.path, files)), name))
    assert finished["status"] == "done", site.output
    assert finished["fingerprint"] == fingerprint(SUITE.select(track="correctness"))
    return next(task["partial"] for task in finished["tasks"] if task["id"] == TASK.id)


def test_it_starts_serves_its_pages_and_grades_uploads(site):
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for path in (*PAGES, *(f"/static/{name}" for name in STATIC)):
        with browser.open(site.url + path, timeout=60) as answer:
            assert answer.read(), path
    assert graded(site, "gold", TASK.gold) == 1
    assert 0 < graded(site, "broken", TASK.broken) < 1
    entries = site.api(f"leaderboard?category={TASK.category}")["entries"]
    assert [entry["configuration"] for entry in entries] == ["gold", "broken"]


def test_neither_a_solution_nor_an_agent_sees_the_bundled_suite(site, installed):
    outside = subprocess.run([installed / "bin/python", "-c", SEARCH], capture_output=True, text=True)
    assert "AssertionError: The suite is in sight." in outside.stderr

    # Right answers, from a module that loads only if its search finds nothing.
    assert graded(site, "searching", {TASK.module: TASK.gold[TASK.module] + SEARCH.encode()}) == 1

    site.define(name="searching", adapter="command", options=["python", "-c", SEARCH])
    assert site.finished(site.launch(configurations=["searching"], tasks=[TASK.id]))["status"] == "done"
