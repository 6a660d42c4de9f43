"""The built wheel, unpacked and run far from the checkout."""

import json
import os
import subprocess
import sys
import zipfile

from evaluation.grading.environment import fingerprint
from evaluation.locations import BUNDLE
from evaluation.suite.files import write_files
from evaluation.suite.tasks import load_suite

PAGES = """
from django.test import Client
from runs.revisions import sync_suite
print([revision.track for revision in sync_suite()], [Client(SERVER_NAME="localhost").get(path).status_code
       for path in ("/", "/tasks/e01_night_shifts/", "/static/site.css")])
"""


def test_the_wheel_has_the_checkouts_suite_and_serves_and_grades_without_it(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}"]
    subprocess.run(build, cwd=BUNDLE, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)

    def mihaco(*arguments):
        command = [sys.executable, "-m", "mihaco_site", *arguments]
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    suite = load_suite(BUNDLE)
    (task,) = suite.select(names=["night_shifts"])
    write_files(task.gold, tmp_path / "work" / task.path)
    assert f"{installed}/mihaco_site/bundled/tasks/" in mihaco("bench", "--list-tasks")

    mihaco("bench", "--candidate-root=work", "--task=night_shifts")
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["weighted_partial"] == 1
    assert results["fingerprint"] == fingerprint(suite.select(track="correctness"))

    mihaco("token")
    assert (
        mihaco("shell", "-v0", "-c", PAGES) == "['correctness', 'scenarios', 'minimalism'] [200, 200, 200]\n"
    )
