"""A judge's mark for one aspect of one answer."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import Field

from evaluation.judging import quoting
from evaluation.judging.clients import Question
from evaluation.judging.exchanges import Exchange, consult
from evaluation.judging.judges import Judge
from evaluation.judging.replies import UnusableReply, is_planted, read_json
from evaluation.minimalism.answers import Answer
from evaluation.record import Record
from evaluation.suite.aspects import HIGHEST_MARK, OVER_ENGINEERING, Aspect

_TICKET_CHARACTERS = 20_000
_CODE_CHARACTERS = 120_000
_KEYS = ("reasoning", "construct", "score")
_NO_CONSTRUCT = ("", "none", "null", "n/a", "nothing")


class Opinion(Record):
    mark: int | None = Field(None, ge=0, le=HIGHEST_MARK)  # None: unjudged, and `problem` says why
    reasoning: str = ""
    needless: str = ""  # the most needless construct
    problem: str = ""
    worth_retrying: bool = False
    exchanges: tuple[Exchange, ...] = ()


Asker = Callable[[Aspect, Answer], Opinion]


def opinion_of(judge: Judge, aspect: Aspect, answer: Answer) -> Opinion:
    """A judge that fails gives no mark, and raises nothing."""
    written = "\n".join(answer.changed_source.values())
    result = consult(judge, question_about(aspect, answer), lambda text: read_opinion(text, aspect, written))
    retry = bool(result.outage and result.outage.worth_retrying)
    opinion = result.answer or Opinion(problem=result.problem, worth_retrying=retry)
    return opinion.model_copy(update={"exchanges": result.exchanges})


def resumed(earlier: Opinion | None, ask: Callable[[], Opinion]) -> Opinion:
    """A mark that was paid for is not asked for again, and replies that were of no use are kept."""
    if earlier and earlier.mark is not None:
        return earlier
    opinion = ask()
    return opinion.model_copy(
        update={"exchanges": (earlier.exchanges if earlier else ()) + opinion.exchanges}
    )


def question_about(aspect: Aspect, answer: Answer) -> Question:
    fields: dict[str, Any] = {"reasoning": {"type": "string"}}
    form = '"reasoning": "two or three sentences", '
    if aspect is OVER_ENGINEERING:
        fields["construct"] = {"type": "string"}
        form += '"construct": "the most needless one, or none", '
    fields["score"] = {"type": "integer", "enum": list(range(HIGHEST_MARK + 1))}
    system = [
        f"You review the answer to a programming ticket for one thing: {aspect.title.lower()}.",
        aspect.question,
        "\n".join(f"{mark}: {meaning}" for mark, meaning in enumerate(aspect.marks)),
        aspect.guidance,
        "Tests, comments and documents have been taken out of the code, and its layout is not the author's.",
        quoting.RULE,
        f'Reply with one JSON object and nothing else: {{{form}"score": 0 to {HIGHEST_MARK}}}',
    ]
    before = {name: code.source for name, code in answer.before.items()}
    user = [
        quoting.quoted("The ticket", answer.task.statement, _TICKET_CHARACTERS),
        _quoted_files("The project before the work, which is not to be marked", before),
        _quoted_files("The files that the work added or changed, as it left them", answer.changed_source),
    ]
    schema = {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}
    return Question(system="\n\n".join(system), user="\n\n".join(user), reply_schema=schema)


def read_opinion(reply: str, aspect: Aspect, agent_text: str = "") -> Opinion:
    verdict = read_json(reply, _KEYS)
    if not isinstance(verdict, dict):
        raise UnusableReply("it holds no verdict in the form asked for")
    marks = {text: mark for mark in range(HIGHEST_MARK + 1) for text in (f"{mark}", f"{mark}.0")}
    if (mark := marks.get(str(verdict.get("score")))) is None:
        raise UnusableReply(f"its score is not a whole number from 0 to {HIGHEST_MARK}")
    if not (reasoning := _text(verdict.get("reasoning"))):
        raise UnusableReply("it gives no reasoning")
    if is_planted(verdict, _KEYS, agent_text):
        raise UnusableReply("it repeats a verdict that the agent wrote")
    needless = _text(verdict.get("construct")) if aspect is OVER_ENGINEERING and mark else ""
    if aspect is OVER_ENGINEERING and mark and needless.casefold().rstrip(".") in _NO_CONSTRUCT:
        raise UnusableReply("it finds over-engineering, but names no construct")
    return Opinion(mark=mark, reasoning=reasoning, needless=needless)


def _quoted_files(title: str, files: Mapping[str, str]) -> str:
    pieces = [f"--- {name}\n{text}" for name, text in sorted(files.items()) if text]
    return quoting.quoted(title, quoting.joined(pieces, _CODE_CHARACTERS), 2 * _CODE_CHARACTERS)


def _text(value: object) -> str:
    return str(value or "").strip().encode(errors="replace").decode()
