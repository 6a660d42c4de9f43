"""Formulas without helpers."""

import ast

from .arithmetic import is_literal, worked_out
from .trees import free_names, names_in, rebuilt, substitute


def standalone(tree, helpers):
    return _pruned(_inlined(tree, helpers))


def _inlined(node, helpers):
    node = rebuilt(node, lambda child: _inlined(child, helpers))
    if isinstance(node, ast.Call) and node.func.id in helpers:
        helper = helpers[node.func.id]
        values = helper.defaults | helper.bind(node)
        clashes = set(names_in(helper.body)) - free_names(helper.body) & set(names_in(*values.values()))
        return _inlined(substitute(_suffixed(helper.body, clashes), values), helpers)
    return node


def _suffixed(node, names):
    if isinstance(node, ast.Name) and node.id in names:
        return ast.Name(f"{node.id}_2", node.ctx)
    return rebuilt(node, lambda child: _suffixed(child, names))


def _pruned(node):
    node = rebuilt(node, _pruned)
    if isinstance(node, ast.IfExp) and is_literal(node.test):
        return node.body if node.test.value else node.orelse
    if isinstance(node, ast.BoolOp) and is_literal(first := node.values[0]):
        if bool(first.value) == isinstance(node.op, ast.Or):
            return first
        return _pruned(ast.BoolOp(node.op, node.values[1:])) if node.values[2:] else node.values[1]
    return worked_out(node)
