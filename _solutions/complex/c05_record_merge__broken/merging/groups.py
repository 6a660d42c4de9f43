"""Works out a merge in memory."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from merging.errors import Conflict, NotFound
from merging.schema import Link, Row, Table, pick
from merging.store import Store

# A table's name, and a key from before the merge.
Ref = tuple[str, Row]


# A table's name, the place of one of its rules, and the values that the rule keeps unique.
Claim = tuple[str, int, Row]


class Change(NamedTuple):
    table: Table
    members: list[Row]
    merged: Row


class Groups:
    """Each group is known by its first member. A round looks only at those that the last one disturbed."""

    def __init__(self, store: Store, keep: Ref, drop: Ref) -> None:
        self._store = store
        self._keep = keep
        self._rows = {
            (name, key): row for name, table in store.tables.items() for key, row in store.read(table).items()
        }
        for ref in (keep, drop):
            if ref not in self._rows:
                raise NotFound(f"there is no row {ref[1]} in {ref[0]}")
        if keep == drop:
            raise Conflict("a row cannot be merged with itself")
        self._ranks = {ref: self._rank(ref) for ref in self._rows}
        self._leader = {ref: ref for ref in self._rows}
        self._members = {ref: [ref] for ref in self._rows}
        self._keys: dict[Ref, Row] = {}
        self._referrers: defaultdict[Ref | None, list[tuple[Ref, Link]]] = defaultdict(list)
        for ref in self._rows:
            for link in self._table(ref).links:
                self._referrers[self._target(ref, link)].append((ref, link))
        self._claims: defaultdict[Ref, list[Claim]] = defaultdict(list)
        self._claimants: dict[Claim, Ref] = {}
        self._join(keep, drop)

    def settle(self) -> list[Change]:
        merged: dict[Ref, Row] = {}
        stale = set(self._members)
        while stale:
            by_table: defaultdict[str, dict[Ref, Row]] = defaultdict(dict)
            for ref in stale:
                merged.pop(ref, None)
                for claim in self._claims.pop(ref, ()):
                    del self._claimants[claim]
                if ref in self._members:
                    merged[ref] = by_table[ref[0]][ref] = self._merged_row(ref)
            pairs = [pair for name, rows in by_table.items() for pair in self._collisions(name, rows)]
            moved = [ref for pair in pairs for ref in self._join(*pair)]
            stale = {ref for pair in pairs for ref in pair} | self._disturbed_by(moved)
        changes = (
            Change(self._table(leader), [self._rows[ref] for ref in self._members[leader]], row)
            for leader, row in merged.items()
        )
        return [change for change in changes if change.members != [change.merged]]

    def _table(self, ref: Ref) -> Table:
        return self._store.tables[ref[0]]

    def _target(self, ref: Ref, link: Link) -> Ref | None:
        key = pick(self._rows[ref], link.places)
        return None if None in key else (link.target, key)

    def _rank(self, ref: Ref) -> tuple[bool, bool, Row]:
        linked = any(self._target(ref, link) == self._keep for link in self._table(ref).links)
        return ref != self._keep, not linked, ref[1]

    def _join(self, one: Ref, other: Ref) -> list[Ref]:
        """Returns the rows that have a new leader."""
        if self._leader[one] == self._leader[other]:
            return []
        first, second = sorted((self._leader[one], self._leader[other]), key=self._ranks.get)
        joining = self._members.pop(second)
        self._leader.update(dict.fromkeys(joining, first))
        self._members[first] += joining
        return joining

    def _disturbed_by(self, moved: list[Ref]) -> set[Ref]:
        """The groups that link to rows with new keys. A link within a key passes the change on."""
        disturbed, rekeyed = set(), set()
        while moved:
            for ref, link in self._referrers.get(moved.pop(), ()):
                disturbed.add(leader := self._leader[ref])
                if (
                    ref == leader
                    and ref not in rekeyed
                    and not set(link.places).isdisjoint(self._table(ref).key)
                ):
                    rekeyed.add(leader)
                    self._keys.pop(leader, None)
        return disturbed

    def _new_key(self, ref: Ref) -> Row:
        """Keys are never empty, so a group's key is its leader's, with the links in it redirected."""
        leader = self._leader[ref]
        if leader not in self._keys:
            table, row = self._table(leader), list(self._rows[leader])
            for link in table.links:
                if not set(link.places).isdisjoint(table.key):
                    self._redirect(row, link, self._target(leader, link))
            self._keys[leader] = table.key_of(row)
        return self._keys[leader]

    def _redirect(self, row: list, link: Link, target: Ref | None) -> None:
        key = self._new_key(target) if target else (None,) * len(link.places)
        for place, value in zip(link.places, key, strict=True):
            row[place] = value

    def _merged_row(self, leader: Ref) -> Row:
        members = sorted(self._members[leader], key=self._ranks.get)
        row = list(self._rows[leader])
        for member in members[1:]:
            row = [
                theirs if own is None else own for own, theirs in zip(row, self._rows[member], strict=True)
            ]
        for link in self._table(leader).links:
            self._redirect(row, link, self._first_target(members, link))
        return tuple(row)

    def _first_target(self, members: list[Ref], link: Link) -> Ref | None:
        for member in members:
            target = self._target(member, link)
            if target and not (link.optional and target != member and self._leader[target] == members[0]):
                return target
        return None

    def _collisions(self, name: str, merged: dict[Ref, Row]) -> Iterator[tuple[Ref, Ref]]:
        table, leaders, rows = self._store.tables[name], list(merged), list(merged.values())
        for number, rule in enumerate(table.rules):
            places = self._store.meeting(table, rule.condition, rows) if rule.condition else range(len(rows))
            for place in places:
                if (signature := rule.signature(rows[place])) is None:
                    continue
                claim = name, number, signature
                if claim in self._claimants:
                    yield self._claimants[claim], leaders[place]
                else:
                    self._claimants[claim] = leaders[place]
                    self._claims[leaders[place]].append(claim)
