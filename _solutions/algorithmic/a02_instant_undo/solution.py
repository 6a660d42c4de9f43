"""Undo by recomputation, with the work spread evenly over the calls.

For each power of two, the states at its last three multiples are kept. The third may still be under
construction: it is a runner that set out from a multiple of the next power. Multiples that two powers share
are stored once, which leaves about two states for each power.

Each of the 13 powers that can have a runner needs half a step an undo on average, so seven steps suffice if
they go to the earliest deadline: the moment at which a smaller runner must set out from that state.
"""

from collections.abc import Callable
from typing import Any

STEPS = 7


class History:
    def __init__(self, initial: Any, step: Callable[[Any, Any], Any]) -> None:
        self._step = step
        self._moves: list[Any] = []
        # For each wanted position, how far its runner has come, and the state there.
        self._kept: dict[int, tuple[int, Any]] = {0: (0, initial)}

    def __len__(self) -> int:
        return len(self._moves)

    def play(self, move: Any) -> Any:
        state = self._step(self._kept[len(self)][1], move)
        self._moves.append(move)
        self._kept[len(self)] = (len(self), state)
        self._kept = {position: self._kept[position] for position in self._wanted(len(self))}
        return state

    def undo(self) -> Any:
        if not self._moves:
            raise IndexError("no move to undo")
        now = len(self) - 1
        kept = {
            position: self._kept.get(position) or self._kept[position & (position - 1)]
            for position in self._wanted(now)
        }
        runners = [position for position, (reached, _) in kept.items() if reached < position]
        budget = STEPS
        for position in sorted(runners, key=lambda p: 2 * p + 3 * (p & -p), reverse=True):
            reached, state = kept[position]
            while budget and reached < position:
                reached, state = reached + 1, self._step(state, self._moves[reached])
                budget -= 1
            kept[position] = (reached, state)
        self._moves.pop()
        self._kept = kept
        return kept[now][1]

    @staticmethod
    def _wanted(now: int) -> set[int]:
        wanted = {0}
        for level in range(now.bit_length()):
            last = now >> level
            wanted.add(last << level)
            wanted.add((last - 1) << level)
            wanted.add(max(last - 2, 0) << level)
        return wanted
