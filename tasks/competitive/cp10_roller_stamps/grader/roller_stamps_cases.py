"""Inputs, and a brute force that presses every stamp."""

import hashlib
import random
from collections import Counter, defaultdict


def brute(rim):
    """The answers for each `wanted`, from 1 upwards."""
    inked, n = defaultdict(Counter), len(rim)
    for start in range(n):
        for end in range(start + 1, start + n + 1):
            inked[(rim + rim)[start:end]].update(place % n for place in range(start, end))
    stamps = sorted(inked, key=lambda stamp: (len(stamp), stamp))
    clean = {stamp: list(prints.values()).count(1) for stamp, prints in inked.items()}
    lists = [[stamp for stamp in stamps if clean[stamp] >= wanted] for wanted in range(1, n + 1)]
    return [(len(worthwhile), worthwhile[0]) for worthwhile in lists]


def pattern(rng, family, n):
    if family in ("two_letters", "five_letters"):
        return "".join(rng.choices("ab" if family == "two_letters" else "abcyz", k=n))
    if family == "self_similar":
        older, text = "b", "a"
        while len(text) < n:
            older, text = text, text * rng.choice([1, 1, 1, 2]) + older
        return text[:n]
    if family == "long_runs":
        return "".join("a" * rng.randint(1, 2 + n // 12) + "b" for _ in range(n // (1 + n // 99)))[:n]
    unit = "".join(rng.choices("abc", k=rng.randint(1, 6)))
    if family == "periodic":
        return unit * max(1, n // len(unit))
    letters = list((unit * n)[:n])
    for _ in range(2):
        letters[rng.randrange(n)] = rng.choice("ad")
    return "".join(letters)


def small(family, count=15):
    rng = random.Random(family)
    return [pattern(rng, family, rng.randint(2, 30)) for _ in range(count)]


def large(family):
    if family == "one_long_run":
        return "a" * 12_000 + pattern(random.Random(family), "two_letters", 300) + "a" * 7700, 4000
    wanted = {"self_similar": 13_000, "long_runs": 9000, "nearly_periodic": 7000}[family]
    rim = pattern(random.Random(family), family, 20_000)
    return rim, wanted


def summary(answer):
    count, stamp = answer
    return [count, hashlib.sha256(repr(stamp).encode()).hexdigest()]


SMALL = ["two_letters", "five_letters", "self_similar", "long_runs", "periodic", "nearly_periodic"]
LARGE = ["self_similar", "long_runs", "nearly_periodic", "one_long_run"]


def cross_check(gold):
    for family in SMALL:
        for rim in small(family, 80):
            assert [gold["worthwhile_stamps"](rim, k + 1) for k in range(len(rim))] == brute(rim), rim


def large_answers(gold):
    return {family: summary(gold["worthwhile_stamps"](*large(family))) for family in LARGE}
