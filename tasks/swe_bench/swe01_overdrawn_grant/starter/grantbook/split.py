"""Turns exact parts into whole cents."""


def split_cost(cents, weights):
    total = sum(weights)
    sign = -1 if cents < 0 else 1
    parts = [divmod(abs(cents) * weight, total) for weight in weights]
    spare = abs(cents) - sum(whole for whole, _ in parts)
    lucky = [place for place, (_, rest) in enumerate(parts) if rest][:spare]
    return [sign * (whole + (place in lucky)) for place, (whole, _) in enumerate(parts)]
