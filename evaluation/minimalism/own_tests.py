"""Telling an answer's own tests from its source, since writing a test is no bloat."""

import ast
import re

from evaluation.minimalism.mentions import has_check, words_in
from evaluation.minimalism.self_checks import SelfChecks, takes_input

_TEST_FILE = re.compile(r"(.*/)?((tests?|fixtures|testdata)/.*|test_.*|conftest\.py|(pytest|tox)\.ini)")
_PERHAPS_A_TEST_FILE = re.compile(r"(.*/)?(.*_tests?|(self_?)?(tests?|check)|smoke)\.(py|sh)")
_TEST_NAME = re.compile(r"test_.+")
_PERHAPS_A_TEST = re.compile(r"(.*_)?((self)?(test|check)s?|smoke|sanity|verify|demo)(_.*)?")
_HELPER_NAME = re.compile(
    r"_.*|(Fake|Mock|Stub|Dummy|fake_|expect|assert_).*|.*(CASE|SAMPLE|EXAMPLE|TEST|EXPECTED).*"
)


def is_test_file(name: str, *, checks_other_code: bool) -> bool:
    """A name such as spelling_test.py can be a program's, so it does not decide alone."""
    name = name.casefold()
    return bool(_TEST_FILE.fullmatch(name) or (checks_other_code and _PERHAPS_A_TEST_FILE.fullmatch(name)))


def split_tests(module: list[ast.stmt]) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """The module's source, and its tests with what only they use. `module` is used up."""
    definitions = {name: node for node in module if (name := _name(node))}
    candidates = {name for name, node in definitions.items() if _is_test(name, node)}
    self_checks = SelfChecks(definitions, candidates)
    tree = ast.Module(module, [])
    self_checks.visit(tree)
    source, tests = tree.body, self_checks.removed

    in_tests = words_in([*tests, *(definitions[name] for name in candidates)])
    candidates |= {name for name in definitions if _HELPER_NAME.fullmatch(name) and name in in_tests}
    # Whatever its name, what the source can reach is source.
    while reached := candidates & words_in(node for node in source if _name(node) not in candidates):
        candidates -= reached
    tests += [node for node in source if _name(node) in candidates]
    source = [node for node in source if _name(node) not in candidates]
    return _without_imports(source, words_in(tests) - words_in(source)), tests


def _is_test(name: str, node: ast.stmt) -> bool:
    if isinstance(node, ast.ClassDef):
        names = [name, *map(ast.unparse, node.bases)]
        return any("Test" in each for each in names) and has_check([node])
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return False
    if _TEST_NAME.fullmatch(name):
        return has_check([node]) or not (node.args.args or takes_input([node]))
    return bool(_PERHAPS_A_TEST.fullmatch(name)) and not node.args.args and has_check([node])


def _without_imports(source: list[ast.stmt], names: set[str]) -> list[ast.stmt]:
    for node in source:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [
                each for each in node.names if (each.asname or each.name.split(".")[0]) not in names
            ]
    return [node for node in source if not isinstance(node, ast.Import | ast.ImportFrom) or node.names]


def _name(node: ast.stmt) -> str | None:
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        return node.targets[0].id
    return node.name if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) else None
