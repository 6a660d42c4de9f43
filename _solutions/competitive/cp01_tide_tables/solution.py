"""Windows of a rotation, through the three return times to the shallow depths.

Of the refits that begin after one shallow day and no later than the next, the first few are possible. How
many depends only on that day's depth, and is the same over each of O(grace) ranges of depths.
"""

Tide = tuple[int, int, int, int]
Ranges = list[tuple[int, int, int]]


def count_stays(tide: Tide, stay: int, grace: int, keel: int) -> int:
    step, start, modulus, days = tide
    if _first_visit(step, start, modulus, 0, keel) is None:
        return days - stay + 1
    openings = _openings(tide, stay, grace, keel)
    (since, skipped), (until, partial) = (
        _opening_before(tide, openings, keel, day) for day in (0, days - stay)
    )
    total = min(partial, days - stay - until) - min(skipped, -1 - since)
    depth = (start + step * since) % modulus
    for low, high, count in openings:
        total += count * _floor_sum(until - since, modulus, step, depth + modulus - low)
        total -= count * _floor_sum(until - since, modulus, step, depth + modulus - high)
    return total


def deepest_keel(tide: Tide, stay: int, grace: int) -> tuple[int, int, int]:
    step, start, modulus, days = tide
    low, high = 0, modulus
    while high - low > 1:
        middle = (low + high) // 2
        if _first_stay(tide, stay, grace, middle) is None:
            high = middle
        else:
            low = middle
    backwards = (-step % modulus, (start + step * (days - 1)) % modulus, modulus, days)
    return low, _first_stay(tide, stay, grace, low), days - stay - _first_stay(backwards, stay, grace, low)


def _first_stay(tide: Tide, stay: int, grace: int, keel: int) -> int | None:
    step, start, modulus, days = tide
    if _first_visit(step, start, modulus, 0, keel) is None:
        return 0
    openings = _openings(tide, stay, grace, keel)
    since, count = _opening_before(tide, openings, keel, 0)
    if since + count >= 0:
        return 0
    visits = [_first_visit(step, start, modulus, low, high) for low, high, _ in openings]
    return min((day + 1 for day in visits if day is not None and day + stay < days), default=None)


def _opening_before(tide: Tide, openings: Ranges, keel: int, day: int) -> tuple[int, int]:
    """The last shallow day before `day`, even if it is before the table, and how many refits follow it."""
    step, start, modulus, _ = tide
    day -= 1 + _first_visit(-step % modulus, start + step * (day - 1), modulus, 0, keel)
    depth = (start + step * day) % modulus
    return day, sum(count for low, high, count in openings if low <= depth < high)


def _openings(tide: Tide, stay: int, grace: int, keel: int) -> Ranges:
    """Ranges (low, high, how many refits can begin straight after a day of such a depth), for all but 0."""
    step, _, modulus, _ = tide
    returns = [(low, high, wait) for low, high, wait in _returns(step, modulus, keel) if low < high]
    longest = max(wait for _, _, wait in returns)
    pending = [(low, high, wait, wait, grace) for low, high, wait in returns]
    openings = []
    while pending:
        low, high, first, total, left = pending.pop()
        if total + left * longest <= stay:
            continue
        if not left or total - stay >= first:
            openings.append((low, high, min(first, total - stay)))
            continue
        shift = (low + step * total) % modulus - low
        for bottom, top, wait in returns:
            if bottom < high + shift and low + shift < top:
                pending.append(
                    (max(low, bottom - shift), min(high, top - shift), first, total + wait, left - 1)
                )
    return openings


def _returns(step: int, modulus: int, keel: int) -> list[tuple[int, int, int]]:
    """Splits the depths below `keel` into ranges (low, high, days until the next such depth)."""
    up = 1 + _first_visit(step, step, modulus, 0, keel)
    down = 1 + _first_visit(-step % modulus, -step, modulus, 0, keel)
    rises_below, falls_from = keel - up * step % modulus, -down * step % modulus
    if up <= down:
        falls_from = max(falls_from, rises_below)
    else:
        rises_below = min(falls_from, rises_below)
    return [(0, rises_below, up), (rises_below, falls_from, up + down), (falls_from, keel, down)]


def _first_visit(step: int, start: int, modulus: int, low: int, high: int) -> int | None:
    """The least t >= 0 with low <= (step * t + start) % modulus < high."""
    if low >= high:
        return None
    if low <= start % modulus < high:
        return 0
    low, high = (low - start) % modulus, (high - 1 - start) % modulus
    pending = []
    while step:
        count = -(-low // step)
        if count * step <= high:
            for step, modulus, low in reversed(pending):
                count = -(-(low + modulus * count) // step)
            return count
        pending.append((step, modulus, low))
        step, modulus, low, high = modulus % step, step, -high % step, -low % step
    return None


def _floor_sum(count: int, modulus: int, step: int, start: int) -> int:
    """The sum of (step * t + start) // modulus over t < count."""
    total = 0
    while count:
        total += step // modulus * (count * (count - 1) // 2) + start // modulus * count
        step %= modulus
        count, start = divmod(step * count + start % modulus, modulus)
        modulus, step = step, modulus
    return total
