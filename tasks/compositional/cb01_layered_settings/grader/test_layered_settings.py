import pytest


def assert_raises(solution, kind, *cases):
    for layers in cases:
        with pytest.raises(getattr(solution, kind)) as caught:
            solution.resolve([layers] if isinstance(layers, str) else layers)
        assert isinstance(caught.value, solution.SettingsError)
    return caught.value


def typed(settings):
    return {name: repr(value) for name, value in settings.items()}


def test_later_layers_replace_values_but_keep_the_order(solution):
    result = solution.resolve(["b: 1\na: 2", "", "# nothing\n", "---\n", "c: 3\nb: 4"])
    assert list(result.items()) == [("b", 4), ("a", 2), ("c", 3)]


def test_plain_scalars_follow_the_table(solution):
    result = solution.resolve(["a: [true, false, null, 0, -12, '12', \"true\", '']\nb:"])
    assert typed(result) == typed({"a": [True, False, None, 0, -12, "12", "true", ""], "b": None})


def test_all_other_plain_scalars_are_text(solution):
    words = ["no", "True", "~", "1.10", "007", "12:30", "1_000", "+5", "0x1f", "2026-01-01", "=", "<<"]
    assert solution.resolve(["a:\n" + "".join(f"- {word}\n" for word in words)]) == {"a": words}


def test_a_name_is_the_text_that_was_typed(solution):
    assert solution.resolve(["on: 1\nyes: 2\nnull: 3\nx: '{{ on + yes }}'"]) == {
        "on": 1,
        "yes": 2,
        "null": 3,
        "x": 3,
    }


def test_aliases_repeat_a_value(solution):
    assert solution.resolve(["a: &x [1, '{{ c }}']\nb: *x\nc: 2"]) == {"a": [1, 2], "b": [1, 2], "c": 2}


def test_other_shapes_are_format_errors(solution):
    assert_raises(
        solution, "FormatError", "a: [", "- 1", "text", "a: {b: 1}", "a: [[1]]", "a: &x [*x]", "a: *x"
    )
    assert_raises(solution, "FormatError", "a: 1\n---\nb: 2", ["a: {b: 1}", "a: 1"])


def test_bad_names_and_tags_are_format_errors(solution):
    assert_raises(
        solution, "FormatError", "A: 1", "1: 1", "[a]: 1", "a: 1\n'a': 2", "<<: {a: 1}", '"a\\n": 1'
    )
    assert_raises(solution, "FormatError", "a: !!str 1", "a: !!seq [1]", "a: !mine 1")


def test_templates_see_final_values_wherever_they_are_set(solution):
    assert solution.resolve(["url: '{{ host }}:{{ port }}'\nhost: a", "port: 1\nhost: b"])["url"] == "b:1"


def test_a_name_in_its_own_value_is_the_earlier_value(solution):
    layers = ["n: '{{ step }}'\nstep: 1", "other: 0", "n: '{{ n * 3 }}'", "n: '{{ n + step }}'\nstep: 5"]
    assert solution.resolve(layers) == {"n": 20, "step": 5, "other": 0}


def test_a_lone_expression_keeps_its_type(solution):
    layer = "s: '12'\na: '{{ s }}'\nb: '{{ s|int }}'\nc: '{{ none }}'\nd: '{{- [s, 1 > 0] -}}'"
    assert typed(solution.resolve([layer])) == typed(
        {"s": "12", "a": "12", "b": 12, "c": None, "d": ["12", True]}
    )


def test_braces_inside_a_lone_expression_do_not_end_it(solution):
    layer = """a: "{{ '}} {{'|length }}"\nb: "{{ {'k': {'m': 2}}['k']['m'] }}"\n"""
    assert solution.resolve([layer]) == {"a": 5, "b": 2}


def test_anything_beside_an_expression_makes_text(solution):
    texts = [
        "{{ n }}{{ n }}",
        " {{ n }}",
        " {{- n }}",
        "{{ n -}} ",
        "{{ n }}{# why #}",
        "{% if n %}{{ n }}{% endif %}",
    ]
    result = solution.resolve([f"n: 1\na: {texts}"])
    assert result["a"] == ["11", " 1", "1", "1", "1", "1"]


def test_nothing_is_stripped_or_escaped(solution):
    result = solution.resolve(["tag: <b>\nplain: |\n  x\nnote: |\n  {{ tag }}\n"])
    assert (result["plain"], result["note"]) == ("x\n", "<b>\n")


def test_a_result_is_not_rendered_again(solution):
    assert solution.resolve(["a: '{% raw %}{{ b }}{% endraw %}'\nb: '{{ a }}'"]) == {
        "a": "{{ b }}",
        "b": "{{ b }}",
    }


def test_lists_are_spliced(solution):
    assert solution.resolve(["a: [1, 2]\nz: []", "a: [0, '{{ a }}', '{{ z }}', '{{ a[0] }}']"])["a"] == [
        0,
        1,
        2,
        1,
    ]


def test_no_template_changes_another_setting(solution):
    result = solution.resolve(
        ["a: [1, 2]\nb: ['{{ a.pop() }}', '{{ a.pop() }}']\nc: '{{ b[0] + a|length }}'"]
    )
    assert result == {"a": [1, 2], "b": [2, 2], "c": 4}


def test_variables_that_a_template_defines_are_not_settings(solution):
    layer = "a: '{% set s = 1 %}{% for a in b %}{{ a + s }}{{ loop.index }}{% endfor %}'\nb: [4, 6]"
    assert solution.resolve([layer])["a"] == "5172"


def test_the_names_of_jinja_globals_are_ordinary_settings(solution):
    result = solution.resolve(["a: '{{ range }}/{{ namespace }}'\nrange: '{{ 2 * 4 }}'\nnamespace: prod"])
    assert result["a"] == "8/prod"
    assert assert_raises(solution, "UnknownName", "a: '{{ range(2)|list }}'").name == "range"


def test_a_replaced_value_is_not_looked_at(solution):
    assert solution.resolve(["a: '{{'\nb: '{{ absent }}'", "a: 1\nb: 2", "a: '{{ a + b }}'"]) == {
        "a": 3,
        "b": 2,
    }


def test_a_demanded_template_must_compile(solution):
    assert_raises(solution, "FormatError", "b: '{{ 1|nofilter }}'", ["a: '{% if'", "a: '{{ a }}'"])


def test_an_unknown_name_is_a_fault_however_it_is_used(solution):
    for text in ("{{ z|default(1) }}", "{{ z is defined }}", "{% set y = z %}", "{{ [1, z][0] }}"):
        assert assert_raises(solution, "UnknownName", f"a: '{text}'").name == "z"
    assert assert_raises(solution, "UnknownName", "a: '{{ a }}'").name == "a"


def test_a_variable_that_is_not_reached_demands_nothing(solution):
    texts = [
        "{% if n > 1 %}{{ z }}{% endif %}x",
        "{{ n or z }}",
        "{{ z if not n else 2 }}",
        "{% for i in [] %}{{ z }}{% else %}y{% endfor %}",
        "{% macro m(p=z) %}{{ p }}{% endmacro %}{{ m(3) }}",
        "{{ 5 < n < z }}",
    ]
    assert solution.resolve([f"a: {texts}\nn: 1"])["a"] == ["x", 1, 2, "y", "3", False]


def test_a_circle_or_a_broken_earlier_value_counts_only_if_it_is_reached(solution):
    layers = ["c: '{{'", "a: '{{ b if up else 1 }}'\nb: '{{ 2 if up else a }}'\nc: '{{ 0 and c }}'"]
    assert solution.resolve([*layers, "up: true"]) == {"c": 0, "a": 2, "b": 2, "up": True}
    assert solution.resolve([*layers, "up: false"]) == {"c": 0, "a": 1, "b": 1, "up": False}


def test_a_name_may_be_the_templates_own_in_one_place_and_a_setting_in_another(solution):
    texts = [
        "{% for n in [7] %}{{ n }}{% endfor %}{{ n }}",
        "{% if n > 1 %}{% set s = 0 %}{% endif %}{{ s }}",
        "{% if n %}{% set z = 4 %}{% endif %}{{ z }}",
        "{% set n = n + 1 %}{{ n }}",
        "{% macro m() %}{{ caller(n) }}{% endmacro %}{% call(z) m() %}{{ z }}{{ s }}{% endcall %}",
    ]
    assert solution.resolve([f"a: {texts}\nn: 1\ns: x"])["a"] == ["71", "x", "4", "2", "1x"]


def test_a_template_sees_its_own_change_to_a_list_once(solution):
    layer = "b: '{{ a.pop() }}{{ late }}{{ a.pop() }}{{ a|length }}'\na: [1, 2, 3]\nlate: '{{ a|length }}'"
    assert solution.resolve([layer]) == {"b": "3321", "a": [1, 2, 3], "late": 3}


def test_the_first_fault_on_the_way_is_raised(solution):
    assert_raises(solution, "RenderError", "a: '{{ n // 0 }}{{ z }}'\nn: 1", "a: ['{{ 1 // 0 }}', '{{']")
    assert_raises(solution, "FormatError", "a: '{{ c }}{{ b }}'\nb: '{{ z }}'\nc: '{{'")
    assert (
        assert_raises(solution, "UnknownName", "a: '{{ y if c else x }}'\nb: '{{'\nc: '{{ z }}'").name == "z"
    )


def test_a_circle_is_listed_in_the_order_of_its_demands(solution):
    layers = ["user: '{{ q }}'\na: '{{ q }}'\nq: '{{ n }}{{ a }}'\nn: 1", "a: '{{ a }}'"]
    assert assert_raises(solution, "CycleError", layers).names == ["q", "a", "a"]


def test_a_long_chain_in_which_each_value_is_used_twice(solution):
    lines = [f"v{n}: '{{{{ 2 * v{n + 1} - v{n + 1} + 1 }}}}'" for n in range(399)]
    assert solution.resolve(["\n".join([*lines, "v399: 0"])])["v0"] == 399


def test_a_failure_in_evaluating_is_a_render_error(solution):
    texts = ["{{ n // 0 }}", "{{ n + s }}", "x{{ s.absent }}", "{{ s.absent }}", "{{ [s[9]] }}"]
    assert_raises(solution, "RenderError", *(f"n: 1\ns: x\na: '{text}'" for text in texts))


def test_a_lone_expression_of_another_type_is_a_render_error(solution):
    texts = ["{{ 1 / 2 }}", "{{ (1, 2) }}", "{{ [[1]] }}", "{{ {1: 2} }}"]
    assert_raises(solution, "RenderError", *(f"a: '{text}'" for text in texts))
