"""A calculator with declared operators, lazy operands and a printer that saves characters."""

import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from math import inf

NAME = re.compile(r"[a-z]+")
ATOM = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+")
SYMBOL = re.compile(r"[-+*/<>=!?^~&|%@#]+")
ARITHMETIC = {
    "<": operator.lt,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
FREE = (0, 0)


class ParseError(ValueError):
    """Text that is no expression, or a declaration that cannot be."""


class EvalError(ValueError):
    """An expression without a value."""


@dataclass(eq=False, slots=True)
class Node:
    text: str
    op: "Operator | None" = None
    x: "Node | None" = None
    y: "Node | None" = None
    size: int = 1


@dataclass(frozen=True)
class Operator:
    symbol: str
    left: int | None
    right: int | None
    body: Node | None = None


@dataclass(slots=True)
class Thunk:
    """An operand or a formula, evaluated at most once."""

    node: Node
    scope: dict
    started: bool = False
    value: Fraction | None = None


class Calculator:
    def __init__(self):
        powers = {"|": 1, "&": 2, "<": 3, "+": 4, "-": 4, "*": 6, "/": 6}
        self._after = {symbol: Operator(symbol, power, power) for symbol, power in powers.items()}
        self._before = {"-": Operator("-", None, 7)}
        self._formulas = {}

    def declare(self, symbol, left, right, body):
        powers = [power for power in (left, right) if power is not None]
        if not SYMBOL.fullmatch(symbol) or not powers or not all(1 <= power <= 9 for power in powers):
            raise ParseError(f"cannot declare {symbol!r} with powers {left} and {right}")
        table = self._before if left is None else self._after
        table[symbol] = Operator(symbol, left, right, self._parse(body))

    def define(self, name, text):
        if not NAME.fullmatch(name):
            raise ParseError(f"not a name: {name!r}")
        self._formulas[name] = self._parse(text)

    def evaluate(self, text):
        formulas = {name: Thunk(node, {}) for name, node in self._formulas.items()}
        return _unwound(lambda *need: _value(*need, formulas), self._parse(text), {})

    def tidy(self, text):
        root = self._parse(text)
        ways = _unwound(_Printer(root, self._before, self._after).ways, root, FREE, inf)
        pieces, stack = [], [min(ways.values(), key=operator.itemgetter(0))[1]]
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                pieces.append(item)
            else:
                stack += reversed(item)
        return "".join(pieces)

    def _parse(self, text):
        operands, waiting = [], []  # None in `waiting` is an open bracket

        def apply(op):
            y = operands.pop() if op.right else None
            x = operands.pop() if op.left else None
            operands.append(Node(op.symbol, op, x, y, 1 + sum(part.size for part in (x, y) if part)))

        def complete(power):
            while waiting and waiting[-1] and waiting[-1].right >= power:
                apply(waiting.pop())

        at, due = 0, True
        while at < len(text):
            token = text[at]
            if token == " ":
                pass
            elif due and token == "(":
                waiting.append(None)
            elif due and (atom := ATOM.match(text, at)):
                token, due = atom[0], False
                operands.append(Node(token))
            elif not due and token == ")":
                complete(0)
                if not waiting:
                    raise ParseError(f"unopened bracket at {at}")
                waiting.pop()
            else:
                table = self._before if due else self._after
                token = max((symbol for symbol in table if text.startswith(symbol, at)), key=len, default="")
                if not token:
                    raise ParseError(f"unexpected {text[at]!r} at {at}")
                op = table[token]
                if op.left:
                    complete(op.left)
                due = op.right is not None
                (waiting.append if due else apply)(op)
            at += len(token)
        if due or None in waiting:
            raise ParseError("the expression is unfinished")
        complete(0)
        return operands[0]


def _unwound(function, *arguments):
    """Runs a generator function that recurses by yielding its arguments, however deep that goes."""
    stack, value = [function(*arguments)], None
    while stack:
        try:
            stack.append(function(*stack[-1].send(value)))
            value = None
        except StopIteration as finished:
            stack.pop()
            value = finished.value
    return value


def _value(node, scope, formulas):
    """Yields each (node, scope) that it needs, and is sent its value."""
    op = node.op
    if op is None:
        if node.text[0].isdigit():
            return Fraction(node.text)
        thunk = scope.get(node.text) or formulas.get(node.text)
        if thunk is None:
            raise EvalError(f"{node.text} is not defined")
        if thunk.value is None:
            if thunk.started:
                raise EvalError(f"{node.text} depends on itself")
            thunk.started = True
            thunk.value = yield thunk.node, thunk.scope
        return thunk.value
    if op.body:
        return (yield op.body, {n: Thunk(part, scope) for n, part in (("x", node.x), ("y", node.y)) if part})
    if node.x is None:
        return -(yield node.y, scope)
    x = yield node.x, scope
    if op.symbol == "|":
        return x or (yield node.y, scope)
    if op.symbol == "&":
        return x and (yield node.y, scope)
    y = yield node.y, scope
    if op.symbol == "/" and not y:
        raise EvalError("division by zero")
    return Fraction(ARITHMETIC[op.symbol](x, y))


def _in_order(root):
    stack, node = [], root
    while node or stack:
        if node:
            stack.append(node)
            node = node.x
        else:
            yield (node := stack.pop())
            node = node.y


class _Printer:
    """Chooses brackets and spaces together, since a bracket also keeps symbols apart.

    A *pull* is the pair of powers that draw on a subtree's left and right edges. The *slack* is how many more
    tokens can follow unseparated without a symbol being misread. A space is put in only when it runs out.
    """

    def __init__(self, root, before, after):
        self.character = root.size**2  # dearer than any amount of enclosing
        self.known, self.slack = {}, {}
        tokens = list(_in_order(root))
        longest = max(map(len, [*before, *after]))
        for i, node in enumerate(tokens):
            self.slack[node], joined = inf, node.text
            rivals = [s for s in (after if node.x else before) if s != joined and s.startswith(joined)]
            for slack, later in enumerate(tokens[i + 1 : i + longest] if rivals else ()):
                joined += later.text
                if joined.startswith(tuple(rivals)):
                    self.slack[node] = slack
                    break

    def ways(self, node, pull, slack):
        """For each slack that the subtree can leave, its least cost and its text, as nested tuples."""
        op = node.op
        if op is None:
            return {inf: (0, node.text)}
        if (node, pull, slack) in self.known:
            return self.known[node, pull, slack]
        options = []
        if (not op.left or op.left > pull[0]) and (not op.right or op.right >= pull[1]):
            lefts = (yield node.x, (pull[0], op.left), slack) if node.x else {slack: (0, "")}
            for room, (cost, left) in lefts.items():
                if room:
                    room, symbol = min(room - 1, self.slack[node]), node.text
                else:
                    room, symbol, cost = self.slack[node], " " + node.text, cost + self.character
                rights = (yield node.y, (op.right, pull[1]), room) if node.y else {room: (0, "")}
                options += [
                    (out, cost + more, (left, symbol, right)) for out, (more, right) in rights.items()
                ]
        if pull != FREE:
            cost, text = min((yield node, FREE, inf).values(), key=operator.itemgetter(0))
            options.append((inf, cost + 2 * self.character + node.size, ("(", text, ")")))
        best = self.known[node, pull, slack] = {}
        for out, cost, text in options:
            if out not in best or cost < best[out][0]:
                best[out] = cost, text
        return best
