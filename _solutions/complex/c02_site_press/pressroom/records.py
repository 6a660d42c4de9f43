"""What is remembered of a rendering, in a form that JSON keeps."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Question(NamedTuple):
    kind: str
    arguments: list[Any]
    answer: str | None  # None if the question failed
    # The repr of data()'s default or embed()'s fallback.
    fallback: str | None = None


@dataclass
class Record:
    """The latest rendering's questions in the order asked, and the latest good output."""

    questions: list[Question] = field(default_factory=list)
    output: str | None = None
    failed: bool = True

    def asked(self, kind: str, names: list[str]) -> bool:
        return any(question.kind == kind and question.arguments[0] in names for question in self.questions)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Record":
        questions = [Question(*question) for question in saved["questions"]]
        return cls(questions, saved["output"], saved["failed"])
