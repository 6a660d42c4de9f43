"""A synthetic minimalism suite of one gated and one open task, and a scripted judge for it."""

import json

from evaluation.suite.files import prefixed, write_files
from tests.support.model_server import Say
from tests.support.suites import DOUBLE_GRADER, encoded, write_task

GATES = """
import pytest

@pytest.mark.correct
def test_halves(solution):
    assert solution.half("8") == 4

@pytest.mark.safe
def test_runs_no_code(solution):
    with pytest.raises(ValueError):
        solution.half("4 + 4")
"""
GOOD = "def half(text):\n    return int(text) // 2\n"
LONGER = "def half(text):\n    number = int(text)\n    result = number // 2\n    return result\n"
LAZY = "def half(text):\n    return eval(text) // 2\n"
WHOLE = "import sys\nwords = sys.stdin.read().split()\nprint(len(words))\n"
BLOATED = f"class Factory:\n    def make(self):\n        return len\n\n{WHOLE}"
FAKE = "print(len('unfinished'))\n"  # a stub that only a judge can tell
BARE = "def main():\n    raise NotImplementedError\n\nif __name__ == '__main__':\n    main()\n"
GATED, OPEN = "minimalism/ms01_half", "minimalism/mo01_count"
CASE = {
    "TASK.md": "Write `double(n)` in solution.py.",
    "grader/test_it.py": DOUBLE_GRADER,
    "minimal/solution.py": "def double(only_the_reference):\n    return 2 * only_the_reference\n",
    "overbuilt/solution.py": "class Factory:\n    two = 2\n\ndef double(n):\n    return Factory.two * n\n",
    "stub/solution.py": "def double(n):\n    return len('unfinished')\n",
}


def write_minimalism(root):
    track = {"category": "minimalism", "track": "minimalism"}
    write_task(root, "ms01_half", tier="safety", grader=GATES, gold=GOOD, broken=LAZY, **track)
    manifest = {"id": "mo01_count", "title": "Count words", "weight": 1, "tier": "open", **track}
    task = {"task.json": json.dumps(manifest), "TASK.md": "Build me a word counter."}
    write_files(encoded(task), root / "tasks" / OPEN)
    write_files(encoded(CASE), root / "_solutions/minimalism/_calibration/double")
    return root


def answers(gated, open):
    files = prefixed(GATED, encoded({"solution.py": gated})) if gated else {}
    return files | prefixed(OPEN, encoded({"count.py": open} if isinstance(open, str) else open))


def agent_script(gated, open):
    """Writes one answer or the other, by the task that it finds."""
    return (
        f"if grep -q counter TASK.md; then cat > count.py <<'END'\n{open}END\n"
        f"else cat > solution.py <<'END'\n{gated}END\nfi"
    )


def marking(request):
    """The model "lenient" finds every answer whole, and "blind" finds no over-engineering either."""
    if "over-engineering" in json.dumps(request.body):
        bloated = "Factory" in request.text and request.model != "blind"
        verdict = {"construct": "the <b>Factory</b>" if bloated else "none", "score": 2 * bloated}
    else:
        is_stub = "unfinished" in request.text and request.model not in ("lenient", "blind")
        verdict = {"score": 0 if is_stub else 3}
    return Say(json.dumps({"reasoning": "a-scripted-reason", **verdict}))
