import random
import re
from itertools import pairwise, product

import pytest

# Renders a list of (id, children) pairs.
TREE = "{% for id, kids in tree recursive %}{% clause id, id %}{{ loop(kids) }}{% endclause %}{% endfor %}"


def clause(id, body=""):
    return f"{{% clause '{id}', '{id.title()}' %}}{body}{{% endclause %}}"


def define(term, text):
    return f"{{% define '{term}' %}}{text}{{% enddefine %}}"


def flat(ids):
    return [(id, []) for id in ids]


def assemble(solution, source, values=None, **others):
    return solution.Assembler({"main": source, **others}).assemble("main", values or {})


def amend(solution, signed, tree, tail=""):
    return solution.Assembler({"main": TREE + tail}).amend("main", {"tree": signed}, {"tree": tree})


def test_numbers_four_depths_with_forward_references(solution):
    source = "{{ ref('e') }};" + clause("a") + clause("b", clause("c", clause("d", clause("e", "x"))))
    assert assemble(solution, source) == {
        "text": "2.1(a)(i);1 A\n2 B\n2.1 C\n(a) D\n(i) E\nx",
        "outline": [("a", "1"), ("b", "2"), ("c", "2.1"), ("d", "2.1(a)"), ("e", "2.1(a)(i)")],
        "terms": [],
    }


def test_long_lists_double_their_letters_and_use_roman_numerals(solution):
    deep = [("x", flat(f"r{n}" for n in range(1, 100))), *flat(f"l{n}" for n in range(2, 55))]
    numbers = dict(assemble(solution, TREE, {"tree": [("a", [("b", deep)])]})["outline"])
    assert [numbers[f"l{n}"][3:] for n in (26, 27, 28, 53)] == ["(z)", "(aa)", "(bb)", "(aaa)"]
    assert [numbers[f"r{n}"][6:] for n in (4, 18, 49, 95)] == ["(iv)", "(xviii)", "(xlix)", "(xcv)"]


def test_a_clause_is_numbered_where_it_lands(solution):
    source = (
        f"{{% set x %}}{clause('x')}{{% endset %}}{{% set y %}}{clause('a', '{{ ref(q) }}')}{{% endset %}}"
    )
    source += clause("a") + clause("b", "{{ x }}")
    assert assemble(solution, source, {"q": "gone"})["text"] == "1 A\n2 B\n2.1 X\n"


def test_filters_act_on_labels_and_references(solution):
    shouted = "{% filter upper %}" + clause("c", "{{ ref('c') }} {{ term('Fee') }}") + "{% endfilter %}"
    contract = assemble(
        solution, clause("a", clause("b", shouted)) + define("Fee", "cash") + "|{{ glossary() | upper }}"
    )
    assert contract["text"] == "1 A\n1.1 B\n(A) C\n1.1(A) FEE|FEE: CASH"
    assert (contract["outline"][2], contract["terms"]) == (("c", "1.1(a)"), ["Fee"])


def test_trim_and_indent_see_only_the_finished_text(solution):
    source = "{% set x %} {{ refs([]) }} " + clause("a", "one\n\n") + "{% endset %}<{{ x | trim }}>"
    source += "{% filter indent(2) %}" + clause("b", "two\n") + "\n{{ glossary() }}{% endfilter %}"
    source += define("T", "p\n{% filter trim %} {{ refs([]) }} q{% endfilter %}") + "{{ term('T') }}"
    assert assemble(solution, source)["text"] == "<1 A\none>2 B\n  two\n\n  T: p\n  qT"


def test_a_clause_in_a_macro_can_print_its_caller(solution):
    macro = "{% macro part(id) %}{% clause id, id | upper %}{{ caller() }}{% endclause %}{% endmacro %}"
    source = "{% from 'lib' import part %}{% call part('a') %}{% call part('b') %}x{% endcall %}{% endcall %}"
    assert assemble(solution, source, lib=macro)["text"] == "1 A\n1.1 B\nx"


def test_clauses_work_with_blocks_and_loop_variables(solution):
    base = clause("a", "{% block b %}" + clause("b") + "{% endblock %}")
    source = "{% extends 'base' %}" + "{% block b %}" + clause("c", "{{ super() }}")
    source += (
        "{% for id in 'xy' %}{% clause id, 'T' %}{{ loop.revindex }}{% endclause %}{% endfor %}{% endblock %}"
    )
    assert assemble(solution, source, base=base)["text"] == "1 A\n1.1 C\n(a) B\n1.2 T\n21.3 T\n1"


def test_an_imported_module_is_fresh_in_every_draft_and_contract(solution):
    library = "{% set note %}{{ ref('a') if has('a') else 'none' }}{% endset %}" + clause("unprinted")
    assembler = solution.Assembler({"lib": library, "main": "{% import 'lib' as l %}{{ l.note }}|" + TREE})
    texts = [assembler.assemble("main", {"tree": flat(ids)})["text"] for ids in ("ba", "a", "")]
    assert texts == ["2|1 b\n2 a\n", "1|1 a\n", "none|"]


def test_drafts_go_on_for_as_long_as_they_must(solution):
    source = (
        "{% for n in range(120) %}{% if not n or has('c' ~ (n - 1)) %}{% clause 'c' ~ n, '' %}{% endclause %}"
    )
    assert assemble(solution, source + "{% endif %}{% endfor %}")["outline"][-1] == ("c119", "120")


def test_faults_of_structure_in_early_drafts_do_not_matter(solution):
    source = (
        clause("a") + "{% if not has('a') %}" + clause("a", "{{ ref('z') }}{{ term('Z') }}") + "{% endif %}"
    )
    source += "{% if has('b') %}" + clause("b") + "{% endif %}"
    assert assemble(solution, source)["text"] == "1 A\n"


def test_drafts_that_never_settle(solution):
    source = (
        "{% if not has('a') %}"
        + clause("b") * 2
        + "{% endif %}{% if has('b') %}"
        + clause("a")
        + "{% endif %}"
    )
    with pytest.raises(solution.Unsettled):
        assemble(solution, source)


def test_the_glossary_follows_used_terms_only(solution):
    source = "{{ glossary() }}|{{ term('b') }}{% set unseen = term('X') %}" + clause("k")
    source += (
        define("b", "{{ term('C') }}")
        + define("C", "{{ term('a') }} {{ ref('k') }}")
        + define("a", "{{ term('b') }}")
    )
    source += define("X", "{{ term('Y') }}{{ ref('gone') }}") + define(
        "Y", "{{ term('X') }}{{ term('Gone') }}"
    )
    source += "{% set other %}" + define("a", "wrong") + "{% endset %}"
    contract = assemble(solution, source)
    assert (contract["text"], contract["terms"]) == ("a: b\nb: C\nC: a 1|b1 K\n", ["a", "b", "C"])


def test_lists_of_references_collapse(solution):
    tree = [("a", flat("pqrs")), *flat("bc"), ("d", flat("t")), *flat("ef")]
    cases = {"": "", "bb": "2", "cb": "2 and 3", "cpab": "1 to 3", "rsb": "1.3, 1.4 and 2"}
    cases |= {"fdcbsrq": "1.2 to 1.4, 2 to 4 and 6", "btce": "2, 3, 4.1 and 5", "ctde": "3 to 5"}
    for ids, expected in cases.items():
        assert (
            assemble(solution, TREE + "|{{ refs(ids) }}", {"tree": tree, "ids": list(ids)})["text"].split(
                "|"
            )[1]
            == expected
        )


def test_one_captured_direction_reads_differently_in_each_place(solution):
    source = "{% set x %}[{{ locate('e') }}]{% endset %}{{ x }}"
    inner = clause("c", "{{ x }}") + clause("d", "{{ x }}" + clause("e", "{{ x }}") + "{{ x }}")
    source += clause("a", clause("b", inner) + clause("f", "{{ x }}"))
    assert re.findall(r"\[(.*?)]", assemble(solution, source)["text"]) == [
        "1.1(b)(i) below",
        "(b)(i) below",
        "(i) below",
        "this clause",
        "(i) above",
        "1.1(b)(i) above",
    ]


def test_directions_in_definitions_start_from_each_glossary(solution):
    source = define("U", "{{ locate('gone') }}") + define("Z", "{{ locate('a') }}")
    source += define("T", "{{ locate('b') | capitalize }}, {{ term('Z') }}") + "{% set g = glossary() %}"
    source += clause("a", "{{ g }}|{{ term('T') }}|") + clause(
        "b", "{{ g }}|{{ g | upper }}|{{ locate('a') }}"
    )
    assert assemble(solution, source)["text"].split("|") == [
        "1 A\nT: 2 below, Z\nZ: this clause",
        "T",
        "2 B\nT: This clause, Z\nZ: 1 above",
        "T: THIS CLAUSE, Z\nZ: 1 ABOVE",
        "1 above",
    ]


def test_random_filters_act_as_on_plain_strings(solution):
    rng = random.Random(6)
    atoms = {
        "locate('x')": "this clause",
        "locate('n')": "1A below",
        "ref('n')": "1A",
        "term('nB')": "nB",
        "refs([])": "",
        "' '": " ",
        "'\\n'": "\n",
        "'aA'": "aA",
        "glossary()": "nB: this clause Q",
    }
    filters = {
        "upper": str.upper,
        "lower": str.lower,
        "capitalize": str.capitalize,
        "trim": str.strip,
        "indent(1)": lambda text: re.sub("\n(?=.)", "\n ", text),
    }

    def expression(depth):
        if not depth:
            return rng.choice(list(atoms.items()))
        (one, first), (other, second) = expression(depth - 1), expression(rng.randrange(depth))
        name = rng.choice([*filters, "capitalize"])
        return f"({one} ~ {other}) | {name}", filters[name](first + second)

    cases = [expression(rng.randint(1, 3)) for _ in range(70)]
    source = clause("x", "{{ term('nB') }}#" + "".join(f"{{{{ {code} }}}}#" for code, _ in cases))
    source += "{% if new %}" + clause("n") + "{% endif %}" + clause("y") + define("nB", "{{ locate('x') }} Q")
    source = "{% if not new %}" + clause("x") + clause("y") + "{% else %}" + source + "{% endif %}"
    contract = solution.Assembler({"main": source}).amend("main", {"new": False}, {"new": True})
    assert contract["text"].split("#")[1:-1] == [text for _, text in cases]


def test_refuses_bad_structure_before_loose_ends(solution):
    twice = "{% set x %}" + clause("a") + "{% endset %}{{ x ~ x }}"
    deep = clause("a", clause("b", clause("c", clause("d", clause("e")))))
    for source in (twice, deep, define("T", "x") * 2):
        with pytest.raises(solution.BadStructure):
            assemble(solution, "{{ ref('gone') }}" + source)


def test_refuses_loose_ends(solution):
    for source in [
        "{{ ref('z') | upper }}",
        "{{ locate('z') }}",
        "{{ refs(['a', 'z']) }}",
        "{{ term('t') }}",
        "{{ term('T') }}",
    ]:
        with pytest.raises(solution.Unresolved):
            assemble(solution, clause("a") + define("T", "{{ ref('z') }}") + source)


def test_wraps_whatever_jinja_raises(solution):
    for source in ["{% clause 'a' %}{% endclause %}", "{{ nobody }}", "{% include 'gone' %}", "{{ 1 // 0 }}"]:
        with pytest.raises(solution.TemplateFault) as caught:
            assemble(solution, source)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_an_amendment_inserts_without_renumbering(solution):
    contract = amend(
        solution, flat("abcde"), flat("vwbxydz"), "|{{ refs(['w', 'b', 'x', 'y', 'z']) if has('w') }}"
    )
    assert contract["text"] == "A2 v\nB2 w\n2 b\n2A x\n2B y\n4 d\n6 z\n|B2 to 2B and 6"
    assert contract["retired"] == ["1", "3", "5"]


def test_a_large_clause_outweighs_two_small_ones(solution):
    contract = amend(solution, [*flat("ab"), ("c", flat("xy"))], [("c", flat("xy")), *flat("ab")])
    assert contract["outline"] == [("c", "3"), ("x", "3.1"), ("y", "3.2"), ("a", "4"), ("b", "5")]


def random_tree(rng, parents):
    """From {id: parent}, with siblings shuffled."""

    def below(parent):
        ids = [id for id in parents if parents[id] == parent]
        return [(id, below(id)) for id in rng.sample(ids, len(ids))]

    return below("")


def places(tree, parent=""):
    found = {}
    for place, (id, kids) in enumerate(tree, start=1):
        found |= {id: (parent, place)} | places(kids, id)
    return found


def amended_by_trial(signed, tree):
    old, new = places(signed), places(tree)

    def allowed(kept):
        return all(
            id in old and old[id][0] == new[id][0] and old[id][0] in ["", *kept] for id in kept
        ) and all(
            old[a] < old[b]
            for parent in ["", *kept]
            for a, b in pairwise(id for id in kept if new[id][0] == parent)
        )

    choices = (
        [id for id, bit in zip(new, bits, strict=True) if bit] for bits in product([1, 0], repeat=len(new))
    )
    kept, numbers, depths = max(filter(allowed, choices), key=len), {"": ""}, {"": 0}
    for id, (parent, place) in new.items():
        depths[id] = depths[parent] + 1
        digits = " abcdefghijklmnopqrst" if depths[id] == 3 else [str(n) for n in range(20)]
        anchors = [(new[k][1], digits[old[k][1]]) for k in kept if new[k][0] == parent]
        last_place, last = max([(0, ""), *(anchor for anchor in anchors if anchor[0] <= place)])
        letter = ["", *"ABCDEFGHI"][place - last_place]
        if anchors and place <= anchors[-1][0]:
            own = last + letter if last else letter + anchors[0][1]
        else:
            taken = sum(p == parent for p, _ in old.values()) if parent in ["", *kept] else 0
            own = digits[taken + place - last_place]
        numbers[id] = numbers[parent] + ["", own, f".{own}", f"({own})"][depths[id]]
    return [(id, numbers[id]) for id in new], kept


def test_random_amendments_agree_with_trying_every_set_of_kept_clauses(solution):
    rng, assembler = random.Random(1), solution.Assembler({"main": TREE})
    homes = (
        dict.fromkeys("abc", ("",)) | dict.fromkeys("de", ("", "a", "a", "b")) | dict.fromkeys("fghi", "ddda")
    )
    for _ in range(60):
        parents = {id: rng.choice(homes[id]) for id in homes}
        signed, tree = (
            random_tree(
                rng,
                {
                    id: rng.choice([*[p] * 3, rng.choice(homes[id])])
                    for id, p in parents.items()
                    if rng.random() < 0.9
                },
            )
            for _ in range(2)
        )
        outline, kept = amended_by_trial(signed, tree)
        contract = assembler.amend("main", {"tree": signed}, {"tree": tree})
        assert contract["outline"] == outline
        assert contract["retired"] == [
            number for id, number in amended_by_trial([], signed)[0] if id not in kept
        ]
