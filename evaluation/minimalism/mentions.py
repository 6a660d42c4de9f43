"""What some statements mention, as far as reading them shows."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

RUNNERS = {"unittest", "doctest", "pytest"}


def nodes_in(statements: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (node for statement in statements for node in ast.walk(statement))


def words_in(statements: Iterable[ast.AST]) -> set[str]:
    """The names and attributes that they use, and their strings, through which a name can be looked up."""
    words = set()
    for node in nodes_in(statements):
        if isinstance(node, ast.Name | ast.Attribute):
            words.add(node.id if isinstance(node, ast.Name) else node.attr)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            words.add(node.value)
    return words


def has_check(statements: Iterable[ast.AST]) -> bool:
    return any(
        isinstance(node, ast.Assert)
        or (isinstance(node, ast.Attribute) and node.attr.startswith("assert"))
        or (isinstance(node, ast.Name) and node.id in {*RUNNERS, "AssertionError"})
        for node in nodes_in(statements)
    )


def is_reached(file_name: str, statements: Iterable[ast.stmt]) -> bool:
    """Whether they import the file or name it in a string."""
    path, modules = PurePosixPath(file_name), set()
    for node in nodes_in(statements):
        if isinstance(node, ast.alias):
            modules |= set(node.name.split("."))
        elif isinstance(node, ast.ImportFrom):
            modules |= set((node.module or "").split("."))
        elif isinstance(node, ast.Constant) and node.value in (file_name, path.name):
            return True
    return (path.parent.name if path.stem == "__init__" else path.stem) in modules
