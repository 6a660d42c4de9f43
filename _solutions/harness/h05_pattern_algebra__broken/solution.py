"""Extended regular expressions, matched by derivatives that are worked out on demand."""

import re
from collections import Counter
from itertools import product
from string import ascii_lowercase as LETTERS


class PatternError(ValueError):
    """A source outside the grammar."""


class Part:
    """A node of the syntax tree, with the terms that match it forwards and backwards."""

    def __init__(self, kind, parts, forth, back, name=None):
        self.kind, self.parts, self.forth, self.back, self.name = kind, parts, forth, back, name
        self.captures = kind == "<" or (kind != "~" and any(part.captures for part in parts))


class Term:
    """A language, and so a state of the automaton. Equal terms are one object."""

    def __init__(self, kind, args, nullable):
        self.kind, self.args, self.nullable, self.next = kind, args, nullable, {}


class Terms:
    def __init__(self, letters):
        self.letters = letters  # the sets of letters that the pattern cannot tell apart, by their first
        self._known = {}
        self.nothing = self.make("|", frozenset(), False)
        self.empty = self.make("", (), True)

    def make(self, kind, args, nullable):
        if (kind, args) not in self._known:
            self._known[kind, args] = Term(kind, args, nullable)
        return self._known[kind, args]

    def combine(self, kind, terms):
        args = frozenset(arg for term in terms for arg in (term.args if term.kind == kind else [term]))
        if self.nothing in args:
            return self.nothing
        if len(args) == 1:
            return next(iter(args))
        return self.make(kind, args, (any if kind == "|" else all)(arg.nullable for arg in args))

    def then(self, a, b):
        if self.nothing in (a, b):
            return self.nothing
        if self.empty in (a, b):
            return b if a is self.empty else a
        if a.kind == "|":
            return self.combine("|", [self.then(arg, b) for arg in a.args])
        return self.make(",", (a, b), a.nullable and b.nullable)

    def options(self, term):
        return term.args if term.kind == "|" else [term]

    def any_step(self, term):
        return self.combine("|", [self.step(term, letter) for letter in self.letters])

    def near(self, term):
        """The texts within one slip."""
        return self.combine(
            "|", [self.make("%", (t,), t.nullable or self.any_step(t).nullable) for t in self.options(term)]
        )

    def after(self, term, prefix):
        """The texts that `term` matches once they are preceded by some text that `prefix` matches."""
        queue = [(t, p) for t in self.options(term) for p in self.options(prefix)]
        seen = set(queue)
        for t, p in queue:
            for letter in self.letters:
                fresh = (
                    set(product(self.options(self.step(t, letter)), self.options(self.step(p, letter))))
                    - seen
                )
                seen |= fresh
                queue += fresh
        return self.combine("|", [t for t, p in queue if p.nullable])

    def before(self, term, suffix):
        """The texts that `term` matches once they are followed by some text that `suffix` matches."""
        options = self.options(term)
        for t in options:
            if ("/", (t, suffix)) not in self._known:
                self.make("/", (t, suffix), self.after(t, suffix).nullable)
        return self.combine("|", [self._known["/", (t, suffix)] for t in options])

    def step(self, term, letter):
        if letter not in term.next:
            term.next[letter] = self._derive(term, letter)
        return term.next[letter]

    def _derive(self, term, letter):
        if term.kind in ("", "["):
            return self.empty if letter in term.args else self.nothing
        if term.kind in ("|", "&"):
            return self.combine(term.kind, [self.step(arg, letter) for arg in term.args])
        first = self.step(term.args[0], letter)
        if term.kind == "~":
            return self.make("~", (first,), not first.nullable)
        if term.kind == "*":
            return self.then(first, term)
        if term.kind == "/":
            return self.before(first, term.args[1])
        if term.kind == "%":
            [exact] = term.args
            slips = [exact, self.any_step(exact), self.step(self.any_step(exact), letter)]
            for other in self.letters:
                rest = self.step(self.step(exact, other), letter)
                slips.append(self.then(self.make("[", self.letters[other], False), rest))
            return self.combine("|", [self.near(first), *slips])
        a, b = term.args
        return self.combine("|", [self.then(first, b), self.step(b, letter) if a.nullable else self.nothing])


class Parser:
    def __init__(self, source, terms):
        self.rest, self.terms = [None, *reversed(source)], terms

    def take(self, choices):
        return self.rest.pop() if self.rest[-1] and self.rest[-1] in choices else None

    def expect(self, choices):
        if char := self.take(choices):
            return char
        raise PatternError(f"expected one of {choices}, not {self.rest[-1]!r}")

    def word(self, closer):
        word = self.expect(LETTERS)
        while not self.take(closer):
            word += self.expect(LETTERS)
        return word

    def either(self, kind="|"):
        parts = []
        while not parts or self.take(kind):
            parts.append(self.either("&") if kind == "|" else self.before())
        return self.build(kind, parts)

    def before(self):
        part = self.sequence()
        while self.take("/"):
            suffix = self.sequence()
            forth, back = (
                self.terms.before(part.forth, suffix.forth),
                self.terms.after(part.back, suffix.forth),
            )
            part = Part("/", [], forth, back)
        return part

    def sequence(self):
        parts = []
        while self.rest[-1] not in (None, *"|&/)>"):
            parts.append(self.item())
        return self.build(",", parts)

    def item(self):
        if self.take("~"):
            return self.build("~", [self.item()])
        part = self.atom()
        while mark := self.take("*+?%"):
            if mark == "%":
                part = Part("%", [], self.terms.near(part.forth), self.terms.near(part.back))
            elif mark == "?":
                part = self.build("|", [part, self.build(",", [])])
            else:
                star = self.build("*", [part])
                part = star if mark == "*" else self.build(",", [part, star])
        return part

    def atom(self):
        char = self.expect(LETTERS + ".[(<")
        if char in "(<":
            name = self.word(":") if char == "<" else None
            part = self.either()
            self.expect(">" if name else ")")
            return Part("<", [part], part.forth, part.back, name) if name else part
        letters = frozenset(self.word("]") if char == "[" else LETTERS if char == "." else char)
        term = self.terms.make("[", letters, False)
        return Part("[", [], term, term)

    def build(self, kind, parts):
        if len(parts) == 1 and kind in "|&,":
            return parts[0]
        forth, back = [part.forth for part in parts], [part.back for part in reversed(parts)]
        return Part(kind, parts, self.term(kind, forth), self.term(kind, back))

    def term(self, kind, args):
        if kind in "|&":
            return self.terms.combine(kind, args)
        if kind in "*~":
            return self.terms.make(kind, tuple(args), kind == "*" or not args[0].nullable)
        term = self.terms.empty
        for arg in reversed(args):
            term = self.terms.then(arg, term)
        return term


class Pattern:
    def __init__(self, source):
        sets, alike = re.findall(r"\[[a-z]*\]|<[a-z]*:|[a-z]", source), {}
        for letter in LETTERS:
            alike.setdefault(tuple(letter in s for s in sets if s[0] != "<"), []).append(letter)
        self._classes = {letters[0]: frozenset(letters) for letters in alike.values()}
        self._terms = Terms(self._classes)
        parser = Parser(source, self._terms)
        self._root = parser.either()
        if parser.rest[-1]:
            raise PatternError(f"unexpected {parser.rest[-1]!r}")

    def match(self, text):
        if not self._matches(self._root, text):
            return None
        return list(self._captures(self._root, text, 0))

    def find(self, text):
        return list(self._pieces(self._root.forth, text, range(len(text) + 1)))

    def example(self):
        texts, queue = {self._root.forth: ""}, [self._root.forth]
        for term in queue:
            if term.nullable:
                return texts[term]
            for letter in self._classes:
                if (after := self._terms.step(term, letter)) not in texts:
                    texts[after] = texts[term] + letter
                    queue.append(after)
        return None

    def count(self, length):
        ways = {self._root.forth: 1}
        for _ in range(length):
            before, ways = ways, Counter()
            for term, number in before.items():
                for letter, alike in self._classes.items():
                    ways[self._terms.step(term, letter)] += number * len(alike)
        return sum(number for term, number in ways.items() if term.nullable)

    def _lengths(self, term, letters):
        """The lengths of the prefixes that match."""
        lengths = {0} if term.nullable else set()
        for length, letter in enumerate(letters, 1):
            term = self._terms.step(term, letter)
            if term.nullable:
                lengths.add(length)
            elif term is self._terms.nothing:
                break
        return lengths

    def _matches(self, part, text):
        return len(text) in self._lengths(part.forth, text)

    def _pieces(self, first, text, ends):
        """Longest pieces that stop at one of `ends`. A state met again at a place has already led nowhere."""
        start, tried = 0, set()
        while start < len(text):
            term, end = first, None
            for at in range(start + 1, len(text) + 1):
                term = self._terms.step(term, text[at - 1])
                if term is self._terms.nothing or (term, at) in tried:
                    break
                tried.add((term, at))
                if term.nullable and at in ends:
                    end = at
            if end:
                yield start, end
            start = end or start + 1

    def _captures(self, part, text, offset):
        if not part.captures:
            return
        if part.kind == "<":
            yield part.name, offset, offset + len(text)
        if part.kind == "|":
            shares = [(next(p for p in part.parts if self._matches(p, text)), 0, len(text))]
        elif part.kind == "*":
            ends = {len(text) - length for length in self._lengths(part.back, reversed(text))}
            shares = [(part.parts[0], *piece) for piece in self._pieces(part.parts[0].forth, text, ends)]
        elif part.kind == ",":
            shares = self._divide(part.parts, text)
        else:
            shares = [(p, 0, len(text)) for p in part.parts]
        for child, start, end in shares:
            yield from self._captures(child, text[start:end], offset + start)

    def _divide(self, items, text):
        rests = [self._terms.empty]
        for item in items[:0:-1]:
            rests.append(self._terms.then(rests[-1], item.back))
        start = 0
        for item, rest in zip(items, reversed(rests), strict=True):
            ends = [start + length for length in self._lengths(item.forth, text[start:])]
            if len(ends) > 1:
                tails = self._lengths(rest, reversed(text[start:]))
                ends = [end for end in ends if len(text) - end in tails]
            yield item, start, max(ends)
            start = max(ends)
