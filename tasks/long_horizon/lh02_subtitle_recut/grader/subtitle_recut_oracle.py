"""Synthetic films, and their answers from a table of every frame and from trying every line break."""

import random
from itertools import accumulate, groupby

LABELS = [
    f"00:{minute:02}:{second:02};{frame:02}"
    for minute in range(25)
    for second in range(60)
    for frame in range(30)
    if second or frame > 1 or minute % 10 == 0
]
WORDS = "I a no go the tide boat never lights harbour tomorrow lighthouse"


def sample(seed, small=False):
    rng, cues, now = random.Random(seed), [], 1700
    for _ in range(4 if small else 90):
        start = now + rng.choice([0, 0, 1, 5, 40, 20 if small else 1000])
        now = start + rng.choice([7, 8, 30, 60, 90])
        cues.append([start, now, " ".join(rng.choices(WORDS.split(), k=rng.randint(1, 10)))])
    edit = [[cues[0][0], cues[2][1]]]
    for _ in range(2 if small else 16):
        start = rng.choice([edit[-1][1], edit[-1][1] - 3, rng.choice(cues)[0] + 4])
        edit.append([start, max(start + 5, min(start + 4000, rng.choice(cues)[1] - 4))])
    return {
        "cues": [[LABELS[a], LABELS[b], text] for a, b, text in cues],
        "edit": [[LABELS[a], LABELS[b]] for a, b in edit[: 3 if small else 11]],
        "width": rng.choice([18, 22]),
    }


def breakings(words, width):
    if not words:
        yield []
    for count in range(1, len(words) + 1):
        if len(line := " ".join(words[:count])) <= width:
            yield from ([line, *rest] for rest in breakings(words[count:], width))


def expected(given):
    number = {label: frame for frame, label in enumerate(LABELS)}
    frames = {key: [[number[row[0]], number[row[1]]] for row in given[key]] for key in ("cues", "edit")}
    shown = {frame: cue for cue, span in enumerate(frames["cues"]) for frame in range(*span)}
    film = [shown.get(frame) for span in frames["edit"] for frame in range(*span)]
    recut, now = [], 0
    for cue, run in groupby(film):
        start, now = now, now + len(list(run))
        if cue is not None and now - start >= 8:
            recut.append([start, now, cue])
    lines = [
        min(
            breakings(given["cues"][cue][2].split(), given["width"]),
            key=lambda way: (len(way), max(map(len, way)), [len(line) for line in way]),
        )
        for _, _, cue in recut
    ]
    lengths = [max(b - a, 2 * len("".join(text))) for (a, b, _), text in zip(recut, lines, strict=True)]
    rooms = list(accumulate((length + 2 for length in lengths), initial=0))[:-1]
    wishes = [run[0] - room for run, room in zip(recut, rooms, strict=True)]
    shifts = sorted({0, *(wish for wish in wishes if wish > 0)})
    best = [(0, ())] * len(shifts)
    for wish in wishes:
        best = [
            (cost + abs(wish - shift), (*way, shift))
            for (cost, way), shift in zip(accumulate(best, min), shifts, strict=True)
        ]
    spans = zip(min(best)[1], rooms, lengths, strict=True)
    subtitles = [[LABELS[shift + room], LABELS[shift + room + length]] for shift, room, length in spans]
    return {"frames": frames, "recut": recut, "lines": lines, "subtitles": subtitles}
