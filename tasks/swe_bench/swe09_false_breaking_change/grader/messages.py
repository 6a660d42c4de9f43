"""Every small message of a contract, over an alphabet that is enough for the random contracts."""

from itertools import combinations, product

LARGEST = 5
LEAVES = [-1, 0, 1, 2, 3, "a", "b", "other"]


def size(message):
    values = message.values() if isinstance(message, dict) else message if isinstance(message, list) else ()
    return 1 + sum(map(size, values))


def valid(definitions, message, schema="Message", passed=()):
    if isinstance(schema, str):
        return schema not in passed and valid(definitions, message, definitions[schema], (*passed, schema))
    kind, *parts = schema
    if kind == "set":
        return valid(definitions, message, ("list", *parts)) and all(
            type(item) in (int, str) and message.count(item) == 1 for item in message
        )
    if kind == "any_of":
        return any(valid(definitions, message, part, passed) for part in parts)
    if type(message) is not {"int": int, "list": list, "record": dict}.get(kind, str):
        return False
    if kind in ("int", "list"):
        number, (low, high) = len(message) if kind == "list" else message, parts[-2:]
        if (low is not None and number < low) or (high is not None and number > high):
            return False
        return kind == "int" or all(valid(definitions, item, parts[0]) for item in message)
    if kind == "record":
        fields = {key.rstrip("?"): field for key, field in parts[0].items()}
        return all(key in message or key[-1] == "?" for key in parts[0]) and all(
            key in fields and valid(definitions, value, fields[key]) for key, value in message.items()
        )
    return kind == "text" or message in parts


def of_size(definitions, schema, total, passed=()):
    if isinstance(schema, str):
        if schema not in passed:
            yield from of_size(definitions, definitions[schema], total, (*passed, schema))
    elif schema[0] == "any_of":
        for part in schema[1:]:
            yield from of_size(definitions, part, total, passed)
    elif schema[0] == "set":
        leaves = [leaf for leaf in LEAVES if valid(definitions, leaf, schema[1])]
        if schema[2] < total and (schema[3] is None or total - 1 <= schema[3]):
            yield from map(list, combinations(leaves, total - 1))
    elif schema[0] == "list":
        for length in range(schema[2], total if schema[3] is None else schema[3] + 1):
            yield from _rows(definitions, [schema[1]] * length, total - 1)
    elif schema[0] == "record":
        for choice in product(*([key, None] if key[-1] == "?" else [key] for key in schema[1])):
            keys = list(filter(None, choice))
            for row in _rows(definitions, [schema[1][key] for key in keys], total - 1):
                yield {key.rstrip("?"): value for key, value in zip(keys, row, strict=True)}
    elif total == 1:
        yield from (leaf for leaf in LEAVES if valid(definitions, leaf, schema))


def _rows(definitions, schemas, total):
    if not schemas:
        yield from [[]] * (total == 0)
        return
    for first in range(1, total - len(schemas) + 2):
        heads = {repr(head): head for head in of_size(definitions, schemas[0], first)}.values()
        for rest in _rows(definitions, schemas[1:], total - first) if heads else ():
            yield from ([head, *rest] for head in heads)


def smallest_break(old, new):
    """Its size, or None if there is none up to LARGEST."""
    sizes = range(1, LARGEST + 1)
    return next(
        (n for n in sizes if any(not valid(new, message) for message in of_size(old, "Message", n))), None
    )
