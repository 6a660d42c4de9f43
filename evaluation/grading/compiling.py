"""The grade of a task without a grader: whether the submitted Python compiles. None of it is run."""

import warnings
from typing import Literal

from evaluation.grading.grades import Grade, Verdict
from evaluation.suite.files import Files

LARGEST_BYTES = 300_000  # in all: this parses untrusted text in the engine's own process
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def is_python(name: str, content: bytes) -> bool:
    first_line = content[:200].partition(b"\n")[0]
    return name.casefold().endswith((".py", ".pyw")) or (first_line[:2] == b"#!" and b"python" in first_line)


def compile_grade(snapshot: Files) -> Grade:
    problem = _problem({name: content for name, content in snapshot.items() if is_python(name, content)})
    outcome: Literal["failed", "passed"] = "failed" if problem else "passed"
    return Grade(tests=(Verdict(name="compiles", outcome=outcome, message=problem, mark="correct"),))


def _problem(sources: Files) -> str:
    if not sources:
        return "There is no Python file."
    if sum(map(len, sources.values())) > LARGEST_BYTES:
        return f"There are more than {LARGEST_BYTES:,} bytes of Python."
    for name, content in sources.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(content, name, "exec", dont_inherit=True)
        except UNPARSABLE as error:
            return f"{name}: {error}"
    return ""
