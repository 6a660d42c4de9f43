"""What tokens cost: by prices.yaml in MIHACO_HOME, else as the CLI reports, else by genai-prices."""

import math
from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from evaluation import locations
from evaluation.agents.records import Cost, ModelUsage, Tokens, Turn, Usage
from evaluation.agents.usage import adds_up
from evaluation.errors import InputError
from evaluation.suite.yaml_input import read_yaml_file

PRICES_FILE = "prices.yaml"

Rate = Annotated[float, Field(ge=0, allow_inf_nan=False)]
_MILLION = 1_000_000
_BELOW_ANY_TIER = 1_000


class Price(BaseModel):
    """US dollars for a million tokens. A cache rate that is left out is the input rate."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    input: Rate
    output: Rate
    cache_write: Rate | None = None
    cache_read: Rate | None = None

    def of(self, tokens: Tokens) -> float:
        rates = {name: self.input if rate is None else rate for name, rate in self}
        return math.fsum(count * rates[name] for name, count in tokens) / _MILLION


def cost_of(usage: Usage) -> Cost | None:
    """None unless every model that was used has a price."""
    own = own_prices()
    itemised = adds_up(usage)
    entries = (usage.requests if itemised else usage.models) or ()
    overrides = [own.get(entry.model) or own.get(_without_provider(entry.model)) for entry in entries]
    if usage.reported_cost_usd is not None and not (entries and all(overrides)):
        return Cost(usd=usage.reported_cost_usd, source="cli")
    if usage.models is None:
        return None
    amounts = []
    for entry, price in zip(entries, overrides, strict=True):
        amount = price.of(entry.tokens) if price else _listed(entry, one_request=itemised)
        if amount is None:
            return None
        amounts.append(amount)
    return Cost(usd=math.fsum(amounts), source="prices.yaml" if any(overrides) else "genai-prices")


def cost_if_known(usage: Usage) -> Cost | None:
    """A slip in prices.yaml must not lose a turn that is already paid for. It can be priced again."""
    try:
        return cost_of(usage)
    except InputError:
        return None


def cache_saving(usage: Usage) -> float | None:
    """What the same tokens would have cost with no cache, less what they cost. Writing alone is a loss."""

    def uncached(entries: tuple[ModelUsage, ...] | None) -> tuple[ModelUsage, ...] | None:
        plain = (
            ModelUsage(model=e.model, tokens=Tokens(input=e.tokens.prompt, output=e.tokens.output))
            for e in entries or ()
        )
        return None if entries is None else tuple(plain)

    # Both from one price list, which a CLI's own figure is not.
    real = cost_if_known(Usage(models=usage.models, requests=usage.requests))
    bare = cost_if_known(Usage(models=uncached(usage.models), requests=uncached(usage.requests)))
    return bare.usd - real.usd if real and bare else None


def total_cost(turns: Iterable[Turn]) -> float | None:
    """In US dollars. One unknown turn makes the total unknown."""
    costs = [turn.cost for turn in turns]
    return math.fsum(cost.usd for cost in costs if cost) if all(costs) else None


def own_prices() -> dict[str, Price]:
    """Read on every use, so that a new price needs no restart. Raises InputError."""
    path = locations.home() / PRICES_FILE
    document = read_yaml_file(path) if path.exists() else None
    return document.validate(dict[str, Price]) if document and document.value else {}


def _listed(entry: ModelUsage, *, one_request: bool) -> float | None:
    try:
        if one_request:
            return _request_price(entry.model, entry.tokens, entry.hour_cache_write)
        # A sum of requests would look like one long request, which has higher rates.
        return math.fsum(
            _request_price(entry.model, Tokens(**{name: _BELOW_ANY_TIER})) * count / _BELOW_ANY_TIER
            for name, count in entry.tokens
        )
    except LookupError:
        return None


def _request_price(model: str, tokens: Tokens, hour_cache_write: int = 0) -> float:
    import genai_prices  # takes 0.3 s

    usage = genai_prices.Usage(
        input_tokens=tokens.prompt,
        cache_write_tokens=tokens.cache_write,
        cache_write_1h_tokens=min(hour_cache_write, tokens.cache_write) or None,
        cache_read_tokens=tokens.cache_read,
        output_tokens=tokens.output,
    )
    provider, slash, name = model.partition("/")
    return float(
        genai_prices.calc_price(usage, name or model, provider_id=provider if slash else None).total_price
    )


def _without_provider(model: str) -> str:
    return model.rpartition("/")[2]
