"""One schema, described by hand, and a merge that asks SQLite about every pair of rows."""

import sqlite3
from itertools import combinations

SCHEMA = """
CREATE TABLE person (id INTEGER PRIMARY KEY, mentor REFERENCES person ON DELETE SET NULL, city,
    nick COLLATE NOCASE, UNIQUE (city, nick));
CREATE TABLE card (id INTEGER PRIMARY KEY, owner NOT NULL REFERENCES person ON DELETE CASCADE, main,
    partner UNIQUE REFERENCES person (id));
CREATE UNIQUE INDEX one_main_card ON card (owner) WHERE main = 1;
CREATE TABLE visit (card REFERENCES card ON UPDATE CASCADE, day, room, PRIMARY KEY (day, card),
    UNIQUE (card, room));
CREATE TABLE fee (id INTEGER PRIMARY KEY, card, day, kind, UNIQUE (card, kind),
    FOREIGN KEY (card, day) REFERENCES visit (card, day) ON DELETE CASCADE);
"""
KEYS = {"person": [0], "card": [0], "visit": [1, 0], "fee": [0]}
LINKS = {
    "person": [([1], "person")],
    "card": [([1], "person"), ([3], "person")],
    "visit": [([0], "card")],
    "fee": [([2, 1], "visit")],
}


def stored(database, table, row):
    return database.execute(
        f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(row))})", row
    ).rowcount


def key(table, row):
    return tuple(row[place] for place in KEYS[table])


def random_rows(rng):
    database, rows = sqlite3.connect(":memory:"), {table: [] for table in KEYS}
    database.executescript(SCHEMA)

    def add(table, *row):
        if stored(database, table, row):
            rows[table].append(row)

    for n in range(1, 8):
        mentor = rng.choice([None, rng.choice(rows["person"] or [[n]])[0]])
        add("person", n, mentor, rng.choice([None, 1, 2]), rng.choice([None, None, "al", "AL", "bo"]))
    people = [row[0] for row in rows["person"]]
    for n in range(12):
        add(
            "card",
            n,
            rng.choice(people),
            rng.choice([1, 1, 1, 0, None]),
            rng.choice([None, rng.choice(people)]),
        )
    for _ in range(16):
        add("visit", rng.choice(rows["card"])[0], rng.randrange(3), rng.choice([None, "a", "b"]))
    for n in range(12):
        add("fee", n, *rng.choice(rows["visit"])[:2], rng.choice([None, "x", "y"]))
    return rows, "\n".join(database.iterdump())


def merged(rows, keep, drop):
    """The tables after merging two people, and the preview."""
    scratch = sqlite3.connect(":memory:")
    scratch.executescript(SCHEMA)
    old = {(table, key(table, row)): row for table in rows for row in rows[table]}
    group = {ref: frozenset([ref]) for ref in old}
    keep, pairs = ("person", keep), [(("person", keep), ("person", drop))]

    def targets(ref):
        return [(table, tuple(old[ref][place] for place in places)) for places, table in LINKS[ref[0]]]

    def row_of(ref):
        members = sorted(group[ref], key=lambda m: (m != keep, keep not in targets(m), m))
        row = [
            next((v for v in values if v is not None), None)
            for values in zip(*map(old.get, members), strict=True)
        ]
        for n, (places, table) in enumerate(LINKS[ref[0]]):
            found = [t for m in members if (t := targets(m)[n]) in old and (t == m or t not in members)]
            if found and table == "person":
                new_key = min(group[found[0]], key=lambda m: (m != keep, keep not in targets(m), m))[1]
            else:
                new_key = key(table, row_of(found[0])) if found else [None] * len(places)
            for place, value in zip(places, new_key, strict=True):
                row[place] = value
        return tuple(row)

    def collide(table, first, second):
        scratch.execute(f"DELETE FROM {table}")
        return stored(scratch, table, first) and not stored(scratch, table, second)

    while pairs:
        for one, other in pairs:
            union = group[one] | group[other]
            group |= dict.fromkeys(union, union)
        new = {min(members): row_of(min(members)) for members in set(group.values())}
        pairs = [(a, b) for a, b in combinations(new, 2) if a[0] == b[0] and collide(a[0], new[a], new[b])]
    preview = {}
    for ref, row in old.items():
        if len(group[ref]) > 1 or row_of(ref) != row:
            preview.setdefault(ref[0], {})[ref[1]] = key(ref[0], row_of(ref))
    return {table: {row for ref, row in new.items() if ref[0] == table} for table in rows}, preview
