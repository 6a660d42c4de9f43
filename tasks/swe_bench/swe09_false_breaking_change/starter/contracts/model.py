"""Contracts and their parts."""

ROOT = "Message"


class Contract:
    def __init__(self, definitions):
        self.definitions = dict(definitions)

    def alternatives(self, schema):
        """What this schema offers, without names or unions. A name adds nothing by offering itself."""
        found, seen, waiting = [], set(), [schema]
        while waiting:
            schema = waiting.pop()
            if isinstance(schema, str):
                if schema not in seen:
                    seen.add(schema)
                    waiting.append(self.definitions[schema])
            elif schema[0] == "any_of":
                waiting += reversed(schema[1:])
            else:
                found.append(schema)
        return found


def fields_of(record):
    """{key: (schema, whether it is optional)}"""
    return {key.removesuffix("?"): (schema, key.endswith("?")) for key, schema in record[1].items()}


def between(number, low, high):
    return (low is None or low <= number) and (high is None or number <= high)
