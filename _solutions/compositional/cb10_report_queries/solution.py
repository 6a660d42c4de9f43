"""Jinja templates of SQL, in which every value becomes a bound parameter."""

import re
import secrets
from collections.abc import Iterable

import jinja2
import pandas as pd
import sqlalchemy as sa
from jinja2 import nodes
from jinja2.filters import make_attrgetter
from jinja2.visitor import NodeTransformer
from markupsafe import Markup

QUOTED = re.compile(r"""'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|--[^\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL)
QUERY = re.compile(r"(?:\s|--[^\n]*|/\*.*?\*/)*+(?:SELECT|VALUES|WITH)\b", re.DOTALL | re.IGNORECASE)
NOTHING = object()


class ReportError(Exception):
    pass


class TemplateFault(ReportError):
    pass


class Misplaced(ReportError):
    pass


class QueryFailed(ReportError):
    pass


class _Yields(NodeTransformer):
    """Sends each {{ ... }} through the filter "yield", which no template can name. A ~ is a join."""

    def visit_Concat(self, node: nodes.Concat) -> nodes.Filter:
        operands = nodes.List(self.generic_visit(node).nodes)
        return nodes.Filter(operands, "join", [], [], None, None).set_lineno(node.lineno)

    def visit_Output(self, node: nodes.Output) -> nodes.Output:
        node.nodes = [
            child
            if isinstance(child, nodes.TemplateData)
            else nodes.Filter(child, "<yield>", [], [], None, None)
            for child in self.generic_visit(node).nodes
        ]
        return node.set_lineno(node.lineno)


class Renderer(jinja2.Environment):
    """Leaves an unguessable mark in the text for each parameter and identifier.

    All that Jinja renders passes through `concat`, whose mark tells a fragment from a value.
    """

    def __init__(self, templates: dict[str, str]):
        super().__init__(
            loader=jinja2.DictLoader(templates), undefined=jinja2.StrictUndefined, optimized=False
        )
        self.secret = secrets.token_hex(16)
        self.marked: list[tuple[str, object]] = []
        self.filters |= {
            "<yield>": jinja2.pass_context(lambda _, value: self._yield(value)),
            "name": self._name,
            "join": self._join,
        }
        self.concat = lambda pieces: f"{self.secret}!" + "".join(pieces)

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return _Yields().visit(super()._parse(source, name, filename)).set_environment(self)

    def _name(self, name: object) -> str:
        if not isinstance(name, str) or "\0" in name:
            raise ValueError("an identifier is text without NUL")
        # SQLite reads an unknown name in double quotes as a string.
        return self.concat([self._mark("`" + str(name).replace("`", "``") + "`", None)])

    def _is_fragment(self, value: object) -> bool:
        return isinstance(value, str) and value.startswith(self.secret)

    def _join(self, items: Iterable, d: object = NOTHING, attribute: str | int | None = None) -> str:
        items = list(map(make_attrgetter(self, attribute), items))
        if not any(map(self._is_fragment, [d, *items])):
            return ("" if d is NOTHING else str(d)).join(map(str, items))
        pieces = items if d is NOTHING else [piece for item in items for piece in (d, item)][1:]
        return self.concat(map(self._yield, pieces))

    def _yield(self, value: object) -> str:
        if isinstance(value, list | tuple):
            return f"({', '.join(map(self._single, value))})"
        return self._single(value)

    def _single(self, value: object) -> str:
        if self._is_fragment(value):
            return value
        if not isinstance(value, int | float | str | bytes | None) or (
            isinstance(value, int) and not -(2**63) <= value < 2**63
        ):
            raise TypeError(f"a {type(value).__name__} cannot be bound")
        return self._mark("?", str(value) if isinstance(value, Markup) else value)

    def _mark(self, sql: str, value: object) -> str:
        self.marked.append((sql, value))
        return f"{self.secret}:{len(self.marked) - 1};"


def run_report(engine: sa.Engine, templates: dict[str, str], name: str, values: dict) -> pd.DataFrame:
    renderer = Renderer(templates)
    try:
        text = renderer.get_template(name).render(values).replace(f"{renderer.secret}!", "")
    except Exception as error:
        raise TemplateFault(str(error)) from error
    if any(renderer.secret in quoted for quoted in QUOTED.findall(text)):
        raise Misplaced("a value inside quotes or a comment")
    parameters = []

    def fill(mark: re.Match) -> str:
        sql, value = renderer.marked[int(mark[1])]
        parameters.extend([value] if sql == "?" else [])
        return f" {sql} "

    return _query(engine, re.sub(rf"{renderer.secret}:(\d+);", fill, text), parameters)


def _query(engine: sa.Engine, sql: str, parameters: list[object]) -> pd.DataFrame:
    if not QUERY.match(sql):
        raise QueryFailed("not a query")
    with engine.connect() as connection:
        before = connection.exec_driver_sql("PRAGMA query_only").scalar()
        connection.exec_driver_sql("PRAGMA query_only = 1")
        try:
            result = connection.exec_driver_sql(sql, tuple(parameters))
            return pd.DataFrame([tuple(row) for row in result], columns=list(result.keys()), dtype=object)
        except (sa.exc.SQLAlchemyError, ValueError) as error:
            raise QueryFailed(str(error)) from error
        finally:
            connection.exec_driver_sql(f"PRAGMA query_only = {before}")
