"""Layered YAML settings whose values are Jinja templates."""

import copy
import re
from collections.abc import Callable
from functools import cached_property, lru_cache

import jinja2
import yaml
from jinja2 import meta, nodes
from jinja2.visitor import NodeTransformer

NAME = re.compile(r"[a-z][a-z0-9_]*")
INTEGER = re.compile(r"-?(0|[1-9][0-9]*)")
WORDS = {"true": True, "false": False, "null": None, "": None}

JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
JINJA.globals.clear()
JINJA.filters["<read>"] = lambda value: value.value if isinstance(value, _Setting) else value

Version = tuple[str, int]  # a name, and which of the layers that set it


class SettingsError(Exception):
    pass


class FormatError(SettingsError):
    pass


class RenderError(SettingsError):
    pass


class UnknownName(SettingsError):
    def __init__(self, name: str):
        super().__init__(name)
        self.name = name


class CycleError(SettingsError):
    def __init__(self, names: list[str]):
        super().__init__(", ".join(names))
        self.names = names


class _Demand(Exception):
    """Abandons an evaluation until the version that it needs is worked out."""


class _Setting:
    """Stands in for a variable, since Jinja looks all of them up before it evaluates anything."""

    def __init__(self, name: str, fetch: Callable[[str], object]):
        self.name, self.fetch = name, fetch

    @cached_property
    def value(self) -> object:
        return copy.copy(self.fetch(self.name))


class _Reads(NodeTransformer):
    def visit_Name(self, node: nodes.Name) -> nodes.Expr:
        if node.ctx != "load":
            return node
        return nodes.Filter(node, "<read>", [], [], None, None, lineno=node.lineno)


def resolve(layers: list[str]) -> dict[str, object]:
    history: dict[str, list] = {}
    for layer in layers:
        for name, value in _read(layer).items():
            history.setdefault(name, []).append(value)
    final = {name: (name, len(values) - 1) for name, values in history.items()}
    resolved: dict[Version, object] = {}
    waiting: list[Version] = []

    def fetch(variable: str) -> object:
        name, index = waiting[-1]
        version = (name, index - 1) if variable == name else final.get(variable)
        if version is None or version[1] < 0:
            raise UnknownName(variable)
        if version in resolved:
            return resolved[version]
        if version in waiting:
            raise CycleError([name for name, _ in waiting[waiting.index(version) :]])
        raise _Demand(version)

    for version in final.values():
        if version not in resolved:
            waiting.append(version)
        while waiting:
            name, index = waiting[-1]
            try:
                resolved[name, index] = _evaluate(history[name][index], fetch)
                waiting.pop()
            except _Demand as demand:
                waiting.append(demand.args[0])
    return {name: resolved[version] for name, version in final.items()}


def _read(layer: str) -> dict[str, object]:
    try:
        if any(getattr(event, "tag", None) for event in yaml.parse(layer)):
            raise FormatError("tags are not allowed")
        root = yaml.compose(layer)
    except yaml.YAMLError as error:
        raise FormatError(str(error)) from error
    if root is None or (isinstance(root, yaml.ScalarNode) and not root.value and not root.style):
        return {}
    if not isinstance(root, yaml.MappingNode):
        raise FormatError("a layer is a mapping")
    settings = {}
    for key, node in root.value:
        if not isinstance(key, yaml.ScalarNode) or not NAME.fullmatch(key.value) or key.value in settings:
            raise FormatError(f"bad or repeated name on line {key.start_mark.line}")
        is_list = isinstance(node, yaml.SequenceNode)
        settings[key.value] = [_scalar(item) for item in node.value] if is_list else _scalar(node)
    return settings


def _scalar(node: yaml.Node) -> object:
    if not isinstance(node, yaml.ScalarNode):
        raise FormatError("a value is a scalar or a list of scalars")
    if node.style:
        return node.value
    return int(node.value) if INTEGER.fullmatch(node.value) else WORDS.get(node.value, node.value)


@lru_cache(maxsize=1024)
def _compile(text: str) -> tuple[jinja2.Template, set[str], bool]:
    """The template, its variables, and whether it leaves the value of a lone expression in Result."""
    try:
        tree, lone = JINJA.parse(text), _is_lone_expression(text)
        variables = meta.find_undeclared_variables(tree)
        if lone:
            tree = nodes.Template([nodes.Assign(nodes.Name("Result", "store"), tree.body[0].nodes[0])])
        tree = _Reads().visit(tree).set_lineno(1).set_environment(JINJA)
        return JINJA.from_string(tree), variables, lone
    except jinja2.TemplateSyntaxError as error:
        raise FormatError(str(error)) from error


def _evaluate(value: object, fetch: Callable[[str], object]) -> object:
    if isinstance(value, list):
        results = [_evaluate(item, fetch) for item in value]
        return [item for result in results for item in (result if isinstance(result, list) else [result])]
    if not isinstance(value, str):
        return value
    template, names, lone = _compile(value)
    variables = {name: _Setting(name, fetch) for name in names}
    try:
        result = template.make_module(variables).Result if lone else template.render(variables)
    except (SettingsError, _Demand):
        raise
    except Exception as error:
        raise RenderError(str(error)) from error
    if not all(
        isinstance(item, int | str | None) for item in (result if isinstance(result, list) else [result])
    ):
        raise RenderError(f"{value!r} gives a {type(result).__name__}")
    return result


def _is_lone_expression(text: str) -> bool:
    kinds = [kind for _, kind, _ in JINJA.lex(text)]
    return text.startswith("{{") and text.endswith("}}") and kinds.index("variable_end") == len(kinds) - 1
