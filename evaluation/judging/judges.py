"""The judges named in judges.yaml."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from evaluation.errors import InputError
from evaluation.locations import home
from evaluation.suite.yaml_input import read_yaml_file

_NO_KEY = "none"  # both clients insist on one


class Judge(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    name: str = Field(min_length=1)
    provider: Annotated[
        Literal["anthropic", "openai"], BeforeValidator(lambda word: str(word).strip().lower())
    ]
    model: str = Field(min_length=1)
    base_url: str = ""
    api_key_env: str = ""
    timeout_seconds: float = Field(300, gt=0, allow_inf_nan=False)

    @field_validator("base_url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
            raise ValueError("must be an address such as http://127.0.0.1:8080/v1")
        if "@" in parts.netloc:
            raise ValueError("may not hold a password, since it is saved with each verdict; use api_key_env")
        return url

    @field_validator("api_key_env")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if name and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            raise ValueError("must be the name of an environment variable, without $, and not the key itself")
        return name

    @property
    def identity(self) -> str:
        """Scores may be compared where this is equal. A name alone can be given to another model."""
        return f"{self.name} ({self.model})"

    def api_key(self) -> str:
        """The provider's usual key goes to no `base_url` unless `api_key_env` names it."""
        if self.base_url and not self.api_key_env:
            return _NO_KEY
        variable = self.api_key_env or f"{self.provider.upper()}_API_KEY"
        key = os.environ.get(variable, "").strip()
        if not key or not (key.isascii() and key.isprintable()):
            raise InputError(f"The judge {self.name!r} needs a key in the environment variable {variable}.")
        return key

    def bias_warning(self, models: Iterable[str]) -> str | None:
        """`models` are those of the agent that is judged."""
        if _plain(self.model) not in map(_plain, models):
            return None
        return (
            f"The judge {self.name!r} is {self.model}, the model being judged, and may favour its own work."
        )


def judges_file() -> Path:
    return home() / "judges.yaml"


def load_judges() -> tuple[Judge, ...]:
    """The first is the default. Empty where there is no file."""
    if not judges_file().exists() or (document := read_yaml_file(judges_file())).value is None:
        return ()
    judges = document.validate(tuple[Judge, ...])
    for index, judge in enumerate(judges):
        if judge.name in (other.name for other in judges[:index]):
            raise InputError(document.message(f"{judge.name!r} names two judges", (index, "name")))
    return judges


def find_judge(name: str | None = None) -> Judge | None:
    """Without a name, the default judge, or None where there is none."""
    judges = {judge.name: judge for judge in load_judges()}
    if name is None:
        return next(iter(judges.values()), None)
    if name not in judges:
        choices = f"Choose from: {', '.join(judges)}." if judges else "It names none."
        raise InputError(f"There is no judge {name!r} in {judges_file()}. {choices}")
    return judges[name]


def _plain(model: str) -> str:
    """A model's name without its provider, release date or context size."""
    name = model.lower().rpartition("/")[2].removesuffix("[1m]")
    return re.sub(r"[-@](\d{4}-?\d\d-?\d\d|latest)$", "", name).replace(".", "-")
