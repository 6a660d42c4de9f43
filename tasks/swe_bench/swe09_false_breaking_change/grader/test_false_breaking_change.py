import json
import random

from messages import LARGEST, size, smallest_break, valid

from evaluation.kit import probe

A, B, AB, TEXT, NOTHING = ("enum", "a"), ("enum", "b"), ("enum", "a", "b"), ("text",), ("int", 1, 0)


def either(*schemas):
    return ("any_of", *schemas)


def record(**fields):
    """A trailing underscore makes a key optional."""
    return ("record", {key.replace("_", "?"): schema for key, schema in fields.items()})


@probe
def compared(solution, old, new):
    old, new = solution.Contract(old), solution.Contract(new)
    return solution.bump(old, new), solution.breaking_example(old, new), solution.breaking_example(new, old)


def assert_breaks_at(solution, old, new, forwards, backwards):
    """The sizes of the smallest examples in each direction."""
    old, new = (each if isinstance(each, dict) else {"Message": each} for each in (old, new))
    level, *examples = compared(solution, old, new)
    assert level == ("major" if forwards else "minor" if backwards else "patch")
    assert [None if example is None else size(example) for example in examples] == [forwards, backwards]
    for example, ours, theirs in zip(examples, (old, new), (new, old), strict=True):
        assert example is None or (valid(ours, example) and not valid(theirs, example))


def check_random(solution, seed, kinds, names=()):
    rng = random.Random(seed)

    def schema(depth):
        if not depth:
            return rng.choice(
                [A, B, AB, AB, TEXT, ("int", 0, 1), ("int", 1, 2), ("int", None, 0), NOTHING, *names * 3]
            )
        kind = rng.choice(kinds)
        if kind == "list":
            return ("list", schema(depth - 1), rng.randint(0, 1), rng.choice([None, 1, 2]))
        if kind == "record":
            return ("record", {key + rng.choice(["", "?"]): schema(rng.randrange(depth)) for key in "xy"})
        return either(schema(depth - 1), schema(rng.randrange(depth)))

    def varied(old):
        """Much the same, but often split in two."""
        if isinstance(old, str) or old[0] in ("int", "text", "enum"):
            return schema(0) if rng.random() < 0.15 else either(A, B) if old == AB else old
        if old[0] == "any_of":
            return either(*map(varied, old[1:]))
        if old[0] == "list":
            return either(("list", varied(old[1]), old[2], 1), ("list", varied(old[1]), 2, old[3]))
        (key, field), *rest = old[1].items()
        others = {name: varied(value) for name, value in rest}
        halves = [{key.rstrip("?"): half} for half in ((A, B) if field == AB else [varied(field)])]
        return either(*(("record", half | others) for half in halves + [{}] * key.endswith("?")))

    for _ in range(50):
        old = {name: schema(2) for name in ("Message", *names)}
        new = {name: varied(value) for name, value in old.items()}
        sizes = []
        for example, ours, theirs in zip(
            compared(solution, old, new)[1:], (old, new), (new, old), strict=True
        ):
            is_large = example is not None and size(example) > LARGEST
            sizes.append(smallest_break(ours, theirs) or (size(example) if is_large else None))
        assert_breaks_at(solution, old, new, *sizes)


def test_the_reported_release(solution):
    old, new = (
        solution.Contract({"Message": each}) for each in (record(s=AB), either(record(s=A), record(s=B)))
    )
    assert solution.release_note(old, new) == "patch"


def test_validation_and_plain_changes_are_as_before(solution):
    contract = solution.Contract({"Message": record(x=("list", ("int", 0, 2), 1, 2), y_=TEXT)})
    messages = [
        {"x": [0, 2]},
        {"x": [1], "y": ""},
        {"x": []},
        {"x": [True]},
        {"x": [3]},
        {"x": [1], "z": 1},
        {},
        [],
    ]
    assert [solution.accepts(contract, message) for message in messages] == [True] * 2 + [False] * 6
    assert_breaks_at(solution, A, AB, None, 1)


def test_ranges_join_and_have_gaps(solution):
    big = 10**30
    assert_breaks_at(
        solution, ("int", None, None), either(("int", None, big), ("int", big + 1, None)), None, None
    )
    assert_breaks_at(
        solution, ("int", None, None), either(("int", None, big), ("int", big + 2, None)), 1, None
    )


def test_a_single_missing_integer_is_found(solution):
    assert_breaks_at(solution, ("int", 50, 50), NOTHING, 1, None)
    assert_breaks_at(solution, ("int", None, None), either(("int", None, 49), ("int", 50, 50)), 1, None)
    assert_breaks_at(solution, ("int", 40, 60), either(("int", 40, 49), ("int", 51, 60)), 1, None)


def test_an_example_may_be_falsy(solution):
    for old, new, example in [
        (("int", 0, 1), ("int", 1, 1), 0),
        (("list", A, 0, 1), ("list", A, 1, 1), []),
        (("enum", "", "a"), A, ""),
    ]:
        note = solution.release_note(*(solution.Contract({"Message": each}) for each in (old, new)))
        assert note == f"major: breaks {json.dumps(example)}"
    assert_breaks_at(solution, TEXT, ("enum", "", "a", "x", "example", "other", "0", "_"), 1, None)


def test_a_mixed_list_needs_room_to_mix(solution):
    def apart(longest):
        return either(("list", A, 0, longest), ("list", B, 0, longest))

    assert_breaks_at(solution, ("list", AB, 0, 1), apart(1), None, None)
    assert_breaks_at(solution, ("list", AB, 0, None), apart(None), 3, None)


def test_a_list_may_need_an_item_against_each_alternative(solution):
    lists = [("list", ("enum", *set("abcde") - {letter}), 0, None) for letter in "abcde"]
    assert_breaks_at(solution, ("list", ("enum", *"abcde"), 0, None), either(*lists), 6, None)
    assert_breaks_at(solution, ("list", ("enum", *"abcde"), 0, 4), either(*lists), None, 6)


def test_a_long_list_is_padded_with_the_smallest_items(solution):
    assert_breaks_at(solution, ("list", either(record(x=A), B), 7, 20), ("list", B, 7, 20), 9, None)
    assert_breaks_at(solution, ("list", A, 0, None), ("list", A, 0, 20), 22, None)


def test_schemas_that_accept_nothing(solution):
    assert_breaks_at(solution, record(x="Message"), NOTHING, None, None)
    assert_breaks_at(
        solution, record(x_=NOTHING, y=("list", either(), 0, 3)), record(y=("list", A, 0, 0)), None, None
    )


def test_recursion_unrolled_another_way(solution):
    even_or_odd = {"Message": either("Even", record(n="Even")), "Even": either(A, record(n=record(n="Even")))}
    assert_breaks_at(solution, either(A, record(n="Message")), even_or_odd, None, None)


def test_the_smallest_example_may_be_the_deeper_one(solution):
    old = either(record(p=A, q=A, r=A, s=A, t=A, u=A, v=A, w=A), "Chain")
    new = {"Message": record(n_=record(n_=record(n_=record(n_=record(n_=record())))))}
    assert_breaks_at(solution, {"Message": old, "Chain": record(n_="Chain")}, new, 7, None)


def test_an_alternative_covered_by_two_others_is_redundant(solution):
    contract = solution.Contract(
        {"Message": TEXT, "Id": either(("int", 0, 5), ("int", 3, 8), ("int", 6, 9), NOTHING)}
    )
    assert solution.redundant(contract, "Id") == [1, 3]


def test_an_alternative_is_not_covered_by_way_of_itself(solution):
    contract = solution.Contract({"Message": either(A, "Alias"), "Alias": either(B, "Message")})
    assert solution.redundant(contract, "Message") == []


def test_random_records(solution):
    check_random(solution, 1, ["record", "record", "any_of"])


def test_random_lists_and_records(solution):
    check_random(solution, 2, ["list", "record", "any_of"])


def test_random_recursive_contracts(solution):
    check_random(solution, 3, ["list", "record", "record", "any_of"], ("P", "Q"))


def test_wide_records_are_compared_in_time(gate):
    fields = {f"f{n}{'?' * (n % 2)}": AB for n in range(30)}
    parts = [
        ("record", fields | change)
        for change in ({"f28": A}, {"f28": B, "f0": A}, {"f28": B, "f0": B, "f9?": A})
    ]
    assert_breaks_at(gate(cpu_seconds=4), ("record", fields), either(*parts), 17, None)


def test_tagged_unions_are_compared_in_time(gate):
    tags = [f"t{n}" for n in range(25)]
    parts = [record(a=AB, b_=TEXT, tag=("enum", tag), z=("int", 0, 9 + n)) for n, tag in enumerate(tags)]
    assert_breaks_at(
        gate(cpu_seconds=4),
        record(a=AB, b_=TEXT, tag=("enum", *tags), z=("int", 0, 9)),
        either(*parts),
        None,
        4,
    )


def test_deep_definitions_are_compared_in_time(gate):
    chain = {"Message": "D0"} | {f"D{n}": record(x_=f"D{n + 1}", y_=f"D{n + 1}") for n in range(18)}
    assert_breaks_at(gate(cpu_seconds=4), chain | {"D18": A}, chain | {"D18": AB}, None, 19)


def test_a_set_is_no_longer_than_its_supply(solution):
    assert_breaks_at(solution, ("set", AB, 0, None), ("set", AB, 0, 2), None, None)
    assert_breaks_at(solution, ("set", either(("int", 1, 3), ("int", 2, 4)), 5, None), NOTHING, None, None)
    assert_breaks_at(
        solution, ("set", ("int", 10**9, None), 0, None), ("set", ("int", 10**9, None), 0, 20), 22, None
    )
    assert_breaks_at(solution, ("set", TEXT, 20, 20), NOTHING, 21, None)


def test_a_repeated_item_tells_a_list_from_a_set(solution):
    assert_breaks_at(solution, ("list", TEXT, 0, None), ("set", TEXT, 0, None), 3, None)
    assert_breaks_at(solution, ("list", TEXT, 0, 1), ("set", TEXT, 0, 1), None, None)


def test_a_set_holds_no_containers(solution):
    item = either(A, record(), ("list", A, 0, 0))
    assert_breaks_at(solution, ("set", item, 0, None), ("list", A, 0, 1), None, None)
    assert_breaks_at(solution, ("list", item, 1, 1), ("set", item, 1, 1), 2, None)


def test_a_long_set_cannot_avoid_a_scarce_kind(solution):
    old = ("set", either(("int", 1, 4), A), 5, None)
    assert_breaks_at(solution, old, ("set", either(("int", 1, 4), AB), 5, 5), None, 6)


def test_sets_are_weighed_against_records_by_their_size(solution):
    sets = record(p=("set", AB, 1, 1), q=("set", AB, 1, 1))
    assert_breaks_at(solution, either(record(p=A, q=A, r=A, s=A, t=A), sets), NOTHING, 5, None)
    assert_breaks_at(solution, either(sets, record(p=A, q=A, r=A)), NOTHING, 4, None)


def test_random_unions_of_sets_and_lists(solution):
    rng = random.Random(4)
    items = [A, B, AB, ("int", 0, 1), ("int", 1, 2), ("int", 1, 1), record()]

    def collection():
        item = either(*rng.sample(items, rng.randint(1, 3)))
        return (rng.choice(["set", "set", "list"]), item, rng.randint(0, 3), rng.choice([1, 2, 3, 4, 4]))

    for _ in range(120):
        parts = [collection() for _ in range(3)]
        swapped = [("list" if kind == "set" else "set", *terms) for kind, *terms in parts]
        old = {"Message": either(*parts)}
        new = {"Message": either(*rng.sample([*parts, *swapped, collection()], 4))}
        assert_breaks_at(solution, old, new, smallest_break(old, new), smallest_break(new, old))


def test_large_sets_are_compared_in_time(gate):
    # Each alternative lacks one string, so only a set that has all five escapes them.
    tags = [f"t{n}" for n in range(40)]
    parts = [("set", ("enum", *tags[:n], *tags[n + 1 :]), 0, 20) for n in range(5)]
    old = either(("set", ("enum", *tags), 0, 4), ("set", ("enum", *tags[:20]), 19, None))
    assert_breaks_at(gate(cpu_seconds=4), old, either(*parts), 20, 6)
