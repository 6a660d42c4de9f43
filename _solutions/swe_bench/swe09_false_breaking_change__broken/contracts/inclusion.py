"""Whether one schema accepts all that another does."""

from .model import between, fields_of


def is_within(old, inner, new, outer, assumed=()):
    if (inner, outer) in assumed:
        return True
    assumed = (*assumed, (inner, outer))

    def recur(first, second):
        return is_within(old, first, new, second, assumed)

    return all(any(_matches(a, b, recur) for b in new.alternatives(outer)) for a in old.alternatives(inner))


def _range_is_within(inner, outer):
    return all(
        theirs is None if ours is None else between(ours, *outer)
        for ours, theirs in zip(inner, outer, strict=True)
    )


def _matches(inner, outer, recur):
    match inner[0], outer[0]:
        case "int", "int":
            return _range_is_within(inner[1:], outer[1:])
        case "text" | "enum", "text":
            return True
        case "enum", "enum":
            return set(inner[1:]) <= set(outer[1:])
        case ("list", "list") | ("set", "list" | "set"):
            return _range_is_within(inner[2:], outer[2:]) and recur(inner[1], outer[1])
        case "record", "record":
            ours, theirs = fields_of(inner), fields_of(outer)
            return ours.keys() <= theirs.keys() and all(
                ours[key][1] <= optional and recur(ours[key][0], field) if key in ours else optional
                for key, (field, optional) in theirs.items()
            )
    return False
