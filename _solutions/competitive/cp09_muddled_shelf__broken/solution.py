"""Bisects a walk from the tidiest shelf with these rounds to the most muddled.

Lay the rounds end to end along a list of slots, and give each slot an index on the shelf. Exchanging two
neighbouring indices changes the crossed pairs by 0 or 2, so any walk meets every count of the right parity.
Indices in order give the fewest. The most come from the zigzag 0, n - 1, 1, n - 2, ..., with the even rounds
first and then the odd ones from the longest down (Geck, Kim and Pfeiffer's elements of maximal length).
"""

from bisect import bisect


def muddle(rounds: list[int], crossed: int) -> list[int] | None:
    following: list[int] = []
    for length in sorted(rounds, key=lambda length: -length):
        first = len(following)
        following += [*range(first + 1, first + length), first]
    n = len(following)
    fewest = n - len(rounds)
    if crossed < fewest or (crossed - fewest) % 2:
        return None
    low, high = 0, sum(range(n - 2, 0, -2))
    while low <= high:
        middle = (low + high) // 2
        shelf = _shelf_after(middle, following)
        found = _crossed_pairs(shelf)
        if found == crossed:
            return shelf
        if found < crossed:
            low = middle + 1
        else:
            high = middle - 1
    return None


def _shelf_after(steps: int, following: list[int]) -> list[int]:
    """Slots 1, 3, 5 and so on travel right in turn, one index a step, until the slots lie in a zigzag."""
    n, traveller = len(following), 1
    while traveller < n and steps >= n - 1 - traveller:
        steps, traveller = steps - (n - 1 - traveller), traveller + 2
    waiting = list(range(traveller + 1, n))
    if traveller < n:
        waiting.insert(steps, traveller)
    slots = [*range(0, min(traveller, n), 2), *waiting, *range(traveller - 2, 0, -2)]
    index = sorted(range(n), key=slots.__getitem__)
    return [index[following[slot]] for slot in slots]


def _crossed_pairs(shelf: list[int]) -> int:
    seen: list[int] = []
    crossed = 0
    for volume in shelf:
        place = bisect(seen, volume)
        crossed += len(seen) - place
        seen.insert(place, volume)
    return crossed
