"""Markdown from tasks and agents. Its HTML stays text, and it loads no image from anywhere."""

import re

from django import template
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

register = template.Library()

_PARSER = MarkdownIt("js-default").disable("image")
_TOP_HEADING = 2  # the page has its own h1


@register.filter
def markdown(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{max(int(token.tag[1]), _TOP_HEADING)}"
        # The Content-Security-Policy forbids the inline style with which a column is aligned.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = re.sub("^text-align:", "align-", str(style))
        if token.type == "table_open":
            token.attrs["tabindex"] = 0
    return mark_safe(_PARSER.renderer.render(tokens, _PARSER.options, {}))
