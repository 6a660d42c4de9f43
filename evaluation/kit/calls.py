"""Whether the source makes a call that the statement requires. A comment or a string does not count."""

import ast
import warnings
from collections.abc import Iterator, Mapping


def makes_call(sources: Mapping[str, bytes], *names: str) -> bool:
    """Whether any of `names` is called: in full, as "scipy.stats.wilcoxon", or a method, as ".merge"."""
    return any(
        called == name or (name.startswith(".") and called.endswith(name))
        for source in sources.values()
        for called in _called_in(source)
        for name in names
    )


def _called_in(source: bytes) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return
    imported: dict[str, str] = {}
    starred = []
    for node in nodes:
        if isinstance(node, ast.Import):
            imported |= {alias.asname: alias.name for alias in node.names if alias.asname}
        elif isinstance(node, ast.ImportFrom):
            imported |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
            starred += [node.module for alias in node.names if alias.name == "*"]
    for node in nodes:
        if isinstance(node, ast.Call):
            first, dot, rest = _dotted(node.func).partition(".")
            yield imported.get(first, first) + dot + rest
            yield from (f"{module}.{first}{dot}{rest}" for module in starred)


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else "?"
