"""The book of formulas."""

import ast

from .helpers import check_calls, parse_helper
from .inlining import standalone
from .renaming import rename_input
from .scopes import free_names
from .syntax import BUILT_IN, FormulaError, parse


class Book:
    def __init__(self):
        self._formulas, self._helpers = {}, {}

    def define(self, heading, body):
        name, helper = parse_helper(heading, body)
        self._check_is_no_function(name)
        for tree in (helper.body, *helper.defaults.values()):
            check_calls(tree, self._helpers)
        self._helpers[name] = helper

    def set(self, name, text):
        tree = parse(text)
        check_calls(tree, self._helpers)
        self._formulas[name] = tree

    def formula(self, name):
        return ast.unparse(self._formulas[name])

    def helper(self, name):
        """Its heading and its body."""
        return self._helpers[name].heading(name), ast.unparse(self._helpers[name].body)

    def standalone(self, name):
        return ast.unparse(standalone(self._formulas[name], self._helpers))

    def inputs(self, name):
        return sorted(free_names(parse(self.standalone(name))) - BUILT_IN.keys())

    def price(self, name, /, **inputs):
        return eval(self.standalone(name), {"__builtins__": BUILT_IN, **inputs})

    def rename_input(self, old, new):
        """If `new` is an input already, the two become one."""
        self._check_is_no_function(old)
        self._check_is_no_function(new)
        self._formulas, self._helpers = rename_input(self._formulas, self._helpers, old, new)

    def _check_is_no_function(self, name):
        if name in BUILT_IN or name in self._helpers:
            raise FormulaError(f"{name} is a function")
