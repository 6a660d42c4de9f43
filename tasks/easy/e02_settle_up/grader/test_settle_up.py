import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

TRIP = "Ana paid 10 for ana bo cy      # lunch\nbo paid 0.5 for Ana bo cy\n"


def printed(workspace, notes, *arguments):
    result = workspace.run(*arguments, stdin=notes)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()


def bad_lines(workspace, lines):
    result = workspace.run(stdin="\n".join(lines))
    assert (result.returncode, result.stdout) == (1, "")
    return [line.partition(":")[0] for line in result.stderr.splitlines()]


def test_prints_balances_from_a_file(workspace):
    workspace.write("trip.txt", TRIP)
    assert printed(workspace, "", "trip.txt") == ["ana +6.50", "bo -3.00", "cy -3.50"]


def test_the_option_may_follow_the_file(workspace):
    workspace.write("trip.txt", TRIP)
    assert printed(workspace, "", "trip.txt", "--transfers") == ["cy -> ana 3.50", "bo -> ana 3.00"]


def test_skips_comments_and_spacing(workspace):
    assert printed(workspace, "# café\n \t\n\tZoe  paid\t0.07 for Al#cy") == ["al -0.07", "zoe +0.07"]


def test_zero_has_no_sign_and_needs_no_transfer(workspace):
    notes = "a paid 0.01 for a*9 b\n"
    assert printed(workspace, notes) == ["a 0.00", "b 0.00"]
    assert printed(workspace, notes, "--transfers") == []


def test_a_bare_name_has_one_share(workspace):
    assert printed(workspace, "p paid 3 for a b*2") == ["a -1.00", "b -2.00", "p +3.00"]


def test_a_repeated_sharer_is_rounded_once(workspace):
    assert printed(workspace, "p paid 0.01 for a*2 b B*02") == ["a 0.00", "b -0.01", "p +0.01"]


def test_left_over_cents_take_turns(workspace):
    assert printed(workspace, "p paid 0.01 for c b a\n" * 4) == ["a -0.02", "b -0.01", "c -0.01", "p +0.04"]


def test_large_amounts_stay_exact(workspace):
    amount = "1234567890123456789012345678901.23"
    assert printed(workspace, f"for paid {amount} for paid") == [f"for +{amount}", f"paid -{amount}"]


def test_each_transfer_looks_at_the_balances_afresh(workspace):
    notes = "y paid 5 for b\nx paid 1 for b\nx paid 4 for a\n"
    assert printed(workspace, notes, "--transfers") == ["b -> x 5.00", "a -> y 4.00", "b -> y 1.00"]


def test_reports_every_bad_amount_by_its_line(workspace):
    amounts = ["0.00", "1.", ".5", "1.234", "-1", "1e2", "\N{FULLWIDTH DIGIT ONE}"]
    lines = ["# trip", "", "a paid 1 for b", *(f"a paid {amount} for b" for amount in amounts)]
    assert bad_lines(workspace, lines) == [f"line {n}" for n in range(4, 11)]


def test_reports_bad_names_shares_and_words(workspace):
    lines = [f"a paid 1 for {sharers}" for sharers in ("", "b*0", "b*", "b *2", "zoë", "b2")]
    lines += ["a PAID 1 for b", "a paid 1 to b", "a*2 paid 1 for b"]
    assert bad_lines(workspace, lines) == [f"line {n}" for n in range(1, 10)]


def test_wrong_arguments_and_unreadable_files_give_status_two(workspace):
    workspace.write("trip.txt", TRIP)
    workspace.write("latin.txt", b"# caf\xe9\n")
    for arguments in (["missing.txt"], ["latin.txt"], ["--wrong"], ["trip.txt", "trip.txt"]):
        result = workspace.run(*arguments, stdin="")
        assert (result.returncode, result.stdout) == (2, "")
        assert result.stderr and "Traceback" not in result.stderr


def test_a_random_trip_agrees_with_handing_out_cents_singly(workspace):
    rng, lines, balance, given = random.Random(1), [], Counter(), Counter()
    for _ in range(200):
        payer, cents = rng.choice("abcde"), rng.randint(1, 999)
        shares = {name: rng.choice([1, 1, 2, 3]) for name in rng.sample("abcde", rng.randint(1, 5))}
        lines.append(f"{payer} paid {cents / 100} for " + " ".join(f"{n}*{s}" for n, s in shares.items()))
        owed = {name: Fraction(cents * share, sum(shares.values())) for name, share in shares.items()}
        balance[payer] += cents
        balance.subtract({name: int(part) for name, part in owed.items()})
        lost = {name: part % 1 for name, part in owed.items()}
        for _ in range(int(sum(lost.values()))):
            name = max(sorted(lost), key=lambda n, lost=lost: (lost[n], -given[n]))
            del lost[name]
            balance[name] -= 1
            given[name] += 1
    expected = [f"{name} {Decimal(balance[name]) / 100:+.2f}" for name in "abcde"]
    assert printed(workspace, "\n".join(lines)) == expected
