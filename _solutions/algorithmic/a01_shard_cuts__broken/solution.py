"""Exact weighted quantiles of a journal: sample fences, weigh the gaps, then read those around a cut."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from hashlib import sha1
from heapq import heappush, heappushpop
from itertools import accumulate, compress

Records = Iterable[tuple[bytes, int | None]]
SAMPLE = 1000


def shard_cuts(read: Callable[[], Records], shards: int) -> list[tuple[bytes, int, int]]:
    fences, live = _survey(read())
    counts, sizes = [0] * (len(fences) + 1), [0] * (len(fences) + 1)
    for key, size in compress(read(), live):
        gap = bisect_left(fences, key)
        counts[gap] += 1
        sizes[gap] += size
    gaps = [gap for gap, count in enumerate(counts) if count]
    if not gaps:
        return []
    reached = list(accumulate(sizes[gap] for gap in gaps))
    targets = [-(-reached[-1] * i // shards) for i in range(1, shards)]

    # A label needs the key after its cut, which may lie in the next gap that has any.
    wanted = {gaps[-1]}
    for target in targets:
        at = bisect_left(reached, target)
        wanted.update(gaps[at : at + 1])
    groups = [(fences[gap], counts[gap], sizes[gap]) for gap in gaps if gap not in wanted]
    groups += [(key, 1, size) for key, size in compress(read(), live) if bisect_left(fences, key) in wanted]
    groups.sort()

    keys = [*(key for key, _, _ in groups), None]
    count_before = [0, *accumulate(count for _, count, _ in groups)]
    size_before = [0, *accumulate(size for _, _, size in groups)]
    ends = sorted({bisect_left(size_before, target, 1) for target in targets} | {len(groups)})
    return [
        (
            _label(keys[end - 1], keys[end]),
            count_before[end] - count_before[start],
            size_before[end] - size_before[start],
        )
        for start, end in zip([0, *ends], ends, strict=False)
    ]


def _survey(records: Records) -> tuple[list[bytes], bytearray]:
    """A uniform sample of the distinct keys, and for each record whether it gives a live key's size."""
    sample: list[tuple[bytes, bytes]] = []
    latest: dict[bytes, int] = {}
    live = bytearray()
    for key, size in records:
        digest = sha1(key, usedforsecurity=False).digest()
        if digest in latest:
            live[latest[digest]] = False
        else:
            (heappush if len(sample) < SAMPLE else heappushpop)(sample, (digest, key))
        latest[digest] = len(live)
        live.append(size is not None)
    return sorted(key for _, key in sample), live


def _label(greatest: bytes, following: bytes | None) -> bytes:
    for at, byte in enumerate(greatest[:-1]):
        if byte < 255:
            label = greatest[:at] + bytes([byte + 1])
            if following is None or label < following:
                return label
    return greatest
