"""Formulas without helpers."""

import ast

from .arithmetic import is_literal, worked_out
from .trees import rebuilt, substitute


def standalone(tree, helpers):
    return _pruned(_inlined(tree, helpers))


def _inlined(node, helpers):
    node = rebuilt(node, lambda child: _inlined(child, helpers))
    if isinstance(node, ast.Call) and node.func.id in helpers:
        helper = helpers[node.func.id]
        return _inlined(substitute(helper.body, helper.defaults | helper.bind(node)), helpers)
    return node


def _pruned(node):
    node = rebuilt(node, _pruned)
    if isinstance(node, ast.IfExp) and is_literal(node.test):
        return node.body if node.test.value else node.orelse
    if isinstance(node, ast.BoolOp) and is_literal(first := node.values[0]):
        if bool(first.value) == isinstance(node.op, ast.Or):
            return first
        return _pruned(ast.BoolOp(node.op, node.values[1:])) if node.values[2:] else node.values[1]
    return worked_out(node)
