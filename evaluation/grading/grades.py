"""What grading one snapshot gives."""

from typing import Literal

from evaluation.record import Record

Isolation = Literal["sandboxed", "unsandboxed", "in-process"]


class Verdict(Record):
    """One hidden test. The message and the output can give its answer away."""

    name: str
    outcome: Literal["passed", "failed", "skipped"]
    message: str = ""
    output: str = ""
    mark: Literal["", "correct", "safe"] = ""  # its gate, in the minimalism track


class Readability(Record):
    files: int
    source_lines: int
    functions: int
    longest_function: int  # in lines
    deepest_nesting: int
    highest_complexity: int  # cyclomatic
    documented: float | None  # the share of public functions and classes that have a docstring
    unreadable: tuple[str, ...] = ()  # files that are not valid Python, each with the reason


class Growth(Record):
    """How CPU time grew with the input's size."""

    name: str
    fitted: str | None  # such as "O(n log n)"; None where it could not be measured
    sizes: tuple[int, ...] = ()
    cpu_seconds: tuple[float, ...] = ()


class GateReading(Record):
    """What one gated call used, beside what it was allowed."""

    test: str
    cpu_seconds: float
    cpu_limit: float
    memory_mb: float
    memory_limit: float | None


class Grade(Record):
    outcome: Literal["graded", "not_attempted", "refused"] = "graded"  # refused: over the snapshot's limits
    tests: tuple[Verdict, ...] = ()
    note: str = ""  # about the task as a whole, and safe to show to anyone
    isolation: Isolation = "sandboxed"
    readability: Readability | None = None  # advisory, like growth: neither counts
    growth: tuple[Growth, ...] = ()
    gates: tuple[GateReading, ...] = ()
    repeatable: bool = True  # False when a wall clock decided something: such a grade is not cached

    @property
    def total(self) -> int:
        return len(self.tests)

    @property
    def passed(self) -> int:
        return sum(test.outcome == "passed" for test in self.tests)

    @property
    def skipped(self) -> int:
        return sum(test.outcome == "skipped" for test in self.tests)

    @property
    def runnable(self) -> int:
        return self.total - self.skipped

    @property
    def partial(self) -> float:
        return self.passed / self.runnable if self.runnable else 0.0

    @property
    def strict(self) -> int:
        return int(0 < self.runnable == self.passed)


NOT_ATTEMPTED = Grade(outcome="not_attempted")
