"""Answers that plainly do nothing. A subtler stub takes a judge."""

import ast
from collections.abc import Mapping

from evaluation.minimalism.mentions import nodes_in
from evaluation.minimalism.sources import Code

_DECLARATIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_HARMLESS = {"print", "exit", "sys", "NotImplemented"}


def is_stub(workspace: Mapping[str, Code]) -> bool:
    """Whether its Python only declares, raises, exits and gives fixed values."""
    nodes = list(nodes_in(node for code in workspace.values() for node in code.statements))
    harmless = _HARMLESS | {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    return all(_is_idle(node, harmless) for node in nodes if isinstance(node, ast.stmt))


def _is_idle(node: ast.stmt, harmless: set[str]) -> bool:
    if isinstance(node, ast.If):
        return "__main__" in ast.unparse(node.test)
    if not isinstance(node, ast.Expr | ast.Return | ast.Assign | ast.AnnAssign):
        return isinstance(node, (ast.Pass, ast.Raise, *_DECLARATIONS))
    parts = list(ast.walk(node.value)) if node.value else []
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    return {*names, *(part.attr for part in parts if isinstance(part, ast.Attribute))} <= harmless
