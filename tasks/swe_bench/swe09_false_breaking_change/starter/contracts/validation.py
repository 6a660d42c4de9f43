"""Whether a message is accepted."""

from .model import ROOT, between, fields_of


def accepts(contract, message, schema=ROOT):
    return any(_fits(contract, message, each) for each in contract.alternatives(schema))


def _fits(contract, message, schema):
    match schema:
        case ("int", low, high):
            return type(message) is int and between(message, low, high)
        case ("text",):
            return isinstance(message, str)
        case ("enum", *strings):
            return message in strings
        case ("list", item, shortest, longest):
            return (
                isinstance(message, list)
                and between(len(message), shortest, longest)
                and all(accepts(contract, each, item) for each in message)
            )
        case ("set", *terms):
            return (
                _fits(contract, message, ("list", *terms))
                and all(isinstance(each, int | str) for each in message)
                and len(set(message)) == len(message)
            )
    fields = fields_of(schema)
    return (
        isinstance(message, dict)
        and message.keys() <= fields.keys()
        and all(
            accepts(contract, message[key], field) if key in message else optional
            for key, (field, optional) in fields.items()
        )
    )
