"""Walks over expressions that take no notice of scopes. None changes the tree that it is given."""

import ast


def rebuilt(node, change):
    """A copy of the node with `change` applied to each child."""

    def field(value):
        if isinstance(value, list):
            return [change(item) for item in value]
        return change(value) if isinstance(value, ast.AST) else value

    return type(node)(**{name: field(value) for name, value in ast.iter_fields(node)})


def names_in(*trees):
    """From left to right."""
    for tree in trees:
        if isinstance(tree, ast.Name):
            yield tree.id
        else:
            yield from names_in(*ast.iter_child_nodes(tree))


def variables_of(generator):
    return list(dict.fromkeys(names_in(*(clause.target for clause in generator.generators))))
