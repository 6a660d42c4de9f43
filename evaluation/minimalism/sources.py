"""An answer's files as they are measured and judged: plain source, with the tests set apart."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field

from evaluation.grading.compiling import LARGEST_BYTES, UNPARSABLE, is_python
from evaluation.minimalism.mentions import has_check, is_reached, words_in
from evaluation.minimalism.own_tests import is_test_file, split_tests
from evaluation.minimalism.plain_code import lexed_text, lexer_for, parse, python_text
from evaluation.suite.files import Files

_RUNS_TEXT = {"exec", "eval", "runpy", "importlib", "__import__"}


@dataclass(frozen=True)
class Code:
    source: str = ""
    tests: str = ""
    statements: list[ast.stmt] = field(default_factory=list)  # of the source, where it is Python


def code_in(files: Files) -> Mapping[str, Code]:
    """By file name. Prose and data are left out."""
    is_small = (
        sum(len(content) for name, content in files.items() if is_python(name, content)) <= LARGEST_BYTES
    )
    found = {name: _code(name, content, parses=is_small) for name, content in files.items()}
    source = {name: code for name, code in found.items() if code and not _is_test(name, code, found)}
    # Calling a file a test, or a note, does not hide it once the source imports or runs it.
    fresh = dict(source)
    while fresh:
        statements = [node for code in fresh.values() for node in code.statements]
        runs_text = bool(words_in(statements) & _RUNS_TEXT)
        fresh = {
            name: code or Code(lexed_text(files[name], None))
            for name, code in found.items()
            if name not in source and (code or runs_text) and is_reached(name, statements)
        }
        source |= fresh
    rest = {name: code for name, code in found.items() if code and name not in source}
    return source | {name: Code(tests=f"{code.source}\n{code.tests}".strip()) for name, code in rest.items()}


def _is_test(name: str, code: Code, found: Mapping[str, Code | None]) -> bool:
    is_alone = not any(other and other.statements and other is not code for other in found.values())
    checks = not code.statements or bool(code.tests) or has_check(code.statements)
    return is_test_file(name, checks_other_code=checks and not is_alone)


def _code(name: str, content: bytes, *, parses: bool) -> Code | None:
    if not is_python(name, content):
        lexer = lexer_for(name)
        return (
            Code(lexed_text(content, lexer if parses else None)) if lexer and b"\0" not in content else None
        )
    try:
        if parses:
            source, tests = split_tests(parse(content))
            words = words_in(source)
            runs_docstrings = "__doc__" in words and bool(words & _RUNS_TEXT)
            return Code(python_text(source, keep_docstrings=runs_docstrings), python_text(tests), source)
    except UNPARSABLE:
        pass
    return Code(lexed_text(content, lexer_for("unparsed.py") if parses else None))
