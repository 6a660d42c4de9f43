"""Size, nesting, complexity and docstrings of the submitted Python. Reported, and never counted."""

import ast
import warnings

from radon.visitors import ComplexityVisitor

from evaluation.grading.compiling import LARGEST_BYTES
from evaluation.grading.grades import Readability
from evaluation.suite.files import Files

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BLOCKS = (ast.If, ast.For, ast.AsyncFor, ast.While, ast.Try, ast.TryStar, ast.With, ast.AsyncWith, ast.Match)


def readability_of(snapshot: Files) -> Readability | None:
    sources = {name: content for name, content in snapshot.items() if name.endswith(".py")}
    if not sources or sum(map(len, sources.values())) > LARGEST_BYTES:
        return None
    try:
        return _measure(sources)
    except (RecursionError, MemoryError):
        return None


def _measure(sources: Files) -> Readability:
    trees, unreadable = [], []
    for name, content in sources.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                trees.append(ast.parse(content))
        except (SyntaxError, ValueError) as error:
            unreadable.append(f"{name}: {error}")
    nodes = [node for tree in trees for node in ast.walk(tree)]
    functions = [node for node in nodes if isinstance(node, _FUNCTIONS)]
    public = [n for n in nodes if isinstance(n, (*_FUNCTIONS, ast.ClassDef)) and not n.name.startswith("_")]
    lines = [line.strip() for content in sources.values() for line in content.splitlines()]
    return Readability(
        files=len(sources),
        source_lines=sum(bool(line) and not line.startswith(b"#") for line in lines),
        functions=len(functions),
        longest_function=max(((node.end_lineno or 0) - node.lineno + 1 for node in functions), default=0),
        deepest_nesting=max(map(_nesting, trees), default=0),
        highest_complexity=max(
            (ComplexityVisitor.from_ast(node).functions[0].complexity for node in functions), default=0
        ),
        documented=sum(bool(ast.get_docstring(node)) for node in public) / len(public) if public else None,
        unreadable=tuple(unreadable),
    )


def _nesting(node: ast.AST) -> int:
    def depth_of(child: ast.AST) -> int:
        is_elif = (
            isinstance(node, ast.If) and isinstance(child, ast.If) and child.col_offset == node.col_offset
        )
        return _nesting(child) + (isinstance(child, _BLOCKS) and not is_elif)

    return max(
        (depth_of(child) for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)),
        default=0,
    )
