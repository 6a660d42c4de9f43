"""Jinja, with compiled code shared between pages and nothing else.

A Template remembers the module it made when it was imported. Sharing Templates would therefore carry
one page's values into the next, and hide the questions that the import asks.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, Template, TemplateNotFound

Lookup = Callable[[str], str | None]


def new_environment(loader: BaseLoader | None = None) -> Environment:
    return Environment(autoescape=True, undefined=StrictUndefined, loader=loader)


@lru_cache(maxsize=4096)
def compiled(name: str | None, text: str) -> CodeType:
    return new_environment().compile(text, name)


class Loader(BaseLoader):
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def load(self, environment: Environment, name: str, globals: Any = None) -> Template:
        text = self._lookup(str(name))
        if text is None:
            raise TemplateNotFound(name)
        return Template.from_code(environment, compiled(str(name), text), globals)


def render(body: str, lookup: Lookup, names: Mapping[str, Any]) -> str:
    environment = new_environment(Loader(lookup))
    environment.globals.update(names)
    return Template.from_code(environment, compiled(None, body), environment.make_globals(None)).render()
