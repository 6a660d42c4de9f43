"""Synthetic series, scored with exact fractions, every choice of discards and bipartite matching."""

import math
import random
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import combinations

NAMES = "Tern Avocet Skua Dunlin Petrel Knot Fulmar Eider Curlew Gannet Shag Puffin Merlin Brent"


def sample(seed, small=False):
    rng = random.Random(seed)
    boats = {name: rng.choice([800, 1000, 1000, 1200]) for name in NAMES.split()[: 4 if small else 14]}
    races = []
    for _ in range(3 if small else [7, 3, 7, 6][seed % 4]):
        start, results = datetime(2026, 6, 1, rng.choice([10, 23]), 30), {}
        for boat in rng.sample(list(boats), len(boats) - rng.randrange(2 if small else 4)):
            laps, code = (
                rng.choice([2, 3, 3]),
                rng.choice([None] * 9 + ["RET", "DSQ", "DNE", "PEN", "PEN", "RDG", "RDG"]),
            )
            finish = start + timedelta(seconds=laps * boats[boat] + 42 * rng.randrange(6))
            results[boat] = {} if code == "RET" else {"finish": f"{finish:%H:%M:%S}", "laps": laps}
            if code:
                results[boat]["code"] = code
        races.append({"start": f"{start:%H:%M:%S}", "results": results})
    return {"boats": boats, "races": races}


def nearest(value):
    return math.floor(value + Fraction(1, 2))


def matching(options):
    holder = {}

    def seat(rival, tried):
        for place in options[rival]:
            if place not in tried:
                tried.add(place)
                if place not in holder or seat(holder[place], tried):
                    holder[place] = rival
                    return True
        return False

    return sum(seat(rival, set()) for rival in options)


def expected(given):
    boats, races, size = given["boats"], given["races"], len(given["boats"])
    corrected, points = [], {boat: [] for boat in boats}
    for race in races:
        results, times = race["results"], {}
        for boat, result in results.items():
            if result.get("code") != "RET":
                taken = datetime.strptime(result["finish"], "%H:%M:%S") - datetime.strptime(
                    race["start"], "%H:%M:%S"
                )
                laps = Fraction(max(other.get("laps", 0) for other in results.values()), result["laps"])
                times[boat] = nearest(taken.seconds * laps * 1000 / boats[boat])
        corrected.append(times)
        order = sorted((b for b in times if results[b].get("code") in (None, "PEN", "RDG")), key=times.get)
        for boat in boats:
            score = 10 * len(results if boat in results else boats) + 10
            if boat in order:
                shared = [10 * place for place, other in enumerate(order, 1) if times[other] == times[boat]]
                score = min(
                    score, sum(shared) // len(shared) + 2 * size * (results[boat].get("code") == "PEN")
                )
            points[boat].append(score)

    def races_with(boat, code):
        return {i for i, race in enumerate(races) if race["results"].get(boat, {}).get("code") == code}

    scores = {boat: list(row) for boat, row in points.items()}
    for boat in boats:
        basis = {i for i, race in enumerate(races) if boat in race["results"]} - races_with(boat, "RDG")
        for index in races_with(boat, "RDG") if basis else ():
            mean = nearest(Fraction(sum(points[boat][i] for i in basis), len(basis)))
            scores[boat][index] = min(mean, points[boat][index])

    def key(boat, *more):
        row = [*scores[boat], *more]
        free = set(range(len(row))) - races_with(boat, "DNE")
        choices = combinations(free, min(len(free), len(row) // 4))
        kept = min((sorted(s for i, s in enumerate(row) if i not in gone) for gone in choices), key=sum)
        return [sum(kept), *kept, *reversed(row), boat]

    places = range(10, 10 * size + 1, 10)
    keys = {boat: {place: key(boat, place) for place in places} for boat in boats}
    outlook = {}
    for boat in boats:
        positions = []
        for own, mine in keys[boat].items():
            rivals = [rival for rival in boats if rival != boat]
            positions.append(
                size - matching({r: [p for p in places if p != own and keys[r][p] > mine] for r in rivals})
            )
            positions.append(
                1 + matching({r: [p for p in places if p != own and keys[r][p] < mine] for r in rivals})
            )
        outlook[boat] = [min(positions), max(positions)]
    return {
        "corrected": corrected,
        "points": points,
        "scores": scores,
        "net": {boat: key(boat)[0] for boat in boats},
        "standings": sorted(boats, key=key),
        "outlook": outlook,
    }
