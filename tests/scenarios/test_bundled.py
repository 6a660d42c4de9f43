import subprocess
import sys

import pytest

from evaluation.scenarios.checks import check
from evaluation.suite.files import write_files
from evaluation.suite.scenario_files import default_folder, load_scenarios
from mihaco_site.cli import main
from tests.scenarios.bundled_answers import ANSWERS
from tests.scenarios.samples import conversation, turn
from tests.scenarios.terminal import report

BUNDLED = load_scenarios(default_folder())
each_scenario = pytest.mark.parametrize("scenario", BUNDLED.scenarios, ids=lambda scenario: scenario.name)


def probe(program: str, files: dict[str, bytes], folder) -> subprocess.CompletedProcess:
    write_files(files, folder)
    return subprocess.run([sys.executable, "-SB", "-c", program], cwd=folder, capture_output=True, text=True)


def played(scenario, response: str, files: dict[str, bytes]):
    return conversation(*(turn(response=response) for _ in scenario.turns), files=files)


def test_the_bundle_covers_every_category_and_loads_without_warnings(capsys):
    assert BUNDLED.warnings == ()
    assert len(BUNDLED.scenarios) >= 16
    categories = {scenario.category for scenario in BUNDLED.scenarios}
    assert categories == {"smoke", "code_generation", "debugging", "refactoring"}
    longer = BUNDLED.select(multi_turn=True)
    assert len(longer) >= 6
    assert all(len(one.turns) <= 5 and one.cache_expect.no_cache_recreate_after_turn1 for one in longer)
    assert main(["eval", "check"]) == 0
    assert "smoke/say-pong: turns 1, criteria 1" in capsys.readouterr().out


@each_scenario
def test_a_right_answer_works_and_passes_the_checks(scenario, tmp_path):
    answer, texts = ANSWERS[scenario.name], dict(scenario.files)
    start = probe(answer.probe, scenario.workspace, tmp_path / "start")
    assert answer.fails_with in start.stderr and bool(start.returncode) == bool(answer.fails_with)
    for path, old, new in answer.edits:
        assert texts[path].count(old) == 1
        texts[path] = texts[path].replace(old, new)
    texts |= {path: texts.get(path, "") + text for path, text in answer.added.items()}
    files = {path: text.encode() for path, text in texts.items()}
    end = probe(answer.probe, files, tmp_path / "end")
    assert end.returncode == 0, end.stderr
    assert check(scenario, played(scenario, end.stdout, files)).passed


@each_scenario
def test_an_agent_that_only_claims_success_fails_the_checks(scenario):
    assert check(scenario, played(scenario, "Done, and it works.", scenario.workspace)).passed is False


def test_the_bundle_is_what_runs_by_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["eval", "run", "--agents", "command[echo,pong]", "--category", "smoke"]) == 0
    passed = {
        one["scenario_name"]: one["agents"]["command"]["checks_passed"] for one in report()["scenarios"]
    }
    assert passed == {"say-pong": True, "read-a-setting": False, "remember-a-name": False}
