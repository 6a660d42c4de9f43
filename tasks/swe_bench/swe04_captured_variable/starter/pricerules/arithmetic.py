"""Operations on literals."""

import ast


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, int)


def worked_out(node):
    """The literal that an operation on literals comes to, or else the node itself."""
    if not isinstance(node, ast.UnaryOp | ast.BinOp | ast.Compare):
        return node
    if not all(is_literal(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)):
        return node
    try:
        result = ast.Constant(eval(compile(ast.fix_missing_locations(ast.Expression(node)), "", "eval")))
    except (ArithmeticError, TypeError, ValueError):
        return node
    return result if is_literal(result) else node
