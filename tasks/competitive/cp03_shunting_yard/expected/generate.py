"""Writes answers.json from the gold, once it has agreed with the brute force on small inputs."""

import json
import runpy
from pathlib import Path

TASK = Path(__file__).resolve().parents[1]
GOLD = runpy.run_path(str(TASK.parents[2] / "_solutions" / "competitive" / TASK.name / "solution.py"))
CASES = runpy.run_path(str(TASK / "grader" / "shunting_yard_cases.py"))

if __name__ == "__main__":
    CASES["cross_check"](GOLD)
    (TASK / "expected" / "answers.json").write_text(json.dumps(CASES["large_answers"](GOLD), indent=2) + "\n")
