"""From the text of a query to its tree."""

import re
from dataclasses import dataclass

from shop.errors import BadQuery

WORD = r'[^\s()":<>=]+'
VALUE = rf'"(?:[^"]|"")*+"|{WORD}'
TEST = re.compile(rf"(?:({WORD})(:|<=|>=|<|>))?({VALUE})")
OR = re.compile(r'OR(?=[\s()"]|\Z)')
SPACE = re.compile(r"\s*")
NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9})?")
TEXT_FIELDS = ("brand", "colour", "size", "tag", "in")
NUMBER_FIELDS = ("price", "stock", "rating")


@dataclass(frozen=True)
class Test:
    field: str
    operator: str
    value: str | float

    def fields(self) -> set[str]:
        return {self.field}


@dataclass(frozen=True)
class Compound:
    kind: str  # and, or, not, any or cheapest
    parts: tuple["Test | Compound", ...]

    def fields(self) -> set[str]:
        return set().union(*(part.fields() for part in self.parts))

    def relaxed(self, field: str) -> "Compound":
        return Compound(self.kind, tuple(part for part in self.parts if part.fields() != {field}))


Node = Test | Compound


def parse(text: str) -> Compound:
    """Always an `and` of the top-level factors."""
    return Parser(text).query()


class Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._place = 0

    def query(self) -> Compound:
        tree = self._either() if self._peek() else Compound("and", ())
        if self._peek():
            raise self._error()
        return tree

    def _either(self) -> Compound:
        choices = [self._all()]
        while self._at_or():
            self._take("OR")
            choices.append(self._all())
        return choices[0] if len(choices) == 1 else Compound("and", (Compound("or", tuple(choices)),))

    def _all(self) -> Compound:
        factors = [self._factor()]
        while self._peek() not in ("", ")") and not self._at_or():
            factors.append(self._factor())
        return Compound("and", tuple(factors))

    def _factor(self) -> Node:
        if self._take("-"):
            return Compound("not", (self._factor(),))
        for kind in ("any", "cheapest"):
            if self._take(f"{kind}("):
                return Compound(kind, (self._enclosed(),))
        if self._take("("):
            return self._enclosed()
        match = TEST.match(self._text, self._place)
        if not match or self._at_or():
            raise self._error()
        self._place = match.end()
        return _test(*match.groups())

    def _enclosed(self) -> Node:
        tree = self._either()
        if not self._take(")"):
            raise self._error()
        return tree

    def _peek(self) -> str:
        self._place = SPACE.match(self._text, self._place).end()
        return self._text[self._place : self._place + 1]

    def _at_or(self) -> bool:
        return bool(self._peek() and OR.match(self._text, self._place))

    def _take(self, token: str) -> bool:
        found = bool(self._peek()) and self._text.startswith(token, self._place)
        if found:
            self._place += len(token)
        return found

    def _error(self) -> BadQuery:
        return BadQuery(f"cannot read {self._text!r} at character {self._place + 1}")


def _test(field: str | None, operator: str | None, value: str) -> Test:
    if value.startswith('"'):
        value = value[1:-1].replace('""', '"')
    if field is None:
        return Test("name", ":", value.casefold())
    if field in TEXT_FIELDS and operator == ":":
        return Test(field, operator, value.casefold())
    if field in NUMBER_FIELDS and NUMBER.fullmatch(value):
        return Test(field, operator, float(value))
    raise BadQuery(f"cannot test {field}{operator}{value}")
