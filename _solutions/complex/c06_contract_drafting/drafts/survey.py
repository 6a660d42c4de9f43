"""A draft that prints marks, to learn where things land."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from drafts.errors import BadStructure, Unresolved

MARK = re.compile("\ue000([0-9]+)\ue001")
DEEPEST = 4


@dataclass
class Clause:
    id: str | None
    children: list["Clause"] = field(default_factory=list)

    def depth(self) -> int:
        return max((1 + child.depth() for child in self.children), default=0)


class Spot(NamedTuple):
    """Where a `locate` or a glossary landed."""

    target: str | None  # None for a glossary
    within: tuple[str, ...]  # outermost first
    clauses_before: int


@dataclass
class Passage:
    """The running text, or one definition: what it mentions."""

    serial: int = -1
    terms: set[str] = field(default_factory=set)
    references: set[str] = field(default_factory=set)
    spots: list[Spot] = field(default_factory=list)


@dataclass
class Structure:
    root: Clause = field(default_factory=lambda: Clause(None))
    text: Passage = field(default_factory=Passage)
    definitions: dict[str, Passage] = field(default_factory=dict)
    landed: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(name for kind, name in self.landed if kind == "clause")

    def check(self) -> None:
        for (kind, name), count in self.landed.items():
            if count > 1:
                raise BadStructure(f"the {kind} {name} appears {count} times")
        if self.root.depth() > DEEPEST:
            raise BadStructure(f"clauses nest more than {DEEPEST} deep")
        passages = [self.text, *(self.definitions[term] for term in self.used_terms())]
        if missing := {id for passage in passages for id in passage.references} - self.ids:
            raise Unresolved(f"there is no clause {min(missing)}")

    def spots(self) -> list[Spot]:
        """Those of every `locate` in the finished text, in order."""
        defined = [spot.target for term in self.used_terms() for spot in self.definitions[term].spots]
        return [
            spot._replace(target=target)
            for spot in self.text.spots
            for target in (defined if spot.target is None else [spot.target])
        ]

    def used_terms(self) -> list[str]:
        used, waiting = set(), set(self.text.terms)
        while waiting:
            term = waiting.pop()
            if term not in self.definitions:
                raise Unresolved(f"{term} is not defined")
            used.add(term)
            waiting |= self.definitions[term].terms - used
        return sorted(used, key=lambda term: (term.lower(), term))


class Surveyor:
    """Its marks hold only digits and private characters, which no permitted filter alters."""

    def __init__(self, present: Set[str]) -> None:
        self._present = present
        self._events: list[tuple[str, str, int]] = []
        self._definitions = 0

    def clause(self, id: str, title: str, body: str) -> str:
        return self._mark("clause", id) + body + self._mark("endclause", id)

    def define(self, term: str, text: str) -> str:
        self._definitions += 1
        return self._mark("definition", term) + text + self._mark("enddefinition", term)

    def term(self, name: str) -> str:
        return self._mark("term", name)

    def glossary(self) -> str:
        return self._mark("glossary", "")

    def locate(self, id: str) -> str:
        return self.ref(id) + self._mark("locate", id)

    def ref(self, id: str) -> str:
        return self._mark("ref", id)

    def refs(self, ids: Iterable[str]) -> str:
        return "".join(map(self.ref, ids))

    def has(self, id: str) -> bool:
        return id in self._present

    def _mark(self, kind: str, name: str) -> str:
        self._events.append((kind, str(name), self._definitions - 1))
        return f"\ue000{len(self._events) - 1}\ue001"

    def read(self, output: str) -> Structure:
        structure = Structure()
        open_clauses, passage = [structure.root], structure.text
        begun = 0
        for number in MARK.findall(output):
            kind, name, serial = self._events[int(number)]
            match kind:
                case "clause":
                    structure.landed[kind, name] += 1
                    open_clauses[-1].children.append(clause := Clause(name))
                    open_clauses.append(clause)
                    begun += 1
                case "endclause":
                    open_clauses.pop()
                case "definition":
                    structure.landed[kind, name] += 1
                    passage = structure.definitions[name] = Passage(serial)
                case "enddefinition":
                    passage = structure.text
                case "term":
                    passage.terms.add(name)
                case "locate" | "glossary":
                    within = tuple(clause.id for clause in open_clauses[1:])
                    passage.spots.append(Spot(name if kind == "locate" else None, within, begun))
                case "ref":
                    passage.references.add(name)
        return structure
