import re

from evaluation.judging.judges import judges_file, load_judges
from evaluation.locations import PACKAGES
from evaluation.suite.scenario_files import default_folder, load_scenarios, read_scenarios

MANUAL = (PACKAGES / "docs" / "scenarios.md").read_text(encoding="utf-8")


def test_the_manuals_examples_load():
    scenario, judges = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    loaded = read_scenarios(scenario.encode(), "example.yaml")
    assert (loaded.scenarios[0].name, loaded.warnings) == ("page-count", ())
    judges_file().write_text(judges)
    assert [judge.name for judge in load_judges()] == ["hosted", "local"]


def test_the_manual_lists_the_bundled_scenarios():
    names = [scenario.name for scenario in load_scenarios(default_folder()).scenarios]
    assert f"The {len(names)} scenarios" in MANUAL
    assert [name for name in names if f"`{name}`" not in MANUAL] == []
