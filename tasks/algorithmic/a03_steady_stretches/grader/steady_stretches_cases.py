"""Inputs, and a brute force that unpacks every reading."""

import hashlib
import random

SMALL = ["jumps", "joined", "rising", "falling", "plateaus", "no_tolerance", "unequal_slopes"]
LARGE = ["wandering", "long_climb", "closing_in"]


def brute(settings, ramps):
    tolerance, least, most = settings
    readings, answers = [], []
    for count, first, step in ramps:
        steady = []
        for k in range(count):
            low = high = first + k * step
            readings.append(low)
            for length, reading in enumerate(reversed(readings), 1):
                low, high = min(low, reading), max(high, reading)
                if high - low > tolerance:
                    break
                if least <= length <= most:
                    steady.append((length, len(readings) - length))
        answers.append((len(steady), *max(steady, key=lambda stretch: stretch[0], default=(0, None))))
    return answers


def small(family, cases=60):
    rng = random.Random(family)
    steps = {
        "rising": range(6),
        "falling": range(-5, 1),
        "plateaus": [0, 0, 1, -1],
        "no_tolerance": [0, 1, -1],
    }
    for _ in range(cases):
        ramps, last = [], 0
        for _ in range(10):
            count, step = rng.randint(1, rng.choice([2, 12])), rng.choice(steps.get(family, range(-5, 6)))
            if family == "unequal_slopes":
                step = rng.choice([-1, 1, 2, 3, 7, 11, 13])
            first = last + rng.randint(-1, 1) * rng.randint(0, {"jumps": 25, "joined": 0}.get(family, 3))
            ramps.append((count, first, step))
            last = first + step * (count - 1)
        tolerance = 0 if family == "no_tolerance" else rng.randint(1, rng.choice([8, 60]))
        least = rng.randint(1, rng.choice([2, 12]))
        yield (tolerance, least, least + rng.choice([0, 1, 3, 7, 10**9])), ramps


def large(family, size=15_000):
    rng = random.Random(family)
    ramps, last = [], 0
    for n in range(size):
        count, step = rng.randint(1, 10 ** rng.choice([3, 9])), rng.randint(1, 10**5)
        if family == "wandering":
            step *= rng.choice([-1, 0, 1])
        elif family == "closing_in":
            side = (-1) ** n
            count, last, step = 10**12 - n, side * (10**18 - n * 6 * 10**13), -side * rng.randint(1, 99)
            if n > size * 0.8:
                last, step = n * 10**13, side * rng.randint(1, 10**6) * (n % 97 == 0) + 7
        ramps.append((count, last, step))
        last += count * step + rng.randint(-(10**5), 10**5)
    settings = {
        "wandering": (4 * 10**14, 10**9, 10**11),
        "long_climb": (8 * 10**16, 10**11, 16 * 10**11),
        "closing_in": (18 * 10**17, 10**12 // 3, 10**18),
    }
    return settings[family], ramps


def digest(answers):
    return hashlib.sha256(repr(answers).encode()).hexdigest()


def checked_answers(gold):
    def run(settings, ramps):
        monitor = gold.Monitor(*settings)
        return [monitor.feed(*ramp) for ramp in ramps]

    for family in SMALL:
        for case in small(family, 150):
            assert run(*case) == brute(*case), case
    return {family: digest(run(*large(family))) for family in LARGE}
