"""Synthetic sales ledgers. Run it to rewrite data/."""

import math
import random
from datetime import date, timedelta
from pathlib import Path

import pandas as pd

EXPORTED = date(2025, 9, 30)
COLUMNS = ["customer", "issued", "terms", "amount", "paid", "reminders"]


def generate(seed, size=2400):
    """Past and coming rows of (account, spelling, issued, terms, amount, days until payment or None)."""
    rng = random.Random(seed)
    habits = [rng.gauss(0, 1.8) for _ in range(400)]

    def invoice(account, issued):
        terms, bulk = rng.choice([14, 30, 60]), rng.gauss(0, 1)
        odds = math.exp(habits[account] + 1.1 * bulk + {14: -0.2, 30: -0.9, 60: -1.5}[terms])
        if rng.random() < odds / (1 + odds):
            wait = None if rng.random() < 0.05 else terms + 1 + int(rng.expovariate(1 / 20))
        else:
            wait = rng.choices([rng.randrange(terms), terms, -rng.randrange(1, 9)], [75, 22, 3])[0]
        spelling = rng.choices([f"C{account:03}", f"c{account}", f"C-{account:04}"], [88, 9, 3])[0]
        return account, spelling, issued, terms, round(math.exp(6.5 + bulk)), wait

    past = [
        invoice(rng.randrange(1, 110), EXPORTED - timedelta(int(rng.expovariate(1 / 110))))
        for _ in range(size)
    ]
    past += [(*row[:4], -row[4], None) for row in rng.sample(past, size // 25)]
    rng.shuffle(past)
    accounts = [
        rng.randrange(1, 110) if rng.random() < 0.85 else rng.randrange(110, 400) for _ in range(2000)
    ]
    return past, [invoice(account, EXPORTED + timedelta(rng.randrange(1, 8))) for account in accounts]


def export(rows, today):
    """The ledger as it stood on the evening of a day."""
    lines = {}
    for place, (_, spelling, issued, terms, amount, wait) in enumerate(rows):
        age = (today - issued).days
        if age >= 0:
            is_paid = wait is not None and wait <= age
            overdue = (wait if is_paid else age) - terms
            reminders = min(4, max(0, overdue + 9) // 10) * (amount > 0)
            lines[place] = (
                spelling,
                str(issued),
                terms,
                amount,
                str(issued + timedelta(wait)) if is_paid else None,
                reminders,
            )
    return pd.DataFrame(list(lines.values()), list(lines), COLUMNS)


if __name__ == "__main__":
    export(generate(1)[0], EXPORTED).to_csv(Path(__file__).parents[1] / "data" / "ledger.csv", index=False)
