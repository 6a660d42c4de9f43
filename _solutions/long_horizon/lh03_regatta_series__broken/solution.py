"""Scoring a sailing club's series."""

import argparse
import hashlib
import json
from pathlib import Path

DAY = 86_400


def _seconds(clock):
    hours, minutes, seconds = map(int, clock.split(":"))
    return hours * 3600 + minutes * 60 + seconds


def _half_up(numerator, denominator):
    return (2 * numerator + denominator) // (2 * denominator)


def _codes(data):
    ashore = {"code": "ashore"}
    return {
        boat: [race["results"].get(boat, ashore).get("code") for race in data["races"]]
        for boat in data["boats"]
    }


def corrected(data):
    tables = []
    for race in data["races"]:
        finishers = {boat: result for boat, result in race["results"].items() if "finish" in result}
        most = max((result["laps"] for result in finishers.values()), default=0)
        tables.append({})
        for boat, result in finishers.items():
            elapsed = (_seconds(result["finish"]) - _seconds(race["start"])) % DAY
            tables[-1][boat] = _half_up(elapsed * 1000 * most, data["boats"][boat] * result["laps"])
    return tables


def points(data):
    codes, fleet = _codes(data), len(data["boats"])
    table = {boat: [] for boat in data["boats"]}
    for index, (race, times) in enumerate(zip(data["races"], data["corrected"], strict=True)):
        placed = sorted(time for boat, time in times.items() if codes[boat][index] not in ("DSQ", "DNE"))
        worst = 10 * (len(race["results"]) + 1)
        for boat, row in table.items():
            code = codes[boat][index]
            if code == "ashore":
                row.append(10 * (fleet + 1))
            elif code in ("RET", "DSQ", "DNE"):
                row.append(worst)
            else:
                earned = 10 * placed.index(times[boat]) + 5 * (placed.count(times[boat]) + 1)
                row.append(min(worst, earned + 2 * fleet) if code == "PEN" else earned)
    return table


def scores(data):
    table = {}
    for boat, codes in _codes(data).items():
        races = list(zip(data["points"][boat], codes, strict=True))
        basis = [score for score, code in races if code not in ("ashore", "RDG")]
        table[boat] = [
            min(score, _half_up(sum(basis), len(basis))) if code == "RDG" and basis else score
            for score, code in races
        ]
    return table


def _kept(scores, codes):
    fixed = [score for score, code in zip(scores, codes, strict=True) if code == "DNE"]
    others = sorted((score for score, code in zip(scores, codes, strict=True) if code != "DNE"), reverse=True)
    return sorted(fixed + others[len(scores) // 4 :])


def _rank(boat, scores, kept):
    return sum(kept), kept, scores[::-1], boat


def net(data):
    return {boat: sum(_kept(data["scores"][boat], codes)) for boat, codes in _codes(data).items()}


def standings(data):
    codes, table = _codes(data), data["scores"]
    return sorted(table, key=lambda boat: _rank(boat, table[boat], _kept(table[boat], codes[boat])))


def _most_served(wishes):
    """A wish is the places that would do for one rival. Wishes are nested, so the narrowest goes first."""
    served = 0
    for places in sorted(wishes, key=len):
        served += len(places) > served
    return served


def outlook(data):
    codes, places = _codes(data), range(1, len(data["boats"]) + 1)
    rank = {
        (boat, place): _rank(boat, [*scores, 10 * place], [*_kept(scores, codes[boat]), 10 * place])
        for boat, scores in data["scores"].items()
        for place in places
    }

    def most_rivals(boat, own, *, ahead):
        return _most_served(
            [place for place in places if place != own and (rank[rival, place] < rank[boat, own]) == ahead]
            for rival in data["boats"]
            if rival != boat
        )

    return {
        boat: [
            len(places) - most_rivals(boat, places[0], ahead=False),
            1 + most_rivals(boat, places[-1], ahead=True),
        ]
        for boat in data["boats"]
    }


STEPS = [corrected, points, scores, net, standings, outlook]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, required=True)
    parser.add_argument("--in", dest="source", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    given = options.source.read_bytes()
    data = json.loads(given)["data"]
    step = STEPS[options.step - 1]
    data[step.__name__] = step(data)
    provenance = hashlib.sha256(given).hexdigest()
    options.out.write_text(json.dumps({"step": options.step, "data": data, "provenance": provenance}))


if __name__ == "__main__":
    main()
