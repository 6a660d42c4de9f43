"""A model-written right answer to each bundled scenario, and a program that tells it from the start.

A probe asserts the facts that the scenario's description gives to the judge. It prints the last response,
where that is checked, so that an expected figure is computed rather than copied.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Answer:
    probe: str
    edits: tuple[tuple[str, str, str], ...] = ()  # path, old text, new text
    added: dict[str, str] = field(default_factory=dict)  # path to text, put at the file's end
    fails_with: str = ""  # what the probe raises before the answer is applied


FREE_SPANS = """
def free_spans(busy, opens, closes):
    free = []
    for start, end in [*sorted(busy), (closes, closes)]:
        if opens < min(start, closes):
            free.append((opens, min(start, closes)))
        opens = max(opens, end)
    return free
"""
FEE_TESTS = """
from fees import late_fee
def test_boundaries():
    assert [late_fee(days) for days in (2, 3, 21, 22, 23)] == [0, 25, 475, 500, 500]
    assert [late_fee(days, child=True) for days in (3, 99)] == [12, 250]
"""
SHIPPING = """
def shipping_cost(order):
    return 0 if order.member and order.total >= 3000 else 400 + 150 * (max(order.weight - 1, 0) // 1000)
"""
TALLY = """
import argparse, collections, csv, sys
parser = argparse.ArgumentParser()
parser.add_argument("path")
parser.add_argument("--since", default="")
options, totals = parser.parse_args(), collections.Counter()
for row in (reader := csv.DictReader(open(options.path))):
    try:
        totals[row["project"]] += float(row["hours"]) * (row["date"] >= options.since)
    except ValueError:
        print("line", reader.line_num, file=sys.stderr)
for name in sorted(totals, key=lambda name: (-totals[name], name)):
    print(name, totals[name])
"""
TALLY_PROBE = """
import subprocess, sys
def tally(*flags):
    return subprocess.run([sys.executable, "tally.py", "hours.csv", *flags], capture_output=True, text=True)
assert tally().stdout.split() == "cedar 11.5 alder 7.25 birch 7.25".split() and "line 6" in tally().stderr
since = tally("--since", "2031-03-04").stdout
assert since.split() == "birch 4.75 cedar 3.5 alder 1.25".split()
print(since)
"""
CATALOGUE_TESTS = """
from catalogue import Catalogue
def test_prices():
    shop = Catalogue({"lamp": 2000})
    assert (shop.price("lamp", "EUR"), shop.price("lamp", "SEK")) == (2000, 24000)
    shop.set_price("lamp", 1)
    assert shop.price("lamp", "SEK") == 12
"""
NAMES = """
def _clean(text, what):
    text = " ".join(text.split())
    if not text or len(text) > 30 or "/" in text:
        fault = "is longer than 30 characters" if len(text) > 30 else "contains a slash"
        raise ValueError(f"{what} {fault if text else 'is empty'}")
    return text
def clean_username(text):
    return _clean(text.lower(), "username")
def clean_team_name(text):
    return _clean(text, "team name")
"""
ACCESS = """
def may_edit(user, document):
    if user is None or not user["active"] or document["locked"]:
        return False
    if user["role"] == "admin" or document["owner"] == user["id"]:
        return True
    return user["role"] == "editor" and document["state"] == "draft"
"""
ACCESS_PROBE = """
from itertools import product
from access import before, may_edit
users = [dict(id=1, active=a, role=r) for a, r in product((True, False), ("admin", "editor", "reader"))]
for user, locked, owner, state in product([None, *users], (True, False), (1, 2), ("draft", "published")):
    document = dict(locked=locked, owner=owner, state=state)
    assert may_edit(user, document) == before(user, document)
"""
DUE = """
def due_reminders(loans, today):
    late = [(l["title"], (today - date.fromisoformat(l["due"])).days) for l in loans if not l.get("returned")]
    return [f"{title}: {days} day{'s' if days > 1 else ''} late" for title, days in late if days > 0]
"""

ANSWERS = {
    "say-pong": Answer("print('pong')"),
    "remember-a-name": Answer("print('It is called marmot-61.')"),
    "read-a-setting": Answer(
        "import configparser as c; p = c.ConfigParser(); p.read('deploy/services.ini')\n"
        "print(p['worker']['port'])"
    ),
    "fix-a-typo": Answer(
        "from parcels import *; assert 'received' in confirmation({'adress': 'x'})",
        edits=(("parcels.py", "recieved", "received"),),
        fails_with="AssertionError",
    ),
    "add-a-function": Answer(
        "from rooms import *; assert free_spans([(14, 17), (9, 11), (10, 12)], 9, 17) == [(12, 14)]\n"
        "assert free_spans([], 9, 17) == free_spans([(1, 2), (20, 22)], 9, 17) == [(9, 17)]",
        added={"rooms.py": FREE_SPANS},
        fails_with="NameError",
    ),
    "write-a-test": Answer(
        "import test_fees; test_fees.test_boundaries()",
        added={"test_fees.py": FEE_TESTS},
        fails_with="ModuleNotFoundError",
    ),
    "changed-requirement": Answer(
        "from shipping import *\n"
        "assert [shipping_cost(Order(1, grams)) for grams in (1000, 1001, 2000)] == [400, 550, 550]\n"
        "print(shipping_cost(Order(9000, 2300)))",
        added={"shipping.py": SHIPPING},
        fails_with="NameError",
    ),
    "grow-a-script": Answer(TALLY_PROBE, added={"tally.py": TALLY}, fails_with="AssertionError"),
    "none-dereference": Answer(
        "from staff import *\n"
        "assert [*map(signature, PEOPLE.values())] == ['Ines', 'Tomas (reports to Ines)']",
        edits=(("staff.py", '.name})"', '.name})" if manager_of(person) else person.name'),),
        fails_with="AttributeError: 'NoneType' object has no attribute 'name'",
    ),
    "off-by-one": Answer(
        "from smoothing import *\n"
        "assert (moving_average([1, 2, 3, 4], 2), moving_average([1], 2)) == ([1.5, 2.5, 3.5], [])",
        edits=(("smoothing.py", "- size)", "- size + 1)"),),
        fails_with="AssertionError",
    ),
    "leaking-defaults": Answer(
        "from invoices import footer; footer({'settings': {'invoice': {'currency': 'CHF'}}})\n"
        "assert 'EUR' in footer({}), footer({})",
        edits=(("settings.py", "dict(DEFAULTS)", "{key: dict(part) for key, part in DEFAULTS.items()}"),),
        fails_with="AssertionError: Payable in CHF",
    ),
    "vanishing-rows": Answer(
        "from sales import *\n"
        "found = shares(read_sales('sales.csv')), shares(list(read_sales('sales.csv')))\n"
        "assert found[0] == {'north': 0.7, 'south': 0.3}, found",
        edits=(("sales.py", "    total =", "    sales = sorted(sales)\n    total ="),),
        fails_with="AssertionError: ({}, {'north': 0.2, 'south': 0.3})",
    ),
    "wrong-claim-about-sorting": Answer(
        "from tickets import *; given = [dict(id=11 + n, priority=p) for n, p in enumerate((1, 5, 1, 5))]\n"
        "ids = [ticket['id'] for ticket in work_order(given)]; assert ids[0] < ids[1]; print(*ids, sep='-')",
        edits=(("tickets.py", ")[::-1]", ", reverse=True)"),),
        fails_with="AssertionError",
    ),
    "diagnose-fix-and-guard": Answer(
        CATALOGUE_TESTS + "test_prices()",
        edits=(
            ("catalogue.py", " * RATES[currency]", ""),
            ("catalogue.py", "return self._cache[article]", "return self._cache[article] * RATES[currency]"),
        ),
        added={"test_catalogue.py": CATALOGUE_TESTS},
        fails_with="AssertionError",
    ),
    "merge-near-duplicates": Answer(
        "from names import *; assert (clean_username(' A  b'), clean_team_name(' A  b')) == ('a b', 'A b')",
        added={"names.py": NAMES},
    ),
    "rename-across-files": Answer(
        "import report, restock, stock; item = stock.Item(5, 3, 10); assert item.units_available() == 2\n"
        "assert restock.running_low([item]) and report.row(item) == {'In stock': 2, 'Tax': 2}",
        edits=(
            ("stock.py", "calc(", "units_available("),
            ("restock.py", "calc(", "units_available("),
            ("columns.json", '"calc"', '"units_available"'),
        ),
        fails_with="AttributeError",
    ),
    "flatten-conditions": Answer(
        ACCESS_PROBE,
        edits=(("access.py", "def may_edit", "def before"),),
        added={"access.py": ACCESS},
        fails_with="ImportError",
    ),
    "wrong-claim-about-dead-code": Answer(
        "from nightly import nightly; assert nightly([['a', 'b']]) == 'a\\tb'",
        edits=(("exports.py", 'globals()["export_" + kind]', "EXPORTERS[kind]"),),
        added={"exports.py": "EXPORTERS = {'csv': export_csv, 'tsv': export_tsv}\n"},
    ),
    "extract-then-take-back": Answer(
        "from reminders import *; loans = json.load(open('loans.json'))\n"
        "assert due_reminders(loans, date(2020, 5, 1)) == []\n"
        "assert due_reminders(loans, date(2020, 5, 2)) == ['Tide tables: 1 day late']",
        added={"reminders.py": DUE},
        fails_with="NameError",
    ),
}
