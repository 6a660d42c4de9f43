"""Numbers for a tree of clauses, keeping what can be kept of a signed one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from drafts.numerals import letters, numeral
from drafts.survey import Clause


@dataclass(frozen=True)
class Entry:
    number: str
    label: str
    path: tuple[int, ...]  # places among siblings, from the top down


def kept_clauses(new: Clause, old: Clause) -> list[str]:
    """The descendants of a kept clause that keep their numbers: a heaviest increasing subsequence."""
    places = {child.id: place for place, child in enumerate(old.children)}
    # For each child, earliest first: its old place, and the best selection that begins with it.
    chains: list[tuple[int, list[str]]] = []
    for child in reversed(new.children):
        if child.id in places:
            place = places[child.id]
            rest = max((chain for later, chain in chains if later > place), key=len, default=[])
            chains.insert(0, (place, [child.id, *kept_clauses(child, old.children[place]), *rest]))
    return max((chain for _, chain in chains), key=len, default=[])


class Numbering:
    def __init__(self, root: Clause, signed: Clause) -> None:
        self.kept = set(kept_clauses(root, signed))
        self.entries: dict[str, Entry] = {}
        self._number(root, signed.children, Entry("", "", ()))

    def outline(self) -> list[tuple[str, str]]:
        return [(id, entry.number) for id, entry in self.entries.items()]

    def cite(self, ids: Iterable[str]) -> str:
        """Unknown ids are left out: they occur only in text that never lands."""
        listed = {self.entries[id].path: self.entries[id].number for id in ids if id in self.entries}
        runs: list[list[str]] = []
        next_sibling = None
        for path, number in sorted(listed.items()):
            if any(path[:depth] in listed for depth in range(len(path))):
                continue
            if path != next_sibling:
                runs.append([])
            runs[-1].append(number)
            next_sibling = (*path[:-1], path[-1] + 1)
        items = [item for run in runs for item in (run if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
        return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))

    def _number(self, parent: Clause, signed: list[Clause], above: Entry) -> None:
        depth = len(above.path) + 1
        numerals = self._numerals(parent.children, signed, depth)
        grandchildren = {old.id: old.children for old in signed if old.id in self.kept}
        for place, (child, own) in enumerate(zip(parent.children, numerals, strict=True)):
            part = own if depth == 1 else f".{own}" if depth == 2 else f"({own})"
            number = above.number + part
            entry = self.entries[child.id] = Entry(
                number, number if depth <= 2 else part, (*above.path, place)
            )
            self._number(child, grandchildren.get(child.id, []), entry)

    def _numerals(self, children: list[Clause], signed: list[Clause], depth: int) -> Iterator[str]:
        old = {child.id: numeral(depth, count) for count, child in enumerate(signed, start=1)}
        previous, waiting = None, 0
        for child in children:
            if child.id not in self.kept:
                waiting += 1
                continue
            for count in range(1, waiting + 1):
                letter = letters(count).upper()
                yield previous + letter if previous else letter + old[child.id]
            previous, waiting = old[child.id], 0
            yield previous
        for count in range(1, waiting + 1):
            yield numeral(depth, len(signed) + count)
