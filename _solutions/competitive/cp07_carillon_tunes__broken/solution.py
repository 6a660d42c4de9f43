"""Burnside's lemma over the symmetries of time and of the bells, then Moebius inversion for repeats."""

from math import gcd

MODULUS = 998_244_353


def count_tunes(length: int, bells: int, hammers: int) -> int:
    order = 4 * length * bells
    modulus = MODULUS * order  # keeps the final division exact, even by a multiple of MODULUS
    share = bells // hammers
    factors = _factorise(length)
    totient = _totients(factors)
    main = {d: pow(bells - share, d, modulus) for d in totient}
    alternating = {d: pow(-share, d, modulus) for d in totient}

    # A rotation of order q, with every change of bells, fixes this mix of the two powers and of (-1)^d.
    weights = {}
    for q, count in totient.items():
        turns = gcd(q, bells)
        pairs = bells // 2 if q % 2 and _opposites_differ(bells, hammers) else 0
        mirrors = 0 if q % 2 else bells
        weights[q] = (count * (turns + mirrors), count * (gcd(q, share) * hammers - turns), count * pairs)

    signs = {1: 1}
    for prime in factors:
        signs |= {repeats * prime: -sign for repeats, sign in signs.items()}
    total = 0
    for repeats, sign in signs.items():
        period = length // repeats
        fixed = period * _fixed_by_reversals(period, bells, hammers, 2 * modulus) // 2
        for q, (a, b, c) in weights.items():
            if period % q == 0:
                d = period // q
                fixed += a * main[d] + b * alternating[d] + 2 * c
        total += sign * repeats * fixed
    return total % modulus // order


def _opposites_differ(bells: int, hammers: int) -> bool:
    """Whether each bell has an opposite, with another hammer."""
    return bells % 2 == 0 and bells // 2 % hammers != 0


def _fixed_by_reversals(length: int, bells: int, hammers: int, modulus: int) -> int:
    """Sequences fixed by one of two neighbouring reversals with a change of bells, summed over both."""
    share, apart = bells // hammers, _opposites_differ(bells, hammers)
    # The number of changes of a kind; the bells that it fixes; ordered pairs of those on one hammer;
    # the hammers that it moves.
    kinds = [(1, bells, bells * share, 0)]
    if bells % 2:
        kinds.append((bells, 1, 1, hammers - 1))
    else:
        kinds.append((1, 0, 0, hammers if apart else 0))
        kinds.append((bells // 2, 2, 2 if apart else 4, hammers - gcd(2, hammers)))
        kinds.append((bells // 2, 0, 0, hammers - hammers % 2))

    def walks(steps: int, ends: int, on_one_hammer: int) -> int:
        """Walks between `ends` pairs of bells, of which `on_one_hammer` share their hammer."""
        sign = -1 if steps % 2 else 1
        across = (pow(hammers - 1, steps, modulus * hammers) - sign) // hammers
        return pow(share, steps - 1, modulus) * (ends * across + sign * on_one_hammer)

    total, half = 0, length // 2
    for changes, still, together, moved in kinds:
        movers = moved * share
        if length % 2:
            both = 2 * walks(half, still * movers, 0) if half else 0
        else:
            both = walks(half, still * still, together)
            both += walks(half - 1, movers * movers, movers * share) if half > 1 else movers
        total += changes * both
    return total


def _factorise(number: int) -> dict[int, int]:
    factors: dict[int, int] = {}
    prime = 2
    while number > 1:
        if prime * prime > number:
            prime = number
        while number % prime == 0:
            number //= prime
            factors[prime] = factors.get(prime, 0) + 1
        prime += 1
    return factors


def _totients(factors: dict[int, int]) -> dict[int, int]:
    totient = {1: 1}
    for prime, most in factors.items():
        totient |= {
            divisor * prime**power: count * (prime - 1) * prime ** (power - 1)
            for divisor, count in totient.items()
            for power in range(1, most + 1)
        }
    return totient
