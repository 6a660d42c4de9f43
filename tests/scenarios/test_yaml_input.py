import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict

from evaluation.errors import InputError
from evaluation.limits import MB
from evaluation.suite.yaml_input import read_yaml


class Price(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: str
    output: float
    batch: bool = False


def refusal(text: str | bytes) -> str:
    with pytest.raises(InputError) as caught:
        read_yaml(text.encode() if isinstance(text, str) else text, "a.yaml").validate(list[Price])
    return str(caught.value)


def test_the_shape_decides_what_is_text_and_what_is_a_number():
    document = read_yaml(b"- {model: 1.10, output: 1.10, batch: Yes}\n- {model: no, output: 2, batch: }", "a")
    assert document.validate(list[Price]) == [
        Price(model="1.10", output=1.1, batch=True),
        Price(model="no", output=2),
    ]


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later():
    text = b"a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\n---\n"
    assert read_yaml(text, "a").value["c"] == {"x": "3", "y": "1", "z": "2"}


def test_a_tab_inside_a_block_of_text_is_kept():
    assert read_yaml(b"make: |\n  all:\n  \techo\n", "a").value == {"make": "all:\n\techo\n"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- model: a\n\toutput: 1\n", "a.yaml, line 2: a tab indents"),
        ("-\n\tmodel: a\n", "a.yaml, line 2: a tab indents"),
        ("- model: a\n  output: 1\n  model: b\n", "line 3: the key 'model' is repeated (first on line 1)"),
        ("- model: a\n  output: 1,5\n", "line 2, [1].output: must be a number, such as 2 or 0.5, not '1,5'"),
        ("- model: a\n  outptu: 1\n", "line 2, [1].outptu: unknown key; the nearest known one is 'output'"),
        ("- {model: a, output: 1}\n- model: b\n", "line 2, [2].output: is missing"),
        ("- model: a: b\n", "line 1: mapping values are not allowed"),
        ("- model:\xa0a\n  output: 1\n", "line 1: a no-break space"),
        ("```yaml\n- model: a\n```\n", "line 1: this is a Markdown fence"),
        ("- model: *nothing\n", "line 1: *nothing names no anchor"),
        ("- &self [*self]\n", "line 1: *self names no anchor"),
        ("- !!python/object/apply:os.getcwd []\n", "line 1: the tag"),
        ("- 1\n---\n- 2\n", "line 3: a second document"),
        ("- a\n- caf\xe9 au lait\n".encode("latin-1"), "line 2: this is not UTF-8"),
        pytest.param("[" * 100, "nested more than 64 deep", id="deep"),
        pytest.param("#" * (2 * MB + 1), "larger than the limit of 2 MB (MIHACO_SCENARIO_MB)", id="large"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(text, message):
    assert message in refusal(text)


def test_an_alias_bomb_is_refused():
    levels = [f"- &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(30)]
    assert "aliases expanded, it passes the limit of 2 MB" in refusal("\n".join(["- &l0 lol", *levels]))


TEXT = st.text(st.characters(codec="utf-8"), max_size=12)
VALUES = st.recursive(TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=12)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(VALUES)
def test_what_pyyaml_writes_is_read_back(value):
    assert read_yaml(yaml.safe_dump([value]).encode(), "a").value == [value]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("ab1:-[]{},&*!|>'\"#<?%\\ \t\n", max_size=30))
def test_any_input_is_read_or_refused_in_one_line(text):
    try:
        read_yaml(text.encode(), "a.yaml").validate(list[Price])
    except InputError as error:
        assert str(error).startswith("a.yaml, line ") and "\n" not in str(error)
