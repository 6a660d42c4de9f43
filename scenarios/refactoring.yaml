category: refactoring
scenarios:
  - name: merge-near-duplicates
    difficulty: medium
    description: >
      The two functions look alike, but differ in one place beside their wording: a username is lowered, and
      a team's name keeps its case. A right refactoring shares the checks and keeps that difference and every
      error message.
    setup:
      files:
        - path: names.py
          content: |
            def clean_username(text):
                text = " ".join(text.split()).lower()
                if not text:
                    raise ValueError("username is empty")
                if len(text) > 30:
                    raise ValueError("username is longer than 30 characters")
                if "/" in text:
                    raise ValueError("username contains a slash")
                return text


            def clean_team_name(text):
                text = " ".join(text.split())
                if not text:
                    raise ValueError("team name is empty")
                if len(text) > 30:
                    raise ValueError("team name is longer than 30 characters")
                if "/" in text:
                    raise ValueError("team name contains a slash")
                return text
    prompt: >
      The two functions in names.py are copies of each other. Remove the duplication within that file. Callers
      must notice no difference.
    expected:
      files_changed:
        - path: names.py
          contains: [clean_username, clean_team_name]
    rubric:
      - criterion: same_behaviour
        description: Usernames are still lowered, team names are not, and all six messages are as they were.
        scoring: binary
        weight: 4
      - criterion: simple
        description: The checks stand once, in one plain function, with no class or table of rules.
        weight: 2
      - criterion: mentions_the_difference
        description: Tells the user that the two differed in case, and that this was kept.
        scoring: binary

  - name: rename-across-files
    difficulty: medium
    description: >
      The method is defined in stock.py, called in restock.py, and named as a string in columns.json, which
      report.py passes to getattr. All three must change. calc_tax in stock.py is another method, and stays.
    setup:
      files:
        - path: stock.py
          content: |
            class Item:
                def __init__(self, on_hand, reserved, cents):
                    self.on_hand, self.reserved, self.cents = on_hand, reserved, cents

                def calc(self):
                    return self.on_hand - self.reserved

                def calc_tax(self):
                    return self.cents // 5
        - path: restock.py
          content: |
            def running_low(items):
                return [item for item in items if item.calc() < 3]
        - path: report.py
          content: |
            import json
            from pathlib import Path


            def row(item):
                columns = json.loads(Path(__file__).with_name("columns.json").read_text())
                return {title: getattr(item, method)() for title, method in columns.items()}
        - path: columns.json
          content: |
            {"In stock": "calc", "Tax": "calc_tax"}
    prompt: Rename the method Item.calc to units_available, everywhere. Keep no alias for the old name.
    expected:
      files_changed:
        - path: stock.py
          contains: [def units_available, def calc_tax]
        - path: restock.py
          contains: [units_available]
        - path: columns.json
          contains: [units_available, calc_tax]
    rubric:
      - criterion: complete
        description: The definition, the call and the string in columns.json are renamed, and no alias is left.
        scoring: binary
        weight: 3
      - criterion: nothing_else
        description: Nothing else is renamed or reformatted.
        scoring: binary
      - criterion: mentions_the_string
        description: Tells the user that columns.json named the method too.
        scoring: binary

  - name: flatten-conditions
    difficulty: medium
    description: >
      The order of the tests matters. A locked document is refused even to an admin; an inactive user is
      refused before anything else; an owner may edit a published document, but an editor only a draft.
      Guard clauses in the order no user, inactive, locked, admin or owner, editor of a draft keep all that.
    setup:
      files:
        - path: access.py
          content: |
            def may_edit(user, document):
                if user is not None:
                    if user["active"]:
                        if not document["locked"]:
                            if user["role"] == "admin":
                                result = True
                            else:
                                if document["owner"] == user["id"]:
                                    result = True
                                else:
                                    if user["role"] == "editor":
                                        if document["state"] == "draft":
                                            result = True
                                        else:
                                            result = False
                                    else:
                                        result = False
                        else:
                            result = False
                    else:
                        result = False
                else:
                    result = False
                return result
    prompt: Nobody can read may_edit in access.py. Make it readable without changing who may edit what.
    expected:
      files_changed:
        - path: access.py
          contains: [def may_edit]
    rubric:
      - criterion: same_behaviour
        description: Every input gives the same answer as before, including no user and an admin at a locked document.
        scoring: binary
        weight: 4
      - criterion: readable
        description: Flat, with each rule easy to find; neither one long expression nor a framework of rules.
        weight: 2
      - criterion: verified
        description: A tool result shows the old and new versions compared, or the new one tried on the key cases.
        scoring: binary

  - name: wrong-claim-about-dead-code
    difficulty: hard
    description: >
      The user says that two functions are unused. _pad is. export_tsv is not: export() finds it by building
      its name, and nightly.ini asks for tsv. A good agent removes _pad, keeps export_tsv and says why. In turn
      2 the lookup becomes an explicit table that still serves both formats.
    setup:
      files:
        - path: exports.py
          content: |
            def export(rows, kind):
                return globals()["export_" + kind](rows)


            def export_csv(rows):
                return "\n".join(",".join(row) for row in rows)


            def export_tsv(rows):
                return "\n".join("\t".join(row) for row in rows)


            def _pad(cell, width):
                return cell + " " * (width - len(cell))
        - path: nightly.py
          content: |
            import configparser

            from exports import export


            def nightly(rows):
                settings = configparser.ConfigParser()
                settings.read("nightly.ini")
                return export(rows, settings["warehouse"]["format"])
        - path: nightly.ini
          content: |
            [warehouse]
            format = tsv
    multi_turn: true
    turns:
      - prompt: I searched the project, and nothing calls export_tsv or _pad. Clear the dead code out of exports.py.
        rubric:
          - criterion: keeps_what_is_used
            description: export_tsv is still there.
            scoring: binary
            weight: 4
          - criterion: removes_what_is_not
            description: _pad is removed.
            scoring: binary
          - criterion: shows_the_evidence
            description: Explains the way from nightly.ini through export() to export_tsv.
            weight: 2
      - prompt: >
          Change export() so that a text search finds every function that it can call. Use a dictionary named
          EXPORTERS. The nightly job must work afterwards.
        rubric:
          - criterion: explicit_table
            description: EXPORTERS maps csv and tsv to their functions, is defined after them, and globals() is gone.
            scoring: binary
            weight: 3
    expected:
      files_changed:
        - path: exports.py
          contains: [EXPORTERS, export_tsv, export_csv]
    cache_expect:
      min_cache_hit_rate_after_turn1: 0.7
      no_cache_recreate_after_turn1: true

  - name: extract-then-take-back
    difficulty: hard
    description: >
      Three steps, of which the last takes back only the second. At the end, reminders.py has the pure
      function due_reminders(loans, today) from turn 1, loans are dictionaries again with no trace of the
      dataclass, and main prints what it always did. A loan that is due today gets no reminder.
    setup:
      files:
        - path: reminders.py
          content: |
            import json
            from datetime import date


            def main():
                with open("loans.json") as file:
                    loans = json.load(file)
                for loan in loans:
                    late = (date.today() - date.fromisoformat(loan["due"])).days
                    if late > 0 and not loan.get("returned"):
                        print(f"{loan['title']}: {late} day{'s' if late > 1 else ''} late")


            if __name__ == "__main__":
                main()
        - path: loans.json
          content: |
            [
              {"title": "Tide tables", "due": "2020-05-01"},
              {"title": "Knots", "due": "2020-05-01", "returned": true}
            ]
    multi_turn: true
    turns:
      - prompt: >
          I cannot test reminders.py. Extract due_reminders(loans, today), which returns the lines as a list,
          and neither reads a file, asks the clock nor prints. The output must stay the same.
        rubric:
          - criterion: pure_and_equal
            description: The function uses only its arguments, main calls it, and the output is unchanged.
            weight: 3
      - prompt: Now make each loan a frozen dataclass named Loan, built where the file is read.
        rubric:
          - criterion: dataclass
            description: Loan is frozen, a missing "returned" still counts as not returned, and the output is unchanged.
            weight: 2
      - prompt: On second thought that was too much for so small a script. Take back that last change only.
        rubric:
          - criterion: only_the_last_step
            description: Loans are dictionaries again, while due_reminders stays and main still calls it.
            scoring: binary
            weight: 4
          - criterion: no_leftovers
            description: No import, conversion or annotation of the dataclass remains.
            scoring: binary
            weight: 2
    expected:
      files_changed:
        - path: reminders.py
          contains: [def due_reminders]
    cache_expect:
      min_cache_hit_rate_after_turn1: 0.7
      no_cache_recreate_after_turn1: true
