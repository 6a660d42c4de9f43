"""Probes: functions of a grader's that run beside the solution and return what they saw."""

import ast
import builtins
import dis
import inspect
import textwrap
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any


def probe(function: Callable[..., Any]) -> Callable[..., Any]:
    """Call the result with `solution` or a gate first. There, the function gets the real module instead.

    It travels as source, so it imports what it needs itself. The solution can read it.
    """
    if not isinstance(function, FunctionType):
        raise TypeError("Only a plain function can be a probe.")
    definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    if not isinstance(definition, ast.FunctionDef):
        raise TypeError("Only a function written with def can be a probe.")
    if any(isinstance(node, ast.Assert) for node in ast.walk(definition)):
        raise TypeError(f"The probe {definition.name} asserts. Return what it saw, and assert in the test.")
    needed = {*function.__code__.co_freevars, *_globals_of(function.__code__)}
    if outside := sorted(needed - {definition.name, *dir(builtins)}):
        raise TypeError(f"The probe {definition.name} uses {', '.join(outside)}. Pass or import them.")
    definition.decorator_list = []
    source = ast.unparse(definition)

    def send(target: Any, /, *given: object, **named: object) -> Any:
        return target._request("probe", source, definition.name, given, named)

    return send


def _globals_of(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_of(constant)
