import pandas as pd

from evaluation.kit import probe

HOSTILE = "x'); DROP TABLE shops; -- \" ` :a ?1 %s {{ 1 }} <&>\x00\x011\x01\ue000"


@probe
def report(solution, templates, values):
    """The frame or the exception, and the number of shops after the same engine has added one."""
    import sqlalchemy

    engine = sqlalchemy.create_engine("sqlite://")
    with engine.begin() as connection:
        connection.exec_driver_sql('CREATE TABLE shops (id INTEGER, town TEXT, "a ""b"" `c` ]:d?" INTEGER)')
        connection.exec_driver_sql(
            "INSERT INTO shops VALUES (1, 'Ely', 10), (2, 'Rye', NULL), (3, 'Ely', 30)"
        )
    try:
        outcome = solution.run_report(engine, templates, "main", values)
    except Exception as error:
        outcome = error
    with engine.begin() as connection:
        connection.exec_driver_sql("INSERT INTO shops (id) VALUES (4)")
        tables = connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar()
        return outcome, (tables, connection.exec_driver_sql("SELECT count(*) FROM shops").scalar())


def frame(solution, main, others=None, /, **values):
    result, state = report(solution, {"main": main, **(others or {})}, values)
    assert isinstance(result, pd.DataFrame), result
    assert state == (1, 4)
    return result


def rows(solution, main, others=None, /, **values):
    return frame(solution, main, others, **values).to_numpy().tolist()


def assert_refused(solution, kind, *mains, **values):
    for main in mains:
        error, state = report(solution, {"main": main}, values)
        assert isinstance(error, getattr(solution, kind)), (main, error)
        assert isinstance(error, solution.ReportError)
        assert state == (1, 4)


def test_cells_are_what_sqlite_returned(solution):
    result = frame(
        solution, "SELECT 9007199254740993 AS a, 'x' AS a, 1.5 AS b UNION ALL SELECT NULL, NULL, 2"
    )
    assert (list(result.columns), set(result.dtypes.astype(str))) == (["a", "a", "b"], {"object"})
    assert repr(result.to_numpy().tolist()) == repr([[2**53 + 1, "x", 1.5], [None, None, 2]])


def test_no_rows_keep_their_columns(solution):
    result = frame(solution, "SELECT id, town FROM shops WHERE id IN {{ ids }}", ids=[])
    assert (result.shape, list(result.columns)) == ((0, 2), ["id", "town"])


def test_values_are_bound_unchanged(solution):
    values = [None, True, -(2**63), 0.1, HOSTILE, b"\x00'"]
    assert rows(solution, "SELECT {% for v in values %}{{ v }}, {% endfor %} 0", values=values) == [
        [*values, 0]
    ]


def test_lists_are_expanded(solution):
    assert rows(
        solution, "SELECT id FROM shops WHERE id IN {{ a }} AND town IN {{ ('Ely', '?') }}", a=[3, 2]
    ) == [[3]]


def test_written_sql_arrives_as_written(solution):
    main = (
        "SELECT ':a ? %s 100%', '\\:b', {{ v }} /* :c ? */, 7 % 4, '{% raw %}{{ v }}{% endraw %}' -- ? it's"
    )
    assert rows(solution, main, v=1) == [[":a ? %s 100%", "\\:b", 1, 3, "{{ v }}"]]


def test_literals_and_constant_expressions_are_values(solution):
    assert rows(solution, """SELECT {{ "it's" }}, {{ '<' ~ 1 }}, {{ 'id'|upper }}, {{ 2 + 3 }}""") == [
        ["it's", "<1", "ID", 5]
    ]


def test_the_results_of_filters_are_values_even_safe_ones(solution):
    main = "SELECT {{ v|safe }}, {{ v|e }}, {{ [v]|tojson|length > 0 }},"
    main += "{{ [v|safe, '<']|join }}, {{ (v|safe) ~ '<' }}"
    assert rows(solution, main, v="1<2") == [["1<2", "1&lt;2", 1, "1<2<", "1<2<"]]


def test_an_identifier_may_hold_any_character(solution):
    main = "SELECT {{ column|name }} FROM {{ 'shops'|name }} WHERE id = {{ 3 }}"
    assert rows(solution, main, column='a "b" `c` ]:d?') == [[30]]


def test_an_unknown_identifier_is_not_read_as_a_string(solution):
    assert_refused(solution, "QueryFailed", "SELECT {{ column|name }} FROM shops", column="colour")


def test_macros_and_call_blocks_yield_sql(solution):
    library = """{% macro eq(column, value) %}{{ column|name }} = {{ value }}{% endmacro %}
                 {% macro without() %}NOT ({{ caller() }}){% endmacro %}
                 {% macro shops() %}shops{% endmacro %}"""
    main = """{% import "lib" as lib %}SELECT id FROM {{ lib.shops() }} WHERE {{ lib.eq("town", town) }}
              AND {% call lib.without() %}{{ lib.eq("id", 1) }}{% endcall %}"""
    assert rows(solution, main, {"lib": library}, town="Ely") == [[3]]


def test_a_fragment_may_be_yielded_twice_later_or_never(solution):
    main = """{% set a %}{{ 1 }} + {{ 2 }}{% endset %}{% set unused %}'{{ 9 }}'{% endset %}
              {% set b %}{{ 5 }}{% endset %}
              SELECT {{ b }}, {{ a }} * {{ 10 }}, {{ a }}"""
    assert rows(solution, main) == [[5, 21, 3]]


def test_a_value_that_equals_a_fragments_text_stays_a_value(solution):
    main = (
        "{% set f %}1 + 1{% endset %}{% set empty %}{% endset %}SELECT {{ f }}{{ empty }}, {{ v }}, {{ '' }}"
    )
    assert rows(solution, main, v="1 + 1") == [[2, "1 + 1", ""]]


def test_fragments_take_their_place_in_lists(solution):
    main = "{% set f %}id + {{ 1 }}{% endset %}"
    main += "SELECT id FROM shops WHERE {{ ['town'|name, f, 7] }} = {{ ['Ely', 4, 7] }}"
    assert rows(solution, main) == [[3]]


def test_templates_include_and_extend_each_other(solution):
    others = {"base": "SELECT {% block what %}{{ a }}{% endblock %}, {% include 'tail' %}", "tail": "{{ b }}"}
    main = "{% extends 'base' %}{% block what %}{{ b }} || {{ super() }}{% endblock %}"
    assert rows(solution, main, others, a="A", b="B") == [["BA", "B"]]


def test_parameters_and_identifiers_are_tokens_of_their_own(solution):
    assert rows(solution, "SELECT{{ 'id'|name }}{{ 'n'|name }}FROM shops LIMIT{{ 1 }}OFFSET 1") == [[2]]
    assert_refused(solution, "QueryFailed", "SELECT {{ 1 }}{{ 2 }}", "SELECT {{ 5 }}1")


def test_other_fragments_continue_the_text_around_them(solution):
    assert rows(solution, "{% set end %}ops{% endset %}SELECT '{{ end }}', count(*) FROM sh{{ end }}") == [
        ["ops", 3]
    ]


def test_faults_of_the_template(solution):
    mains = [
        "{% if",
        "{% include 'absent' %}",
        "SELECT '{{ 1 }}', {{ absent }}",
        "{{ [absent] }}",
        "{{ 1 // 0 }}",
    ]
    assert_refused(solution, "TemplateFault", *mains)


def test_values_that_cannot_be_bound(solution):
    values = ["{}", "[[1]]", "2 ** 63", "-1 - 2 ** 63", "range(2)", "1|name", "nul|name", "absent|name"]
    assert_refused(solution, "TemplateFault", *(f"SELECT {{{{ {value} }}}}" for value in values), nul="a\x00")


def test_a_value_inside_quotes_or_a_comment_is_misplaced(solution):
    places = [
        "'%{{ v }}%'",
        "'a''{{ v }}'",
        '"{{ v|name }}"',
        "`{{ v }}`",
        "[{{ v }}]",
        "1 -- {{ v }}",
        "1 /*/ {{ v }}",
    ]
    assert_refused(solution, "Misplaced", *(f"SELECT {place}" for place in places), v="x")


def test_quotes_and_comments_that_have_ended_do_not_matter(solution):
    main = """SELECT '--' AS [it's], '\\', {{ v }} AS "/*", -- it's\n {{ v }} /* ' */, 3 -{{ -1 }};"""
    assert rows(solution, main, v="'") == [["--", "\\", "'", "'", 4]]


def test_anything_but_one_query_fails(solution):
    assert_refused(
        solution, "QueryFailed", "", "-- nothing", "SELEC 1", "SELECT 1; SELECT 2", "SELECT ?", "SELECT :a"
    )


def test_nothing_may_write(solution):
    writes = ["DROP TABLE shops", "CREATE TABLE t (a)", "WITH t AS (SELECT 1) DELETE FROM shops RETURNING id"]
    assert_refused(solution, "QueryFailed", *writes, "UPDATE shops SET id = 1 WHERE 0 RETURNING id")


def test_a_recursive_query_is_a_query(solution):
    main = "/* delete */ WITH RECURSIVE t(n) AS (VALUES (1) UNION SELECT n + 1 FROM t WHERE n < {{ 4 }})"
    main += " SELECT sum(n) FROM t"
    assert rows(solution, main) == [[10]]


def test_explain_and_pragma_are_not_queries(solution):
    mains = ["EXPLAIN SELECT 1", "/* a */ explain query plan /* b */ SELECT 1", "PRAGMA table_info(shops)"]
    assert_refused(solution, "QueryFailed", *mains, "-- SELECT\nPRAGMA user_version", "PRAGMA query_only = 1")


def test_a_query_may_read_from_table_valued_functions(solution):
    assert rows(solution, "-- sum\nselect sum(value) from json_each({{ v }})", v="[1, 2]") == [[3]]
    assert rows(solution, "VALUES ((SELECT count(*) FROM pragma_table_info({{ 'shops' }})))") == [[3]]


GLUE = "{% set plus %} + {% endset %}{% set comma %}, {% endset %}{% macro neg(x) %}-{{ x }}{% endmacro %}"


def test_a_value_glued_to_a_fragment_stays_a_parameter(solution):
    main = GLUE + "SELECT {{ v ~ comma ~ 2 ~ plus ~ neg(5) ~ comma ~ none ~ comma ~ [7] }}"
    assert rows(solution, main, v=HOSTILE) == [[HOSTILE, -3, None, 7]]


def test_glue_works_wherever_an_expression_may_stand(solution):
    main = GLUE + "{% set sum = namespace(sql='id'|name) %}"
    main += "{% for n in [10, 20] %}{% set sum.sql = sum.sql ~ plus ~ n %}{% endfor %}"
    main += "SELECT {{ neg(1 ~ plus ~ 5) }}, {{ (1 ~ 2) ~ comma ~ sum.sql }} FROM shops LIMIT 1"
    assert rows(solution, main) == [[4, "12", 31]]


def test_each_operand_of_a_chain_is_yielded_by_itself(solution):
    assert_refused(solution, "QueryFailed", GLUE + "SELECT {{ 1 ~ 2 ~ plus ~ 3 }}")
    assert_refused(solution, "Misplaced", GLUE + "SELECT '{{ plus ~ 'x' }}'")
    assert_refused(solution, "TemplateFault", GLUE + "SELECT {{ plus ~ {} }}", "SELECT {{ 'a' ~ absent }}")


def test_a_fragment_as_separator_joins_values(solution):
    main = GLUE + "SELECT {{ values|join(comma) }}{{ []|join(comma) }}, {{ [v]|join(plus) }}"
    main += ", * FROM (VALUES {{ pairs|join(comma, attribute='p') }} )"
    assert rows(solution, main, values=[HOSTILE, None], v=b"v", pairs=[{"p": [1, 2]}, {"p": [3, 4]}]) == [
        [HOSTILE, None, b"v", 1, 2],
        [HOSTILE, None, b"v", 3, 4],
    ]


def test_fragments_among_the_items_are_joined(solution):
    main = (
        GLUE
        + "SELECT {{ ['id', 'town']|map('name')|join(comma) }}, {{ [2, plus, 3]|join }} FROM shops LIMIT 1"
    )
    assert rows(solution, main) == [[1, "Ely", 5]]


def test_a_separator_that_is_a_value_is_never_sql(solution):
    main = "{% set a %}'<' ||{% endset %}{% set b %}|| '>'{% endset %}"
    main += "SELECT {{ [a, b]|join(v) }}, {{ [1, 2]|join(v) }}"
    assert rows(solution, main, v=" OR ") == [["< OR >", "1 OR 2"]]
