"""A scenario's figures in words. What is unknown says so."""

from collections.abc import Sequence

from evaluation.agents.records import Tokens
from evaluation.scenarios.checks import Check
from evaluation.scenarios.summary import ScoredTrial

TOKEN_TITLES = ("Tokens in", "Tokens out", "Cache write", "Cache read", "Hit rate")


def figure(value: float | None, form: str = "{:.3f}") -> str:
    return "unknown" if value is None else form.format(value)


def dollars(usd: float | None) -> str:
    return "<$0.0001" if usd and usd < 0.00005 else figure(usd, "${:,.4f}")


def token_figures(tokens: Tokens | None) -> list[str]:
    """In the order of TOKEN_TITLES."""
    if tokens is None:
        return [figure(None)] * len(TOKEN_TITLES)
    counts = (tokens.input, tokens.output, tokens.cache_write, tokens.cache_read)
    return [*(f"{count:,}" for count in counts), figure(tokens.hit_rate, "{:.1%}")]


def outcome_of(checks: Sequence[Check]) -> str:
    outcomes = {check.outcome for check in checks}
    return next((word for word in ("failed", "unknown", "passed") if word in outcomes), "none")


def trial_line(scored: ScoredTrial) -> str:
    """What to say of a trial as soon as it ends."""
    if scored.trial.conversation.error:
        return f"error, {' '.join(scored.error.split())}"
    figures = scored.figures
    parts = [f"score {figure(figures.score)}", f"checks {outcome_of(scored.checks.expected)}"]
    parts += [f"cache checks {outcome_of(scored.checks.cache)}"] if scored.checks.cache else []
    return ", ".join(filter(None, [*parts, f"cost {dollars(figures.cost_usd)}", scored.error]))
