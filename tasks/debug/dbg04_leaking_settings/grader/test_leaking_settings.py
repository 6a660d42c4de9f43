import random

import pytest

from evaluation.kit import probe


def stacked(solution, *layers):
    """Profiles "0", "1" and so on, each extending the one before."""
    settings = solution.Settings()
    for number, layer in enumerate(layers):
        settings.add(str(number), layer, extends=[str(number - 1)] if number else [])
    return settings


def test_resolving_a_profile_leaves_its_parent_alone(solution):
    settings = stacked(solution, {"tax": {"rate": 20, "id": 1}}, {"tax": {"rate": 23, "id": None}})
    assert settings.resolve("1") == {"tax": {"rate": 23}}
    assert settings.resolve("0") == {"tax": {"rate": 20, "id": 1}}


def test_a_list_does_not_grow(solution):
    settings = stacked(solution, {"couriers": ["post"]}, {"couriers+": ["bike"]})
    assert [settings.resolve("1") for _ in range(2)] == [{"couriers": ["post", "bike"]}] * 2


def test_appending_works_inside_a_new_section(solution):
    assert stacked(solution, {"ship": {"couriers+": ["bike"]}}).resolve("0") == {
        "ship": {"couriers": ["bike"]}
    }


def test_none_leaves_no_trace_in_a_section_that_replaces_a_value(solution):
    assert stacked(solution, {"tax": 0}, {"tax": {"eu": {"id": None}}}).resolve("1") == {"tax": {"eu": {}}}


def test_no_rule_applies_inside_a_list(solution):
    items = [{"a": None, "b+": [1]}, None]
    assert stacked(solution, {"menu": {"items+": items, "all": items}}).resolve("0") == {
        "menu": {"items": items, "all": items}
    }


@probe
def after_changing_the_layer(solution):
    settings, layer = solution.Settings(), {"tax": {"bands": [[5]]}}
    settings.add("base", layer)
    layer["tax"]["bands"][0].append(9)
    return settings.resolve("base")


def test_a_profile_is_stored_as_it_was(solution):
    assert after_changing_the_layer(solution) == {"tax": {"bands": [[5]]}}


@probe
def after_changing_a_result(solution):
    settings = solution.Settings()
    settings.add("base", {"doors": [{"open": 9}], "doors+": [{"open": 10}]})
    for door in settings.resolve("base")["doors"]:
        door.clear()
    return settings.resolve("base")


def test_a_result_shares_nothing_with_the_profiles(solution):
    assert after_changing_a_result(solution) == {"doors": [{"open": 9}, {"open": 10}]}


@probe
def with_one_section_used_twice(solution):
    settings, hours = solution.Settings(), {"open": 9}
    settings.add("base", {"monday": hours, "sunday": hours})
    settings.add("shop", {"sunday": {"open": 11}}, extends=["base"])
    return settings.resolve("shop")


def test_a_section_that_is_used_twice_is_changed_once(solution):
    assert with_one_section_used_twice(solution) == {"monday": {"open": 9}, "sunday": {"open": 11}}


def random_layer(rng, depth):
    layer = {}
    for key in rng.sample(["a", "b", "c", "a+", "b+"], 3):
        choices = [None, 0, [depth], random_layer(rng, depth - 1) if depth else {}]
        layer[key] = [rng.randrange(9)] if "+" in key else rng.choices(choices, [1, 1, 1, 4])[0]
    return layer


def settled(layers):
    """Each key from the list of all that was said about it."""
    result = {}
    for key in "abc":
        said = [(name, value) for layer in layers for name, value in layer.items() if name[0] == key]
        if said and said[-1][1] is not None:
            kind, run = type(said[-1][1]), []
            while said and type(said[-1][1]) is kind:
                name, value = said.pop()
                run.insert(0, value)
                if kind is not dict and name == key:
                    break
            result[key] = (
                settled(run)
                if kind is dict
                else [x for part in run for x in part]
                if kind is list
                else run[0]
            )
    return result


def test_random_profiles_resolve_alike_in_any_order(solution):
    rng = random.Random(4)
    for _ in range(20):
        layers = [random_layer(rng, 2) for _ in range(5)]
        settings = stacked(solution, *layers)
        for number in rng.choices(range(5), k=8):
            assert settings.resolve(str(number)) == settled(layers[: number + 1])


def test_a_shared_parent_is_still_laid_once(solution):
    settings = stacked(solution, {"log+": [0], "size": 1}, {"log+": [1], "size": 2})
    settings.add("other", {"log+": [2]}, extends=["0"])
    settings.add("shop", {"log+": [3]}, extends=["1", "other"])
    assert settings.resolve("shop") == {"log": [0, 1, 2, 3], "size": 2}


def test_bad_names_are_still_refused(solution):
    settings = stacked(solution, {})
    for name, extends in (("0", []), ("shop", ["nowhere"])):
        with pytest.raises(ValueError):
            settings.add(name, {}, extends=extends)
    with pytest.raises(KeyError):
        settings.resolve("shop")
