"""Random books without generators, and their standalone text by the README's rules to the letter.

An expression is a name, a literal, or a tuple of a template and operands. Calls have a helper's name instead.
"""

BINARY = [f"{{}} {sign} {{}}" for sign in ("+", "-", "*", "//", "%", "/", "<", "==", "&")]
OTHERS = ["-{}", "not {}", "{} ** 2", "{} ** x", "{} < {} <= {}", "abs({})"]
CHOICES = ["{} if {} else {}", "{} and {}", "{} or {}"]


def text(tree):
    if not isinstance(tree, tuple):
        return f"({tree})"
    template = tree[0] if "{" in tree[0] else tree[0] + "({}, {})"
    return f"({template.format(*map(text, tree[1:]))})"


def expression(rng, depth, names, helpers):
    if not depth:
        return rng.choice([*names, *names, 0, 1, 2, -3, True, False])
    template = rng.choice(rng.choice([BINARY, OTHERS, CHOICES, helpers or BINARY, helpers or OTHERS]))
    depths = [rng.choice([0, depth - 1]) for _ in range(template.count("{}") or 2)]
    return template, *(expression(rng, each, names, helpers) for each in depths)


def simplest(tree, bodies, arguments):
    if not isinstance(tree, tuple):
        return arguments.get(tree, tree)
    template, *operands = tree[0], *(simplest(each, bodies, arguments) for each in tree[1:])
    if template in bodies:
        return simplest(bodies[template], bodies, dict(zip("ab", operands, strict=True)))
    known, tree = [isinstance(each, int) for each in operands], (template, *operands)
    if template == CHOICES[0]:
        return operands[0 if operands[1] else 2] if known[1] else tree
    if template in CHOICES:
        return operands[bool(operands[0]) == ("and" in template)] if known[0] else tree
    if all(known) and template not in ("{} ** x", "abs({})"):
        try:
            value = eval(text(tree))
        except ZeroDivisionError:
            return tree
        return value if isinstance(value, int) else tree
    return tree
