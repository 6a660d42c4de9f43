"""Subtitles for a film that was cut again."""

import argparse
import hashlib
import json
import statistics
from functools import cache
from pathlib import Path

SHORTEST_RUN, GAP = 8, 2
MINUTE, TEN_MINUTES = 1798, 17982


def _frame(timecode):
    hours, minutes, seconds, frame = map(int, timecode.replace(";", ":").split(":"))
    minutes += 60 * hours
    return (minutes * 60 + seconds) * 30 + frame - 2 * (minutes - minutes // 10)


def _timecode(frame):
    tens, rest = divmod(frame, TEN_MINUTES)
    seconds, frame = divmod(frame + 18 * tens + 2 * (max(0, rest - 2) // MINUTE), 30)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02};{frame:02}"


def frames(data):
    return {key: [[_frame(row[0]), _frame(row[1])] for row in data[key]] for key in ("cues", "edit")}


def recut(data):
    runs, position = [], 0
    for first, last in data["frames"]["edit"]:
        for cue, (begin, finish) in enumerate(data["frames"]["cues"]):
            start, end = position + max(begin, first) - first, position + min(finish, last) - first
            if start < end:
                if runs and runs[-1][1:] == [start, cue]:
                    start = runs.pop()[0]
                runs.append([start, end, cue])
        position += last - first
    return [run for run in runs if run[1] - run[0] >= SHORTEST_RUN]


@cache
def _wrapped(words, width):
    """The fewest lines, with the earlier ones as short as they can be."""
    if not words:
        return []
    heads = ((" ".join(words[:count]), words[count:]) for count in range(1, len(words) + 1))
    return min(([line, *_wrapped(rest, width)] for line, rest in heads if len(line) <= width), key=len)


def lines(data):
    texts = [tuple(data["cues"][cue][2].split()) for _, _, cue in data["recut"]]
    return [
        min((_wrapped(words, width) for width in range(max(map(len, words)), data["width"] + 1)), key=len)
        for words in texts
    ]


def subtitles(data):
    # Less the room that the earlier subtitles need, the starts need only be sorted: an isotonic regression.
    blocks, packed, room = [], [], 0
    for (start, end, _), text in zip(data["recut"], data["lines"], strict=True):
        block = [start - room]
        while blocks and statistics.median_low(blocks[-1]) > statistics.median_low(block):
            block = blocks.pop() + block
        blocks.append(block)
        length = max(end - start, 2 * sum(map(len, text)))
        packed.append((room, room + length))
        room += length + GAP
    shifts = [max(0, shift) for block in blocks for shift in len(block) * [statistics.median_high(block)]]
    return [[_timecode(frame + shift) for frame in span] for span, shift in zip(packed, shifts, strict=True)]


STEPS = [frames, recut, lines, subtitles]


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
