"""Tells variables apart with a mark, as in `n#7`, and gives them readable names again."""

import ast
from itertools import count

from .trees import names_in, rebuilt, variables_of

_numbers = count()


def marks_for(variables):
    return {variable: f"{variable}#{next(_numbers)}" for variable in variables}


def as_nodes(names):
    return {old: ast.Name(new, ast.Load()) for old, new in names.items()}


def _inside(generator):
    """All but the first iterable, which belongs to the scope around."""
    first, *others = generator.generators
    return [generator.elt, first.target, *first.ifs, *others]


def _rescoped(generator, walk, outer, inner):
    first, *others = generator.generators
    clauses = [
        ast.comprehension(
            walk(first.target, inner),
            walk(first.iter, outer),
            [walk(test, inner) for test in first.ifs],
            first.is_async,
        ),
        *(walk(clause, inner) for clause in others),
    ]
    return ast.GeneratorExp(walk(generator.elt, inner), clauses)


def marked(node, values):
    """With a new mark on every variable bound in it, and `values` in place of its free names."""
    if isinstance(node, ast.Name):
        return values.get(node.id, node)
    if isinstance(node, ast.GeneratorExp):
        return _rescoped(node, marked, values, values | as_nodes(marks_for(variables_of(node))))
    return rebuilt(node, lambda child: marked(child, values))


def chosen_names(variables, scope, outer):
    """Names for the marked variables of one scope. `outer` has those of the scopes around it."""
    needed = {outer.get(name, name) for name in names_in(*scope) if name in outer or "#" not in name}
    names = {variable: variable.partition("#")[0] for variable in variables}
    for variable, name in names.items():
        if name in needed:
            taken = needed | set(names.values())
            names[variable] = next(
                f"{name}_{number}" for number in count(2) if f"{name}_{number}" not in taken
            )
    return names


def unmarked(node, names):
    if isinstance(node, ast.Name):
        return ast.Name(names.get(node.id, node.id), node.ctx)
    if isinstance(node, ast.GeneratorExp):
        return _rescoped(
            node, unmarked, names, names | chosen_names(variables_of(node), _inside(node), names)
        )
    return rebuilt(node, lambda child: unmarked(child, names))


def free_names(tree):
    return {name for name in names_in(marked(tree, {})) if "#" not in name}
