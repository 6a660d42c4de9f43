"""Configurations as the pages of figures show them."""

import shlex

from django import template

from leaderboard.charts import colour_of

register = template.Library()
register.filter("colour", colour_of)


@register.filter
def spelled(setting: object) -> str:
    if isinstance(setting, dict):
        return "\n\n".join(f"{path}:\n{text}" for path, text in setting.items())
    return shlex.join(setting) if isinstance(setting, list) else str(setting or "none")
