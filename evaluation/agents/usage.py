"""Building and adding up usage. One unknown part makes a total unknown."""

from collections.abc import Iterable, Mapping

from evaluation.agents.records import ModelUsage, Tokens, Turn, Usage


def from_requests(requests: Iterable[ModelUsage], reported_cost_usd: float | None = None) -> Usage:
    requests = tuple(requests)
    totals: dict[str, Tokens] = {}
    for request in requests:
        totals[request.model] = totals.get(request.model, Tokens()) + request.tokens
    return Usage(models=by_model(totals), requests=requests, reported_cost_usd=reported_cost_usd)


def adds_up(usage: Usage) -> bool:
    """Whether the requests are all there. A CLI may count side calls in its totals only."""
    return bool(usage.requests) and from_requests(usage.requests or ()).tokens == usage.tokens


def by_model(totals: Mapping[str, Tokens]) -> tuple[ModelUsage, ...]:
    return tuple(
        ModelUsage(model=model, tokens=tokens) for model, tokens in totals.items() if tokens != Tokens()
    )


def from_inclusive(prompt: int, output: int, *, cache_read: int = 0, cache_write: int = 0) -> Tokens:
    """For providers whose input count includes the cached part."""
    uncached = max(prompt - cache_read - cache_write, 0)
    return Tokens(input=uncached, cache_write=cache_write, cache_read=cache_read, output=output)


class RunningTotal:
    """Turns a CLI's cumulative counts into each turn's own."""

    def __init__(self) -> None:
        self._seen: dict[str, Tokens] = {}

    def advance(self, totals: Mapping[str, Tokens]) -> tuple[ModelUsage, ...] | None:
        """None where a count has gone down, because the CLI then counts in a way that we do not know."""
        seen, self._seen = self._seen, {**self._seen, **totals}
        grown = {
            model: {name: count - getattr(seen.get(model, Tokens()), name) for name, count in tokens}
            for model, tokens in totals.items()
        }
        if any(count < 0 for counts in grown.values() for count in counts.values()):
            return None
        return by_model({model: Tokens(**counts) for model, counts in grown.items()})


def total_tokens(turns: Iterable[Turn]) -> Tokens | None:
    total = Tokens()
    for turn in turns:
        if turn.usage.tokens is None:
            return None
        total += turn.usage.tokens
    return total
