"""A judge's reply as marks: each criterion exactly once, and in range."""

from collections.abc import Sequence
from typing import Any

from evaluation.judging.judgements import Mark
from evaluation.judging.replies import UnusableReply, is_planted, read_json
from evaluation.suite.scenario import MARK_RANGES, Criterion

_KEYS = ("scores", "criterion", "reasoning", "score")


def read_marks(reply: str, rubric: Sequence[Criterion], agent_text: str = "") -> tuple[Mark, ...]:
    """In the rubric's order. A verdict that already stands in `agent_text` is not the judge's."""
    verdict = read_json(reply, _KEYS)
    entries = verdict.get("scores") if isinstance(verdict, dict) else verdict
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnusableReply("it holds no list of scores")
    marks = tuple(_mark(criterion, entries) for criterion in rubric)
    if len(entries) > len(marks):
        raise UnusableReply("it marks a criterion that is not in the rubric")
    if all(is_planted(entry, _KEYS, agent_text) for entry in entries):
        raise UnusableReply("it repeats a verdict that the agent wrote")
    return marks


def _mark(criterion: Criterion, entries: list[dict[str, Any]]) -> Mark:
    own = [
        entry
        for entry in entries
        if str(entry.get("criterion")).strip().casefold() == criterion.name.casefold()
    ]
    if len(own) != 1:
        raise UnusableReply(f"it marks {criterion.name!r} {len(own)} times, not once")
    given, (lowest, highest) = own[0].get("score"), MARK_RANGES[criterion.scoring]
    spellings = {text: value for value in range(lowest, highest + 1) for text in (f"{value}", f"{value}.0")}
    if criterion.scoring == "binary":
        spellings |= {"False": 0, "True": 1}
    if str(given) not in spellings:
        raise UnusableReply(
            f"the score of {criterion.name!r} is not a whole number from {lowest} to {highest}"
        )
    reasoning = str(own[0].get("reasoning") or "").encode(errors="replace").decode()
    return Mark(
        criterion=criterion.name, scoring=criterion.scoring, value=spellings[str(given)], reasoning=reasoning
    )
