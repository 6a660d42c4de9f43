"""Settings from the environment. A bad value stops the command with one line that names it."""

import os
from typing import Any

from pydantic import TypeAdapter, ValidationError

from evaluation.errors import InputError


def variable(name: str, shape: Any, default: Any) -> Any:
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    try:
        return TypeAdapter(shape).validate_python(text)
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Input ")
        raise InputError(f"{name} is {text!r}, but it {problem}.") from None
