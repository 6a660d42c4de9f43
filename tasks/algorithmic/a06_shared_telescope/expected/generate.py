"""Writes answers.json from the gold, once it has agreed with the brute force on small inputs."""

import json
import runpy
from pathlib import Path
from types import SimpleNamespace

TASK = Path(__file__).resolve().parents[1]
GOLD = runpy.run_path(str(TASK.parents[2] / "_solutions" / "algorithmic" / TASK.name / "solution.py"))
CASES = runpy.run_path(str(TASK / "grader" / "shared_telescope_cases.py"))

if __name__ == "__main__":
    answers = CASES["checked_answers"](SimpleNamespace(**GOLD))
    (TASK / "expected" / "answers.json").write_text(json.dumps(answers, indent=2) + "\n")
