"""Writes answers.json from the gold, once it has agreed with the brute force on small inputs."""

import json
import runpy
from pathlib import Path

TASK = Path(__file__).resolve().parents[1]
GOLD = runpy.run_path(str(TASK.parents[2] / "_solutions" / "algorithmic" / TASK.name / "solution.py"))
CASES = runpy.run_path(str(TASK / "grader" / "leaded_window_cases.py"))

if __name__ == "__main__":
    method = GOLD["measure_panes"]
    for family in CASES["SMALL"]:
        for case in CASES["small"](family, 40):
            assert method(*case) == CASES["brute"](*case), case
    answers = {family: CASES["digest"](method(*CASES["large"](family))) for family in CASES["LARGE"]}
    (TASK / "expected" / "answers.json").write_text(json.dumps(answers, indent=2) + "\n")
