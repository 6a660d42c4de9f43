"""Formulas without helpers."""

import ast
from functools import partial

from .arithmetic import is_literal, worked_out
from .scopes import as_nodes, marked, marks_for, unmarked
from .trees import rebuilt


def standalone(tree, helpers):
    return unmarked(_signed(_Expander(helpers).expand(marked(tree, {}), {})), {})


def _signed(node):
    """`ast.unparse` would give a negative constant no brackets, not even in `(-2) ** n`."""
    if is_literal(node) and node.value < 0:
        return ast.UnaryOp(ast.USub(), ast.Constant(-node.value))
    return rebuilt(node, _signed)


def _identity(node):
    return repr(node.value) if is_literal(node) else node


class _Expander:
    """Expands only what is not dropped: an argument when its parameter is first met."""

    def __init__(self, helpers):
        self._helpers = helpers
        # By a helper's name and the arguments met so far: the parameter that is met next, or the result.
        self._known = {}

    def expand(self, node, arguments):
        """`arguments` has, for each marked parameter, a function that gives its expanded argument."""
        match node:
            case ast.Name(name):
                return arguments[name]() if name in arguments else node
            case ast.Call(ast.Name(name)) if name in self._helpers:
                return self._call(name, node, arguments)
            case ast.IfExp(test, body, orelse):
                test = self.expand(test, arguments)
                if is_literal(test):
                    return self.expand(body if test.value else orelse, arguments)
                return ast.IfExp(test, self.expand(body, arguments), self.expand(orelse, arguments))
            case ast.BoolOp(operator, values):
                for place, value in enumerate(values, 1):
                    first, rest = self.expand(value, arguments), values[place:]
                    if not rest or (is_literal(first) and bool(first.value) == isinstance(operator, ast.Or)):
                        return first
                    if not is_literal(first):
                        return ast.BoolOp(operator, [first, *(self.expand(each, arguments) for each in rest)])
        return worked_out(rebuilt(node, partial(self.expand, arguments=arguments)))

    def _call(self, name, call, outer):
        helper, met = self._helpers[name], {}
        given = helper.bind(call)

        def argument(parameter):
            if parameter not in met:
                self._known.setdefault(progress(), parameter)
                tree = given.get(parameter) or marked(helper.defaults[parameter], {})
                met[parameter] = self.expand(tree, outer)
            return met[parameter]

        def progress():
            return name, *map(_identity, met.values())

        while isinstance(known := self._known.get(progress()), str):
            argument(known)
        if known is None:
            marks = marks_for(helper.parameters)
            inner = {mark: partial(argument, parameter) for parameter, mark in marks.items()}
            known = self.expand(marked(helper.body, as_nodes(marks)), inner)
            self._known[progress()] = known
        return known
