"""Writes answers.json from the gold, once it has agreed with the brute force on small inputs."""

import json
import runpy
from pathlib import Path

TASK = Path(__file__).resolve().parents[1]
GOLD = runpy.run_path(str(TASK.parents[2] / "_solutions" / "algorithmic" / TASK.name / "solution.py"))
CASES = runpy.run_path(str(TASK / "grader" / "dropped_requirements_cases.py"))

if __name__ == "__main__":
    method = GOLD["savings"]
    for window in (1, 3, GOLD["WINDOW"]):  # small windows make small inputs take the paths of large ones
        method.__globals__["WINDOW"] = window
        for family in CASES["SMALL"]:
            for case in CASES["small"](family, 100):
                assert method(*case) == CASES["brute"](*case), case
    answers = {family: CASES["digest"](method(*CASES["large"](family))) for family in CASES["LARGE"]}
    (TASK / "expected" / "answers.json").write_text(json.dumps(answers, indent=2) + "\n")
