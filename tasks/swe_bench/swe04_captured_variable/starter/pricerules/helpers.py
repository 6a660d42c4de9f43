"""Helpers, and how calls fit them."""

import ast
from typing import NamedTuple

from .syntax import BUILT_IN, FormulaError, parse


class Helper(NamedTuple):
    parameters: list
    defaults: dict
    body: ast.expr

    def bind(self, call):
        """The arguments that the call gives, by parameter. Defaults are left out."""
        given = dict(zip(self.parameters, call.args, strict=False))
        given.update((keyword.arg, keyword.value) for keyword in call.keywords)
        if len(given) != len(call.args) + len(call.keywords) or {*given, *self.defaults} != {
            *self.parameters
        }:
            raise FormulaError(f"{ast.unparse(call)} does not fit its helper")
        return given

    def heading(self, name):
        parts = [f"{p}={ast.unparse(self.defaults[p])}" if p in self.defaults else p for p in self.parameters]
        return f"{name}({', '.join(parts)})"


def parse_helper(heading, body):
    call = parse(heading)
    if not isinstance(call, ast.Call) or not all(isinstance(item, ast.Name) for item in call.args):
        raise FormulaError(f"{heading} is no heading")
    defaults = {keyword.arg: keyword.value for keyword in call.keywords}
    return call.func.id, Helper([*(item.id for item in call.args), *defaults], defaults, parse(body))


def check_calls(tree, helpers):
    """Only helpers that exist already can be called, so none is recursive."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node.func.id not in BUILT_IN:
            if node.func.id not in helpers:
                raise FormulaError(f"{node.func.id} is no function")
            helpers[node.func.id].bind(node)
