"""Divide and conquer over the cuts, with a lower envelope for each side that may hold the hottest pot."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

DIRECT = 24  # ranges this short are done pair by pair
NEVER = 10**26  # above any plan


def firing_plans(
    pots: list[tuple[int, int]], minimum: int, capacity: int, lighting: int
) -> list[tuple[int, int] | None]:
    scale = len(pots) + 1  # a plan is the one number cost * scale + loads
    heat = [degrees * scale for degrees, _ in pots]
    fee = lighting * scale + 1
    mass = list(accumulate((weight for _, weight in pots), initial=0))
    earliest = [bisect_left(mass, total - capacity) for total in mass]
    latest = [bisect_right(mass, total - minimum) - 1 for total in mass]
    best = [0] + [NEVER] * len(pots)

    def offer(lines: list[tuple[int, int]], asks: list[tuple[int, int, int, int]]) -> None:
        """Each ask (count, x, extra, end) takes the lowest of the first `count` lines, whose slopes fall."""
        hull: list[tuple[int, int]] = []
        until: list[int] = []  # the last x at which each line but the newest is the lowest
        added = 0
        for count, x, extra, end in sorted(asks):
            for slope, base in lines[added:count]:
                if hull and hull[-1][0] == slope and hull[-1][1] <= base:
                    continue
                while hull:
                    old_slope, old_base = hull[-1]
                    if old_slope != slope:
                        crossing = (base - old_base) // (old_slope - slope)
                        if not until or until[-1] < crossing:
                            until.append(crossing)
                            break
                    hull.pop()
                    del until[-1:]
                hull.append((slope, base))
            added = count
            slope, base = hull[bisect_left(until, x)]
            best[end] = min(best[end], slope * x + base + extra)

    def offer_ranges(lines: list[tuple[int, int]], asks: list[tuple[int, int, int, int, int]]) -> None:
        """Each ask (first, stop, x, extra, end) takes the lowest of lines[first:stop], whose slopes fall.

        Neighbouring asks that share a line are answered outwards from it. Each bound turns at most once as
        the asks go by, so every line serves only a few such groups.
        """
        done = 0
        while done < len(asks):
            begin, pivot, limit = done, 0, len(lines)
            while done < len(asks) and max(pivot, asks[done][0]) < min(limit, asks[done][1]):
                pivot, limit, done = max(pivot, asks[done][0]), min(limit, asks[done][1]), done + 1
            group = asks[begin:done]
            offer(
                lines[pivot : max(ask[1] for ask in group)],
                [(stop - pivot, x, extra, end) for _, stop, x, extra, end in group],
            )
            offer(
                [(-slope, base) for slope, base in reversed(lines[min(group)[0] : pivot])],
                [(pivot - first, -x, extra, end) for first, _, x, extra, end in group if first < pivot],
            )

    def cross(low: int, middle: int, high: int) -> None:
        """Loads that start in [low, middle) and end in [middle, high). Starts are counted backwards."""
        starts = range(middle - 1, max(low, earliest[middle]) - 1, -1)
        left = list(accumulate((heat[start] for start in starts), max))
        hot_right, hot_left, hottest = [], [], 0
        for end in range(middle, high):
            first, stop = max(0, middle - 1 - latest[end]), min(len(starts), middle - earliest[end])
            if stop <= 0:
                break
            hottest = max(hottest, heat[end - 1])
            if first < stop:
                cooler = bisect_right(left, hottest, first, stop)
                if first < cooler:
                    hot_right.append((first, cooler, -hottest, hottest * mass[end] + fee, end))
                if cooler < stop:
                    hot_left.append((cooler, stop, -mass[end], fee, end))
        offer_ranges([(mass[start], best[start]) for start in starts], hot_right)
        offer_ranges(
            [(-top, best[start] - top * mass[start]) for top, start in zip(left, starts, strict=True)],
            hot_left,
        )

    def settle(low: int, high: int) -> None:
        if high - low > DIRECT:
            middle = (low + high) // 2
            settle(low, middle)
            cross(low, middle, high)
            settle(middle, high)
            return
        for end in range(low + 1, high):
            hottest = 0
            for start in range(end - 1, max(low, earliest[end]) - 1, -1):
                if heat[start] > hottest:
                    hottest = heat[start]
                if (
                    start <= latest[end]
                    and (plan := best[start] + fee + hottest * (mass[end] - mass[start])) < best[end]
                ):
                    best[end] = plan

    settle(0, len(mass))
    return [divmod(plan, scale) if plan < NEVER else None for plan in best[1:]]
