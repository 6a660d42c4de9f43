"""The two tags, and rendering that carries nothing over from one pass to the next."""

from collections.abc import Mapping
from types import CodeType
from typing import Any, Protocol

from jinja2 import BaseLoader, Environment, StrictUndefined, Template, TemplateNotFound, nodes
from jinja2.ext import Extension
from jinja2.parser import Parser

from drafts.errors import TemplateFault

GLOBALS = ("term", "glossary", "ref", "refs", "locate", "has")


class Printer(Protocol):
    """Decides what the tags print. It also has a method for each of GLOBALS."""

    def clause(self, id: str, title: str, body: str) -> str: ...

    def define(self, term: str, text: str) -> str: ...


class ContractTags(Extension):
    """Both tags are filter blocks, which leave `loop`, `caller` and `super` visible in their bodies."""

    tags = {"clause", "define"}

    def parse(self, parser: Parser) -> nodes.Node:
        tag = next(parser.stream)
        arguments = [parser.parse_expression()]
        if tag.value == "clause":
            parser.stream.expect("comma")
            arguments.append(parser.parse_expression())
        body = parser.parse_statements((f"name:end{tag.value}",), drop_needle=True)
        printing = nodes.Filter(None, f"_{tag.value}", arguments, [], None, None)
        return nodes.FilterBlock(body, printing).set_lineno(tag.lineno)


class Library(BaseLoader):
    """Shares compiled code, but not Templates, which remember what they printed when imported."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = dict(sources)
        self._code: dict[str, CodeType] = {}

    def load(self, environment: Environment, name: str, globals: Any = None) -> Template:
        if name not in self._sources:
            raise TemplateNotFound(name)
        if name not in self._code:
            self._code[name] = environment.compile(self._sources[name], name)
        return Template.from_code(environment, self._code[name], globals)

    def render(self, name: str, values: Mapping[str, Any], printer: Printer) -> str:
        environment = Environment(undefined=StrictUndefined, loader=self, extensions=[ContractTags])
        environment.globals.update({function: getattr(printer, function) for function in GLOBALS})
        environment.filters["_clause"] = lambda body, id, title: printer.clause(str(id), str(title), body)
        environment.filters["_define"] = lambda text, term: printer.define(str(term), text)
        try:
            return environment.get_template(name).render(values)
        except Exception as error:
            raise TemplateFault(f"{name}: {error}") from error
