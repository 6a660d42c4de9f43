"""Counts the words of an automaton, made deterministic as it runs.

Slips that touch one another rewrite a block of at most `slips + 1` letters, so a variant is a row of
such blocks. A state is the set of ways to finish, each (letters owed, next letter of the name, slips left).
"""

from collections import defaultdict
from functools import cache
from string import ascii_lowercase


def list_variants(name: str, keys: int, slips: int, places: list[int]) -> tuple[int, list[str | None]]:
    moves, accepts = _automaton(name, slips, _Rewrites(keys))
    counts = [0] * len(moves)
    for state, row in moves.items():
        counts[state] = accepts[state] + sum(counts[successor] for _, successor in row)

    def variant(place: int) -> str:
        state, letters = 0, []
        while place >= accepts[state]:
            place -= accepts[state]
            for letter, successor in moves[state]:
                if place < counts[successor]:
                    letters.append(letter)
                    state = successor
                    break
                place -= counts[successor]
        return "".join(letters)

    return counts[0], [variant(place) if place < counts[0] else None for place in places]


def _automaton(name: str, slips: int, rewrites: "_Rewrites") -> tuple[dict[int, list], list[bool]]:
    """Each state's moves in alphabetical order, listed after those of its successors; and which accept."""

    @cache
    def openings(at: int, left: int) -> list[tuple[str, tuple[str, int], int]]:
        found = []
        for end in range(at + 1, min(len(name), at + 2) + 1):
            for word, cost in rewrites.whole(name[at:end], left):
                found += [(word[0], (word[1:], end), left - cost)] if word else openings(end, left - cost)
        return found

    states: list[frozenset] = [frozenset({(("", 0), slips)})]
    numbers, rows, moves, stack = {states[0]: 0}, {}, {}, [0]
    while stack:
        number = stack.pop()
        if number < 0:
            moves[~number] = rows[~number]
        elif number not in rows:
            by_letter: dict[str, dict] = defaultdict(dict)
            for (owed, at), left in states[number]:
                for letter, rest, spare in [(owed[0], (owed[1:], at), left)] if owed else openings(at, left):
                    threads = by_letter[letter]
                    if threads.get(rest, -1) < spare:
                        threads[rest] = spare
            rows[number] = row = []
            stack.append(~number)
            for letter in sorted(by_letter):
                state = frozenset(by_letter[letter].items())
                successor = numbers.setdefault(state, len(states))
                if successor == len(states):
                    states.append(state)
                row.append((letter, successor))
                stack.append(successor)
    accepts = [any(not owed and len(name) - at <= left for (owed, at), left in state) for state in states]
    return moves, accepts


class _Rewrites:
    """What slips make of short blocks, found by making them."""

    def __init__(self, keys: int) -> None:
        row = ascii_lowercase[:keys]
        self.instead = {
            key: ["", key * 2, *row[max(0, i - 1) : i], *row[i + 1 : i + 2]] for i, key in enumerate(row)
        }
        self.costs, self.whole = cache(self._costs), cache(self._whole)

    def _costs(self, block: str, slips: int) -> dict[str, int]:
        if not slips:
            return {block: 0}
        known, made = self.costs(block, slips - 1), []
        for word, cost in known.items():
            if cost == slips - 1:
                for i, letter in enumerate(word):
                    head, tail = word[:i], word[i + 1 :]
                    made += [head + other + tail for other in self.instead[letter]]
                    made.append(head + tail[:1] + letter + tail[1:])
        return dict.fromkeys(made, slips) | known

    def _whole(self, block: str, slips: int) -> list[tuple[str, int]]:
        """The rewrites, with their costs, that cannot be had as cheaply from two parts of the block."""
        costs = dict(self.costs(block, slips))
        for cut in range(1, len(block)):
            for head, first in self.whole(block[:cut], slips):
                for tail, second in self.costs(block[cut:], slips - first).items():
                    if costs.get(head + tail) == first + second:
                        del costs[head + tail]
        return list(costs.items())
