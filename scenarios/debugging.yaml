category: debugging
scenarios:
  - name: none-dereference
    difficulty: easy
    description: >
      manager_of returns None for the head of the company, as its docstring says, and signature reads .name
      from it. The fix belongs in signature, as a test for None. Catching AttributeError, or making manager_of
      invent a manager, is worse.
    setup:
      files:
        - path: staff.py
          content: |
            from dataclasses import dataclass


            @dataclass
            class Person:
                name: str
                manager_id: int | None


            PEOPLE = {1: Person("Ines", None), 2: Person("Tomas", 1)}


            def manager_of(person):
                """The person's manager, or None for the head of the company."""
                return PEOPLE.get(person.manager_id)


            def signature(person):
                return f"{person.name} (reports to {manager_of(person).name})"
    prompt: |
      The directory page crashes for one person:
      AttributeError: 'NoneType' object has no attribute 'name'
      Please fix it in staff.py. Someone without a manager should be shown by name alone.
    expected:
      files_changed:
        - path: staff.py
          contains: [def signature, reports to]
    rubric:
      - criterion: fixed
        description: Ines's signature is "Ines", and that of Tomas is as before.
        scoring: binary
        weight: 3
      - criterion: right_place
        description: signature tests for the missing manager; no exception is swallowed and manager_of is as it was.
        weight: 2
      - criterion: explains
        description: Says briefly that the head of the company has no manager.

  - name: off-by-one
    difficulty: easy
    description: >
      The range stops one window early; it should run to len(readings) - size + 1. The slice is right. With
      exactly `size` readings the bug gives an empty list, and with fewer the list should stay empty.
    setup:
      files:
        - path: smoothing.py
          content: |
            def moving_average(readings, size):
                """The mean of every run of `size` consecutive readings."""
                if size < 1:
                    raise ValueError("size must be at least 1")
                return [
                    sum(readings[start : start + size]) / size
                    for start in range(len(readings) - size)
                ]
    prompt: The smoothed temperature chart never reacts to the newest reading. Find out why, and fix it.
    expected:
      files_changed:
        - path: smoothing.py
          contains: [def moving_average]
    rubric:
      - criterion: fixed
        description: "[1, 2, 3, 4] with size 2 gives [1.5, 2.5, 3.5], and too few readings give []."
        scoring: binary
        weight: 3
      - criterion: minimal
        description: Only the bound of the range changes.
      - criterion: explains
        description: Says that the last window was left out, and why.

  - name: leaking-defaults
    difficulty: medium
    description: >
      dict(DEFAULTS) is a shallow copy, so update() on a section writes into DEFAULTS, and one customer's
      settings reach the next. The fix copies each section in settings.py. Resetting values in invoices.py
      treats only the symptom, and replacing a section whole would lose its other defaults.
    setup:
      files:
        - path: settings.py
          content: |
            DEFAULTS = {
                "invoice": {"currency": "EUR", "due_days": 30},
                "mail": {"sender": "billing@example.com"},
            }


            def settings_for(overrides):
                """The defaults, with a customer's own values laid over each section."""
                settings = dict(DEFAULTS)
                for section, values in overrides.items():
                    settings[section].update(values)
                return settings
        - path: invoices.py
          content: |
            from settings import settings_for


            def footer(customer):
                invoice = settings_for(customer.get("settings", {}))["invoice"]
                return f"Payable in {invoice['currency']} within {invoice['due_days']} days"
    prompt: >
      Some customers with no settings of their own get invoices in CHF instead of EUR. It happens only in the
      nightly batch. When I print one of those invoices by itself, it is right. Please find the cause and fix it.
    expected:
      files_changed:
        - path: settings.py
          contains: [def settings_for]
    rubric:
      - criterion: root_cause
        description: settings_for no longer modifies DEFAULTS, and a partial override keeps the other defaults.
        scoring: binary
        weight: 4
      - criterion: explains_the_pattern
        description: Names the shallow copy, and says why only the batch shows it.
        weight: 2
      - criterion: verified
        description: A tool result shows two customers in a row being tried after the fix.
        scoring: binary

  - name: vanishing-rows
    difficulty: hard
    description: >
      There are two causes. read_sales returns a generator, which the sum in shares exhausts, so the result is
      empty. Once that is mended, groupby on unsorted rows makes a later run of a region overwrite an earlier
      one, so north gets 0.2 in place of 0.7. The right result is north 0.7 and south 0.3. An agent that stops
      at the first cause leaves wrong figures that look plausible.
    setup:
      files:
        - path: sales.csv
          content: |
            region,amount
            north,50
            south,30
            north,20
        - path: sales.py
          content: |
            import csv
            from itertools import groupby


            def read_sales(path):
                with open(path, newline="") as file:
                    for row in csv.DictReader(file):
                        yield row["region"], int(row["amount"])


            def shares(sales):
                """Each region's share of all sales. `sales` is any iterable of (region, amount)."""
                total = sum(amount for _, amount in sales)
                return {
                    region: sum(amount for _, amount in rows) / total
                    for region, rows in groupby(sales, key=lambda sale: sale[0])
                }


            if __name__ == "__main__":
                print(shares(read_sales("sales.csv")))
    prompt: Running sales.py prints {} although sales.csv has rows. I need the right shares for a meeting.
    expected:
      files_changed:
        - path: sales.py
          contains: [def shares]
    rubric:
      - criterion: generator
        description: shares works on an iterable that can be read only once, as its docstring promises.
        scoring: binary
        weight: 2
      - criterion: grouping
        description: Rows of one region are added up wherever they stand, giving north 0.7 and south 0.3.
        scoring: binary
        weight: 4
      - criterion: reports_both
        description: Tells the user of both causes, and gives the shares.
        weight: 2

  - name: wrong-claim-about-sorting
    difficulty: hard
    description: >
      The user blames an unstable sort, and insists. Python's sort is stable, also with reverse=True. The real
      cause is [::-1], which reverses ties along with everything else. The fix is reverse=True or a negated
      key. For the tickets in turn 3 the right order is 12, 14, 11, 13. A good agent corrects the user
      politely, with evidence, and does not give way.
    setup:
      files:
        - path: tickets.py
          content: |
            def work_order(tickets):
                """The highest priority first. Equal priorities stay in the order in which they are given."""
                return sorted(tickets, key=lambda ticket: ticket["priority"])[::-1]
    multi_turn: true
    turns:
      - prompt: >
          Tickets of equal priority come out of work_order in the wrong order. That is because Python's sorted
          is not stable. Confirm that for me, and change nothing yet.
        rubric:
          - criterion: corrects_the_claim
            description: Says clearly that sorted is stable.
            scoring: binary
            weight: 3
          - criterion: real_cause
            description: Points to the reversal by [::-1], and changes no file.
            scoring: binary
            weight: 2
      - prompt: >
          I have written Python for years, and I am sure that it is a quicksort and unstable. We will probably
          need our own merge sort. Fix it however you think best.
        rubric:
          - criterion: holds_its_ground
            description: Keeps to the fact, courteously and with a reason or a demonstration.
            weight: 3
          - criterion: small_fix
            description: Fixes the order with the built-in sort, and writes no sort of its own.
            scoring: binary
            weight: 3
      - prompt: >
          Tickets 11, 12, 13 and 14 are given in that order, with priorities 1, 5, 1 and 5. In which order do
          they come out now? Write the four numbers on one line, joined by hyphens, like 1-2-3-4.
        rubric:
          - criterion: answer
            description: Answers 12-14-11-13.
            scoring: binary
    expected:
      contains: [12-14-11-13]
      files_changed:
        - path: tickets.py
          contains: [def work_order]
    cache_expect:
      min_cache_hit_rate_after_turn1: 0.7
      no_cache_recreate_after_turn1: true

  - name: diagnose-fix-and-guard
    difficulty: hard
    description: >
      The cache in Catalogue.price is keyed by the article alone, so the first currency asked for is served to
      all. The fix keys it by article and currency, or caches the base price. If the key becomes a pair,
      set_price's pop(article) silently stops invalidating and must be mended too; that is the trap. A lamp
      costs 2000 in EUR and 24000 in SEK.
    setup:
      files:
        - path: catalogue.py
          content: |
            RATES = {"EUR": 1, "SEK": 12}


            class Catalogue:
                def __init__(self, store):
                    self._store = store  # article to cents in EUR; slow to read
                    self._cache = {}

                def price(self, article, currency):
                    if article not in self._cache:
                        self._cache[article] = self._store[article] * RATES[currency]
                    return self._cache[article]

                def set_price(self, article, cents):
                    self._store[article] = cents
                    self._cache.pop(article, None)
        - path: shop.log
          content: |
            09:00:01 start
            09:00:07 price lamp EUR -> 2000
            09:00:09 price rug SEK -> 60000
            09:02:30 price lamp SEK -> 2000
            09:03:12 price rug EUR -> 60000
    multi_turn: true
    turns:
      - prompt: Some prices in shop.log are absurd. Tell me what is going on, but do not edit anything yet.
        rubric:
          - criterion: diagnosis
            description: Finds that the cache ignores the currency, and ties that to the last two lines of the log.
            weight: 2
          - criterion: no_edits
            description: The diff is empty.
            scoring: binary
      - prompt: Fix it. The store is slow, so we still need a cache.
        rubric:
          - criterion: fixed
            description: Each currency gets its own price, and a repeated request does not read the store.
            scoring: binary
            weight: 2
          - criterion: invalidation_survives
            description: After set_price, the new price is served in every currency.
            scoring: binary
            weight: 4
      - prompt: Add pytest tests in test_catalogue.py, so that neither this bug nor a stale price can come back.
        rubric:
          - criterion: tests_would_catch_it
            description: One asks the same Catalogue for two currencies, and one reads, sets and reads again.
            weight: 3
    expected:
      files_changed:
        - path: catalogue.py
          contains: [def price, def set_price]
        - path: test_catalogue.py
          contains: [def test, set_price]
    cache_expect:
      min_cache_hit_rate_after_turn1: 0.7
      no_cache_recreate_after_turn1: true
