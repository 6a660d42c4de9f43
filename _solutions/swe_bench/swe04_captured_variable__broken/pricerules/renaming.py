"""Gives an input another name."""

import ast

from .trees import substitute


def rename_input(formulas, helpers, old, new):
    """Returns the new formulas and helpers."""
    change = {old: ast.Name(new, ast.Load())}
    new_helpers = {
        name: helper._replace(
            defaults={key: substitute(value, change) for key, value in helper.defaults.items()},
            body=helper.body if old in helper.parameters else substitute(helper.body, change),
        )
        for name, helper in helpers.items()
    }
    return {name: substitute(tree, change) for name, tree in formulas.items()}, new_helpers
