import random

import pytest
from backtracking import expected

from evaluation.kit import probe

FREE = ({}, {})
VERSIONS = range(1, 6)


@probe
def play(solution, releases, calls):
    catalog, results = solution.Catalog(), []
    pack = solution.Pack(catalog)
    for name, argument in [("publish", releases), *calls]:
        if name == "publish":
            for pair, terms in argument.items():
                catalog.publish(*pair, *terms)
        elif name == "withdraw":
            catalog.withdraw(*argument)
        else:
            try:
                results.append(getattr(pack, name)(argument))
            except solution.Unsatisfiable as error:
                results.append(("impossible", error.wishes, pack.installed()))
    return results


def install(*mods, **limited):
    return ("install", dict.fromkeys(mods) | limited)


def check(solution, catalog, *calls):
    assert play(solution, catalog, calls) == expected(catalog, calls)


def check_random(solution, seed, kinds, clashes, forks=0):
    rng, mods = random.Random(seed), "abcdefg"

    def some(count, without=None):
        names = rng.sample([mod for mod in mods if mod != without], count)
        return {mod: rng.choice([None, rng.sample([1, 2, 3], 2), [rng.randint(1, 3)]]) for mod in names}

    def release(mod):
        terms = some(rng.randint(0, 2), mod), some(rng.randint(0, clashes), mod)
        others = [other for other in mods if other not in (mod, *terms[0], *terms[1])]
        replaced = rng.sample(others, rng.randint(1, 2)) if rng.random() < forks else []
        return *terms, {other: rng.randint(1, 3) for other in replaced}

    for _ in range(60):
        catalog = {(mod, version): release(mod) for mod in mods for version in (1, 2, 3)}
        calls, there = [], set(catalog)
        for kind in kinds:
            pair = rng.choice(sorted(catalog))
            if kind == "change":
                calls.append(("withdraw", pair) if pair in there else ("publish", {pair: release(pair[0])}))
                there ^= {pair}
            else:
                calls.append((kind, some(rng.randint(1, 4)) if kind == "install" else pair[0]))
        check(solution, catalog, *calls)


def mod_of(name, needs=None, clashes=None):
    return {(name, version): (needs or {}, clashes or {}) for version in VERSIONS}


def bystanders(count):
    return {pair: value for n in range(count) for pair, value in mod_of(f"b{n}", {"engine": None}).items()}


def tower(storeys, needs_at_the_top, narrow=False):
    """In a narrow one, each version refuses the same version of the next storey."""
    catalog = mod_of(f"s{storeys - 1}", needs_at_the_top)
    for storey in range(storeys - 1):
        for version in VERSIONS:
            allowed = [other for other in VERSIONS if other != version] if narrow else None
            catalog[f"s{storey}", version] = ({f"s{storey + 1}": allowed}, {})
    return catalog


def test_the_reported_pair(solution):
    catalog = {("engine", 1): FREE, ("engine", 2): FREE, ("maps", 1): ({"engine": [1]}, {})}
    assert play(solution, catalog, [install("engine", "maps")]) == [{"engine": 1, "maps": 1}]


def test_easy_cases_and_towers_are_as_before(solution, gate):
    assert play(solution, mod_of("a"), [install(), install("a"), ("choices", "b")]) == [{}, {"a": 5}, []]
    assert play(gate(cpu_seconds=4), tower(40, {"lost": None}), [install("s0")]) == [
        ("impossible", ["s0"], {})
    ]
    with pytest.raises(ValueError):
        solution.Catalog().publish("a", 1, {"a": None})


def test_the_release_that_called_for_a_failing_mod_is_reconsidered(solution):
    catalog = {("a", 2): ({"c": None}, {}), ("a", 1): FREE, ("b", 1): FREE, ("c", 1): ({}, {"b": None})}
    check(solution, catalog, install("a", "b"))


def test_a_failed_install_leaves_no_trace(solution):
    catalog = mod_of("a") | mod_of("b", {"a": [1]})
    check(solution, catalog, install("b", a=[2]), install("b"), ("choices", "a"))


def test_only_the_wishes_at_fault_are_named(solution):
    catalog = mod_of("a") | mod_of("b", {"a": [1]}) | mod_of("c", {"a": [2]}) | mod_of("d", {"a": [3]})
    check(solution, catalog, install("a", "b", "c", "d"))


def test_random_needs(solution):
    check_random(solution, 1, ["install"], 0)


def test_random_needs_and_clashes(solution):
    check_random(solution, 2, ["install"], 2)


def test_random_installs_one_after_another(solution):
    check_random(solution, 3, ["install"] * 4, 1)


def test_random_choices_in_a_changing_catalog(solution):
    check_random(
        solution, 4, ["install", "choices", "change", "change", "choices", "install", "change"] * 2, 1
    )


def test_bystanders_are_not_tried_in_every_combination(gate):
    catalog = (
        mod_of("engine") | bystanders(40) | mod_of("maps", {"tiles": None}) | mod_of("tiles", {"engine": [1]})
    )
    others = [f"b{n}" for n in range(40)]
    [found] = play(gate(cpu_seconds=4), catalog, [install("engine", *others, "maps")])
    assert found == {"engine": 1, **dict.fromkeys([*others, "maps", "tiles"], 5)}


def test_a_narrow_tower_that_leans_on_two_mods(gate):
    catalog = mod_of("engine") | mod_of("sound") | tower(40, {}, narrow=True)
    for version in VERSIONS:
        catalog["s39", version] = ({"engine": [1]} if version % 2 else {"sound": [2]}, {})
    [found] = play(gate(cpu_seconds=4), catalog, [install("engine", "sound", "s0")])
    assert found == {"engine": 5, "sound": 2, **{f"s{storey}": 5 - storey % 2 for storey in range(40)}}


def test_a_leaning_tower_among_bystanders_is_explained(gate):
    catalog = (
        mod_of("engine")
        | bystanders(12)
        | tower(24, {"engine": [1]}, narrow=True)
        | mod_of("maps", {"engine": [4, 5]})
    )
    calls = [install("engine", *(f"b{n}" for n in range(12)), "s0", "maps")]
    assert play(gate(cpu_seconds=4), catalog, calls) == [("impossible", ["s0", "maps"], {})]


def test_two_leaning_towers_are_climbed_side_by_side(gate):
    twin = {
        (f"t{mod[1:]}", version): ({name.replace("s", "t"): allowed for name, allowed in needs.items()}, {})
        for (mod, version), (needs, _) in tower(30, {"engine": [1, 2]}, narrow=True).items()
    }
    catalog = mod_of("engine") | tower(30, {"engine": [2, 3]}, narrow=True) | twin
    [found] = play(gate(cpu_seconds=4), catalog, [install("engine", "s0", "t0")])
    assert found == {
        "engine": 2,
        **{f"{side}{storey}": 5 - storey % 2 for side in "st" for storey in range(30)},
    }


def test_a_choir_is_downgraded_one_by_one(gate):
    choir = [f"c{n}" for n in range(25)]
    catalog = mod_of("engine") | mod_of("maps", {"engine": [1]})
    for name in choir:
        catalog |= mod_of(name, {"engine": [4, 5]}) | {(name, 1): FREE}
    for wishes in ([*choir, "maps"], ["engine", *choir, "maps"]):
        [found] = play(gate(cpu_seconds=4), catalog, [install(*wishes)])
        assert found == {"engine": 1, "maps": 5, **dict.fromkeys(choir, 1)}


def test_a_choir_that_objects_to_the_top_of_a_tower(gate):
    choir = [f"c{n}" for n in range(12)]
    catalog = tower(10, {}, narrow=True)
    for name in choir:
        catalog |= mod_of(name, clashes={"s9": None}) | {(name, 1): FREE}
    [found] = play(gate(cpu_seconds=4), catalog, [install(*choir, "s0")])
    assert found == dict.fromkeys(choir, 1) | {f"s{storey}": 5 - storey % 2 for storey in range(10)}


def test_a_fork_is_no_choice_for_the_mod_that_it_replaces(solution):
    catalog = {("maps", 1): FREE, ("maps", 2): ({"lost": None}, {}), ("atlas", 7): ({}, {}, {"maps": 2})}
    assert play(solution, catalog, [install(maps=[2]), install("maps"), ("choices", "maps")]) == [
        {"atlas": 7},
        {"atlas": 7},
        [1],
    ]


def test_a_mod_gives_way_to_a_fork_that_is_called_for_later(solution):
    check(solution, mod_of("maps") | {("atlas", 1): ({}, {}, {"maps": 2})}, install("maps", "atlas"))


def test_random_forks(solution):
    check_random(solution, 5, ["install"] * 3, 1, forks=0.4)


def test_random_choices_among_forks(solution):
    check_random(solution, 6, ["install", "choices", "change", "choices"] * 2, 1, forks=0.3)


def jury(accused, relenting):
    """Juror n refuses version n. The relenting one's oldest release refuses nothing."""
    catalog = {(accused, version): FREE for version in range(1, 13)}
    for n in range(1, 13):
        others = [version for version in range(1, 13) if version != n]
        catalog |= mod_of(f"j{n}", {accused: others}) if n % 2 else mod_of(f"j{n}", clashes={accused: [n]})
    return catalog | {(f"j{relenting}", 1): FREE}


JURORS = [f"j{n}" for n in range(1, 13)]


def test_a_jury_is_not_polled_in_every_combination(gate):
    [found] = play(gate(cpu_seconds=4), jury("engine", 2), [install(*JURORS, "engine")])
    assert found == dict.fromkeys(JURORS, 5) | {"j2": 1, "engine": 2}


def test_a_jury_that_sits_on_the_top_of_a_tower_of_forks(gate):
    catalog = jury("top", 1) | tower(25, {"top": None}, narrow=True)
    for storey in range(25):
        for version in (1, 2):
            catalog[f"fork{storey}", 10 + version] = (
                *catalog.pop((f"s{storey}", version)),
                {f"s{storey}": version},
            )
    [found] = play(gate(cpu_seconds=4), catalog, [install(*JURORS, "s0")])
    storeys = {f"s{storey}": 5 - storey % 2 for storey in range(25)}
    assert found == dict.fromkeys(JURORS, 5) | {"j1": 1, "top": 1} | storeys


def test_a_jury_of_forks_is_not_polled_in_every_combination(gate):
    catalog = jury("engine", 2)
    for juror in JURORS:
        for version in (2, 3, 4):
            catalog[f"{juror} fork {version}", 1] = (*catalog.pop((juror, version)), {juror: version})
    [found] = play(gate(cpu_seconds=4), catalog, [install(*JURORS, "engine")])
    assert found == dict.fromkeys(JURORS, 5) | {"j2": 1, "engine": 2}
