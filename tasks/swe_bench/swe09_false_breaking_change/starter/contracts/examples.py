"""Messages that show a difference."""

from .model import ROOT, fields_of
from .validation import accepts

DEEPEST = 4


def breaking_example(old, new):
    return next((message for message in _samples(old, ROOT, DEEPEST) if not accepts(new, message)), None)


def _samples(contract, schema, depth):
    for each in contract.alternatives(schema) if depth else ():
        match each:
            case ("int", low, high):
                yield from [bound for bound in (low, high) if bound is not None] or [0]
            case ("text",):
                yield "example"
            case ("enum", *strings):
                yield from strings
            case ("list", item, shortest, _):
                yield from ([sample] * shortest for sample in _samples(contract, item, depth - 1))
            case ("set", item, shortest, _):
                leaves = {leaf: None for leaf in _samples(contract, item, 1) if isinstance(leaf, int | str)}
                if len(leaves) >= shortest:
                    yield list(leaves)[:shortest]
            case _:
                needed = {key: field for key, (field, optional) in fields_of(each).items() if not optional}
                record = {
                    key: next(_samples(contract, field, depth - 1), None) for key, field in needed.items()
                }
                if None not in record.values():
                    yield record
