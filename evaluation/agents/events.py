"""JSON from a CLI. Its shape changes by the week and the agent can edit it, so no access raises."""

import json
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from evaluation.agents.enclosure import Enclosure

LARGEST_COUNT = 10**10  # so that every line of the longest record still adds up to a 64-bit number
_DEEPEST = 50  # pydantic stores no value of 255 levels, and a turn adds its own
_OBJECT_LINE = re.compile(r"^[ \t\r]*\{.*", re.MULTILINE)
_IDENTIFIER = re.compile(r"\w[\w.:-]{0,200}", re.ASCII)


class Event:
    """`event["a"]["b"].text` is empty where any step of the way is missing or of another type."""

    def __init__(self, value: Any = None) -> None:
        self.value = value

    @classmethod
    def parse(cls, text: str | bytes) -> "Event":
        try:
            return cls(_storable(json.loads(text), _DEEPEST))
        except (ValueError, RecursionError):
            return cls()

    def __getitem__(self, key: str) -> "Event":
        return Event(self.mapping.get(key))

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def type(self) -> str:
        return self["type"].text

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def identifier(self) -> str:
        """Text that is safe on a command line."""
        return self.text if _IDENTIFIER.fullmatch(self.text) else ""

    @property
    def count(self) -> int:
        return int(self.amount or 0)

    @property
    def amount(self) -> float | None:
        usable = type(self.value) in (int, float) and 0 <= self.value < LARGEST_COUNT
        return self.value if usable else None

    @property
    def mapping(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def entries(self) -> dict[str, "Event"]:
        return {key: Event(value) for key, value in self.mapping.items()}

    @property
    def items(self) -> list["Event"]:
        return [Event(value) for value in self.value] if isinstance(self.value, list) else []


def _storable(value: Any, levels: int) -> Any:
    """With null for what is infinite or nested too deeply. The rest of its line still counts."""
    if isinstance(value, dict):
        return {key: _storable(item, levels - 1) for key, item in value.items()} if levels else None
    if isinstance(value, list):
        return [_storable(item, levels - 1) for item in value] if levels else None
    return None if isinstance(value, float) and not math.isfinite(value) else value


def parse_lines(text: str) -> list[Event]:
    """Lines that hold no JSON object, such as warnings, are passed over."""
    return [event for line in _OBJECT_LINE.finditer(text) if (event := Event.parse(line[0])).mapping]


def as_lines(events: Iterable[Event]) -> str:
    return "".join(f"{json.dumps(event.value, ensure_ascii=False)}\n" for event in events)


def of_type(events: Iterable[Event], *types: str) -> list[Event]:
    return [event for event in events if event.type in types]


def last(events: list[Event]) -> Event:
    return events[-1] if events else Event()


class Journal:
    """Files of JSON lines that a CLI appends to, named by a pattern in the agent's home."""

    def __init__(self, enclosure: Enclosure, pattern: str) -> None:
        self._enclosure, self._pattern = enclosure, pattern
        self._offsets: dict[Path, int] = {}

    def new_events(self) -> list[Event]:
        events = []
        for path in sorted(self._enclosure.home.glob(self._pattern)):
            content = self._enclosure.read(path, self._offsets.get(path, 0))
            finished = content[: content.rfind(b"\n") + 1]
            self._offsets[path] = self._offsets.get(path, 0) + len(finished)
            events += parse_lines(finished.decode(errors="replace"))
        return events
