"""Small random programmes, and all their schedules."""

from functools import cache

HORIZON, TASKS = 12, "abcd"
CALENDARS = {"always": ("1", []), "week": ("11100", [6]), "odd": ("101", [])}
MEMBERS = {"inner": "ab", "outer": "abc"}


@cache
def lag(calendar, first, second):
    pattern, holidays = CALENDARS[calendar]
    if second < first:
        return -lag(calendar, second, first)
    return sum(pattern[day % len(pattern)] == "1" and day not in holidays for day in range(first, second))


class Case:
    def __init__(self, rng, links, loose=False):
        self.tasks = {
            t: (rng.choice([0, 1, 1, 2, 3]), rng.choice(list(CALENDARS)), rng.random() < 0.15) for t in TASKS
        }
        self.window = rng.choice(TASKS), rng.randint(-1, 6), rng.randint(8, 14)
        self.links = {}
        for name in rng.sample("uvwxyz", links):
            least = rng.randint(-3, 2)
            ends = rng.sample(TASKS, 2) if rng.random() < 0.8 else rng.choices([*MEMBERS, *TASKS], k=2)
            most = rng.choice([None, least, least + 1, least + 3])
            if loose:
                ends = rng.choice([ends, ends, [ends[0]] * 2, rng.choices([*MEMBERS, "c", "d"], k=2)])
                least, most = least - 1, rng.choice([None, None, None, least + 4])
            self.links[name] = (
                *ends,
                rng.choice(["FS", "SS", "FF", "SF"]),
                least,
                most,
                rng.choice(list(CALENDARS)),
            )

    def programme(self, solution):
        programme = solution.Programme(HORIZON)
        for name in ("week", "odd"):
            programme.add_calendar(name, *CALENDARS[name])
        programme.add_group("outer")
        programme.add_group("inner", "outer")
        for (name, (days, calendar, unbroken)), group in zip(
            self.tasks.items(), ["inner", "inner", "outer", None], strict=True
        ):
            programme.add_task(name, days, calendar, unbroken=unbroken, group=group)
        programme.window(*self.window)
        for name, link in self.links.items():
            programme.link(name, *link)
        return programme

    def places(self, task):
        days, calendar, unbroken = self.tasks[task]
        first, last = self.window[1:] if task == self.window[0] else (0, HORIZON)
        return [
            (s, f)
            for s in range(max(first, 0), HORIZON + 1)
            for f in range(s, min(last, HORIZON) + 1)
            if lag(calendar, s, f) == days
            and (lag(calendar, s, s + 1) == lag(calendar, f - 1, f) == 1 if days else s == f)
            and (f - s == days or not unbroken)
        ]

    def schedules(self, links=None):
        found = [{}]
        for task in TASKS:
            rules = [
                (
                    calendar,
                    a,
                    kind[0] == "F",
                    b,
                    kind[1] == "F",
                    range(least, 99 if most is None else most + 1),
                )
                for name, (before, after, kind, least, most, calendar) in self.links.items()
                for a in MEMBERS.get(before, before)
                for b in MEMBERS.get(after, after)
                if max(a, b) == task and (links is None or name in links)
            ]
            places = self.places(task)
            found = [s | {task: place} for s in found for place in places]
            found = [
                s for s in found if all(lag(c, s[a][i], s[b][j]) in lags for c, a, i, b, j, lags in rules)
            ]
        return found


def end(schedule):
    return max(finish for _, finish in schedule.values())


def extreme(schedules, pick):
    spans = {task: pick(schedule[task] for schedule in schedules) for task in TASKS}
    return spans | {
        group: (min(spans[t][0] for t in ts), max(spans[t][1] for t in ts)) for group, ts in MEMBERS.items()
    }
