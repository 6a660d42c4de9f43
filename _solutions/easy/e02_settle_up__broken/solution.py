"""Says who owes what, from notes of shared expenses."""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

EXPENSE = re.compile(r"([A-Za-z]+) paid ([0-9]+)(?:\.([0-9]{1,2}))? for (.+)")
SHARER = re.compile(r"([A-Za-z]+)(?:\*0*([1-9][0-9]*))?")

Expense = tuple[str, int, Counter[str]]


def parse_expense(line: str) -> Expense:
    match = EXPENSE.fullmatch(re.sub(r"[ \t]+", " ", line))
    if not match:
        raise ValueError("expected PAYER paid AMOUNT for SHARER ...")
    payer, whole, fraction, sharers = match.groups("")
    cents = int(whole + fraction.zfill(2))
    if not cents:
        raise ValueError("the amount is zero")
    shares: Counter[str] = Counter()
    for word in sharers.split(" "):
        sharer = SHARER.fullmatch(word)
        if not sharer:
            raise ValueError(f"not a sharer: {word!r}")
        shares[sharer[1].lower()] += int(sharer[2] or 1)
    return payer.lower(), cents, shares


def balances_after(expenses: list[Expense]) -> dict[str, int]:
    balances: Counter[str] = Counter()
    left_overs: Counter[str] = Counter()
    for payer, cents, shares in expenses:
        parts = {name: divmod(cents * count, shares.total()) for name, count in shares.items()}
        queue = sorted((-lost, left_overs[name], name) for name, (_, lost) in parts.items())
        spare = cents - sum(part for part, _ in parts.values())
        balances[payer] += cents
        for place, (_, _, name) in enumerate(queue):
            balances[name] -= parts[name][0] + (place < spare)
            left_overs[name] += place < spare
    return dict(sorted(balances.items()))


def money(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def print_transfers(balances: dict[str, int]) -> None:
    while any(balances.values()):
        debtor, creditor = min(balances, key=balances.get), max(balances, key=balances.get)
        cents = min(-balances[debtor], balances[creditor])
        balances[debtor] += cents
        balances[creditor] -= cents
        print(f"{debtor} -> {creditor} {money(cents)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transfers", action="store_true", help="print payments instead of balances")
    parser.add_argument("file", nargs="?", type=Path)
    options = parser.parse_args()
    try:
        notes = (options.file.read_bytes() if options.file else sys.stdin.buffer.read()).decode()
    except (OSError, UnicodeDecodeError) as error:
        parser.error(str(error))
    expenses, complaints = [], []
    for number, line in enumerate(notes.split("\n"), 1):
        if line := line.partition("#")[0].strip(" \t\r"):
            try:
                expenses.append(parse_expense(line))
            except ValueError as error:
                complaints.append(f"line {number}: {error}")
    if complaints:
        print(*complaints, sep="\n", file=sys.stderr)
        return 1
    balances = balances_after(expenses)
    if options.transfers:
        print_transfers(balances)
    else:
        for name, cents in balances.items():
            print(name, ("+" if cents > 0 else "-" if cents else "") + money(abs(cents)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
