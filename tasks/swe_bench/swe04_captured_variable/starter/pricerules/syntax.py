"""What a formula may contain."""

import ast

BUILT_IN = {"sum": sum, "min": min, "max": max, "abs": abs, "len": len, "zip": zip, "range": range}
ALLOWED = (
    *(ast.Constant, ast.Name, ast.Tuple, ast.List, ast.Call, ast.keyword, ast.IfExp),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.GeneratorExp, ast.comprehension),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context),
)


class FormulaError(ValueError):
    """Text that is no formula, a call that does not fit, or a name that cannot be used."""


def parse(text):
    """Generator expressions may have several `for` and `if` clauses."""
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        raise FormulaError(str(error)) from error
    for node in ast.walk(tree):
        if not isinstance(node, ALLOWED) or (
            isinstance(node, ast.Call) and not isinstance(node.func, ast.Name)
        ):
            raise FormulaError(f"{type(node).__name__} is not allowed here")
    return tree
