"""Small jobs on words."""

import re
import unicodedata

SPELLED_OUT = str.maketrans({"&": " and ", "ø": "o", "ß": "ss", "'": ""})


def on_the_hour(hour: int) -> str:
    return f"{hour % 12 or 12}{'am' if hour < 12 else 'pm'}"


def url_word(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower().translate(SPELLED_OUT))
    return "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode()))
