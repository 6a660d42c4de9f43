import random

import pytest
from full_rebuild import FullRebuild

from evaluation.kit import probe

DRAFT = "draft: yes\n---\n"


def built(solution, sources, **data):
    site = solution.Site()
    for path, text in sources.items():
        site.write(path, text)
    for key, value in data.items():
        site.set(key, value)
    site.build()
    return site


def test_reads_headers_and_escapes_values(solution):
    text = "t: x\n\n t : A: & B \n---\n{{ meta(this, 't') }}\n---\n{{ meta('no', 't') }}\n"
    assert built(solution, {"pages/a": text}).files() == {"a": "A: &amp; B\n---\nNone"}


def test_refuses_bad_sources(solution):
    site = built(solution, {"pages/a": "kept"})
    for path in ["a", "pages/", "posts/a", "theme/a//b", "layouts/../a", "pages/./a"]:
        with pytest.raises(solution.SourceError):
            site.write(path, "")
    with pytest.raises(solution.SourceError):
        site.write("pages/a", "no colon\n---\n")
    with pytest.raises(solution.SourceError):
        site.delete("theme/a")
    assert site.build() == {"rendered": [], "failed": [], "written": [], "removed": []}


def test_a_default_is_an_answer_like_any_other(solution):
    site = built(solution, {"pages/a": "{{ data('k', []) }}", "pages/b": "{{ data('k', default=()) }}"})
    site = solution.Site.load(site.save())
    assert site.build()["rendered"] == []
    site.set("k", [])
    assert site.build()["rendered"] == ["b"]
    site.unset("k")
    assert site.build()["rendered"] == ["b"]


def test_equal_values_that_print_differently_are_changes(solution):
    site = built(solution, {"pages/a": "{{ data('k') }}"}, k=1)
    for value in [True, 1.0, {"b": 1, "a": 2}, {"a": 2, "b": 1}]:
        site.set("k", value)
        site = solution.Site.load(site.save())
        assert site.build()["written"] == ["a"]


def test_a_template_cannot_change_what_was_answered(solution):
    body = "{% set l = data('k', [0]) %}{% set _ = l.append(2) %}{{ l }}"
    body += "{% set _ = listing('t', 'x').append(1) %}"
    site = built(solution, {"pages/a": body, "pages/b": body})
    assert site.build()["rendered"] == []
    site.set("k", [1])
    site.build()
    assert site.files() == {"a": "[1, 2]", "b": "[1, 2]"}
    assert site.build()["rendered"] == []


def test_an_imported_module_belongs_to_one_page(solution):
    body = "{% import 'm' as m %}{% import 'm' as n %}{{ m.who }}{{ m.turn.next() }}{{ n.turn.next() }}"
    module = "{% set who = this ~ data('k') %}{% set turn = cycler(1, 2, 3) %}"
    site = built(solution, {"theme/m": module, "pages/a": body, "pages/b": body}, k="x")
    assert site.files() == {"a": "ax12", "b": "bx12"}
    site.set("k", "y")
    assert site.build()["written"] == ["a", "b"]


def test_a_template_that_was_missing_is_noticed(solution):
    site = built(solution, {"theme/y": "y", "pages/a": "{% include ['x', 'y', 'z'] %}"})
    site.write("theme/z", "z")
    site.write("layouts/y", "y")
    assert site.build()["rendered"] == []
    site.write("layouts/x", "")
    assert site.build()["rendered"] == ["a"]
    assert site.files() == {"a": ""}


def test_a_layout_can_extend_the_theme_that_it_hides(solution):
    sources = {
        "theme/base": "[{% block b %}t{% endblock %}]",
        "layouts/base": "{% extends '!base' %}{% block b %}l{{ super() }}{% endblock %}",
        "pages/base": "{% extends 'base' %}{% block b %}p{{ super() }}{% endblock %}",
    }
    assert built(solution, sources).files() == {"base": "[plt]"}


def test_an_embed_can_change_direction_without_a_cycle(solution):
    sources = {"pages/a": "a{{ embed('b') if data('k') }}", "pages/b": "b{{ embed('a') if not data('k') }}"}
    site = built(solution, sources, k=True)
    site.set("k", False)
    assert site.build()["failed"] == []
    assert site.files() == {"a": "a", "b": "ba"}


def test_a_draft_that_is_not_needed_sleeps_with_its_memory(solution):
    site = built(
        solution, {"pages/a": "{{ embed('d') if data('k') }}", "pages/d": DRAFT + "{{ data('k') }}"}, k=1
    )
    for value in (0, 1):
        site.set("k", value)
        assert site.build()["rendered"] == ["a"]


def test_failed_pages_keep_their_output_and_rest(solution):
    site = built(solution, {"pages/a": "a{{ embed('b') }}", "pages/b": "b", "pages/c": "{% if %}"})
    site.write("pages/b", "address: z\n---\n{{ embed('a') }}")
    assert site.build() == {"rendered": [*"ab"], "failed": [*"abc"], "written": ["z"], "removed": ["b"]}
    assert site.build() == {"rendered": [], "failed": [*"abc"], "written": [], "removed": []}
    assert site.files() == {"a": "ab", "z": "b"}


def test_only_a_page_outside_a_circle_can_fall_back(solution):
    sources = {
        "pages/a": "{{ embed('b', '<none>') }}",
        "pages/b": "{{ embed('n', 1) }}{{ embed('c', 'x') }}",
        "pages/c": "{{ embed('b', fallback='y') if data('k') else 1 / 0 }}",
        "pages/d": "{{ embed('c', None) }}",
    }
    site = built(solution, sources, k=True)
    assert site.files() == {"a": "&lt;none&gt;", "d": "None"}
    assert site.build() == {"rendered": [], "failed": ["b", "c"], "written": [], "removed": []}
    site.unset("k")
    assert site.build() == {"rendered": [*"abc"], "failed": ["c"], "written": ["a", "b"], "removed": []}
    site.set("k", True)
    assert site.build() == {"rendered": [*"abc"], "failed": ["b", "c"], "written": ["a"], "removed": []}


def test_one_reason_to_fail_is_as_good_as_another(solution):
    site = built(solution, {"pages/a": "{{ embed('b') }}", "pages/c": "{{ embed('b', '') }}"})
    for text in ("{% if %}", "{{ embed('a') }}", "{% include 'gone' %}"):
        site.write("pages/b", DRAFT + text)
        site = solution.Site.load(site.save())
        assert site.build() == {"rendered": ["b"], "failed": ["a", "b"], "written": [], "removed": []}
    site.write("theme/gone", "here")
    assert site.build()["written"] == ["a", "c"]


def test_an_undefined_name_fails_a_page_once_it_is_printed(solution):
    site = built(solution, {"pages/a": "{{ nobody }}", "pages/b": "{{ data('k', nothing) }}"}, k=1)
    site = solution.Site.load(site.save())
    assert site.build()["failed"] == ["a"]
    site.unset("k")
    assert site.build()["failed"] == ["a", "b"]


def test_starred_sources_make_pages(solution):
    sources = {
        "pages/t*": "each: tags\naddress: */*\n---\n{{ this }}:{{ link('tb') }}",
        "pages/*c": "each: first\n---\nfirst",
        "pages/x*": "none",
        "pages/tb": "own",
    }
    site = built(solution, sources, tags=["a", "b", "c", "a"], first=["t"])
    assert site.files() == {"a/a": "ta:../tb", "tb": "own", "tc": "first"}
    site.set("first", "t")
    assert site.build() == {"rendered": ["tc"], "failed": [], "written": ["c/c"], "removed": ["tc"]}


def test_names_the_pages_that_an_edit_would_reach(solution):
    sources = {
        "layouts/t": "",
        "pages/a": "{% include 't' %}{% include 'u' ignore missing %}",
        "pages/b": "{% include '!t' ignore missing %}",
        "pages/c": "{{ embed('b') }}",
        "pages/d": "{% include 't' %}{{ 1 / 0 }}",
    }
    site = built(solution, sources)
    paths = ["layouts/t", "theme/t", "theme/u", "theme/v"]
    assert [site.affected(path) for path in paths] == [["a", "d"], ["b", "c"], ["a"], []]
    with pytest.raises(solution.SourceError):
        site.affected("pages/a")


NAMES = ["a", "b", "c", "d/e", "d/f"]
SNIPPETS = [
    "{{{{ data('{key}', 0) }}}}",
    "{{{{ embed('{page}') | length if data('{key}') }}}}",
    "{{{{ embed('{page}') if not data('{key}') }}}}",
    "{{{{ embed('{page}', '-') | length }}}}",
    "{{{{ embed('{page}', data('{key}')) if data('{key}') != 1 }}}}",
    "{{{{ meta('{page}', 'tag') }}}}",
    "{{{{ listing('tag', 'x') | length }}}}",
    "{{{{ link('{page}') if data('{key}') }}}}",
    "{{% include '{template}' ignore missing %}}",
    "{{% import ['t', 'u'][data('{key}', 0) % 2] as m %}}{{{{ m }}}}",
]


def edit_both(rng, site, model, page=None):
    def text(snippets):
        choices = {
            "key": rng.choice("jk"),
            "page": rng.choice(NAMES),
            "template": rng.choice(["t", "!t", "u"]),
        }
        return "".join(snippet.format(**choices) for snippet in rng.sample(snippets, 2))

    roll = rng.random()
    if page or roll < 0.35:
        page = page or rng.choice(NAMES)
        fields = [("draft", "yes"), ("tag", rng.choice("xy")), ("address", rng.choice(["b", "d/z"]))]
        header = dict(field for field in fields if rng.random() < 0.3)
        body = (
            model.pages[page][1]
            if page in model.pages and roll < 0.15
            else "{{ tick(this) }}" + text(SNIPPETS)
        )
        model.pages[page] = (header, body)
        site.write(f"pages/{page}", "".join(f"{k}: {v}\n" for k, v in header.items()) + "---\n" + body)
    elif roll < 0.4 and model.pages:
        site.delete(f"pages/{model.pages.popitem()[0]}")
    elif roll < 0.65:
        path = rng.choice(["theme/t", "theme/u", "layouts/t"])
        model.templates[path] = text(SNIPPETS[:7])
        site.write(path, model.templates[path])
    else:
        key = rng.choice("jk")
        model.data[key] = rng.randrange(3)
        site.set(key, model.data[key])


@pytest.mark.parametrize("reloaded", [False, True])
def test_random_edits_agree_with_full_rebuilds(solution, reloaded):
    rng, ticks = random.Random(3 + reloaded), []
    helpers = {"tick": lambda name: ticks.append(name) or ""}
    site, model = solution.Site(helpers), FullRebuild()
    for page in NAMES:
        edit_both(rng, site, model, page)
    for _ in range(45):
        edit_both(rng, site, model)
        edit_both(rng, site, model)
        if reloaded:
            site = solution.Site.load(site.save(), helpers)
        ticks.clear()
        expected = model.build()
        assert site.build() == expected
        assert sorted(ticks) == expected["rendered"]
        assert site.files() == model.files


@probe
def large_site(solution):
    site, counts = solution.Site(), []
    for n in range(200):
        site.write(f"pages/p{n}", "{% import 'lib' as lib %}{{ lib.m" + str(n % 100) + "(this) }}")
    for mark in "ab":
        macro = "{% macro mN(x) %}{% if x %}" + mark + "{{ x | upper }}{% endif %}{% endmacro %}"
        site.write("theme/lib", "".join(macro.replace("N", str(n)) for n in range(100)))
        counts.append(len(site.build()["rendered"]))
    for n in range(30):
        site.write(f"pages/p{n}", "plain")
        counts.append(len(site.build()["rendered"]))
    return counts, site.files()["p199"]


def test_a_shared_library_is_not_compiled_for_every_page(gate):
    assert large_site(gate(cpu_seconds=5)) == ([200, 200] + [1] * 30, "bP199")
