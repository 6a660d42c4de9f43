"""Walks over expressions. None of them changes the tree that it is given."""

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


def substitute(node, values):
    if isinstance(node, ast.Name):
        return values.get(node.id, node)
    if isinstance(node, ast.GeneratorExp):
        values = {name: value for name, value in values.items() if name not in variables_of(node)}
    return rebuilt(node, lambda child: substitute(child, values))


def free_names(tree):
    generators = [node for node in ast.walk(tree) if isinstance(node, ast.GeneratorExp)]
    return set(names_in(tree)).difference(*map(variables_of, generators))
