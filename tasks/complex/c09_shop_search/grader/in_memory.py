"""A random shop in lists, and random queries that come with their own meaning."""

import operator
from collections import Counter, namedtuple

Factor = namedtuple("Factor", "text fields holds")
WORDS = {
    "name": ["Straße", "STRASSE", "50%", "a_b", "axb", "Éa", "éb", 'Z "q"'],
    "brand": ["Öko", "öKO", "acme", "Zed"],
    "colour": ["red", "RED", "Blue"],
    "size": ["M", "L", "x l"],
    "tag": ["new", "New", "sale"],
    "in": ["Home", "sale", "Tools"],
}
NUMBERS = {"price": [0, 500, 899, 999], "stock": [0, 3], "rating": [0.0, 3.3, 4.1]}
COMPARE = {":": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def random_tables(rng, count):
    def maybe(values):
        return rng.choice([None, *values])

    days, ids = ["2026-05-01", "2026-05-02", "2026-05-03"], range(1, count + 1)
    return {
        "category": [(n, maybe(range(1, n)[-2:]), rng.choice(WORDS["in"])) for n in range(1, 8)],
        "offer": [
            (n, rng.randint(1, 7), rng.choice([0, 10, 33]), rng.choice(days), maybe(days)) for n in range(8)
        ],
        "product": [
            (
                n,
                maybe(range(1, 8)),
                rng.choice(WORDS["name"]),
                maybe(WORDS["brand"]),
                maybe(NUMBERS["rating"]),
            )
            for n in ids
        ],
        "variant": [
            (
                n,
                rng.choice(ids),
                *map(maybe, [WORDS["colour"], WORDS["size"], NUMBERS["price"], NUMBERS["stock"]]),
            )
            for n in range(2 * count)
        ],
        "tag": [(rng.choice(ids), rng.choice(WORDS["tag"])) for _ in ids],
    }


def items_of(tables, day):
    """Each item maps a field to the list of its values, which is empty for NULL."""
    found = []
    for id, category, name, brand, rating in tables["product"]:
        above, percents, family = [], [], []
        while category:
            percents = percents or [
                p for _, c, p, a, b in tables["offer"] if c == category and a <= day <= (b or day)
            ]
            _, category, title = tables["category"][category - 1]
            above.append(title)
        for *_, colour, size, cents, stock in [v for v in tables["variant"] if v[1] == id] or [[None] * 4]:
            price = cents and cents * (100 - max(percents, default=0)) // 100
            item = {"name": [name], "brand": [brand], "colour": [colour], "size": [size], "in": above}
            item["tag"] = [tag for owner, tag in tables["tag"] if owner == id]
            item = {field: [v.casefold() for v in values if v] for field, values in item.items()}
            item |= {
                f: [v] * (v is not None) for f, v in [("price", price), ("stock", stock), ("rating", rating)]
            }
            family.append(item | {"id": id, "title": name, "family": family})
        found += family
    return found


def is_cheapest(item, holds):
    prices = [price for other in item["family"] if holds(other) for price in other["price"]]
    return bool(holds(item) and item["price"]) and item["price"] == [min(prices)]


def random_factor(rng, depth=2):
    roll = rng.random()
    if depth and roll < 0.5:
        a, b = random_factor(rng, depth - 1), random_factor(rng, depth - 1)
        both = a.fields | b.fields
        return rng.choice(
            [
                Factor(f"-{a.text}", a.fields, lambda i: not a.holds(i)),
                Factor(f"any({a.text})", a.fields, lambda i: any(map(a.holds, i["family"]))),
                Factor(f"cheapest({a.text})", a.fields, lambda i: is_cheapest(i, a.holds)),
                Factor(f"cheapest(-{a.text})", a.fields, lambda i: is_cheapest(i, lambda j: not a.holds(j))),
                Factor(f"({a.text} OR {b.text})", both, lambda i: a.holds(i) or b.holds(i)),
                Factor(f"-({a.text} {b.text})", both, lambda i: not (a.holds(i) and b.holds(i))),
            ]
        )
    field = rng.choice([*WORDS, *NUMBERS, "colour", "size"])
    if field in NUMBERS:
        sign, number = rng.choice(list(COMPARE)), rng.choice(NUMBERS[field])
        return Factor(
            f"{field}{sign}{number}", {field}, lambda i: any(COMPARE[sign](v, number) for v in i[field])
        )
    word = rng.choice(WORDS[field])
    if field == "name":
        word = word[-2:]
    quoted, word = '"' + word.replace('"', '""') + '"', word.casefold()
    if field == "name":
        return Factor(quoted, {field}, lambda i: word in i["name"][0])
    return Factor(f"{field}:{quoted}", {field}, lambda i: word in i[field])


def matches(items, factors, sort=()):
    chosen = {}
    for item in items:
        if all(factor.holds(item) for factor in factors):
            prices = chosen.get(item["id"], item)["price"] + item["price"]
            chosen[item["id"]] = item | {"price": sorted(prices)[:1]}
    rows = list(chosen.values())
    for entry in reversed(sort):
        field = entry.lstrip("-")
        rows.sort(key=operator.itemgetter(field), reverse=field != entry)
        rows = [row for row in rows if row[field]] + [row for row in rows if not row[field]]
    return [(row["id"], row["title"], min(row["price"], default=None)) for row in rows]


def facet(items, factors, field):
    kept = [item for item in items if all(f.holds(item) for f in factors if f.fields != {field})]
    counts = Counter(value for value, _ in {(value, item["id"]) for item in kept for value in item[field]})
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
