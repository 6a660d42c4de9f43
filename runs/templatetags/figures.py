"""Figures as pages show them. What is unknown is said to be so, and never looks like a number."""

import math

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

UNKNOWN = mark_safe('<span class="unknown" title="unknown" role="img" aria-label="unknown">&ndash;</span>')
_HEAT_STEPS = 5


@register.filter
def percent(fraction: float | None, places: int = 1) -> str | SafeString:
    """Without the sign. Only all is shown as 100, and only nothing as 0."""
    if not isinstance(fraction, int | float):
        return UNKNOWN
    step = 10**-places
    value = min(max(100 * fraction, step), 100 - step) if 1e-9 < fraction < 1 - 1e-9 else 100 * fraction
    return f"{value:.{places}f}"


@register.filter
def share(fraction: float | None) -> str | SafeString:
    return f"{percent(fraction, 0)}%" if isinstance(fraction, int | float) else UNKNOWN


@register.filter
def points(difference: float | None) -> str | SafeString:
    """A difference of two scores, with its sign."""
    if not isinstance(difference, int | float):
        return UNKNOWN
    return f"{100 * difference:+z.1f}".replace("-", "\N{MINUS SIGN}")


@register.filter
def dollars(amount: float | None) -> str | SafeString:
    if not isinstance(amount, int | float):
        return UNKNOWN
    if amount < 0:
        return f"\N{MINUS SIGN}{dollars(-amount)}"
    if 0 < amount < 0.0001:
        return "<$0.0001"
    return f"${amount:.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


@register.filter
def count(number: float | None) -> str | SafeString:
    return f"{number:,.0f}" if isinstance(number, int | float) else UNKNOWN


@register.filter
def tenths(number: float | None) -> str | SafeString:
    return f"{number:,.1f}" if isinstance(number, int | float) else UNKNOWN


@register.filter
def times(ratio: float | None) -> str | SafeString:
    return f"{ratio:,.2f}\N{MULTIPLICATION SIGN}" if isinstance(ratio, int | float) else UNKNOWN


@register.filter
def compact(number: float | None) -> str | SafeString:
    if not isinstance(number, int | float):
        return UNKNOWN
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size * 0.9995:
            return f"{number / size:.3g}{suffix}"
    return f"{number:.0f}"


@register.filter
def duration(seconds: float | None) -> str | SafeString:
    if not isinstance(seconds, int | float):
        return UNKNOWN
    if seconds < 90:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


@register.filter
def heat(fraction: float | None) -> str:
    """The class that shades a cell."""
    return f"heat-{math.floor(fraction * _HEAT_STEPS + 1e-9)}" if isinstance(fraction, int | float) else ""


@register.filter
def words(name: str) -> str:
    return name.replace("_", " ")
