"""A book in a dict, walked through the calendar one day at a time."""

from datetime import date, timedelta
from fractions import Fraction

START = date(2026, 1, 1)


class Refused(Exception):
    pass


def refuse(condition, name):
    if condition:
        raise Refused(name)


def draw(goods, units, youngest=False):
    refuse(sum(n for n, _ in goods.values()) < units, "Shortage")
    parcels = {}
    while units:
        age = (max if youngest else min)(goods)
        n, v = goods.pop(age)
        k = min(n, units)
        parcels[age], units = (k, v * k // n), units - k
        if k < n:
            goods[age] = (n - k, v - v * k // n)
    return parcels


def pour(parcels, goods):
    for age, (n, v) in parcels.items():
        had = goods.get(age, (0, 0))
        goods[age] = (had[0] + n, had[1] + v)


def held(goods, part=0):
    return sum(layer[part] for layer in goods.values())


def recount(goods, losses, units, age):
    before = held(goods, 1)
    pour(draw(goods, max(0, held(goods) - units)), losses)
    pour(draw(losses, min(held(losses), units - held(goods)), True), goods)
    if k := units - held(goods):
        n, v = goods[max(goods)] if goods else (1, 0)
        goods[age] = (k, v * k // n)
    return before - held(goods, 1)


class Model:
    def __init__(self):
        self.entries, self.closed = {}, []

    def call(self, name, *arguments):
        saved = {ref: dict(entry) for ref, entry in self.entries.items()}
        try:
            result = getattr(self, name)(*arguments)
            self.walk()
        except Refused as error:
            self.entries = saved
            return str(error)
        return result

    def walk(self, days=40):
        stock, parcels, costs, road, lost = {}, {}, {}, {}, {}
        for today in (START + timedelta(n) for n in range(days)):
            for ref in [ref for ref, e in road.items() if e["day"] + e["travel"] == today]:
                e = road.pop(ref)
                pour(parcels[ref], stock.setdefault(e["to"], {}))
            for place, (ref, e) in enumerate(self.entries.items()):
                if e["day"] != today:
                    continue
                goods = stock.setdefault(e["site"], {})
                if e["kind"] == "receive":
                    cents = e["cents"] + sum(c["cents"] for c in self.entries.values() if c.get("of") == ref)
                    refuse(cents < 0, "Shortage")
                    pour(moved := {(today, place, ref): (e["units"], cents)}, goods)
                elif e["kind"] == "take_back":
                    pour(moved := draw(parcels.get(e["of"], {}), e["units"], True), goods)
                elif e["kind"] == "count":
                    costs[ref] = recount(
                        goods, lost.setdefault(e["site"], {}), e["units"], (today, place, ref)
                    )
                    continue
                else:
                    if "level" in e:
                        coming = sum(t["units"] for t in road.values() if t["to"] == e["to"])
                        e = e | {"units": max(0, e["level"] - held(stock.get(e["to"], {})) - coming)}
                    moved = parcels[ref] = draw(goods, e["units"])
                if e["kind"] == "transfer" and moved:
                    owed = {age: Fraction(e["cents"] * n, e["units"]) for age, (n, _) in moved.items()}
                    for _ in range(e["cents"]):
                        age = min(owed, key=lambda age: (-owed[age], age))
                        owed[age] -= 1
                        pour({age: (0, 1)}, moved)
                    if e["travel"]:
                        road[ref] = e
                    else:
                        pour(moved, stock.setdefault(e["to"], {}))
                costs[ref] = sum(v for _, v in moved.values())
        return stock, costs, road

    def check_open(self, day):
        refuse(day and self.closed and day <= self.closed[-1][0], "PeriodClosed")

    def find(self, ref, kind=None):
        refuse(ref not in self.entries, "UnknownEntry")
        refuse(kind and self.entries[ref]["kind"] != kind, "InvalidEntry")
        return self.entries[ref]

    def post(self, kind, ref, day, **fields):
        refuse(ref in self.entries, "InvalidEntry")
        self.check_open(day)
        self.entries[ref] = {"kind": kind, "day": day, **fields}

    def receive(self, ref, day, site, sku, units, cents):
        self.post("receive", ref, day, site=site, units=units, cents=cents)

    def issue(self, ref, day, site, sku, units):
        self.post("issue", ref, day, site=site, units=units)

    def transfer(self, ref, day, site, sku, units, to, arrives, freight):
        self.post("transfer", ref, day, site=site, units=units, to=to, travel=arrives - day, cents=freight)

    def top_up(self, ref, day, site, sku, level, to, arrives, freight):
        self.post("transfer", ref, day, site=site, level=level, to=to, travel=arrives - day, cents=freight)

    def count(self, ref, day, site, sku, units):
        self.post("count", ref, day, site=site, units=units)

    def take_back(self, ref, day, issue, units):
        self.post("take_back", ref, day, site=self.find(issue, "issue")["site"], units=units, of=issue)

    def charge(self, ref, receipt, cents):
        self.find(receipt, "receive")
        self.post("charge", ref, None, cents=cents, of=receipt)

    def redate(self, ref, day):
        refuse(self.find(ref)["kind"] == "charge", "InvalidEntry")
        self.check_open(min(day, self.entries[ref]["day"]))
        self.entries[ref]["day"] = day

    def void(self, ref):
        day = self.find(ref)["day"]
        refuse(any(e.get("of") == ref for e in self.entries.values()), "InvalidEntry")
        self.check_open(day)
        del self.entries[ref]

    def layers(self, site, sku, day):
        goods = self.walk((day - START).days + 1)[0].get(site, {})
        return [(age[2], *goods[age]) for age in sorted(goods)]

    def in_transit(self, sku, day):
        _, costs, road = self.walk((day - START).days + 1)
        return sum(e["units"] for e in road.values()), sum(costs[ref] for ref in road)

    def cost(self, ref):
        return self.find(ref)["cents"] if self.find(ref)["kind"] == "charge" else self.walk()[1][ref]

    def available(self, site, sku, day):
        for units in range(sum(layer[1] for layer in self.layers(site, sku, day)), 0, -1):
            trial = Model()
            trial.entries = dict(self.entries)
            if trial.call("issue", "trial", day, site, sku, units) is None:
                return units
        return 0

    def close(self, day):
        self.check_open(day)
        figures = [0, -sum(sum(said.get("tea", ())) for _, said in self.closed)]
        for ref, cents in self.walk()[1].items():
            e = self.entries[ref]
            if e["day"] <= day:
                old = bool(self.closed) and e["day"] <= self.closed[-1][0]
                figures[old] += cents * {"issue": 1, "count": 1, "take_back": -1}.get(e["kind"], 0)
        self.closed.append((day, {"tea": tuple(figures)} if any(figures) else {}))
        return self.closed[-1][1]
