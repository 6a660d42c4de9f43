"""Code in one layout, a statement a line and without comments, so that neither changes its size."""

import ast
import warnings

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, Operator, Punctuation

_PROSE_AND_DATA = {"Text only", "Markdown", "reStructuredText", "JSON", "JSON-LD", "XML", "Diff"}
_LONGEST_LEXED = 100_000  # some lexers take quadratic time


def parse(content: bytes) -> list[ast.stmt]:
    """Raises one of UNPARSABLE."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(content).body


def python_text(statements: list[ast.stmt], *, keep_docstrings: bool = False) -> str:
    module = _Plain(keep_docstrings).visit(ast.Module(statements, []))
    return "\n".join(filter(str.strip, ast.unparse(module).split("\n")))


def lexer_for(name: str) -> Lexer | None:
    """None for a file that is not code."""
    found = find_lexer_class_for_filename(name)
    return found() if found and found.name not in _PROSE_AND_DATA else None


def lexed_text(content: bytes, lexer: Lexer | None) -> str:
    text = content.decode("utf-8-sig", errors="replace")
    if lexer and len(text) <= _LONGEST_LEXED:
        text = "".join(
            value.replace(";", "\n") if kind in Punctuation or kind in Operator else value
            for kind, value in (
                (kind, "\n" * ("\n" in value) if kind in Comment and kind not in Comment.Preproc else value)
                for kind, value in lexer.get_tokens(text)
            )
        )
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())


class _Plain(ast.NodeTransformer):
    def __init__(self, keep_docstrings: bool) -> None:
        self._keep_docstrings = keep_docstrings

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) and not self._keep_docstrings else node

    def visit_Import(self, node: ast.Import) -> list[ast.Import]:
        return [ast.Import([name]) for name in node.names]

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr):  # holds no statement
            return node
        node = super().generic_visit(node)
        if not isinstance(node, ast.Module) and getattr(node, "body", None) == []:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        return node
