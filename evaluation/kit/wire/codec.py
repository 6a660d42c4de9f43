"""Values as bytes. Decoding builds only the closed set of types listed here and in `tables`.

What msgpack has no type for travels as a list that starts with a tag.
"""

import datetime
import functools
from collections import deque
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import Path, PurePath
from typing import Any
from zoneinfo import ZoneInfo

import msgpack

from . import tables
from .channel import WireError

Builders = dict[str, Callable[..., Any]]

_TYPES: dict[str, Any] = {
    kind.__name__: kind
    for kind in (bool, int, float, complex, str, bytes, list, tuple, dict, set, frozenset, Decimal, Fraction)
}
_NESTING = frozenset({list, tuple, dict, set, frozenset, deque})

_BUILDERS: Builders = {
    "tuple": lambda *items: items,
    "set": lambda *items: set(items),
    "frozenset": lambda *items: frozenset(items),
    "deque": lambda *items: deque(items),
    "int": lambda digits: int(digits, 16),
    "complex": complex,
    "range": range,
    "slice": slice,
    "decimal": lambda text: Decimal(tables.only(str, text)),
    "fraction": lambda numerator, denominator: Fraction(numerator, denominator),
    "datetime": datetime.datetime.combine,
    "date": datetime.date,
    "time": lambda *parts: datetime.time(*parts[:-1], fold=parts[-1]),
    "timedelta": datetime.timedelta,
    "zone": lambda key: ZoneInfo(tables.only(str, key)),
    "offset": datetime.timezone,
    "path": Path,
    "type": _TYPES.__getitem__,
    **tables.BUILDERS,
}

# In order: a datetime is a date too.
_FORMS: tuple[tuple[type, Callable[[Any], Any]], ...] = (
    (int, lambda value: tagged("int", hex(value))),
    (float, float.__float__),
    (str, str.__str__),
    (bytes, lambda value: bytes(memoryview(value))),
    (list, list),
    (dict, lambda value: dict(value.items())),
    (tuple, lambda value: tagged("tuple", *value)),
    (set, lambda value: tagged("set", *value)),
    (frozenset, lambda value: tagged("frozenset", *value)),
    (deque, lambda value: tagged("deque", *value)),
    (complex, lambda value: tagged("complex", float(value.real), float(value.imag))),
    (range, lambda value: tagged("range", value.start, value.stop, value.step)),
    (slice, lambda value: tagged("slice", value.start, value.stop, value.step)),
    (Decimal, lambda value: tagged("decimal", Decimal.__str__(value))),
    (Fraction, lambda value: tagged("fraction", value.numerator, value.denominator)),
    (datetime.datetime, lambda value: tagged("datetime", value.date(), value.time(), _zone_of(value))),
    (datetime.date, lambda value: tagged("date", value.year, value.month, value.day)),
    (
        datetime.time,
        lambda t: tagged("time", t.hour, t.minute, t.second, t.microsecond, _zone_of(t), t.fold),
    ),
    (datetime.timedelta, lambda value: tagged("timedelta", value.days, value.seconds, value.microseconds)),
    (ZoneInfo, lambda value: tagged("zone", value.key)),
    (datetime.timezone, lambda value: tagged("offset", value.utcoffset(None))),
    (PurePath, lambda value: tagged("path", str(value))),
)


class _Tag:
    __slots__ = ("_build",)

    def __init__(self, build: Callable[..., Any]) -> None:
        self._build = build


def tagged(tag: str, *fields: object) -> list[object]:
    return [_marker(tag), *fields]


def encode(value: object, refer: Callable[[object], list[object]] | None = None) -> bytes:
    """`refer` gives the tagged form of whatever is not data."""

    def simplify(item: Any) -> object:
        if type(item) is tuple:
            return [_marker("tuple"), *item]
        if form := tables.form_of(item):
            return tagged(*form)
        for kind, form_for in _FORMS:
            if issubclass(type(item), kind):
                return form_for(item)
        if any(item is kind for kind in _TYPES.values()):
            return tagged("type", item.__name__)
        if refer is None:
            raise TypeError(f"a {type(item).__name__} is not data")
        return refer(item)

    return msgpack.packb(value, default=simplify, strict_types=True, unicode_errors="surrogatepass")


def decode(payload: bytes | bytearray, references: Builders | None = None) -> Any:
    """`references` builds what the sender's `refer` has tagged."""

    def read_tag(_code: int, name: bytes) -> _Tag:
        tag = name.decode()
        return _Tag(_BUILDERS.get(tag) or (references or {})[tag])

    try:
        return msgpack.unpackb(
            payload, ext_hook=read_tag, list_hook=_build, strict_map_key=False, unicode_errors="surrogatepass"
        )
    except Exception as error:  # hostile bytes can make any builder raise anything
        raise WireError(f"{type(error).__name__}: {error}"[:200]) from None


def is_deeper_than(value: object, levels: int) -> bool:
    level: list[Any] = [value] if type(value) in _NESTING else []
    for _ in range(levels):
        if not level:
            break
        level = [item for item in chain.from_iterable(map(_members, level)) if type(item) in _NESTING]
    return bool(level)


def _members(container: Any) -> Iterable[object]:
    return chain(container, container.values()) if type(container) is dict else container


def _build(items: list[Any]) -> Any:
    return items[0]._build(*items[1:]) if items and type(items[0]) is _Tag else items


@functools.cache
def _marker(tag: str) -> msgpack.ExtType:
    return msgpack.ExtType(0, tag.encode())


def _zone_of(moment: datetime.datetime | datetime.time) -> datetime.tzinfo | None:
    if isinstance(moment.tzinfo, ZoneInfo):
        return moment.tzinfo
    offset = moment.utcoffset()
    return None if offset is None else datetime.timezone(offset)
