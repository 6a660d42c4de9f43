"""How long does `mihaco bench` take for every gold solution: on two cores, on one, and after one change?"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from evaluation.locations import PACKAGES, suite_root
from evaluation.suite.files import write_files
from evaluation.suite.tasks import load_suite

LEAST_SPEED_UP = 1.7
LEAST_SAVING = 20


def seconds_to_score(folder: Path, jobs: int) -> float:
    command = [
        sys.executable,
        str(PACKAGES / "manage.py"),
        "bench",
        "--candidate-root",
        "gold",
        f"--jobs={jobs}",
    ]
    environment = os.environ | {"MIHACO_HOME": str(folder / "home")}
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    if json.loads((folder / "results.json").read_text())["weighted_partial"] != 1:
        sys.exit("A gold solution failed.")
    return seconds


def main(folder: Path) -> int:
    tasks = load_suite(suite_root()).select(track="correctness")
    for task in tasks:
        write_files(task.gold or {}, folder / "gold" / task.path)
    cache = folder / "home/cache"

    both = seconds_to_score(folder, jobs=2)
    print(f"{len(tasks)} tasks on two cores: {both:.1f} s", flush=True)

    small = min(tasks, key=lambda task: task.weight)
    with (folder / "gold" / small.path / small.module).open("a") as module:
        module.write("\n# changed\n")
    before = set(cache.iterdir())
    again = seconds_to_score(folder, jobs=2)
    graded = len(set(cache.iterdir()) - before)
    print(
        f"One changed: {graded} graded, {again:.1f} s, 1/{both / again:.0f} (target 1/{LEAST_SAVING})",
        flush=True,
    )

    shutil.rmtree(cache)
    one = seconds_to_score(folder, jobs=1)
    print(f"With --jobs 1: {one:.1f} s, {one / both:.2f} times as long (target {LEAST_SPEED_UP})")
    return int(graded != 1 or both < LEAST_SAVING * again or one < LEAST_SPEED_UP * both)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        raise SystemExit(main(Path(name)))
