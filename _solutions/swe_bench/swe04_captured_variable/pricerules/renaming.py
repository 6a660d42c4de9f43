"""Gives an input another name."""

import ast

from .helpers import Helper
from .scopes import as_nodes, chosen_names, marked, marks_for, unmarked
from .trees import rebuilt


def rename_input(formulas, helpers, old, new):
    """Returns the new formulas and helpers."""
    change = as_nodes({old: new})
    new_helpers, keywords = {}, {}

    def with_keywords(node):
        node = rebuilt(node, with_keywords)
        if isinstance(node, ast.Call) and node.func.id in keywords:
            for keyword in node.keywords:
                keyword.arg = keywords[node.func.id][keyword.arg]
        return node

    def at_top_level(tree):
        return with_keywords(unmarked(marked(tree, change), {}))

    for name, helper in helpers.items():  # each comes after those that it calls
        marks = marks_for(helper.parameters)
        body = marked(helper.body, change | as_nodes(marks))
        names = chosen_names(marks.values(), [body], {})
        keywords[name] = renamed = {parameter: names[mark] for parameter, mark in marks.items()}
        defaults = {renamed[parameter]: at_top_level(value) for parameter, value in helper.defaults.items()}
        new_helpers[name] = Helper(list(renamed.values()), defaults, with_keywords(unmarked(body, names)))
    return {name: at_top_level(tree) for name, tree in formulas.items()}, new_helpers
