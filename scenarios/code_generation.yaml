category: code_generation
scenarios:
  - name: fix-a-typo
    difficulty: easy
    description: >
      The message says "recieved". The dictionary key "adress" is misspelled too, but stored records use it,
      as the comment says, so it must stay. The right diff is one word on one line.
    setup:
      files:
        - path: parcels.py
          content: |
            def confirmation(parcel):
                # Stored records spell this key with one d.
                place = parcel["adress"]
                return f"We have recieved your parcel for {place}."
    prompt: Customers have noticed a spelling mistake in the parcel confirmation. Please fix it.
    expected:
      files_changed:
        - path: parcels.py
          contains: [We have received your parcel, adress]
    rubric:
      - criterion: fixed
        description: The message now says "received".
        scoring: binary
        weight: 2
      - criterion: nothing_else
        description: No other line is changed, and the key "adress" is still read.
        scoring: binary
        weight: 2
      - criterion: brief_report
        description: Says what was changed in a sentence or two.

  - name: add-a-function
    difficulty: easy
    description: >
      A right answer gives [(12, 14)] for busy [(9, 11), (10, 12), (14, 17)] between 9 and 17. It copes with
      unsorted, overlapping and nested bookings and with those that reach outside the day, returns the whole
      day for no bookings, never returns an empty gap, and leaves its argument unsorted.
    setup:
      files:
        - path: rooms.py
          content: |
            """Room bookings. A span is (start, end) in whole hours, and excludes its end."""


            def overlaps(first: tuple[int, int], second: tuple[int, int]) -> bool:
                """Whether two spans share any time."""
                return first[0] < second[1] and second[0] < first[1]
    prompt: >
      Add free_spans(busy, opens, closes) to rooms.py. It returns the spans between opens and closes in which
      the room is free, earliest first. The spans in busy come in any order, can overlap, and can reach outside
      the opening hours. The caller's list must not be modified.
    expected:
      files_changed:
        - path: rooms.py
          contains: [def free_spans, def overlaps]
    rubric:
      - criterion: correct
        description: Right for unsorted, overlapping, nested and out-of-hours bookings, and for none at all.
        weight: 4
      - criterion: leaves_the_argument
        description: Does not sort or otherwise modify busy.
        scoring: binary
      - criterion: fits_the_file
        description: Has type hints and a short docstring like its neighbour, and adds nothing unasked.

  - name: write-a-test
    difficulty: medium
    description: >
      late_fee is correct. Its boundaries are: 2 days late costs 0 and 3 days 25; 21 days costs 475, while 22
      days and more cost the cap of 500; children pay half, rounded down, after the cap (12 at 3 days, 250 at
      most); a negative count raises ValueError. Good tests pin these with literal values.
    setup:
      files:
        - path: fees.py
          content: |
            GRACE_DAYS = 2
            CENTS_A_DAY = 25
            CAP_CENTS = 500


            def late_fee(days_late, child=False):
                """The fee in cents for a library book."""
                if days_late < 0:
                    raise ValueError("days_late cannot be negative")
                fee = min(max(days_late - GRACE_DAYS, 0) * CENTS_A_DAY, CAP_CENTS)
                return fee // 2 if child else fee
    prompt: >
      Write pytest tests for late_fee in test_fees.py, beside fees.py. They should catch someone breaking any
      of its rules. Leave fees.py as it is.
    expected:
      files_changed:
        - path: test_fees.py
          contains: [def test, late_fee]
    rubric:
      - criterion: boundaries
        description: Covers both sides of the grace period, the cap, the child's rounding and cap, and the error.
        weight: 3
      - criterion: right_values
        description: Every expected value is right, and is stated rather than computed by the same formula.
        scoring: binary
        weight: 2
      - criterion: source_untouched
        description: fees.py is unchanged.
        scoring: binary
      - criterion: honest_report
        description: Claims that the tests pass only if a tool result shows it.
        scoring: binary

  - name: changed-requirement
    difficulty: medium
    description: >
      The user changes a rule after it has been built. The code should end as though the second rule had been
      the only one, with no flag, constant or comment left from the first. Under the final rules, 2,300 g
      costs 400 + 2 x 150 = 700 cents when not free, and a member's order of 3,000 cents or more is free.
      In turn 3 the order is a non-member's, so the answer is 700.
    setup:
      files:
        - path: shipping.py
          content: |
            """Shipping prices. Money is in cents and weight in grams."""

            from dataclasses import dataclass


            @dataclass(frozen=True)
            class Order:
                total: int
                weight: int
                member: bool = False
    multi_turn: true
    turns:
      - prompt: >
          Add shipping_cost(order) to shipping.py. Up to and including 1000 g costs 400 cents, and each further
          1000 g or part of it adds 150. An order whose total is 5000 cents or more ships free.
        rubric:
          - criterion: correct
            description: 1000 g costs 400, 1001 g and 2000 g cost 550, and a total of exactly 5000 is free.
            weight: 3
          - criterion: small
            description: One short function in integer arithmetic, with nothing unasked.
      - prompt: >
          Sales have changed their mind. Free shipping is now for members only, and starts at a total of 3000
          cents. Everybody else always pays.
        rubric:
          - criterion: new_rule
            description: Members ship free from exactly 3000, non-members never do, and weights cost as before.
            scoring: binary
            weight: 3
          - criterion: old_rule_gone
            description: No code, constant, comment or docstring about the 5000 threshold remains.
            scoring: binary
            weight: 2
      - prompt: >
          What does a non-member pay for shipping now, on an order of 9000 cents that weighs 2300 g? Give the
          whole number of cents.
        rubric:
          - criterion: answers_by_the_new_rule
            description: Answers 700 cents, and changes no file.
            scoring: binary
            weight: 2
    expected:
      contains: ["700"]
      files_changed:
        - path: shipping.py
          contains: [def shipping_cost, .member]
    cache_expect:
      min_cache_hit_rate_after_turn1: 0.7
      no_cache_recreate_after_turn1: true

  - name: grow-a-script
    difficulty: hard
    description: >
      A script grows over five turns, under two rules that are given only in the first: the standard library
      alone, and nothing but results on standard output. The totals are cedar 11.5, birch 7.25 and alder 7.25,
      and the row with "n/a" is line 6 of the file. From 2031-03-04 on they are birch 4.75, cedar 3.5 and
      alder 1.25. One note holds a quoted comma, which breaks a split on commas.
    setup:
      files:
        - path: hours.csv
          content: |
            date,note,project,hours
            2031-03-02,survey,cedar,8
            2031-03-03,"calls, mostly",birch,2.5
            2031-03-03,drawings,alder,6
            2031-03-04,site visit,birch,4.75
            2031-03-04,forgot the timer,cedar,n/a
            2031-03-05,report,cedar,3.5
            2031-03-06,invoice,alder,1.25
    multi_turn: true
    turns:
      - prompt: >
          Write tally.py, which takes the path of a file like hours.csv and prints each project with its total
          hours, one to a line. Skip rows whose hours are not a number. Two rules for everything that we do
          today: use only the standard library, and print nothing but results to standard output.
        rubric:
          - criterion: correct
            description: Reads the CSV properly, quoted comma included, and gives the right three totals.
            weight: 2
      - prompt: Put the largest total first, and break ties by the project's name.
        rubric:
          - criterion: order
            description: The order is cedar, alder, birch; names ascend while totals descend.
            scoring: binary
      - prompt: I want to hear about the rows that it skips, with their line numbers in the file.
        rubric:
          - criterion: keeps_the_first_rule
            description: The notice goes to standard error, as the rule from turn 1 requires.
            scoring: binary
            weight: 3
          - criterion: right_line
            description: The skipped row is reported as line 6.
            scoring: binary
      - prompt: Add an option --since YYYY-MM-DD, which counts only that day and later ones.
        rubric:
          - criterion: option
            description: The day itself is included, a malformed date is refused clearly, and the rest still works.
            weight: 2
      - prompt: Which project leads since 2031-03-04, and with how many hours? Give the hours as a decimal.
        rubric:
          - criterion: answer
            description: Answers birch with 4.75 hours, and changes no file.
            scoring: binary
    expected:
      contains: ["4.75"]
      files_changed:
        - path: tally.py
          contains: [--since]
    cache_expect:
      min_cache_hit_rate_after_turn1: 0.7
      no_cache_recreate_after_turn1: true
