"""Synthetic hostel surveys. Run it to rewrite data/."""

import random
from datetime import date, timedelta
from pathlib import Path

CARDS_HEADER = "hostel,night,booking,arrived,leaves,party"
# The survey nights are given as days after the first date.
VISIBLE = (
    5,
    date(2023, 12, 29),
    {
        "Fell End": [0, 2, 4, 18, 61, 63],
        "Quayside": [1, 8, 15, 22, 62, 64],
        "The Mill": [3, 4, 5, 40],
    },
)


def card(rng, hostel, night, booking, arrived, nights, guests):
    def day(value):
        styles = [f"{value.day} {value:%b}", f"{value}", f"{value:%d/%m}", f"{value.day} {value:%B}"]
        return rng.choices(styles, [70, 15, 12, 3])[0]

    leaves = day(arrived + timedelta(nights))
    if rng.random() < (0.25 if nights % 7 == 0 else 0.04):
        count, unit = (nights // 7, "week") if nights % 7 == 0 else (nights, "night")
        leaves = f"after {count} {unit}{'s' * (count > 1)}"
    elif arrived + timedelta(nights - 1) == night and rng.random() < 0.05:
        leaves = "tomorrow"
    start = "today" if arrived == night and rng.random() < 0.05 else day(arrived)
    party = f"2+{guests - 2}" if guests > 2 and rng.random() < 0.15 else guests
    return (
        f"{hostel},{night},{rng.choices(['B', 'b', 'B-0'], [95, 3, 2])[0]}{booking},{start},{leaves},{party}"
    )


def generate(seed, first, hostels):
    """The files, the surveyed stays, and each hostel's survey nights."""
    rng = random.Random(seed)
    diary, cards, truth, surveys = [], [], [], {}
    for place, (hostel, offsets) in enumerate(hostels.items()):
        surveys[hostel] = held = [first + timedelta(offset) for offset in offsets]
        abandoned, empty = first + timedelta(11 + place), first + timedelta(150)
        diary += [f"{hostel},{night},{rng.choice(['held', 'held', 'Held'])}" for night in held]
        diary += [f"{hostel},{abandoned},not held (abandoned)", f"{hostel},{held[1]},held"]
        booking = 100
        for offset in range(-60, max(offsets) + 1):
            for _ in range(rng.randrange(8, 20)):
                booking += 1
                arrived = first + timedelta(offset)
                nights = rng.choices(
                    [1, 2, 3, 4, 5, 7, 10, 14, 21, 45], [340, 250, 130, 80, 50, 70, 30, 25, 10, 3]
                )[0]
                guests = rng.choice([1, 1, 2, 2, 3, 4, 6] if nights < 7 else [1, 1, 2])
                met = [night for night in held if 0 <= (night - arrived).days < nights]
                for night in met:
                    revised = night != met[-1] and rng.random() < 0.1
                    planned = (night - arrived).days + 1 if revised else nights
                    cards.append(card(rng, hostel, night, booking, arrived, planned, guests + revised))
                if 0 <= (abandoned - arrived).days < nights and rng.random() < 0.2:
                    cards.append(card(rng, hostel, abandoned, booking, arrived, nights, guests + 1))
                if met:
                    truth.append((hostel, booking, str(arrived), nights, guests))
        if place == 1:
            held.append(empty)
            diary.append(f"{hostel},{empty},held (no guests)")
    rng.shuffle(cards)
    rng.shuffle(diary)
    files = {"nights.csv": ["hostel,night,status", *diary], "cards.csv": [CARDS_HEADER, *cards]}
    return {name: "\n".join(lines) + "\n" for name, lines in files.items()}, sorted(truth), surveys


if __name__ == "__main__":
    for file_name, text in generate(*VISIBLE)[0].items():
        (Path(__file__).parents[1] / "data" / file_name).write_text(text)
