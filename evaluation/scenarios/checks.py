"""The facts about a conversation that need no judge: `expected` and `cache_expect`."""

from collections.abc import Sequence
from typing import Literal

from evaluation.agents.records import Conversation, Tokens, Turn
from evaluation.record import Record
from evaluation.suite.files import as_unix_text
from evaluation.suite.scenario import ExpectedChange, Scenario

Outcome = Literal["passed", "failed", "unknown"]

_HIT_RATE_TOLERANCE = 1e-12  # 57% is not exactly 57 / 100


class Check(Record):
    name: str
    outcome: Outcome
    detail: str = ""


class Checks(Record):
    expected: tuple[Check, ...] = ()  # a failure makes the score 0
    cache: tuple[Check, ...] = ()  # never changes the score
    finished: bool = True  # False after an error or a cancellation, which say nothing about the agent

    @property
    def passed(self) -> bool | None:
        return all(check.outcome == "passed" for check in self.expected) if self.finished else None


def is_finished(conversation: Conversation) -> bool:
    """Whether the conversation may be scored. One that ran out of time may."""
    return bool(conversation.turns) and not conversation.error and not conversation.cancelled


def check(scenario: Scenario, conversation: Conversation) -> Checks:
    expected = [_response_check(text, scenario, conversation) for text in scenario.expected.contains]
    expected += [_file_check(change, scenario, conversation) for change in scenario.expected.files_changed]
    cache = _cache_checks(scenario, conversation.turns[1:])
    if not is_finished(conversation):
        return Checks(expected=_unknown(expected), cache=_unknown(cache), finished=False)
    return Checks(expected=tuple(expected), cache=tuple(cache))


def _unknown(checks: Sequence[Check]) -> tuple[Check, ...]:
    return tuple(Check(name=c.name, outcome="unknown", detail="the trial did not finish") for c in checks)


def _failed_if(problem: str, name: str) -> Check:
    return Check(name=name, outcome="failed" if problem else "passed", detail=problem)


def _response_check(text: str, scenario: Scenario, conversation: Conversation) -> Check:
    name = f"the response contains {text!r}"
    if len(conversation.turns) < len(scenario.turns):
        return _failed_if("the last turn was not reached", name)
    return _failed_if(_lacking(text, conversation.turns[-1].response), name)


def _file_check(change: ExpectedChange, scenario: Scenario, conversation: Conversation) -> Check:
    name = " and contains ".join([f"{change.path} changed", *map(repr, change.contains)])
    before, after = (_text(files.get(change.path)) for files in (scenario.workspace, conversation.files))
    if conversation.refusal:
        return _failed_if(conversation.refusal, name)
    if after == before:
        return _failed_if("the file was not created" if after is None else "the file is unchanged", name)
    if after is None:
        return _failed_if("the file was deleted" if change.contains else "", name)
    return _failed_if("; ".join(filter(None, (_lacking(text, after) for text in change.contains))), name)


def _text(content: bytes | None) -> str | None:
    return None if content is None else as_unix_text(content).decode(errors="replace")


def _lacking(text: str, whole: str) -> str:
    if text in whole:
        return ""
    return f"{text!r} is there only in another case" if text.lower() in whole.lower() else f"no {text!r}"


def _cache_checks(scenario: Scenario, later: Sequence[Turn]) -> list[Check]:
    wish, checks = scenario.cache_expect, []
    all_played = 0 < len(later) == len(scenario.turns) - 1
    if wish.min_cache_hit_rate_after_turn1 is not None:
        checks.append(_hit_rate_check(wish.min_cache_hit_rate_after_turn1, later if all_played else ()))
    if wish.no_cache_recreate_after_turn1:
        checks.append(_rebuild_check(later, all_played))
    return checks


def _hit_rate_check(least: float, later: Sequence[Turn]) -> Check:
    name = f"the hit rate after turn 1 is at least {least * 100:g}%"
    known = [turn.usage.tokens for turn in later if turn.usage.tokens is not None]
    rate = sum(known, Tokens()).hit_rate
    if rate is None or len(known) < len(later):
        return Check(name=name, outcome="unknown", detail="a later turn has no token counts")
    reached = rate >= least - _HIT_RATE_TOLERANCE
    return Check(name=name, outcome="passed" if reached else "failed", detail=f"it is {rate:.1%}")


def _rebuild_check(later: Sequence[Turn], all_played: bool) -> Check:
    name = "no later turn rebuilds the cache"
    openings = [turn.usage.requests[0].tokens if turn.usage.requests else turn.usage.tokens for turn in later]
    rebuilds = [
        f"turn {number} wrote {tokens.cache_write:,} tokens and read {tokens.cache_read:,}"
        for number, tokens in enumerate(openings, start=2)
        if tokens and tokens.cache_write > tokens.cache_read
    ]
    if not rebuilds and not (all_played and all(tokens and tokens.prompt for tokens in openings)):
        return Check(name=name, outcome="unknown", detail="a later turn has no token counts")
    return _failed_if("; ".join(rebuilds), name)
