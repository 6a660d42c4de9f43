"""Taking a module's self-check out of the code that starts its program. In doubt, code stays."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence

from evaluation.minimalism.mentions import RUNNERS, has_check, nodes_in, words_in

_OF_A_PROGRAM = {"argv", "argparse", "parse_args", "input", "stdin", "serve_forever", "mainloop"}
_ASKS_FOR_TESTS = re.compile(r"(\b|_)(self.?)?tests?\b|self.?check", re.IGNORECASE)


def takes_input(statements: Sequence[ast.AST]) -> bool:
    return bool(words_in(statements) & _OF_A_PROGRAM)


class SelfChecks(ast.NodeTransformer):
    def __init__(self, definitions: Mapping[str, ast.stmt], test_names: Collection[str]) -> None:
        self.removed: list[ast.stmt] = []
        self._tests = {*test_names, *RUNNERS}
        self._others = {name: node for name, node in definitions.items() if name not in test_names}
        self._under_main = False

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt] | None:
        condition, outer = ast.unparse(node.test), self._under_main
        is_guard = condition in ("__name__ == '__main__'", "'__main__' == __name__")
        is_flag = not is_guard and _ASKS_FOR_TESTS.search(condition)
        if (is_flag and self._checks(node.body)) or (is_guard and self._only_checks(node.body)):
            self.removed.append(ast.If(node.test, node.body, []))
            return self.generic_visit(ast.Module(node.orelse, [])).body  # type: ignore[attr-defined]
        self._under_main |= is_guard
        self.generic_visit(node)
        self._under_main = outer
        return node if node.body or node.orelse else None

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        return node.orelse if self._under_main and self._checks([node.body]) else node

    def visit_Assert(self, node: ast.Assert) -> ast.AST | None:
        return self._removed(node) if self._under_main else node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        self.generic_visit(node)
        words = words_in([node])
        offers_flag = "add_argument" in words and words & {"--test", "--selftest", "--self-test"}
        return self._removed(node) if offers_flag or (self._under_main and words & self._tests) else node

    def _removed(self, node: ast.stmt) -> ast.AST | None:
        self.removed.append(node)
        return None

    def _checks(self, block: Sequence[ast.AST]) -> bool:
        return has_check(block) or bool(words_in(block) & self._tests)

    def _only_checks(self, block: list[ast.stmt]) -> bool:
        places = [place for place, node in enumerate(block) if self._checks([node])]
        if not places or not words_in(block) & {*self._others, *self._tests}:
            return False
        running = [node for node in block if not isinstance(node, ast.Assert)]
        called = [self._others[name] for name in words_in(running) & self._others.keys()]
        starts = any(self._is_entry(node) for node in nodes_in(running))
        reports = any(map(_prints_a_result, nodes_in(block[places[-1] + 1 :])))
        return not (starts or reports or takes_input([*running, *called]))

    def _is_entry(self, node: ast.AST) -> bool:
        call = node.value if isinstance(node, ast.Expr) else None
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("exit") and call.args:
            call = call.args[0]
        return isinstance(call, ast.Call) and not call.args and ast.unparse(call.func) in self._others


def _prints_a_result(node: ast.AST) -> bool:
    if not (isinstance(node, ast.Call) and ast.unparse(node.func) == "print"):
        return False
    return not all(isinstance(argument, ast.Constant) for argument in node.args)
