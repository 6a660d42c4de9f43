"""Random patterns as trees, and the statement's rules applied to them by trying every split."""

import itertools
from functools import cache

EMPTY = (",",)
A, B = ("[", "a"), ("[", "b")
# None matches more than two letters. Throughout, `c` stands for all the letters that no tree names.
SUFFIXES = [
    A,
    (".",),
    (",", A, B),
    (",", B, (".",)),
    ("?", B),
    ("&", ("~", A), (".",)),
    ("|", A, (",", B, A)),
]
CONTINUATIONS = ["".join(letters) for n in range(3) for letters in itertools.product("abc", repeat=n)]


def random_tree(rng, size, kinds):
    if size <= 1:
        return rng.choice(
            [("[", "a"), ("[", "b"), ("[", "ab"), (".",), ("*", (".",)), ("?", ("[", "a")), EMPTY]
        )
    kind = rng.choice(kinds)
    if kind == "/":
        tree = (kind, random_tree(rng, size - 1, kinds), rng.choice(SUFFIXES))
    elif kind in "|&,":
        count = rng.choice([2, 2, 3])
        tree = (kind, *(random_tree(rng, rng.randint(1, size - count + 2) - 1, kinds) for _ in range(count)))
    else:
        tree = (kind, random_tree(rng, size - 1, kinds))
    return ("<", tree, rng.choice(["x", "y", "zz"])) if rng.random() < 0.5 else tree


def source(tree, place=0):
    """Brackets only where needed. `place` runs from 0, an either, to 5, under a postfix mark."""
    kind, *parts = tree
    if kind in "[.":
        return "." if kind == "." else parts[0] if len(parts[0]) == 1 else f"[{parts[0]}]"
    if kind == "<":
        return f"<{parts[1]}:{source(parts[0])}>"
    if kind in "*+?%":
        return source(parts[0], 5) + kind
    level = "|&/,~".index(kind)
    text = (
        "~" + source(parts[0], 4)
        if kind == "~"
        else kind.strip(",").join(source(p, level + (i > 0 or kind != "/")) for i, p in enumerate(parts))
    )
    return f"({text})" if place > level else text


def slips(text, letters="abc"):
    for i in range(len(text) + 1):
        head, tail = text[:i], text[i:]
        yield from (head + new + tail[gone:] for new in ("", *letters) for gone in (0, 1))
        yield head + tail[:2][::-1] + tail[2:]


@cache
def captures(tree, text, at=0):
    """None if the tree does not match the text."""
    kind, *parts = tree
    if kind in "[.":
        return [] if len(text) == 1 and (kind == "." or text in parts[0]) else None
    if kind in "+?":
        return captures((",", parts[0], ("*", parts[0])) if kind == "+" else ("|", parts[0], EMPTY), text, at)
    if kind in "/%":
        if kind == "%":
            others = slips(text)
        else:
            others = [text + more for more in CONTINUATIONS if captures(parts[1], more) is not None]
        return [] if any(captures(parts[0], other) is not None for other in others) else None
    if kind in "<~":
        inner = captures(parts[0], text, at)
        if kind == "~":
            return [] if inner is None else None
        return None if inner is None else [(parts[1], at, at + len(text)), *inner]
    if kind in "|&":
        results = [captures(part, text, at) for part in parts]
        if kind == "|":
            return next((result for result in results if result is not None), None)
        return None if None in results else [capture for result in results for capture in result]
    if tree == EMPTY or (kind == "*" and not text):
        return None if text else []
    rest = tree if kind == "*" else (",", *parts[1:])
    for cut in range(len(text), 0 if kind == "*" else -1, -1):
        head = captures(parts[0], text[:cut], at)
        if head is not None and (tail := captures(rest, text[cut:], at + cut)) is not None:
            return head + tail
    return None


def pieces(tree, text, start=0):
    for i in range(start, len(text)):
        for j in range(len(text), i, -1):
            if captures(tree, text[i:j]) is not None:
                return [(i, j), *pieces(tree, text, j)]
    return []
