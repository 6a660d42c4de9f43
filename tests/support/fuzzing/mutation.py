"""Damaging a value a little, so that it still gets past a parser's first checks."""

NUMBERS = (0, 1, -1, 255, 2**31, 10**9, 10**14, 2**63 - 1, 2**64, 10**400, 0.5, -0.0, 1e308, float("inf"))
TEXTS = (
    *(
        "",
        " ",
        ".",
        "..",
        "/",
        "\\",
        "~",
        "~nobody",
        "C:",
        "a/b",
        "../x",
        "*",
        "-",
        "--",
        "=",
        "{",
        "{0}",
        "%s",
    ),
    *(
        "\0",
        "\n",
        "\r",
        "\x1b[2J",
        "\ud800",
        "\udc80",
        "\ufeff",
        "\u202e",
        "\u2028",
        "\u00df",
        "e\u0301",
        "\u0663",
    ),
    *("[", "]", ",", '"', "'", "x" * 300, "x/" * 3000, "9" * 5000, " " * 50_000, "a" * 50_000),
)
_MARKS = (b"\0", b"\xff", b"\0\0\0\0", b"\xff\xff", b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\x80", b"\n")


def damaged_bytes(random, content):
    content = bytearray(content)
    for _ in range(random.randint(1, 3)):
        at, source = (random.randrange(len(content) + 1) for _ in range(2))
        piece = random.choice(
            [random.choice(_MARKS), random.randbytes(1), content[source : source + 40], b""]
        )
        content[at : at + random.choice([len(piece)] * 6 + [0, 1, len(content)])] = piece
    return bytes(content)


def damaged_text(random, text, pieces=TEXTS):
    at = random.choice([0, len(text), random.randrange(len(text) + 1)])
    return text[:at] + random.choice(pieces) + text[at + random.choice([0, 0, 1, len(text)]) :]


def damaged_tree(random, tree, oddities=()):
    """A copy of nested lists and dicts, with up to three places changed."""
    holder = [_copy(tree)]
    places = list(_places(holder))
    for parent, key in random.sample(places, min(len(places), random.randint(1, 3))):
        donor, name = random.choice(places)
        value, choices = parent[key], [None, True, [], {}, *map(random.choice, (NUMBERS, TEXTS))]
        choices += [_copy(donor[name]), *(random.sample(oddities, 4) if oddities else ())]
        if isinstance(value, str):
            choices += [damaged_text(random, value) for _ in range(6)]
        elif isinstance(value, int | float):
            choices += random.sample(NUMBERS, 6)
        elif isinstance(value, list):
            choices += [value[1:], value[:-1], value * 2, value[::-1]]
        elif isinstance(value, dict) and value:
            rest = _copy(value)
            moved = rest.pop(name := random.choice(list(value)))
            choices += [rest, *({**rest, damaged_text(random, str(name)): moved} for _ in range(3))]
        parent[key] = random.choice(choices)
    return holder[0]


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _places(node[key])


def _copy(node):
    if isinstance(node, dict):
        return {key: _copy(value) for key, value in node.items()}
    return [_copy(item) for item in node] if isinstance(node, list) else node
