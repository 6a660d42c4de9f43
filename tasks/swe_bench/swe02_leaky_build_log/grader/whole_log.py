"""What a log must show, worked out afresh from all of its bytes after every call."""

import codecs
import re
from urllib.parse import quote


def plain(text):
    return re.sub("\r\n?", "\n", re.sub("\x1b[^A-Za-z]*([A-Za-z]|$)", "", text))


def occurrences(text, lives):
    for life in lives:
        for spelling in life["spellings"]:
            for start in range(life["from"], len(text)):
                if match := re.compile("\n*".join(map(re.escape, spelling))).match(text[: life["to"]], start):
                    yield life, range(*match.span())


def masked(text, lives):
    hidden = {place for _, span in occurrences(text, lives) for place in span}
    return re.sub("\0+", "***", "".join("\0" if place in hidden else char for place, char in enumerate(text)))


def common_start(texts):
    start = min(texts, key=len)
    while not all(text.startswith(start) for text in texts):
        start = start[:-1]
    return start


def expected(secrets, calls):
    """The piece and the hits after each call."""
    data, text, shown, lives, known, results = b"", "", "", [], {}, []
    for name, *arguments in [*(("add_secret", *item) for item in secrets.items()), *calls]:
        if name == "add_secret":
            spellings = {plain(arguments[1]).replace("\n", ""), quote(arguments[1], safe="")}
            known[arguments[0]] = {"spellings": spellings, "from": len(text), "to": None}
            lives.append(known[arguments[0]])
        elif name == "forget":
            known.pop(arguments[0])["to"] = len(text)
        elif name == "feed":
            data += arguments[0]
        text = plain(codecs.getincrementaldecoder("utf-8")("replace").decode(data, name == "close"))
        endings = {""} | {
            spelling[cut:]
            for life in known.values()
            for spelling in life["spellings"]
            for cut in range(1, len(spelling))
            if name != "close" and text.replace("\n", "").endswith(spelling[:cut])
        }
        certain = common_start([masked(text + ending, lives) for ending in endings])
        found = [life for life, _ in occurrences(text, lives)]
        results.append(
            (certain[len(shown) :], {key: sum(f is life for f in found) for key, life in known.items()})
        )
        shown = certain
    return results[len(secrets) :]
