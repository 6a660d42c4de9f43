"""Inputs, and a brute force that lists the tunes."""

from itertools import accumulate, product

MODULUS = 998_244_353


def brute(length, bells, hammers):
    """A tune, up to turning, is its cycle of intervals."""
    seen, count = set(), 0
    for steps in product([step for step in range(bells) if step % hammers], repeat=length - 1):
        steps = (*steps, -sum(steps) % bells)
        if steps[-1] % hammers and steps not in seen:
            mirrored = tuple(-step % bells for step in steps)
            for form in (steps, steps[::-1], mirrored, mirrored[::-1]):
                seen.update(form[cut:] + form[:cut] for cut in range(length))
            tune = [total % bells for total in accumulate(steps)]
            count += all(tune != tune[cut:] + tune[:cut] for cut in range(1, length))
    return count


def small(family, budget=1500):
    for bells in range(1, 19):
        for hammers in range(1, bells + 1):
            if bells % hammers == 0 and SMALL[family](bells, hammers):
                for length in range(1, 17):
                    if (bells - bells // hammers) ** (length - 1) <= budget:
                        yield length, bells, hammers


SMALL = {
    "a_hammer_for_each_bell": lambda bells, hammers: bells == hammers,
    "one_or_two_hammers": lambda bells, hammers: hammers <= 2,
    "odd_bells": lambda bells, hammers: bells % 2 and 1 < hammers < bells,
    "even_bells_odd_hammers": lambda bells, hammers: bells % 2 == 0 and hammers % 2 and hammers > 1,
    "opposite_bells_share_a_hammer": lambda bells, hammers: hammers % 2 == 0 and bells // hammers % 2 == 0,
    "opposite_bells_do_not": lambda bells, hammers: hammers % 2 == 0 and bells // hammers in (3, 5, 7),
}
MIDDLING = [
    (n, k, h) for n in (24, 45, 60, 64, 210) for k, h in ((12, 4), (36, 6), (45, 15), (30, 5), (90, 6))
]
P = MODULUS
AWKWARD = [(P, 12, 4), (6 * P, 30, 6), (12, P, P), (10, 6 * P, 3), (4 * P, 8 * P, 2 * P), (9, P + 1, P + 1)]
LARGE = {
    "many_divisors": (963_761_198_400, 963_761_198_400, 720_720),
    "many_odd_divisors": (902_522_205_585, 802_241_960_520, 2520),
    "prime_length": (999_999_999_989, 10**12, 2**12),
}


def cross_check(gold):
    for family in SMALL:
        for case in small(family, 40_000):
            assert gold["count_tunes"](*case) == brute(*case), case


def large_answers(gold):
    groups = {"middling": MIDDLING, "awkward": AWKWARD} | {name: [case] for name, case in LARGE.items()}
    return {name: [gold["count_tunes"](*case) for case in cases] for name, cases in groups.items()}
