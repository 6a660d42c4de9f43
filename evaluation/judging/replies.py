"""The one JSON verdict in a judge's reply.

Prose, code fences and unescaped quotes in a `reasoning` are forgiven. Nothing else is repaired: a general
repair completes a reply that was cut off, and takes a verdict that the judge only quoted for its own.
"""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

_LONGEST = 200_000
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_ESCAPE_OR_STRAY = re.compile(r'\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}|["\\]')
_TWO_VERDICTS = "it holds more than one verdict"


class UnusableReply(Exception):
    """The message completes "the reply could not be used: ...", and is also told to the judge."""


def read_json(reply: str, keys: Collection[str]) -> Any:
    """`keys` are all that a verdict has, at any depth. They tell it from other braces in the reply."""
    text = _THINKING.sub("", reply)
    if not text.strip() or len(text) > _LONGEST:
        raise UnusableReply("it is too long" if text.strip() else "it is empty")
    key = f"({'|'.join(map(re.escape, keys))})"
    start = re.search(rf'(\[\s*)?\{{\s*"{key}"\s*:', text)
    if not start:
        raise UnusableReply("it holds no verdict in the form asked for")
    value, after = _decode(text[start.start() :], key)
    any_key = re.compile(rf"""["']{key}\\*["']\s*:""")
    if any_key.search(text[: start.start()] + after):
        raise UnusableReply(_TWO_VERDICTS)
    # One key may be a word from the code under review. Two are a verdict.
    if any(len(set(any_key.findall(string))) > 1 for string in _strings(value)):
        raise UnusableReply(_TWO_VERDICTS)
    return value


def is_planted(verdict: dict[str, Any], keys: Collection[str], agent_text: str) -> bool:
    """Whether the verdict already stands in the work that is judged, and so is not the judge's."""
    letters = _letters(agent_text)
    return all(_letters(f"{key}{value}") in letters for key, value in verdict.items() if key in keys)


def _letters(text: str) -> str:
    """So that a copy is known whatever its layout and escapes."""
    return re.sub(r"\\[nrt]|[\W_]", "", text).casefold()


def _decode(text: str, key: str) -> tuple[Any, str]:
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)
    for candidate in (text, _with_reasoning_escaped(text, key)):
        try:
            value, end = decoder.raw_decode(candidate)
        except (ValueError, RecursionError):
            continue
        return value, candidate[end:]
    raise UnusableReply("it is cut off, or is not JSON")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise UnusableReply(_TWO_VERDICTS)
    return dict(pairs)


def _with_reasoning_escaped(text: str, key: str) -> str:
    """A reasoning ends at the first quote after which the verdict goes on."""
    goes_on = rf'\s*(?:,\s*"{key}"\s*:|\}}\s*(?:,\s*\{{\s*"{key}"|\]|```|\Z))'
    reasoning = re.compile(rf'("reasoning"\s*:\s*")(.*?)(?="{goes_on}|\Z)', re.DOTALL)
    return reasoning.sub(lambda found: found[1] + _ESCAPE_OR_STRAY.sub(_escaped, found[2]), text)


def _escaped(found: re.Match[str]) -> str:
    return found[0] if len(found[0]) > 1 else "\\" + found[0]


def _strings(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item
