"""Finding the secrets that an agent is given, and removing them from what it leaves."""

import base64
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel

T = TypeVar("T")

REDACTED = "[redacted]"
_SHORTEST = 8  # removing "1" or "true" would ruin a solution
KEY_ENDING = 20  # Claude Code stores and shows this much of a key

_PASSWORD_NAME = re.compile(r"(secret|passw(or)?d)$", re.IGNORECASE)
_SECRET_NAME = re.compile(r"(key|token|access|refresh|authorization)$", re.IGNORECASE)
_SETTING_NAME = re.compile(
    r"(^|_)(MODEL(_ID)?|REGION|LOCATION|PROJECT(_ID)?|PROFILE|TYPE|VERSION|API|URL|ENDPOINT|HOST|PROXY|PATH"
    r"|DIR|FILE|CERTS|BUNDLE|HOME|LANG|LC_ALL|TZ|EFFORT|LEVEL|MODE)$",
    re.IGNORECASE,
)
_ASSIGNMENT = re.compile(r"""(?<![\w-])([\w-]+)["']?[ \t]*[:=][ \t]*["']?(?:Bearer )?([^\s"',{}]+)""")
_URL_PASSWORD = re.compile(r"://[^/\s:@]*:([^/\s@]+)@")
_LONG_WORD = re.compile(r"[\w.+=-]{20,}")


def in_variables(variables: Mapping[str, str]) -> Iterator[str]:
    """A variable's value is a secret, unless its name says that it is a setting."""
    for name, value in variables.items():
        yield from in_text(value) if not _is_path(value) else ()
        if not _SETTING_NAME.search(name) and not _is_path(value) and not _is_json(value):
            yield value.strip()


def in_environment(environment: Mapping[str, str]) -> Iterator[str]:
    """Of a user's whole environment, only what is named like a secret."""
    return in_variables({name: value for name, value in environment.items() if _is_named_secret(name, value)})


def in_login_file(content: bytes) -> Iterator[str]:
    text = content.decode(errors="replace").strip()
    yield from in_text(text)
    if len(text.split()) == 1:
        yield text


def in_text(text: str) -> Iterator[str]:
    """In JSON, TOML, YAML or a URL: what is named like a secret, or looks random."""
    yield from _URL_PASSWORD.findall(text)
    for part in re.split(r"[?&]", text):
        for name, value in _ASSIGNMENT.findall(part):
            if _is_named_secret(name, value):
                yield value
    for word in _LONG_WORD.findall(text):
        if all(re.search(kind, word) for kind in ("[a-z]", "[A-Z]", r"[a-zA-Z]\d+[a-zA-Z]+\d")):
            yield word


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._forms: list[bytes] = []
        self.add(secrets)

    def add(self, secrets: Iterable[str]) -> None:
        forms = {form for secret in secrets if len(secret) >= _SHORTEST for form in _forms_of(secret)}
        self._forms = sorted({*self._forms, *forms}, key=lambda form: (-len(form), form))

    def content(self, content: bytes) -> bytes:
        for form in self._forms:
            content = content.replace(form, REDACTED.encode())
        return content

    def text(self, text: str) -> str:
        """Also without NULs and lone surrogates, which no database would store."""
        return self.content(text.replace("\0", "").encode(errors="replace")).decode(errors="replace")

    def clean(self, value: T) -> T:
        """A record or a collection, with every text and file in it redacted."""
        return self._clean(value)

    def _clean(self, value: Any) -> Any:
        if isinstance(value, BaseModel):
            return value.model_copy(update={name: self._clean(field) for name, field in value})
        if isinstance(value, dict):
            return {self._clean(key): self._clean(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self._clean, value))
        if isinstance(value, bytes):
            return self.content(value)
        return self.text(value) if type(value) is str else value


def _forms_of(secret: str) -> Iterator[bytes]:
    plain = secret.encode(errors="replace")
    yield from (plain, json.dumps(secret)[1:-1].encode(), quote(plain, safe="").encode())
    if len(plain) > KEY_ENDING and _LONG_WORD.fullmatch(secret):
        yield plain[-KEY_ENDING:]
    # Base64 spells a text in one of three ways, by where in the input it starts.
    for skipped in range(3):
        yield base64.b64encode(plain[skipped : len(plain) - (len(plain) - skipped) % 3])


def _is_named_secret(name: str, value: str) -> bool:
    if _PASSWORD_NAME.search(name):
        return True
    # A setting such as sortKey holds a plain word or a variable's name, which a solution may hold too.
    return bool(_SECRET_NAME.search(name)) and not re.fullmatch(r"\$?[A-Z_]+|[A-Za-z_]{,15}", value)


def _is_path(value: str) -> bool:
    return value.startswith("/") and os.path.exists(value)


def _is_json(value: str) -> bool:
    return value.lstrip().startswith('{"')
