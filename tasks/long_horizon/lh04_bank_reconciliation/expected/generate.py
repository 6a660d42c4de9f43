"""Writes batches.json from the exhaustive search, which is too slow to run at every grading."""

import json
import runpy
from pathlib import Path

TASK = Path(__file__).resolve().parents[1]
ORACLE = runpy.run_path(str(TASK / "grader" / "bank_reconciliation_oracle.py"))


def batches_of(arguments):
    before = ORACLE["season"](*arguments)
    return ORACLE["batched"](before["lines"], before["standing"], before["invoices"], before["matches"])


if __name__ == "__main__":
    answers = {family: list(map(batches_of, cases)) for family, cases in ORACLE["SEASONS"].items()}
    (TASK / "expected" / "batches.json").write_text(json.dumps(answers) + "\n")
