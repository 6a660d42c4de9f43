"""Tags and entities. Any other `<` or `&` is an ordinary character."""

import re
from html.entities import name2codepoint
from itertools import pairwise

TAG = r"</?[a-z][^<>]*>"
ENTITY = r"&(?:#(?P<number>[0-9]{1,5})|(?P<name>[A-Za-z0-9]+));"
MARKUP = re.compile(f"(?P<tag>{TAG})|{ENTITY}")


def _meaning(match):
    if match["tag"]:
        return ""
    code = int(match["number"]) if match["number"] else name2codepoint.get(match["name"])
    return match[0] if code is None else chr(code)


def characters_of(source):
    """One code point for each character, and the span of each."""
    text, spans, done = [], [], 0
    for match in MARKUP.finditer(source):
        meaning = _meaning(match)
        if meaning == match[0]:
            continue
        text += [source[done : match.start()], meaning]
        spans += pairwise(range(done, match.start() + 1))
        if meaning:
            spans.append(match.span())
        done = match.end()
    return "".join(text) + source[done:], [*spans, *pairwise(range(done, len(source) + 1))]
