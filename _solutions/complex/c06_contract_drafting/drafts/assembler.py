"""Drafts until the structure settles, and then prints the contract without marks."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from drafts.directions import BLANK, fill_blanks
from drafts.errors import Unsettled
from drafts.library import Library
from drafts.numbering import Numbering
from drafts.survey import Clause, Structure, Surveyor

Values = Mapping[str, Any]


class Typist:
    """Prints finished text, so that filters see exactly what the reader will."""

    def __init__(self, numbering: Numbering, glossary: str = "") -> None:
        self.definitions: list[str] = []
        self._numbering = numbering
        self._glossary = glossary

    def clause(self, id: str, title: str, body: str) -> str:
        return f"{self._numbering.entries[id].label} {title}\n{body}" if self.has(id) else ""

    def define(self, term: str, text: str) -> str:
        self.definitions.append(text)
        return ""

    def term(self, name: str) -> str:
        return name

    def glossary(self) -> str:
        return self._glossary

    def ref(self, id: str) -> str:
        return self._numbering.cite([id])

    def refs(self, ids: Iterable[str]) -> str:
        return self._numbering.cite(ids)

    def locate(self, id: str) -> str:
        return BLANK

    def has(self, id: str) -> bool:
        return id in self._numbering.entries


class Assembler:
    def __init__(self, templates: Mapping[str, str]) -> None:
        self._library = Library(templates)

    def assemble(self, name: str, values: Values) -> dict[str, Any]:
        structure = self._settle(name, values)
        return self._print(name, values, structure, Numbering(structure.root, Clause(None)))

    def amend(self, name: str, signed_values: Values, values: Values) -> dict[str, Any]:
        signed = self._settle(name, signed_values).root
        structure = self._settle(name, values)
        numbering = Numbering(structure.root, signed)
        retired = [
            number for id, number in Numbering(signed, Clause(None)).outline() if id not in numbering.kept
        ]
        return self._print(name, values, structure, numbering) | {"retired": retired}

    def _render(self, name: str, values: Values, printer: Surveyor | Typist) -> str:
        return self._library.render(name, deepcopy(values), printer)

    def _settle(self, name: str, values: Values) -> Structure:
        present: frozenset[str] = frozenset()
        tried = set()
        while present not in tried:
            tried.add(present)
            surveyor = Surveyor(present)
            structure = surveyor.read(self._render(name, values, surveyor))
            if structure.ids == present:
                structure.check()
                return structure
            present = structure.ids
        raise Unsettled(f"the drafts of {name} repeat without settling")

    def _print(self, name: str, values: Values, structure: Structure, numbering: Numbering) -> dict[str, Any]:
        # The glossary may come before its definitions, so a rehearsal collects them.
        rehearsal = Typist(numbering)
        self._render(name, values, rehearsal)
        terms = structure.used_terms()
        lines = [f"{term}: {rehearsal.definitions[structure.definitions[term].serial]}" for term in terms]
        text = self._render(name, values, Typist(numbering, "\n".join(lines)))
        text = fill_blanks(text, structure.spots(), numbering)
        return {"text": text, "outline": numbering.outline(), "terms": terms}
