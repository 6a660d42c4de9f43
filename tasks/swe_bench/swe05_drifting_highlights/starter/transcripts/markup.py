"""Tags and entities. Any other `<` or `&` is an ordinary character."""

import re
from html.entities import name2codepoint

TAG = r"</?[a-z][^<>]*>"
ENTITY = r"&(?:#(?P<number>[0-9]{1,5})|(?P<name>[A-Za-z0-9]+));"
MARKUP = re.compile(f"(?P<tag>{TAG})|{ENTITY}")


def _meaning(match):
    if match["tag"]:
        return ""
    code = int(match["number"]) if match["number"] else name2codepoint.get(match["name"])
    return match[0] if code is None else chr(code)


def text_of(source):
    """One code point for each character."""
    return MARKUP.sub(_meaning, source)
