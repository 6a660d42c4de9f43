"""SQL at every instant at once. A relation is a list of facts: (row, copies, start, end)."""

import bisect
import heapq
import operator
import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import inf

TOKEN = re.compile(r"[0-9]+|[A-Za-z][A-Za-z0-9_]*|<>|<=|>=|\S")
NAME = re.compile(r"[a-z][a-z0-9_]*")
AGGREGATES = ("COUNT", "SUM", "MIN", "MAX")


class QueryError(Exception):
    """A statement that has no meaning."""


class ConstraintError(Exception):
    def __init__(self, instant):
        super().__init__(f"a unique value is repeated at {instant}")
        self.instant = instant


def _strict(function):
    return lambda a, b: None if a is None or b is None else int(function(a, b))


COMPARISONS = {"=": "eq", "<>": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
OPPOSITES = {"=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
BINARY = {
    **{
        s: _strict(getattr(operator, n))
        for s, n in {**COMPARISONS, "+": "add", "-": "sub", "*": "mul"}.items()
    },
    "AND": lambda a, b: 0 if 0 in (a, b) else None if None in (a, b) else 1,
    "OR": lambda a, b: 1 if a or b else None if None in (a, b) else 0,
    "IS": lambda a, b: int(a is b),
    "COALESCE": lambda a, b: b if a is None else a,
}
ZERO, NULL = ("value", 0), ("value", None)


class Database:
    def __init__(self):
        self._tables = {}
        self._unique = {}

    def create(self, table, columns, unique=()):
        if table in self._tables:
            raise QueryError(f"{table} exists")
        self._unique[table] = [columns.index(name) for name in unique]
        self._tables[table] = (list(columns), [])

    def load(self, table, facts):
        columns, old = _table(self._tables, table)
        if any(len(row) != len(columns) for row, _, _ in facts):
            raise QueryError("a row of the wrong width")
        self._store(table, old + [(tuple(row), 1, start, end) for row, start, end in facts])

    def execute(self, sql, start, end):
        table, facts = _Statement(sql, self._tables, start, end).run()
        if table is None:
            return sorted(_coalesce(facts), key=lambda f: (f[2], [(v is not None, v) for v in f[0]]))
        self._store(table, _coalesce(self._tables[table][1] + facts))
        return None

    def _store(self, table, facts):
        values = [
            ((i, r[i]), n, s, e) for i in self._unique[table] for r, n, s, e in facts if r[i] is not None
        ]
        clashes = [start for _, copies, start, _ in _coalesce(values) if copies > 1]
        if clashes:
            raise ConstraintError(min(clashes))
        self._tables[table] = (self._tables[table][0], facts)


class _Statement:
    """Reads a statement and works out its relations on the way. Expressions are tuples, kind first."""

    def __init__(self, sql, tables, start, end):
        self.tokens = ["", *reversed(TOKEN.findall(sql))]
        self.tables, self.start, self.end = tables, start, end
        self.subqueries = []

    def take(self, *choices):
        return self.tokens.pop() if self.tokens[-1] in choices else None

    def expect(self, token):
        if self.take(token) is None:
            raise QueryError(f"expected {token!r}, not {self.tokens[-1]!r}")

    def name(self):
        if not NAME.fullmatch(self.tokens[-1]):
            raise QueryError(f"expected a name, not {self.tokens[-1]!r}")
        return self.tokens.pop()

    def number(self):
        if not (self.tokens[-1].isascii() and self.tokens[-1].isdigit()):
            raise QueryError(f"expected a number, not {self.tokens[-1]!r}")
        return int(self.tokens.pop())

    def several(self, read):
        items = [read()]
        while self.take(","):
            items.append(read())
        return items

    def run(self):
        """The table to change and the facts to add, negative ones included; or None and a query's result."""
        verb = self.take("INSERT", "UPDATE", "DELETE")
        if verb in ("INSERT", "DELETE"):
            self.expect("INTO" if verb == "INSERT" else "FROM")
        table = verb and self.name()
        if verb in (None, "INSERT"):
            facts = self.query(verb and len(_table(self.tables, table)[0]))[1]
        else:
            names, facts = self.read(table)
            scope = [(table, name) for name in names]
            new = [operator.itemgetter(i) for i in range(len(names))]
            if verb == "UPDATE":
                self.expect("SET")
                for column, expr in self.several(self.assignment):
                    new[_place(column, scope)] = _compile(expr, scope)
            chosen = self.where(scope, facts)
            facts = [(row, -n, s, e) for row, n, s, e in chosen]
            if verb == "UPDATE":
                facts += _project(chosen, new)
        self.expect("")
        return table, facts

    def assignment(self):
        column = ("column", None, self.name())
        self.expect("=")
        return column, self.expr()

    def read(self, table):
        names, facts = _table(self.tables, table)
        lo, hi = self.start, self.end
        return names, [(row, n, max(s, lo), min(e, hi)) for row, n, s, e in facts if s < hi and lo < e]

    def query(self, width=None):
        names, facts = self.select()
        if width and len(names) != width:
            raise QueryError(f"expected {width} columns")
        while word := self.take("UNION", "EXCEPT", "INTERSECT"):
            keep_all = word == "UNION" and self.take("ALL")
            other_names, other = self.select()
            if len(other_names) != len(names):
                raise QueryError(f"the sides of {word} differ in width")
            if word == "UNION":
                facts = facts + other if keep_all else _distinct(facts + other)
            else:
                sides = _distinct(facts) + [(row, 2, s, e) for row, _, s, e in _distinct(other)]
                wanted = 1 if word == "EXCEPT" else 3
                facts = [(row, 1, s, e) for row, n, s, e in _coalesce(sides) if n == wanted]
        if self.take("ORDER"):
            self.expect("BY")
            order = self.several(lambda: (self.number() - 1, bool(self.take("DESC"))))
            if not all(0 <= place < len(names) for place, _ in order):
                raise QueryError("no column has that number")
            self.expect("LIMIT")
            limit = self.number()
            offset = self.number() if self.take("OFFSET") else 0
            facts = _window(facts, order, offset, offset + limit, self.end)
        return names, facts

    def select(self):
        self.expect("SELECT")
        distinct = self.take("DISTINCT")
        items = self.several(lambda: (self.expr(), self.take("AS") and self.name()))
        scope, facts = self.sources() if self.take("FROM") else ([], [((), 1, self.start, self.end)])
        facts = self.where(scope, facts)
        keys, having = [], ("value", 1)
        if self.take("GROUP"):
            self.expect("BY")
            keys = [_place(column, scope) for column in self.several(self.column)]
            if self.take("HAVING"):
                having = self.expr()
        exprs = [expr for expr, _ in items]
        calls = list(dict.fromkeys(call for expr in [*exprs, having] for call in _find(expr, "aggregate")))
        if keys or calls:
            facts = _group(facts, keys, calls, scope, {self.start, self.end})
            slots = {slot: i for i, slot in enumerate([*keys, *calls])}
            keep = _compile(having, scope, slots)
            facts = [fact for fact in facts if keep(fact[0])]
        else:
            slots = None
        facts = _project(facts, [_compile(expr, scope, slots) for expr in exprs])
        names = [alias or (expr[2] if expr[0] == "column" else None) for expr, alias in items]
        return names, _distinct(facts) if distinct else _coalesce(facts)

    def sources(self):
        scope, facts = self.source()
        while (outer := self.take("LEFT", "FULL")) or self.tokens[-1] == "JOIN":
            self.expect("JOIN")
            more, other = self.source()
            self.expect("ON")
            facts = _join(facts, other, self.expr(), scope, more, outer)
            scope = scope + more
        return scope, facts

    def source(self):
        if self.take("("):
            names, facts = self.query()
            self.expect(")")
            self.expect("AS")
            alias = self.name()
        else:
            alias = self.name()
            names, facts = self.read(alias)
            if self.take("AS"):
                alias = self.name()
        return [(alias, name) for name in names], facts

    def where(self, scope, facts):
        if not self.take("WHERE"):
            return facts
        expr = self.expr()
        slots = {i: i for i in range(len(scope))}
        for test in _find(expr, "in"):
            function, members = _compile(test[1], scope, slots), self.subqueries[test[2]]
            facts = _mark(facts, function, members, test[3], {self.start, self.end})
            slots[test] = len(slots)
        keep = _compile(expr, scope, slots)
        return [(row[: len(scope)], n, s, e) for row, n, s, e in facts if keep(row)]

    def chain(self, read, *symbols):
        expr = read()
        while symbol := self.take(*symbols):
            expr = (symbol, expr, read())
        return expr

    def expr(self):
        return self.chain(lambda: self.chain(self.test, "AND"), "OR")

    def test(self):
        if self.take("NOT"):
            return "=", self.test(), ZERO
        expr = self.sum()
        if symbol := self.take(*COMPARISONS):
            if self.take("ALL"):
                return "=", self.any(expr, OPPOSITES[symbol]), ZERO
            return self.any(expr, symbol) if self.take("ANY") else (symbol, expr, self.sum())
        if self.take("IS"):
            negated = self.take("NOT")
            self.expect("NULL")
            expr = ("IS", expr, NULL)
        elif (negated := self.take("NOT")) or self.tokens[-1] == "IN":
            self.expect("IN")
            expr = self.any(expr, "=")
        return ("=", expr, ZERO) if negated else expr

    def any(self, expr, symbol):
        self.expect("(")
        self.subqueries.append(self.query(width=1)[1])
        self.expect(")")
        return "in", expr, len(self.subqueries) - 1, symbol

    def sum(self):
        return self.chain(lambda: self.chain(self.atom, "*"), "+", "-")

    def atom(self):
        if self.take("-"):
            return "-", ZERO, self.atom()
        if self.take("NULL"):
            return NULL
        if self.tokens[-1].isdigit():
            return "value", self.number()
        word = self.take("COALESCE", *AGGREGATES)
        if not word and self.tokens[-1] != "(":
            return self.column()
        self.expect("(")
        if word in AGGREGATES:
            star = word == "COUNT" and self.take("*")
            distinct = not star and self.take("DISTINCT")
            expr = ("aggregate", ZERO if star else self.expr(), word, bool(distinct))
        else:
            expr = self.expr()
            if word:
                self.expect(",")
                expr = (word, expr, self.expr())
        self.expect(")")
        return expr

    def column(self):
        first = self.name()
        return ("column", first, self.name()) if self.take(".") else ("column", None, first)


def _table(tables, name):
    if name not in tables:
        raise QueryError(f"no table {name}")
    return tables[name]


def _find(expr, kind):
    """The parts of that kind, inner ones first."""
    for part in expr[1:]:
        if isinstance(part, tuple):
            yield from _find(part, kind)
    if expr[0] == kind:
        yield expr


def _place(column, scope):
    _, source, name = column
    places = [i for i, (alias, known) in enumerate(scope) if known == name and source in (None, alias)]
    if len(places) != 1:
        raise QueryError(f"{name} is unknown or ambiguous")
    return places[0]


def _compile(expr, scope, slots=None):
    """A function of a row. `slots` says where a derived row keeps columns, aggregates and IN tests."""
    if expr[0] == "value":
        return lambda row: expr[1]
    if expr[0] in BINARY:
        function, a, b = BINARY[expr[0]], _compile(expr[1], scope, slots), _compile(expr[2], scope, slots)
        return lambda row: function(a(row), b(row))
    slot = _place(expr, scope) if expr[0] == "column" else expr
    if slot not in (range(len(scope)) if slots is None else slots):
        raise QueryError("an aggregate, an IN or an ungrouped column is out of place")
    return operator.itemgetter(slot if slots is None else slots[slot])


def _project(facts, functions):
    return [(tuple([function(row) for function in functions]), n, s, e) for row, n, s, e in facts]


def _coalesce(facts):
    """The same relation in longest periods, each row's in order of time."""
    steps = defaultdict(dict)
    for row, copies, start, end in facts:
        step = steps[row]
        step[start] = step.get(start, 0) + copies
        step[end] = step.get(end, 0) - copies
    result = []
    for row, step in steps.items():
        copies = 0
        for start, end in pairwise(sorted(filter(step.get, step))):
            copies += step[start]
            if copies:
                result.append((row, copies, start, end))
    return result


def _distinct(facts):
    return _coalesce([(row, 1, s, e) for row, _, s, e in _coalesce(facts)])


def _edges(facts):
    """For each row, the instants at which it comes and goes, alternately."""
    edges = {}
    for row, _, start, end in _distinct(facts):
        edges.setdefault(row, []).extend((start, end))
    return edges


def _split(edges, start, end):
    first = bisect.bisect_right(edges, start)
    for i, (s, e) in enumerate(pairwise([start, *edges[first : bisect.bisect_left(edges, end)], end]), first):
        yield i % 2, s, e


def _witnessed(facts, values, members, symbol, bounds):
    """For each fact, the edges of the periods in which `value <symbol> member` is true of some member."""
    if symbol == "=":
        edges = _edges(members)
        return [edges.get((value,), []) for value in values]
    calls = [("aggregate", ("column", None, "y"), word, False) for word in ("MIN", "MAX")]
    extremes = _group(members, [], calls, [(None, "y")], bounds)
    # At any instant, the values without a witness are those of one closed range.
    ranges, instants = {}, defaultdict(list)
    for (low, high), _, start, _ in extremes:
        if low is None:
            ranges[start] = (-inf, inf)
        elif symbol == "<>":
            ranges[start] = (low, low) if low == high else (inf, inf)
        else:
            ranges[start] = (
                (high + (symbol == "<="), inf) if "<" in symbol else (-inf, low - (symbol == ">="))
            )
    for i, (_, _, start, end) in enumerate(facts):
        if values[i] is not None:
            instants[start].append((values[i], i))
            instants[end].append((values[i], i))
    edges, live, low, high = [[] for _ in facts], [], -inf, inf
    for now in sorted({*ranges, *instants}):
        if now in ranges:
            cuts = [bisect.bisect(live, (low, -1)), bisect.bisect(live, (high, inf))]
            low, high = ranges[now]
            a, b, c, d = sorted([*cuts, bisect.bisect(live, (low, -1)), bisect.bisect(live, (high, inf))])
            for _, i in live[a:b] + live[c:d]:
                edges[i].append(now)
        for value, i in instants.get(now, ()):
            if now == facts[i][3]:
                del live[bisect.bisect_left(live, (value, i))]
            else:
                bisect.insort(live, (value, i))
                if not low <= value <= high:
                    edges[i].append(now)
    return edges


def _mark(facts, function, members, symbol, bounds):
    """Extends each row by the value of `function(row) <symbol> ANY members`."""
    values = [function(fact[0]) for fact in facts]
    witnessed = _witnessed(facts, values, members, symbol, bounds)
    nulls = _edges([fact for fact in members if fact[0] == (None,)]).get((None,), [])
    occupied = _edges([((), *fact[1:]) for fact in members]).get((), [])
    marked = []
    for (row, n, start, end), value, edges in zip(facts, values, witnessed, strict=True):
        found, doubt = ([], occupied) if value is None else (edges, nulls)
        for inside, s, e in _split(found, start, end):
            if inside:
                marked.append(((*row, 1), n, s, e))
            else:
                marked += [((*row, None if null else 0), n, a, b) for null, a, b in _split(doubt, s, e)]
    return marked


def _window(facts, order, lo, hi, horizon):
    """The rows at places `lo` to `hi`. A row that comes or goes shifts others across just those two edges."""
    rows = sorted({fact[0] for fact in facts}, key=lambda row: [-inf if v is None else v for v in row])
    for place, descending in reversed(order):
        rows.sort(key=lambda row, i=place: -inf if row[i] is None else row[i], reverse=descending)
    ranks, steps = {row: rank for rank, row in enumerate(rows)}, defaultdict(int)
    for row, n, start, end in facts:
        steps[start, ranks[row]] += n
        steps[end, ranks[row]] -= n
    line, changes = [], []
    for (now, rank), change in sorted(steps.items()):
        at, n, sign = bisect.bisect_left(line, rank), abs(change), 1 if change > 0 else -1
        if change > 0:
            line[at:at] = [rank] * n
        if at < hi and now < horizon:
            first = max(at, lo)
            changes += [(rows[r], sign, now, horizon) for r in line[first : min(first + n, hi)]]
            changes += [(rows[r], -sign, now, horizon) for r in line[max(first + n, hi) : hi + n]]
        if change < 0:
            del line[at : at + n]
    return _coalesce(changes)


def _equalities(expr, scope, width):
    if expr[0] == "AND":
        return _equalities(expr[1], scope, width) + _equalities(expr[2], scope, width)
    if expr[0] == "=" and expr[1][0] == expr[2][0] == "column":
        i, j = sorted(_place(column, scope) for column in expr[1:])
        if i < width <= j:
            return [(i, j - width)]
    return []


def _join(left, right, on, left_scope, right_scope, outer):
    scope = left_scope + right_scope
    keep, pairs = _compile(on, scope), _equalities(on, scope, len(left_scope))
    arrivals = [(fact, side, i) for side, facts in enumerate((left, right)) for i, fact in enumerate(facts)]
    waiting, joined, matched = (defaultdict(list), defaultdict(list)), [], ([], [])
    for fact, side, i in sorted(arrivals, key=lambda arrival: arrival[0][2]):
        row, n, start, end = fact
        key = tuple([row[pair[side]] for pair in pairs])
        if None in key:
            continue
        waiting[side][key].append((fact, i))
        partners = waiting[1 - side][key] = [entry for entry in waiting[1 - side][key] if entry[0][3] > start]
        for (other, m, _, other_end), j in partners:
            both = other + row if side else row + other
            if keep(both):
                joined.append((both, n * m, start, min(end, other_end)))
                matched[side].append((i, *joined[-1][1:]))
                matched[1 - side].append((j, *joined[-1][1:]))
    for side in {None: (), "LEFT": (0,), "FULL": (0, 1)}[outer]:
        edges, nulls = _edges(matched[side]), (None,) * len(left_scope if side else right_scope)
        for i, (row, n, start, end) in enumerate(right if side else left):
            padded = nulls + row if side else row + nulls
            joined += [(padded, n, s, e) for met, s, e in _split(edges.get(i, []), start, end) if not met]
    return joined


class _Aggregate:
    """An aggregate over a bag that gains and loses values."""

    def __init__(self, word, distinct):
        self.word, self.distinct, self.sign = word, distinct, -1 if word == "MAX" else 1
        self.bag, self.heap, self.count, self.total = Counter(), [], 0, 0

    def add(self, value, copies):
        if value is None:
            return
        before = self.bag[value]
        self.bag[value] += copies
        if not before and self.word in ("MIN", "MAX"):
            heapq.heappush(self.heap, self.sign * value)
        if self.distinct:
            copies = bool(before + copies) - bool(before)
        self.count += copies
        self.total += copies * value

    def value(self):
        if self.word == "COUNT":
            return self.count
        if not self.count:
            return None
        if self.word == "SUM":
            return self.total
        while not self.bag[self.sign * self.heap[0]]:
            heapq.heappop(self.heap)
        return self.sign * self.heap[0]


def _group(facts, keys, calls, scope, bounds):
    arguments = [_compile(call[1], scope) for call in calls]
    groups = defaultdict(lambda: defaultdict(list))
    if not keys:
        groups[()].update({instant: [] for instant in bounds})
    for row, n, start, end in facts:
        events, values = groups[tuple([row[i] for i in keys])], [argument(row) for argument in arguments]
        events[start].append((values, n))
        events[end].append((values, -n))
    result = []
    for key, events in groups.items():
        aggregates, size = [_Aggregate(*call[2:]) for call in calls], 0
        for start, end in pairwise(sorted(events)):
            for values, n in events[start]:
                size += n
                for aggregate, value in zip(aggregates, values, strict=True):
                    aggregate.add(value, n)
            if size or not keys:
                result.append((key + tuple([aggregate.value() for aggregate in aggregates]), 1, start, end))
    return result
