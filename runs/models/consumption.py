from django.db import models

from evaluation.agents.prices import cache_saving
from evaluation.agents.records import Tokens, Turn

TOKEN_FIELDS = ("input_tokens", "cache_write_tokens", "cache_read_tokens", "output_tokens")
CONSUMPTION_FIELDS = (*TOKEN_FIELDS, "cost_usd", "saved_usd", "seconds")


class Consumption(models.Model):
    """What an agent used. Null means unknown; the four counts are known together or not at all."""

    input_tokens = models.PositiveBigIntegerField(null=True)
    cache_write_tokens = models.PositiveBigIntegerField(null=True)
    cache_read_tokens = models.PositiveBigIntegerField(null=True)
    output_tokens = models.PositiveBigIntegerField(null=True)
    cost_usd = models.FloatField(null=True)
    saved_usd = models.FloatField(null=True)  # by the cache
    seconds = models.FloatField(null=True)

    class Meta:
        abstract = True

    @property
    def tokens(self) -> Tokens | None:
        if self.input_tokens is None:
            return None
        return Tokens(**{name.removesuffix("_tokens"): getattr(self, name) for name in TOKEN_FIELDS})


def price_columns(turn: Turn) -> dict[str, float | None]:
    return {"cost_usd": turn.cost.usd if turn.cost else None, "saved_usd": cache_saving(turn.usage)}


def token_columns(tokens: Tokens | None) -> dict[str, int | None]:
    return {name: getattr(tokens, name.removesuffix("_tokens"), None) for name in TOKEN_FIELDS}
