"""Whether one schema accepts all that another does.

Messages are sorted into kinds by the set of *atoms* (schemas that are no name or union) that accept them.
There are finitely many kinds, and that of a list or dict follows from those of its values. Sets of atoms
are bit masks.
"""

from collections import defaultdict
from typing import NamedTuple

from .model import between, fields_of


class Sample(NamedTuple):
    size: int
    message: object


def _offer(best, kind, size, message):
    is_better = kind and (kind not in best or size < best[kind].size)
    if is_better:
        best[kind] = Sample(size, message)
    return is_better


def _accepting(parts, kinds):
    """From {atom: the mask for one of its values}: each set of atoms that a value can suit, with a sample."""
    options = {}
    for kind, sample in kinds.items():
        _offer(options, sum(atom for atom, mask in parts.items() if mask & kind), *sample)
    return options


class _Atoms:
    def __init__(self):
        self._bits, self._sets = {}, 0
        self._ints, self._strings, self._lists, self._records = {}, {}, {}, {}

    def mask(self, contract, schema):
        return sum({self._bit(contract, atom) for atom in contract.alternatives(schema)})

    def _bit(self, contract, atom):
        key = (id(contract), repr(atom))
        if key not in self._bits:
            bit = self._bits[key] = 1 << len(self._bits)
            match atom:
                case ("int", low, high):
                    self._ints[bit] = (low, high)
                case ("list" | "set" as kind, item, shortest, longest):
                    self._sets |= bit if kind == "set" else 0
                    self._lists[bit] = (self.mask(contract, item), shortest, longest)
                case ("record", _):
                    self._records[bit] = {
                        name: (self.mask(contract, field), optional)
                        for name, (field, optional) in fields_of(atom).items()
                    }
                case (kind, *strings):
                    self._strings[bit] = strings if kind == "enum" else None
        return self._bits[key]

    def kinds(self):
        """A smallest message of each kind."""
        last_bound = max((bound or 0 for _, *bounds in self._lists.values() for bound in bounds), default=0)
        longest = last_bound + len(self._lists) + 1  # one item rules out an atom, and one more all sets
        best, leaves = {}, list(self._leaves(longest))
        for kind, message in leaves:
            _offer(best, kind, 1, message)
        for kind, sample in self._distinct_samples(leaves, longest):
            _offer(best, kind, *sample)
        changed = True
        while changed:
            changed = False
            for kind, sample in [*self._other_samples(best, longest), *self._record_samples(best)]:
                changed |= _offer(best, kind, *sample)
        return best

    def _leaves(self, enough):
        """All the leaves of each kind, or enough of them."""
        bounds = {0, *(bound for pair in self._ints.values() for bound in pair if bound is not None)}
        for number in sorted(
            {bound + step for bound in bounds for step in range(-enough - 1, enough + 2)}, key=abs
        ):
            yield sum(bit for bit, pair in self._ints.items() if between(number, *pair)), number
        named = sorted({string for strings in self._strings.values() for string in strings or ()})
        for string in [*named, *(max(named, key=len, default="") + f"x{n}" for n in range(enough + 1))]:
            yield (
                sum(bit for bit, strings in self._strings.items() if strings is None or string in strings),
                string,
            )

    def _fitting(self, length):
        return sum(bit for bit, (_, *bounds) in self._lists.items() if between(length, *bounds))

    def _suited(self, kind):
        return sum(bit for bit, (mask, _, _) in self._lists.items() if mask & kind)

    def _distinct_samples(self, leaves, longest):
        """Lists of different leaves, which are the only ones that a set can accept."""
        supplies = defaultdict(list)
        for kind, message in leaves:
            supplies[self._suited(kind)].append(message)
        found = {(sum(self._lists), 0): []}
        for suited, supply in supplies.items():
            for leaf in supply[:longest]:
                for (alive, length), items in list(found.items()):
                    if alive & suited and length < longest and (alive & suited, length + 1) not in found:
                        found[alive & suited, length + 1] = [*items, leaf]
        for (alive, length), items in found.items():
            yield alive & self._fitting(length), Sample(1 + length, items)

    def _other_samples(self, kinds, longest):
        """Lists that begin with a list, a dict or the same leaf twice. The order of items never matters."""
        plain = {bit: mask for bit, (mask, _, _) in self._lists.items() if not bit & self._sets}
        items, levels = _accepting(plain, kinds), defaultdict(dict)
        for kind, (size, message) in kinds.items():
            length = 1 if isinstance(message, list | dict) else 2
            _offer(levels[length], self._suited(kind) & ~self._sets, 1 + length * size, [message] * length)
        for length in range(1, longest + 1):
            fitting = self._fitting(length)
            for alive, start in levels[length].items():
                yield alive & fitting, start
                for suited, item in items.items():
                    _offer(
                        levels[length + 1],
                        alive & suited,
                        start.size + item.size,
                        [*start.message, item.message],
                    )

    def _record_samples(self, kinds):
        level = {sum(self._records): Sample(1, {})}
        for key in sorted({key for fields in self._records.values() for key in fields}):
            having = {bit: fields[key] for bit, fields in self._records.items() if key in fields}
            needing = sum(bit for bit, (_, optional) in having.items() if not optional)
            values = _accepting({bit: mask for bit, (mask, _) in having.items()}, kinds)
            wider = {}
            for alive, start in level.items():
                _offer(wider, alive & ~needing, *start)
                for suited, value in values.items():
                    _offer(
                        wider, alive & suited, start.size + value.size, {**start.message, key: value.message}
                    )
            level = wider
        return level.items()


def smallest_outside(old, inner, new, outer):
    """A smallest message that `inner` accepts and `outer` does not, or None."""
    atoms = _Atoms()
    ours, theirs = atoms.mask(old, inner), atoms.mask(new, outer)
    samples = [sample for kind, sample in atoms.kinds().items() if kind & ours and not kind & theirs]
    return min(samples, key=lambda sample: sample.size).message if samples else None


def is_within(old, inner, new, outer):
    return smallest_outside(old, inner, new, outer) is None
