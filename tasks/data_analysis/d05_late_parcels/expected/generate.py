"""Synthetic parcel exports. Run it to rewrite data/."""

import random
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

# For each zone: its prefixes, Hare's share of its parcels, and its chance of delay.
VISIBLE = (
    7,
    620,
    {
        "city": (["01", "10", "801"], 0.15, 0.08),
        "country": (["0", "1", "8"], 0.5, 0.2),
        "hills": (["019", "80", "09"], 0.85, 0.5),
        "islands": (["185"], 1, 0.6),
    },
)


def written(rng, time):
    style = rng.choices(["Z", "local", "plain", "seconds"], [50, 35, 14, 1])[0]
    if style == "local":
        return time.astimezone(timezone(timedelta(hours=rng.choice([2, 2, 1, -4])))).isoformat(
            timespec="minutes"
        )
    return {
        "Z": f"{time:%Y-%m-%dT%H:%M}Z",
        "plain": f"{time:%Y-%m-%d %H:%M}",
        "seconds": f"{time.timestamp():.0f}",
    }[style]


def generate(seed, size, zones):
    """The files, and each parcel as (number, courier, service, zone, deadline, deliveries).

    A delivery is the time of its scan, and that of the scan which struck it out, or None.
    """
    rng = random.Random(seed)
    prefixes = {prefix: zone for zone, (own, _, _) in zones.items() for prefix in own}
    parcels, scans, truth = [], [], []
    for number in range(101, 101 + size):
        postcode = (rng.choice(list(prefixes)) + f"{rng.randrange(10_000):04}")[:5]
        zone = prefixes[max(filter(postcode.startswith, prefixes), key=len)]
        _, share, risk = zones[zone]
        service = rng.choice(["standard", "standard", "express"])
        courier = "Hare" if rng.random() < share ** (0.6 if service == "express" else 1) else "Stork"
        hub = rng.choices(["North", "South"], [3, 1] if courier == "Hare" else [1, 2])[0]
        risk += 0.12 * (service == "express") + 0.14 * (hub == "South") + 0.04 * (courier == "Stork")
        deadline = datetime(2025, 6, 2, 16, tzinfo=UTC) + timedelta(days=(number - 101) * 30 // size)
        minutes = rng.randrange(1, 300) if rng.random() < risk else -rng.choice([0, *range(0, 400, 13)])
        time, fate = deadline + timedelta(minutes=minutes), rng.random()
        earlier, later = ([time + sign * timedelta(hours=h) for h in (7, 20, 50)] for sign in (-1, 1))
        deliveries = [(time, None)]
        if fate < 0.03:
            deliveries = []
        elif fate < 0.06:
            deliveries.insert(0, (earlier[1], earlier[0]))
        elif fate < 0.09:
            deliveries.append((later[0], rng.choice([None, later[1]])))
        elif fate < 0.11:
            deliveries = [(time, later[2])]
        events = [
            (at, kind)
            for pair in deliveries
            for at, kind in zip(pair, ("delivered", "void"), strict=True)
            if at
        ]
        if fate > 0.93:
            events.append((earlier[0], "not delivered"))
        for at, kind in events:
            for _ in range(1 + (rng.random() < (0.3 if kind == "void" else 0.02))):
                scans.append(
                    f"{rng.choices(['P', 'P00', 'p'], [94, 4, 2])[0]}{number},{written(rng, at)},{kind}"
                )
        code = rng.choices([postcode, postcode.lstrip("0"), f"D-{postcode}"], [70, 27, 3])[0]
        name = courier.upper() if rng.random() < 0.02 else courier
        label = "EXP" if service == "express" and rng.random() < 0.04 else service
        parcels.append(f"P{number},{label},{code},{name},{hub},{written(rng, deadline)}")
        truth.append((number, courier, service, zone, deadline, deliveries))
    rng.shuffle(scans)
    files = {
        "zones.csv": ["prefix,zone", *map(",".join, sorted(prefixes.items()))],
        "parcels.csv": ["parcel,service,postcode,courier,hub,deadline", *parcels],
        "scans.csv": ["parcel,time,event", *scans],
    }
    return {name: "\n".join(lines) + "\n" for name, lines in files.items()}, truth


if __name__ == "__main__":
    for file_name, text in generate(*VISIBLE)[0].items():
        (Path(__file__).parents[1] / "data" / file_name).write_text(text)
