import codecs

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from evaluation.errors import InputError
from evaluation.suite.scenario import Criterion, Scenario
from evaluation.suite.scenario_files import load_scenarios, read_scenarios
from tests.scenarios.samples import scenario_from

CLEAN = """\
name: "404"
category: debugging
difficulty: easy
description: Finds the version.
setup:
  files:
    - path: src/app.py
      content: |
        VERSION = "1.10"
prompt: Which version?
rubric:
  - {criterion: right, weight: 2, scoring: binary}
  - {criterion: brief, weight: 2, scoring: binary}
expected:
  contains: ["1.10"]
  files_changed:
    - {path: src/app.py, contains: ["no"]}
"""


def refusal(text: str) -> str:
    with pytest.raises(InputError) as caught:
        read_scenarios(text.encode(), "a.yaml")
    return str(caught.value)


def test_every_key_arrives():
    scenario = scenario_from(CLEAN)
    assert (scenario.name, scenario.category, scenario.difficulty) == ("404", "debugging", "easy")
    assert scenario.workspace == {"src/app.py": b'VERSION = "1.10"\n'}
    assert scenario.prompts == ("Which version?",)
    assert scenario.turns[0].rubric[0] == Criterion(name="right", weight=2, scoring="binary")
    assert scenario.expected.contains == ("1.10",)
    assert scenario.expected.files_changed[0].contains == ("no",)
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario


ANCHORED = "x-strict: &strict {weight: 2, scoring: binary}\n" + CLEAN.replace(
    "weight: 2, scoring: binary", "<<: *strict"
)
SPELLINGS = {
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "anchors": ANCHORED.encode(),
    "numbers for text": CLEAN.replace('"404"', "404").replace('["1.10"]', "[1.10]").encode(),
    "text for numbers": CLEAN.replace("weight: 2", 'weight: "2.0"').encode(),
    "one string for a list": CLEAN.replace('["no"]', "no").encode(),
    "capitals": CLEAN.replace("binary", "Binary").replace("easy", "EASY").encode(),
    "windows paths": CLEAN.replace("src/app.py", r".\src\app.py").encode(),
    "blank keys": (CLEAN + "turns:\ncache_expect:\nmulti_turn: False\n").encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_yaml_as_people_type_it_loads_the_same(spelling):
    loaded = read_scenarios(SPELLINGS[spelling], "a.yaml")
    assert (loaded.scenarios, loaded.warnings) == ((scenario_from(CLEAN),), ())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  files:", "\tfiles:", "a.yaml, line 6: a tab"),
        ("prompt:", "category: x\nprompt:", "a.yaml, line 10: the key 'category' is repeated"),
        ("weight: 2", "weight: -1", "a.yaml, line 12, scenario '404', rubric[1].weight: must be greater"),
        ("weight: 2", "weight: .nan", "rubric[1].weight: must be a number"),
        ("weight: 2", "weight: 0", "rubric: every weight is 0"),
        ("binary", "stars", "rubric[1].scoring: must be 'binary' or 'scale_1_5', not 'stars'"),
        ("brief", "Right", "line 13, scenario '404', rubric[2].criterion: 'Right' is in this rubric twice"),
        ("prompt:", "promt:", "prompt: is missing. Also: a.yaml, line 10, scenario '404', promt: unknown"),
        ('name: "404"', "", "a scenario without a name, name: is missing"),
        ("prompt: Which version?", "turns: [{prompt: a}]", "turns: needs `multi_turn: true`"),
        ("prompt: Which version?", "multi_turn: true", "turns: is missing"),
        ('["1.10"]', '[""]', "expected.contains[1]: is empty"),
        ("{path: src/app.py", "{path: venv/a.py", "no snapshot keeps venv"),
        ("  files:\n", "  files:\n    - path: src\n", "'src' is also the folder of another file"),
        ("  files:\n", "  files:\n    - path: ./src/app.py\n", "files[2].path: 'src/app.py' is listed twice"),
        ("rubric:", "cache_expect: {min_cache_hit_rate_after_turn1: 80}\nrubric:", "such as 0.8 or 80%"),
    ],
)
def test_an_error_names_the_file_the_scenario_and_the_field(old, new, message):
    assert message in refusal(CLEAN.replace(old, new))


@pytest.mark.parametrize("path", ["../a", "a/../../a", "/etc/a", r"..\a", r"C:\a", "~/a", ".git/config", "."])
def test_a_path_must_name_a_file_inside_the_folder(path):
    message = refusal(CLEAN.replace("- path: src/app.py", f"- path: {path}"))
    assert message.startswith(f"a.yaml, line 7, scenario '404', setup.files[1].path: {path!r}")


def test_an_unknown_key_is_a_warning_with_the_nearest_known_one():
    (warning,) = read_scenarios(CLEAN.replace("right, weight", "right, wieght").encode(), "a.yaml").warnings
    assert warning == (
        "a.yaml, line 12, scenario '404', rubric[1].wieght: unknown key; the nearest known one is 'weight'."
    )


def test_turns_replace_the_prompt():
    scenario = scenario_from("{name: a, prompt: ignored, multi_turn: true, turns: [prompt: b, prompt: c]}")
    assert scenario.prompts == ("b", "c")


def test_a_folder_gives_defaults_and_a_file_its_category(tmp_path):
    entry = "{name: %s, prompt: p, rubric: [criterion: a, {criterion: b, weight: 1, scoring: scale_1_5}]%s}"
    (tmp_path / "_base.yaml").write_text("default_scoring: Binary\ndefault_weight: 3\n")
    (tmp_path / "_draft.yaml").write_text("not: [yaml")
    (tmp_path / "several.yml").write_text(
        f"category: smoke\nscenarios: [{entry % ('one', '')}, {entry % ('two', ', category: own')}]"
    )
    (tmp_path / "team").mkdir()
    (tmp_path / "team" / "_base.yaml").write_text("default_weight: 5")
    (tmp_path / "team" / "single.yaml").write_text(entry % ("three", ""))
    loaded = load_scenarios(tmp_path)
    assert [scenario.category for scenario in loaded.scenarios] == ["smoke", "own", "general"]
    one, _, three = ([(c.weight, c.scoring) for c in s.turns[0].rubric] for s in loaded.scenarios)
    assert (one, three) == ([(3, "binary"), (1, "scale_1_5")], [(5, "binary"), (1, "scale_1_5")])
    assert load_scenarios(tmp_path / "several.yml").scenarios == loaded.scenarios[:2]
    assert [scenario.name for scenario in loaded.select(categories=["Smoke"])] == ["one"]
    with pytest.raises(InputError, match="Choose from: general, own, smoke"):
        loaded.select(categories=["smog"])


def test_a_repeated_name_is_refused_with_both_places(tmp_path):
    (tmp_path / "a.yaml").write_text(CLEAN)
    (tmp_path / "b.yaml").write_text("\n" + CLEAN)
    with pytest.raises(InputError, match=r"b\.yaml, line 2, scenario '404', name: .* in .*a\.yaml, line 1"):
        load_scenarios(tmp_path)


def test_a_missing_or_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no scenario"):
        load_scenarios(tmp_path)
    with pytest.raises(InputError, match="nowhere cannot be read"):
        load_scenarios(tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("easy", "hard", set()),
        ("Which version", "What version", {"visible"}),
        ("VERSION", "RELEASE", {"visible"}),
        ("right, weight: 2", "right, weight: 3", {"scoring"}),
        ('["1.10"]', '["1.11"]', {"scoring"}),
        ("Finds", "Names", {"scoring", "rubric"}),
        ("binary", "scale_1_5", {"scoring", "rubric"}),
    ],
)
def test_each_digest_follows_only_its_own_part(old, new, changed):
    first, second = scenario_from(CLEAN), scenario_from(CLEAN.replace(old, new))
    parts = ("visible", "scoring", "rubric")
    assert {p for p in parts if getattr(first, f"{p}_digest") != getattr(second, f"{p}_digest")} == changed


KEYS = st.sampled_from(
    [
        *("name", "scenarios", "category", "setup", "files", "path", "prompt", "rubric", "criterion"),
        *("weight", "scoring", "multi_turn", "turns", "expected", "contains", "files_changed", "difficulty"),
        *("cache_expect", "min_cache_hit_rate_after_turn1"),
    ]
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, ANYTHING, max_size=2))
def test_any_value_under_any_key_loads_or_is_refused(changes):
    try:
        loaded = read_scenarios(yaml.safe_dump(yaml.safe_load(CLEAN) | changes).encode(), "a.yaml")
    except InputError as error:
        assert str(error).startswith("a.yaml") and "\n" not in str(error)
    else:
        assert all(scenario.prompts for scenario in loaded.scenarios)
