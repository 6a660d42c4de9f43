"""The names that people give to configurations, models and harnesses."""

import unicodedata

from evaluation.errors import InputError
from runs.models.configurations import NAME_LENGTH


def label(field: str, text: str, *, required: bool = False) -> str:
    """A name as it is stored: on one line, and equal to what looks the same."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if required and not text:
        raise InputError(f"{field}: give it a name.")
    if len(text) > NAME_LENGTH:
        raise InputError(f"{field}: use at most {NAME_LENGTH} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise InputError(f"{field}: leave out control characters.")
    return text
