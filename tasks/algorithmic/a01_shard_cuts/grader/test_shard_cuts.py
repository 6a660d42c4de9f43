import random

import pytest

from evaluation.kit import probe

RECORDS = 60_000


def label(greatest, following):
    """For each length in turn, tries the smallest bytes of that length that is not below the key."""
    for length in range(1, len(greatest)):
        prefix = greatest[:length].rstrip(b"\xff")
        if prefix:
            above = (int.from_bytes(prefix) + 1).to_bytes(len(prefix))
            if following is None or above < following:
                return above
    return greatest


def by_sorting(index, shards, pad=lambda key: key):
    live = sorted((key, size) for key, size in dict(index).items() if size is not None)
    total, reached, shard, found = sum(size for _, size in live), 0, 1, {}
    for key, size in live:
        found.setdefault(shard, []).append((key, size))
        reached += size
        while shard < shards and reached * shards >= shard * total:
            shard += 1
    parts = list(found.values())
    following = [*(pad(part[0][0]) for part in parts[1:]), None]
    return [
        (label(pad(part[-1][0]), after), len(part), sum(size for _, size in part))
        for part, after in zip(parts, following, strict=False)
    ]


@probe
def cut(solution, index, shards):
    reads = [iter(index) for _ in range(3)]
    return solution.shard_cuts(lambda: reads.pop(), shards)


@probe
def cut_padded(solution, index, shards, head, tail):
    """Pads each key as it is read."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
    reads = [((b"".join((head, key, tail)), size) for key, size in index) for _ in range(3)]
    return solution.shard_cuts(lambda: reads.pop(), shards)


def test_worked_example(solution):
    index = [(b"dog", 1), (b"bee", 4), (b"elk", 0), (b"ant", 1), (b"bee", 7), (b"cat", 3)]
    index += [(b"cow", 5), (b"cow", None)]
    assert cut(solution, index, 4) == [(b"c", 2, 8), (b"d", 1, 3), (b"f", 2, 1)]


def test_a_deleted_key_can_come_back(solution):
    index = [(b"a", 1), (b"a", None), (b"b", None)]
    assert cut(solution, index, 2) == []
    assert cut(solution, [*index, (b"a", 0)], 2) == [(b"a", 1, 0)]


def test_labels_between_close_keys(solution):
    for low, high, expected in [
        (b"a\xff\x01z", b"b", b"a\xff\x02"),
        (b"azz", b"b\0", b"b"),
        (b"ab", b"ab\0", b"ab"),
        (b"aa", b"z", b"b"),
        (b"a\xff\xff", b"b", b"a\xff\xff"),
    ]:
        assert cut(solution, [(high, 1), (low, 1)], 2)[0] == (expected, 1, 1)


def test_no_records_and_the_empty_key(solution):
    assert cut(solution, [], 3) == []
    assert cut(solution, [(b"", 2)], 3) == [(b"", 1, 2)]


def test_one_shard_takes_everything(solution):
    assert cut(solution, [(b"b", 0), (b"a", 5)], 1) == [(b"b", 2, 5)]


def test_a_total_of_nothing_is_reached_at_the_smallest_key(solution):
    index = [(b"%04d" % (n * 7 % 5000), 0) for n in range(1, 5001)]
    assert cut(solution, index, 5) == [(b"0000", 1, 0), (b"5", 4999, 0)]


def test_weightless_records_after_the_last_cut_make_a_shard(solution):
    assert cut(solution, [(b"b", 0), (b"a", 5)], 2) == [(b"a", 1, 5), (b"b", 1, 0)]


def test_shares_are_exact(solution):
    index = [(b"a", 10**29), (b"b", 1), (b"c", 10**29)]
    assert cut(solution, index, 2) == [(b"b", 2, 10**29 + 1), (b"c", 1, 10**29)]


@pytest.mark.parametrize(("records", "cases"), [(12, 100), (6000, 4)], ids=["short", "long"])
def test_random_indexes_agree_with_sorting(solution, records, cases):
    rng = random.Random(records)
    for _ in range(cases):
        longest = rng.choice([2, 9])
        index = [
            (bytes(rng.choices(b"\0ab\xfe\xff", k=rng.randint(0, longest))), rng.choice([None, 0, 0, 1, 3]))
            for _ in range(rng.randint(records // 2, records))
        ]
        shards = rng.randint(1, 12)
        assert cut(solution, index, shards) == by_sorting(index, shards)


def large(family):
    rng = random.Random(family)
    if family == "sorted_with_a_common_key":
        return [(min(n, 25_000) if n < 45_000 else n, rng.randrange(9)) for n in range(RECORDS)]
    if family == "every_fourth_record_apart":
        return [(rng.randrange(10**8) + (n % 4 > 0) * 10**9, rng.randrange(99)) for n in range(RECORDS)]
    if family == "mostly_deleted":
        keys = rng.sample(range(10**6), RECORDS // 2)
        return [(key, 10**9) for key in keys] + [(key, None if key % 97 else key % 5) for key in keys]
    light = [(10**9 + rng.randrange(10**6), 1) for _ in range(RECORDS - 4000)]
    heavy = [(side + n, 10**24 + n) for n in range(2000) for side in (0, 2 * 10**9)]
    return light + heavy


@pytest.mark.parametrize(
    ("family", "before"),
    [
        ("sorted_with_a_common_key", 3996),
        ("every_fourth_record_apart", 300),
        ("cut_among_light_records", 900),
        ("mostly_deleted", 2000),
    ],
)
def test_large_index_in_little_memory(gate, family, before):
    index = [(number.to_bytes(4), size) for number, size in large(family)]
    head, tail = random.Random(1).randbytes(before), random.Random(2).randbytes(3996 - before)
    found = cut_padded(gate(cpu_seconds=8, memory_mb=80), index, 12, head, tail)
    assert found == by_sorting(index, 12, lambda key: head + key + tail)


def test_growth(growth):
    growth(lambda timed, n: cut(timed, [(b"%d" % k, 1) for k in range(n)], 4), [2000, 4000, 8000, 16_000])
