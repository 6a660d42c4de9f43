"""Smith's values for impartial games with cycles, with the moves of all marbles tallied by their effect.

A room next to an exit is hot. Rolling a marble into one loses, so those chutes count as no move at all.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

Pairs = list[tuple[int, int]]


@dataclass
class Options:
    """Moves to rooms that are not hot, keyed by what they do to the nim-sum."""

    safe: int = 0
    endless: int = 0  # those into rooms without a value
    finite: Counter[int] = field(default_factory=Counter)
    escapes: Counter[int] = field(default_factory=Counter)  # replies that give such a room a value again

    def add(self, other: "Options", own_value: int, times: int) -> None:
        self.safe += times * other.safe
        self.endless += times * other.endless
        for mine, theirs in (self.finite, other.finite), (self.escapes, other.escapes):
            for value, count in theirs.items():
                mine[value ^ own_value] += times * count

    def rate(self, nim_sum: int, loopy: int, reach: Mapping[int, int], times: int = 1) -> tuple[int, int]:
        """Wins and draws over `times` positions in which `loopy` other marbles, at least one, have no value.

        If there is just one such marble, `reach` counts the positions in which each value is a move away.
        """
        if loopy > 1:
            return 0, times * self.safe
        return 0, times * self.safe - _matches(self.finite, reach, nim_sum)

    def rate_settled(self, nim_sum: int, values: Mapping[int, int], times: int = 1) -> tuple[int, int]:
        """The same where all other marbles have values, and `values` counts the positions by one of them."""
        draws = times * self.endless - _matches(self.escapes, values, nim_sum)
        return _matches(self.finite, values, nim_sum), draws


def _matches(moves: Mapping[int, int], values: Mapping[int, int], nim_sum: int) -> int:
    if len(moves) < len(values):
        moves, values = values, moves
    return sum(count * moves.get(nim_sum ^ value, 0) for value, count in values.items())


def rate_openings(rooms: int, chutes: Pairs, exits: list[int], changes: Pairs) -> list[tuple[int, int, int]]:
    out = set(exits)
    degree, finishes = [0] * rooms, [0] * rooms
    for source, target in chutes:
        degree[source] += 1
        finishes[source] += target in out
    onward: list[list[int]] = [[] for _ in range(rooms)]
    for source, target in chutes:
        if target not in out and not finishes[target]:
            onward[source].append(target)
    values, within_reach = _values(onward)

    @cache
    def options(room: int) -> Options:
        found = Options(safe=len(onward[room]))
        for target in onward[room]:
            if target in values:
                found.finite[values[target]] += 1
            else:
                found.endless += 1
                found.escapes.update(within_reach[target])
        return found

    inner = [room for room in range(rooms) if room not in out]
    calm = [room for room in inner if not finishes[room]]
    guest_values = Counter(values[room] for room in calm if room in values)
    guest_reach = Counter(value for room in calm if room not in values for value in within_reach[room])
    valued = guest_values.total()
    guest = Options()
    for room in inner:
        guest.add(options(room), values.get(room, 0), 1)
    guest_moves, guest_finishing = sum(degree[room] for room in inner), sum(finishes[room] for room in inner)

    @cache
    def reach_with_guest(room: int) -> Counter[int]:
        found: Counter[int] = Counter()
        for value in within_reach[room]:
            for other, count in guest_values.items():
                found[value ^ other] += count
        return found

    def rate_guest(nim_sum: int, others: list[int]) -> tuple[int, int]:
        if not others:
            return guest.rate_settled(nim_sum, {0: 1})
        return guest.rate(nim_sum, len(others), dict.fromkeys(within_reach[others[0]], 1))

    def rate_beside_guest(mover: Options, nim_sum: int, others: list[int]) -> list[tuple[int, int]]:
        """Beside a guest with a value, and beside one without. Beside a hot one, every such move loses."""
        beside_loopy = mover.rate(nim_sum, len(others) + 1, guest_reach, len(calm) - valued)
        if not others:
            return [mover.rate_settled(nim_sum, guest_values, valued), beside_loopy]
        return [mover.rate(nim_sum, len(others), reach_with_guest(others[0]), valued), beside_loopy]

    settled, hot, loopy = Options(), [], []
    nim_sum = moves = safe = finishing = 0
    report = []
    for room, by in changes:
        moves += by * degree[room]
        safe += by * len(onward[room])
        finishing += by * finishes[room]
        if room in values and not finishes[room]:
            nim_sum ^= values[room]
            settled.add(options(room), values[room], by)
        else:
            marbles = hot if finishes[room] else loopy
            if by > 0:
                marbles.append(room)
            else:
                marbles.remove(room)
        if hot:
            rated = rate_beside_guest(options(hot[0]), nim_sum, loopy[:2]) if len(hot) == 1 else []
        elif len(loopy) > 2:
            rated = [(0, guest.safe + safe * len(calm))]
        else:
            rated = [rate_guest(nim_sum, loopy), *rate_beside_guest(settled, nim_sum, loopy)]
            for k, marble in enumerate(loopy):
                rated += rate_beside_guest(options(marble), nim_sum, loopy[:k] + loopy[k + 1 :])
        wins = guest_finishing + finishing * len(inner) + sum(won for won, _ in rated)
        draws = sum(drawn for _, drawn in rated)
        report.append((wins, draws, guest_moves + moves * len(inner) - wins - draws))
    return report


def _values(onward: list[list[int]]) -> tuple[dict[int, int], list[list[int]]]:
    """The rooms that have a nim-value, and for each room without one, the values that are one move away."""
    back: list[list[int]] = [[] for _ in onward]
    for room, targets in enumerate(onward):
        for target in targets:
            back[target].append(room)
    values: dict[int, int] = {}
    within_reach: list[list[int]] = [[] for _ in onward]
    unvalued = [len(targets) for targets in onward]
    candidates, value = set(range(len(onward))), 0
    while candidates:
        # A candidate gets this value once each of its moves to an unvalued room can be answered with it.
        unanswered = {room: unvalued[room] for room in candidates}
        queue = [room for room, count in unanswered.items() if not count]
        answered = set()
        for room in queue:
            values[room] = value
            for source in back[room]:
                unvalued[source] -= 1
                if source in answered or source in values:
                    continue
                answered.add(source)
                within_reach[source].append(value)
                for earlier in candidates.intersection(back[source]):
                    unanswered[earlier] -= 1
                    if not unanswered[earlier]:
                        queue.append(earlier)
        candidates &= answered
        value += 1
    return values, within_reach
