"""Synthetic programs, and their answers by rewriting text, iterating sets and emulating the image."""

import random
import re
from fractions import Fraction
from functools import cache

JUMPS = ("jmp", "jz", "jnz")
PHRASES = [
    "in|jz 2f|add {n}|out|2:",
    "in|and {n}|jnz {far}|jz 1f|set 9|1: out",
    "in|1: add 64|and $C0|jnz 1b|jnz {far}",
    "in|jz 1f|jnz 2f|2:|1: ; both ways: here",
    "in|jnz 1f|out|1: jz {far}|2: jnz 2f|add {n}|2: out",
    "in|and 3|1: jz 1f|add -1|jmp 1b|1: jnz {far}",
    "in|jz 3f|.rept {k}|add # * STEP|.endr|3:",
    "in|3: add 16|.rept {k} - 1|add 32|.endr|and $F0|jnz 3b",
    ".rept 3|.rept # * 2 - 1|1: add #+WIDE|jz 1f|.endr|1: and -1 - #|.endr",
    "in|jz 1f|jmp 2f|1: jz 3f|3: jmp 1b|2: out",
    "in|jnz 1f|jmp 2f|1: jz {far}|2: add {n}",
    "in|add {n}|jnz 2f|out|halt|2:",
    "set {n}|jnz 1f|out|1: out",
    "in|jz 3f|in|jnz {far}|.rept {k} - 2|add 2|.endr|3: out",
]


def sample(seed, small=False):
    rng, blocks = random.Random(seed), 3 if small else 28
    source = [".equ WIDE STEP * -7 / 2 + 010", f".equ STEP {rng.randrange(3, 30)} - 40 % ($0b - BASE)"]
    for number, phrase in enumerate(rng.sample(PHRASES * 2, blocks)):
        operand = rng.choice(["WIDE", "1 + STEP * 2", "-(WIDE / -4)", "- -7 % -4", "$1f", "12"])
        text = phrase.format(n=operand, k=rng.randint(6, 8), far=f"part{rng.randrange(blocks)}")
        source += [f"part{number}:", *("  " + line for line in text.split("|"))]
    source += ["", ".equ BASE 4 ; defined last", "halt"]
    run, wanted = emulator(bytes.fromhex(assembled(source)["image"])), [[0, 1]]
    for length in (2,) if small else (2, 3, 5):
        at, printed = run(0, 0)
        for _ in range(60):
            if at is not None:
                at, more = run(at, rng.randrange(1, 256))
                printed += more
        wanted.append(printed[:length])
    return {"source": source, "wanted": wanted}


def evaluate(text, names):
    while re.search("[A-Z#$]", text):
        text = re.sub(r"\$(\w+)", lambda match: str(int(match[1], 16)), text)
        text = re.sub("[A-Z]+|#", lambda match: f"({names[match[0]]})", text)

    def flat(match):
        total = 0
        for sign, minuses, digits in re.findall(r"([-+*/%])(-*)(\d+)", "+" + match[1]):
            value = int(digits) * (-1) ** len(minuses)
            if sign in "+-*":
                total = total * value if sign == "*" else total + value * int(sign + "1")
            else:
                whole = int(Fraction(total, value))
                total = whole if sign == "/" else total - whole * value
        return str(total)

    text = f"({text})".replace(" ", "")
    while "(" in text:
        text = re.sub(r"\(([^()]*)\)", flat, text)
    return int(text)


def expand(lines, names):
    rows, lines = [], iter(lines)
    for line in lines:
        if line.startswith(".rept"):
            body = []
            while sum(x.startswith(".rept") - (x == ".endr") for x in body) >= 0:
                body.append(next(lines))
            for done in range(evaluate(line[5:], names)):
                rows += expand(body[:-1], names | {"#": done})
        elif line and not line.startswith(".equ"):
            label, _, rest = line.rpartition(":")
            op, _, arg = rest.strip().partition(" ")
            rows.append(
                [
                    label or None,
                    op or None,
                    (arg if op in JUMPS else evaluate(arg, names) % 256) if arg else None,
                ]
            )
    return rows


def laid_out(code):
    """Tries both sizes of every jump. Only the last 17 bytes of a layout bear on what follows it."""
    jumps = {at: arg for at, (op, arg) in enumerate(code) if op in JUMPS}
    aligned, layouts = {arg for at, arg in jumps.items() if arg <= at}, [(0, [])]
    for at, (op, arg) in enumerate(code):
        sizes = [1 + (arg is not None)] if at not in jumps else [3 + (op != "jmp"), 1]
        ending, best = [j for j in jumps if max(j, jumps[j]) == at], {}
        spanning = [j for j in jumps if min(j, jumps[j]) <= at < max(j, jumps[j]) and abs(j - jumps[j]) < 17]
        for end, before in layouts:
            start = (end + 3) // 4 * 4 if at in aligned else end
            for size in sizes[:1] if at in jumps and abs(at - arg) > 16 else sizes:
                now = [*before, [start, size]]
                if all(now[j][1] > 1 or now[jumps[j]][0] - now[j][0] - 1 in range(-16, 16) for j in ending):
                    marks = (now[min(j, jumps[j])] for j in spanning)
                    key = (start + size) % 4, *((min(17, start + size - a), n) for a, n in marks)
                    best[key] = min((start + size, now), best.get(key, (start + size, now)))
        layouts = list(best.values())
    return min(layouts)[1]


def tangle(seed):
    """A program of tight, overlapping loops and skips."""
    rng, source = random.Random(seed), []
    for number in range(50):
        target = max(0, min(50, number + rng.choice([-3, -3, -2, -1, 3, 4, 4])))
        filler = ["add 1"] * rng.choice([0, 0, 1, 1, 2]) + ["out"] * rng.randrange(2)
        source += [f"part{number}: in", f"{rng.choice(['jz', 'jnz'])} part{target}", *filler]
    return {"source": [*source, "part50:", "halt"], "wanted": []}


def assembled(source):
    lines = [line.split(";")[0].strip() for line in source]
    names = dict(line.split(" ", 2)[1:] for line in lines if line.startswith(".equ"))
    rows, program = expand(lines, names), []
    for line, (_, op, arg) in enumerate(rows):
        if op in JUMPS:
            places = [i for i, row in enumerate(rows) if row[0] in (arg, arg[0])]
            place = min(i for i in places if i > line) if arg[1:] == "f" else places[0]
            place = max(i for i in places if i <= line) if arg[1:] == "b" else place
            arg = len([row for row in rows[:place] if row[1]])
        program += [[op, arg]] if op else []
    threaded = []
    for op, arg in program:
        if op in JUMPS:
            at, known = arg, ("jmp",) if op == "jmp" else JUMPS
            for _ in program:
                if program[at][0] in known:
                    at = at + 1 if {op, program[at][0]} == {"jz", "jnz"} else program[at][1]
            arg = arg if program[at][0] in known else at
        threaded.append([op, arg])

    held, before = [{0}] + [set() for _ in program], None
    while before != (before := list(map(len, held))):
        for at, (op, arg) in enumerate(threaded):
            now = set(held[at])
            if op in JUMPS:
                taken = {"jmp": now, "jz": now & {0}, "jnz": now - {0}}[op]
                held[arg] |= taken
                held[at + 1] |= now - taken
            elif op in ("add", "and"):
                held[at + 1] |= {(a + arg) & 255 if op == "add" else a & arg for a in now}
            elif now:
                held[at + 1].update({"in": range(256), "set": [arg], "out": now, "halt": []}[op])
    kept = {}
    for at, (op, arg) in reversed(list(enumerate(threaded))):
        if op in ("jz", "jnz"):
            agrees = [(a == 0) == (op == "jz") for a in held[at]]
            op = None if not any(agrees) else "jmp" if all(agrees) else op
        idle = op in JUMPS and arg > at and not any(i < arg for i in kept)
        if op and held[at] and not idle:
            kept[at] = op, arg
    code = [[op, sum(i < arg for i in kept) if op in JUMPS else arg] for _, (op, arg) in sorted(kept.items())]

    layout, image = laid_out(code), []
    for (op, arg), (start, size) in zip(code, layout, strict=True):
        image += [7] * (start - len(image))
        if op not in JUMPS:
            image += [["halt", "in", "out", "set", "add", "and"].index(op), arg][:size]
        elif size > 1:
            image += [*{"jmp": [], "jz": [0x63], "jnz": [0x43]}[op], 6, *divmod(layout[arg][0], 256)[::-1]]
        else:
            image.append(JUMPS.index(op) + 1 << 5 | layout[arg][0] - start - 1 & 31)
    return {
        "constants": {name: evaluate(name, names) for name in names},
        "expanded": rows,
        "program": program,
        "threaded": threaded,
        "values": before[:-1],
        "pruned": code,
        "addresses": layout,
        "image": bytes(image).hex(),
    }


def emulator(image):
    @cache
    def run(at, a):
        """The address after the next `in`, if one is reached, and what is printed on the way."""
        printed, seen = (), {}
        while (at, a) not in seen:
            seen[at, a] = printed
            byte, at = image[at], at + 1
            if byte < 2:
                return at if byte else None, printed
            if byte == 2:
                printed += (a,)
            elif byte < 6:
                a, at = [image[at], (a + image[at]) & 255, a & image[at]][byte - 3], at + 1
            elif byte == 7:
                continue
            elif byte == 6:
                at = image[at] + 256 * image[at + 1]
            elif [True, a == 0, a != 0][(byte >> 5) - 1]:
                at += (byte & 15) - (byte & 16)
        return None, printed + 8 * printed[len(seen[at, a]) :]

    return run


def expected(given):
    found = assembled(given["source"])
    image = bytes.fromhex(found["image"])
    ways = [[(0, b"")]] + [[] for _ in image]
    for at in range(len(image)):
        items = [(n + 1, bytes([n]) + image[at : at + n + 1]) for n in range(min(16, len(image) - at))]
        for distance in range(1, min(at, 255) + 1):
            for n in range(min(33, len(image) - at)):
                if image[at + n] != image[at + n - distance]:
                    break
                items += [(n + 1, bytes([127 + n, distance]))] if n else []
        size, start = min(ways[at])
        for length, item in items:
            ways[at + length].append((size + len(item), start + item))
    run, inputs = emulator(image), []
    for wanted in map(tuple, given["wanted"]):
        at, printed = run(0, 0)
        level, done = {(at, printed[: len(wanted)]): []}, set()
        while level and not any(printed == wanted for _, printed in level):
            done.update(level)
            after = {}
            for (at, printed), typed in level.items():
                for byte in range(256) if at is not None and printed == wanted[: len(printed)] else ():
                    then, more = run(at, byte)
                    if (state := (then, (printed + more)[: len(wanted)])) not in done:
                        after[state] = min([*typed, byte], after.get(state, [256]))
            level = after
        inputs.append(
            min((typed for (_, printed), typed in level.items() if printed == wanted), default=None)
        )
    return found | {"packed": min(ways[-1])[1].hex(), "inputs": inputs}
