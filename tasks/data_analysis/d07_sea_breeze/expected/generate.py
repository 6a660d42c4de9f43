"""Synthetic logs of a wind mast. Run it to rewrite data/."""

import math
import random
from datetime import datetime, timedelta
from pathlib import Path

VISIBLE = 3, datetime(2025, 7, 1), 36, 200
POINTS = ["N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"]
UNITS = {"m/s": 1, "knots": 1852 / 3600, "km/h": 1 / 3.6}


def weather(rng, start, days, breeze_from):
    """Readings of (time, speed, direction)."""
    systems = [complex(rng.gauss(1.5, 2), rng.gauss(0, 2)) for _ in range(days)]
    breeze = complex(math.cos(math.radians(breeze_from)), math.sin(math.radians(breeze_from)))
    minute = 0
    while minute < days * 1440:
        wind = systems[minute // 1440] + 1.1 * breeze * (660 < minute % 1440 < 1140)
        wind += complex(rng.gauss(0, 0.9), rng.gauss(0, 0.9))
        yield start + timedelta(minutes=minute), abs(wind), math.degrees(math.atan2(wind.imag, wind.real))
        minute += (
            rng.randrange(70, 300) if rng.random() < 0.025 else rng.randrange(4, 30 if abs(wind) > 4 else 61)
        )


def generate(seed, start, days, breeze_from):
    """The log's text, and each reading as time: (m/s, true degrees), or None if it says nothing."""
    rng = random.Random(seed)
    entries, truth, unit, error = [], {}, "m/s", 0
    for time, speed, direction in weather(rng, start, days, breeze_from):
        if rng.random() < 0.006:
            unit = rng.choice(["m/s", *UNITS])
        if rng.random() < 0.005:
            error = rng.choice([0, 0, 12, -8, 25])
        shown_speed, shown = round(speed / UNITS[unit], 1), round(direction + error) % 360 or 360
        vane, cups, fate = f"{shown:03}", f"{shown_speed}", rng.random()
        if fate < 0.04:
            place = round(shown / 22.5) % 16
            vane, shown = POINTS[place], place * 22.5
        wind = shown_speed * UNITS[unit], (shown - error) % 360
        if wind[0] < 0.5:
            wind, vane = (0.0, None), rng.choice([vane, "999", "---"])
        elif fate > 0.985:
            wind, vane = None, rng.choice(["999", "---"])
        if 0.5 < fate < 0.515:
            wind, cups = None, rng.choice(["-99.9", "999.9", "---"])
        stamp = f"{time:%Y-%m-%d %H:%M}"
        entries.append((f"{stamp} {cups} {vane}", unit, error))
        truth[time] = wind
    pieces = []
    for first in range(0, len(entries), 240):
        lines, unit, error = [f"# piece {first // 240 + 1}: date time speed direction"], "m/s", 0
        for line, own_unit, own_error in entries[max(0, first - 9) : first + 240]:
            if own_unit != unit:
                lines.append(f"# speed in {own_unit}")
            if own_error != error:
                side = "high" if own_error > 0 else "low"
                lines.append(
                    f"# vane reads {abs(own_error)} degrees too {side}" if own_error else "# vane true"
                )
            if rng.random() < 0.003:
                lines.append(rng.choice(["# battery low", "# gull on the mast"]))
            lines.append(line)
            unit, error = own_unit, own_error
        pieces.append("\n".join(lines) + "\n")
    rng.shuffle(pieces)
    return "\n".join(pieces), truth


if __name__ == "__main__":
    (Path(__file__).parents[1] / "data" / "mast.log").write_text(generate(*VISIBLE)[0])
