"""A tool chain for a one-register machine."""

import argparse
import hashlib
import json
import re
from collections import deque
from functools import cache
from itertools import accumulate
from pathlib import Path

PLAIN = {"halt": 0, "in": 1, "out": 2, "set": 3, "add": 4, "and": 5}
JUMPS = {"jmp": 0x20, "jz": 0x40, "jnz": 0x60}
OPPOSITE = {"jz": "jnz", "jnz": "jz"}
LONG_JUMP, PADDING, ALIGNMENT = 6, 7, 4


def _statements(data):
    pattern = re.compile(r"\s*(?:(\w+):)?\s*([.a-z]+)?\s*(.*?)\s*")
    return [pattern.fullmatch(line.partition(";")[0]).groups() for line in data["source"]]


def _evaluate(text, value_of):
    tokens = deque(re.findall(r"\$?\w+|\S", text))

    def operand():
        token = tokens.popleft()
        if token == "-":
            return -operand()
        if token == "(":
            return expression()
        if token[0] == "$":
            return int(token[1:], 16)
        return int(token) if token.isdigit() else value_of(token)

    def expression():
        left = operand()
        while tokens and (sign := tokens.popleft()) != ")":
            right = operand()
            if sign in "/%":
                quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
                left = quotient if sign == "/" else left - quotient * right
            else:
                left = {"+": left + right, "-": left - right, "*": left * right}[sign]
        return left

    return expression()


def constants(data):
    texts = dict(rest.split(maxsplit=1) for _, op, rest in _statements(data) if op == ".equ")

    @cache
    def value_of(name):
        return _evaluate(texts[name], value_of)

    return {name: value_of(name) for name in texts}


def expanded(data):
    blocks = [[]]
    for label, op, rest in _statements(data):
        if op == ".rept":
            blocks[-1].append((body := [], op, rest))
            blocks.append(body)
        elif op == ".endr":
            blocks.pop()
        elif op != ".equ" and (label or op):
            blocks[-1].append((label, op, rest))

    def unrolled(block, done):
        value_of = (data["constants"] | {"#": done}).get
        for head, op, rest in block:
            if op == ".rept":
                for repetition in range(_evaluate(rest, value_of)):
                    yield from unrolled(head, repetition)
            elif op in ("set", "add", "and"):
                yield head, op, _evaluate(rest, value_of) % 256
            else:
                yield head, op, rest or None

    return list(unrolled(blocks[0], None))


def program(data):
    rows = data["expanded"]
    indices = list(accumulate((op is not None for _, op, _ in rows), initial=0))

    def target(line, name):
        search = range(len(rows))
        if name[0].isdigit():
            name, search = name[0], search[line + 1 :] if name[1] == "f" else search[line::-1]
        return next(indices[other] for other in search if rows[other][0] == name)

    return [[op, target(line, arg) if op in JUMPS else arg] for line, (_, op, arg) in enumerate(rows) if op]


def threaded(data):
    def final_target(op, start):
        at, seen = start, set()
        while at not in seen:
            seen.add(at)
            there, target = data["program"][at]
            if there in ("jmp", op):
                at = target
            elif op == "jmp" or there not in JUMPS:
                break
            else:
                at += 1
        else:
            return start
        return at

    return [[op, final_target(op, arg) if op in JUMPS else arg] for op, arg in data["program"]]


def _jumps(op, value):
    return op in ("jmp", "jnz" if value else "jz")


def _advance(code, at, value):
    """The next state, after any instruction but `in` and `halt`."""
    op, arg = code[at]
    if op in ("set", "add", "and"):
        value = {"set": arg, "add": (value + arg) % 256, "and": value & arg}[op]
    return arg if _jumps(op, value) else at + 1, value


def _possible_values(code):
    found, pending = [set() for _ in code], [(0, 0)]
    while pending:
        at, value = pending.pop()
        if value not in found[at]:
            if code[at][0] == "in":
                pending += [] if found[at] else [(at + 1, byte) for byte in range(256)]
            elif code[at][0] != "halt":
                pending.append(_advance(code, at, value))
            found[at].add(value)
    return found


def values(data):
    return [len(possible) for possible in _possible_values(data["threaded"])]


def _without(code, dead):
    moved = list(accumulate((at not in dead for at in range(len(code))), initial=0))
    return [[op, moved[arg] if op in JUMPS else arg] for at, (op, arg) in enumerate(code) if at not in dead]


def pruned(data):
    code, dead = [], set()
    for (op, arg), possible in zip(data["threaded"], _possible_values(data["threaded"]), strict=True):
        outcomes = {_jumps(op, value) for value in possible}
        if not outcomes or (op in JUMPS and outcomes == {False}):
            dead.add(len(code))
        code.append(["jmp" if outcomes == {True} else op, arg])
    code = _without(code, dead)
    while dead := {at for at, (op, arg) in enumerate(code) if op in JUMPS and arg == at + 1}:
        code = _without(code, dead)
    return code


def addresses(data):
    """Padding can shrink when a jump grows, so all layouts are tried, merging those with the same future."""
    code = data["pruned"]
    last_use = {arg: at for at, (op, arg) in enumerate(code) if op in JUMPS and arg <= at}
    layouts = {(0, (), ()): ()}
    for at, (op, arg) in enumerate(code):
        before, layouts = layouts, {}
        for (end, loops, promises), layout in before.items():
            start = end + -end % ALIGNMENT if at in last_use else end
            if any(start > latest for _, latest in promises):
                continue
            behind = [*loops, (at, start)] if at in last_use else loops
            behind = [(target, address) for target, address in behind if address - start - 1 >= -16]
            ahead = tuple(promise for promise in promises if promise[0] > at)
            if op not in JUMPS:
                choices = [(1 if arg is None else 2, ahead)]
            else:
                choices = [(3 if op == "jmp" else 4, ahead)]
                if arg in dict(behind):
                    choices.append((1, ahead))
                elif at < arg <= at + 16:
                    choices.append((1, (*ahead, (arg, start + 16))))
            needed = tuple(loop for loop in behind if last_use[loop[0]] > at)
            for size, promised in choices:
                key, longer = (start + size, needed, promised), (*layout, (start, size))
                layouts[key] = min(longer, layouts.get(key, longer))
        layouts = _undominated(layouts)
    return layouts[min(layouts)]


def _undominated(layouts):
    """Of states that differ only by a multiple of the alignment, the earliest."""
    kept = {}
    for state in sorted(layouts):
        end, loops, promises = state
        shape = end % ALIGNMENT, *((target, address - end) for target, address in loops + promises)
        kept.setdefault(shape, state)
    return {state: layouts[state] for state in kept.values()}


def image(data):
    starts, out = [start for start, _ in data["addresses"]], bytearray()
    for (op, arg), (start, size) in zip(data["pruned"], data["addresses"], strict=True):
        out += bytes([PADDING] * (start - len(out)))
        if op in PLAIN:
            out += bytes([PLAIN[op]] if arg is None else [PLAIN[op], arg])
        elif size == 1:
            out.append(JUMPS[op] + (starts[arg] - start - 1) % 32)
        else:
            if op in OPPOSITE:
                out.append(JUMPS[OPPOSITE[op]] + 3)
            out += bytes([LONG_JUMP]) + starts[arg].to_bytes(2, "little")
    return out.hex()


def packed(data):
    plain = bytes.fromhex(data["image"])
    best = {len(plain): b""}
    for at in reversed(range(len(plain))):
        left = len(plain) - at
        ways = [bytes([n - 1]) + plain[at : at + n] + best[at + n] for n in range(1, min(16, left) + 1)]
        for n in range(2, min(33, left) + 1):
            if (source := plain.rfind(plain[at : at + n], max(0, at - 255), at + n - 1)) >= 0:
                ways.append(bytes([126 + n, at - source]) + best[at + n])
        best[at] = min(ways, key=lambda way: (len(way), way))
    return best[0].hex()


def _shortest_input(code, wanted):
    """Breadth first by bytes read. A state that an earlier input has reached is not worth reaching again."""
    seen, queue = set(), deque([([], 0, 0, 0)])
    while queue:
        typed, at, value, printed = queue.popleft()
        while printed < len(wanted):
            op = code[at][0]
            state = at, None if op == "in" else value, printed
            if state in seen or op == "halt" or (op == "out" and value != wanted[printed]):
                break
            seen.add(state)
            if op == "in":
                queue.extend(([*typed, byte], at + 1, byte, printed) for byte in range(256))
                break
            printed += op == "out"
            at, value = _advance(code, at, value)
        else:
            return typed
    return None


def inputs(data):
    return [_shortest_input(data["pruned"], wanted) for wanted in data["wanted"]]


STEPS = [constants, expanded, program, threaded, values, pruned, addresses, image, packed, inputs]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, required=True)
    parser.add_argument("--in", dest="source", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    given = options.source.read_bytes()
    data = json.loads(given)["data"]
    step = STEPS[options.step - 1]
    data[step.__name__] = step(data)
    provenance = hashlib.sha256(given).hexdigest()
    options.out.write_text(json.dumps({"step": options.step, "data": data, "provenance": provenance}))


if __name__ == "__main__":
    main()
