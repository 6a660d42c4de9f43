"""Synthetic support tickets. Run it to rewrite data/."""

import random
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd

VISIBLE = 1, ["accounts", "billing", "shipping", "workshop"], 88
FIRST, DAYS = datetime(2025, 2, 1), 150
# For each subject, the things that people write about and what they say of them.
SUBJECTS = [
    (["password", "login code", "sign-in link"], ["has expired", "is rejected", "locks me out"]),
    (["newsletter", "mailing list", "advert"], ["keeps coming", "is unwanted", "floods my inbox"]),
    (["card", "bank account", "direct debit"], ["was charged twice", "was declined", "shows a fee"]),
    (["invoice", "receipt", "tax statement"], ["lacks VAT", "names another firm", "has a wrong total"]),
    (["parcel", "delivery", "courier"], ["is overdue", "went next door", "cannot be tracked"]),
    (["refund", "return label", "exchange"], ["is still pending", "was refused", "needs approval"]),
    (["battery", "charger", "cable"], ["gets hot", "holds no power", "sparks"]),
    (["frame", "hinge", "lid"], ["is cracked", "squeaks", "came bent"]),
]
GREETINGS = ["", "", "Hello,\n", "Hi team,\n", "Good morning.\n\n"]
ENDINGS = ["", " Please help.", " Why?", "\nThanks", "\n--\nSent by phone", " I paid > 50 for this."]


def message(rng, subject):
    things, complaints = SUBJECTS[subject]
    complaint = rng.choice(complaints) if rng.random() < 0.85 else "is a problem"
    start = rng.choice(GREETINGS) + rng.choice(["My", "The", "Our"])
    return f"{start} {rng.choice(things)} {complaint}.{rng.choice(ENDINGS)}"


def conversation(rng, opening, queue, opened):
    """Some mail programs append a reply, and some put it on top and quote the rest."""
    thread, on_top = opening, rng.random() < 0.4
    replies = [("desk", f"Passed to {queue}."), ("customer", "Any news?"), ("desk", f"Closed by {queue}.")]
    for author, reply in replies[: rng.choices([0, 1, 2, 3], [10, 70, 14, 6])[0]]:
        if on_top and rng.random() < 0.9:
            quoted = "\n".join(
                f">{line}" if line[:1] in ("", ">") else f"> {line}" for line in thread.split("\n")
            )
            thread = f"{reply}\n\nOn {opened:%d %b}, you wrote:\n{quoted}"
        else:
            thread += (
                f"\n\n{rng.choices([f'--- Reply from {author} ---', '[internal note]'], [9, 1])[0]}\n{reply}"
            )
    return thread


def generate(seed, queues, change_day):
    """The archive, with each opening message; and later tickets, with whether their subject was moved."""
    rng = random.Random(seed)
    before = rng.sample(queues * 2, len(SUBJECTS))
    moved = [before.index(queue) for queue in queues]
    after = before.copy()
    for subject, other in zip(moved, [*moved[1:], moved[0]], strict=True):
        after[subject] = before[other]

    def ticket(first_day, days):
        opened = FIRST + timedelta(days=first_day, minutes=rng.randrange(days * 1440))
        subject = rng.randrange(len(SUBJECTS))
        queue = (after if (opened - FIRST).days >= change_day else before)[subject]
        queue = rng.choice(queues) if rng.random() < 0.03 else queue
        return opened, f"c{rng.randrange(100, 999)}", message(rng, subject), queue, subject in moved

    archive = []
    for _ in range(680):
        opened, sender, opening, queue, _ = ticket(0, DAYS)
        waiting = rng.random() < (0.4 if (opened - FIRST).days > DAYS - 5 else 0.01)
        thread = opening if waiting else conversation(rng, opening, queue, opened)
        archive.append((f"{opened:%Y-%m-%d %H:%M}", sender, thread, None if waiting else queue, opening))
    for day in (DAYS - 22, DAYS - 9, DAYS - 3):
        for minute in range(45):
            alert = f"Alert {rng.randrange(9999)}: host down"
            opened = FIRST + timedelta(days=day, minutes=7 * minute)
            archive.append((f"{opened:%Y-%m-%d %H:%M}", "uptime-bot", alert, queues[0], alert))
    rng.shuffle(archive)
    later = [(f"{opened:%Y-%m-%d %H:%M}", *rest) for opened, *rest in (ticket(DAYS, 30) for _ in range(500))]
    columns = ["opened", "sender", "thread", "queue"]
    return pd.DataFrame(archive, columns=[*columns, "opening"]), pd.DataFrame(
        later, columns=[*columns, "moved"]
    )


if __name__ == "__main__":
    generate(*VISIBLE)[0].drop(columns="opening").to_csv(
        Path(__file__).parents[1] / "data" / "tickets.csv", index=False
    )
