"""YAML that a person typed, read strictly. Every refusal names the file and the line.

    prices = read_yaml(content, "prices.yaml").validate(dict[str, Price])

Every scalar is read as the text that was typed, and the shape given to `validate` says which are numbers or
flags. A key with no value counts as left out.
"""

import difflib
import re
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.yaml_tree import BadYaml, Node, TooLarge, build_tree

Shape = TypeVar("Shape")
Location = tuple[str | int, ...]

_NO_BREAK_SPACE = re.compile(rb"(^ *-?|:)\xc2\xa0", re.MULTILINE)
_EXPECTED = {
    **dict.fromkeys(("model_type", "dict_type"), "keys and values"),
    **dict.fromkeys(("list_type", "tuple_type"), "a list, each item starting with `- `"),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), "a number, such as 2 or 0.5"),
    **dict.fromkeys(("int_parsing", "int_type"), "a whole number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "true or false"),
    "string_type": "text (quote it if it holds `: ` or starts with { or [)",
}


@dataclass(frozen=True)
class YamlDocument:
    """`at` is the way to a value by keys and indexes. With a `subject`, messages name fields from there."""

    name: str
    root: Node

    @property
    def value(self) -> Any:
        """Dicts, lists, text and None. None for an empty file."""
        return self.root.value

    def line(self, at: Location) -> int:
        return self._nearest(at).line

    def validate(self, shape: type[Shape], at: Location = (), subject: str = "") -> Shape:
        try:
            return TypeAdapter(shape).validate_python(_without_blanks(self._nearest(at).value))
        except ValidationError as failure:
            errors = failure.errors()
        # A mistyped key is also a missing one, and only the first says what to change.
        error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
        problem = dict(_unknown_keys(shape, self._nearest(at).value)).get(error["loc"])
        problem = problem or _problem(error)
        raise InputError(self.message(problem, at, error["loc"], subject))

    def unknown_keys(self, shape: Any, at: Location = (), subject: str = "") -> list[str]:
        """A warning for each key that `shape` ignores."""
        found = _unknown_keys(shape, self._nearest(at).value)
        return [self.message(problem, at, field, subject) for field, problem in found]

    def message(self, problem: str, at: Location = (), field: Location = (), subject: str = "") -> str:
        """Such as "a.yaml, line 9, scenario 'x', rubric[2].weight: is missing." Items count from 1."""
        parts = field if subject else (*at, *field)
        path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in parts)
        place = [self.name, f"line {self.line((*at, *field))}", subject, path.removeprefix(".")]
        return _one_line(f"{', '.join(filter(None, place))}: {problem}{'' if problem[-1] in '.?' else '.'}")

    def _nearest(self, at: Location) -> Node:
        node = self.root
        for part in at:
            if part not in node.children:
                break
            node = node.children[part]
        return node


def read_yaml(content: bytes, name: str, limits: Limits | None = None) -> YamlDocument:
    limits = limits or Limits.from_environment()
    if len(content) > limits.scenario_mb * MB:
        raise InputError(f"{name} is larger than {limits.describe('scenario_mb')}.")
    try:
        return YamlDocument(name, build_tree(content, limits.scenario_mb * MB))
    except TooLarge as error:
        line, problem = error.line, f"with its aliases expanded, it passes {limits.describe('scenario_mb')}"
    except BadYaml as error:
        line, problem = error.line, str(error)
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        problem = f"this is not UTF-8 text ({error.reason}); save the file as UTF-8"
    except yaml.MarkedYAMLError as error:
        line, problem = _syntax_problem(error, content)
    raise InputError(_one_line(f"{name}, line {line}: {problem}."))


def read_yaml_file(path: Path) -> YamlDocument:
    limits = Limits.from_environment()
    try:
        with path.open("rb") as file:
            return read_yaml(file.read(limits.scenario_mb * MB + 1), str(path), limits)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _syntax_problem(error: yaml.MarkedYAMLError, content: bytes) -> tuple[int, str]:
    index, column = (error.problem_mark.line, error.problem_mark.column) if error.problem_mark else (0, 0)
    text = b"".join(content.splitlines()[index : index + 1])
    if "tab character" in str(error.problem) or text[column : column + 1] == b"\t":
        return index + 1, "a tab indents this line, and YAML allows only spaces there"
    if text.startswith(b"```"):
        return index + 1, "this is a Markdown fence, and no part of the YAML; remove it"
    if found := _NO_BREAK_SPACE.search(b"\n".join(content.splitlines()[: index + 1])):
        line = found.string.count(b"\n", 0, found.end()) + 1
        if line >= index:
            return line, "a no-break space, as copied from a web page, stands where YAML needs a plain one"
    problem = str(error.problem)
    if error.context and error.context_mark and error.context_mark.line != index:
        problem += f" ({error.context} from line {error.context_mark.line + 1})"
    return index + 1, f"{problem}; check the indentation, and quote text that holds `: ` or other YAML signs"


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(item) for key, item in value.items() if item is not None}
    return [_without_blanks(item) for item in value] if isinstance(value, list) else value


def _problem(error: ErrorDetails) -> str:
    given = error["input"]
    if error["type"] == "missing":
        return "is missing"
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if given is None:
        return "is empty; if the word null is meant, quote it"
    wish = f"must be {_EXPECTED[error['type']]}" if error["type"] in _EXPECTED else error["msg"]
    wish = wish.replace("Input should", "must").replace("String should", "must")
    return f"{wish}, not {given[:60]!r}" if isinstance(given, str) else wish


def _unknown_keys(shape: Any, value: Any, at: Location = ()) -> Iterator[tuple[Location, str]]:
    origin, arguments = typing.get_origin(shape), typing.get_args(shape)
    if origin in (list, tuple) and isinstance(value, list):
        for index, item in enumerate(value):
            yield from _unknown_keys(arguments[0], item, (*at, index))
    elif origin is dict and isinstance(value, dict):
        for key, item in value.items():
            yield from _unknown_keys(arguments[1], item, (*at, key))
    elif origin not in (None, list, tuple, dict):  # a union, or an annotated type
        for argument in arguments:
            yield from _unknown_keys(argument, value, at)
    elif not origin and isinstance(shape, type) and issubclass(shape, BaseModel) and isinstance(value, dict):
        known = {field.alias or name: field.annotation for name, field in shape.model_fields.items()}
        for key, item in value.items():
            if key in known:
                yield from _unknown_keys(known[key], item, (*at, key))
            elif not key.startswith("x-"):  # by custom, a place to define anchors
                nearest = difflib.get_close_matches(key[:60].lower(), known, n=1, cutoff=0)
                yield (*at, key), f"unknown key; the nearest known one is {''.join(nearest)!r}"


def _one_line(message: str) -> str:
    """A key may hold line ends and terminal escapes."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)
