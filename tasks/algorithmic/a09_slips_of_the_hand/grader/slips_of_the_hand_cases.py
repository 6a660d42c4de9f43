"""Inputs, and a brute force that makes every slip."""

import hashlib
import json
import random
from string import ascii_lowercase

# The most keys, the longest name and the slips.
SMALL = {
    "one_slip": (26, 20, 1),
    "two_slips_two_keys": (2, 14, 2),
    "two_slips": (5, 9, 2),
    "three_slips_two_keys": (2, 9, 3),
    "three_slips": (6, 7, 3),
    "three_slips_many_keys": (26, 6, 3),
    "four_slips": (7, 5, 4),
}
LARGE = ["whole_row", "stammering", "three_slips", "four_slips"]


def variants(name, keys, slips):
    found = fresh = {name}
    for _ in range(slips):
        made = set()
        for word in fresh:
            for i, letter in enumerate(word):
                head, tail = word[:i], word[i:]
                made.update([head + letter + tail, head + tail[1:], head + tail[:2][::-1] + tail[2:]])
                near = [key for key in ascii_lowercase[:keys] if abs(ord(key) - ord(letter)) == 1]
                made.update(head + key + tail[1:] for key in near)
        found, fresh = found | made, made - found
    return sorted(found)


def brute(name, keys, slips, places):
    listed = variants(name, keys, slips)
    return len(listed), [listed[place] if place < len(listed) else None for place in places]


def spread(rng, end):
    return [0, end, *(rng.randrange(end // rng.choice([1, 3, 10]) + 1) for _ in range(18))]


def small(family, cases=6):
    rng = random.Random(family)
    most, longest, slips = SMALL[family]
    for _ in range(cases):
        keys = rng.randint(max(2, most - 1), most)
        name = "".join(rng.choices(ascii_lowercase[:keys], k=rng.randint(longest // 2 + 1, longest)))
        yield name, keys, slips, spread(rng, (2 * len(name)) ** slips)


def large(family, n=1000):
    rng = random.Random(family)
    n, slips = {"three_slips": (100, 3), "four_slips": (20, 4)}.get(family, (n, 2))
    if family == "stammering":
        pieces = ["".join(rng.choices("abcde", k=rng.randint(1, 4))) * rng.randint(1, 9) for _ in range(n)]
        name = "".join(pieces)[:n]
    else:
        name = "".join(rng.choices(ascii_lowercase if slips == 2 else "abcdfgz", k=n))
    return name, 26, slips, spread(rng, (2 * n) ** slips)


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
