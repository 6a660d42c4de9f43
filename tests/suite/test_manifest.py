import codecs
import json

import pytest

from evaluation.errors import InputError
from evaluation.suite.manifest import Manifest, read_manifest

LEAST = {"id": "e01", "category": "easy", "weight": 1, "grader": "grader/test_it.py"}


def test_a_manifest_saved_on_windows_with_other_keys_is_read(tmp_path):
    text = json.dumps({**LEAST, "source": "x"}, indent=2).replace("\n", "\r\n")
    (tmp_path / "task.json").write_bytes(codecs.BOM_UTF8 + text.encode())
    manifest = read_manifest(tmp_path / "task.json")
    assert (manifest.id, manifest.entrypoints.module, manifest.track) == ("e01", "solution.py", "correctness")


@pytest.mark.parametrize(
    ("change", "seconds"),
    [
        ({}, 90),
        ({"category": "data_analysis"}, 150),
        ({"category": "new"}, 180),
        ({"category": "long_horizon", "steps": 10}, 210),
        ({"time_budget": 5}, 65),
    ],
)
def test_the_time_budget_includes_start_up(change, seconds):
    assert Manifest(**LEAST | change).budget_seconds == seconds


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(LEAST | {"weight": 0}).encode(), "weight"),
        (json.dumps(LEAST | {"grader": "../x.py"}).encode(), "grader.*stays inside"),
        (json.dumps(LEAST | {"entrypoints": {"module": "/x.py"}}).encode(), "entrypoints.module"),
        (b'{"id": "e01",}', "line 1"),
        (json.dumps(LEAST).encode("utf-16"), "Save it as UTF-8"),
    ],
    ids=["weight", "grader", "module", "syntax", "encoding"],
)
def test_a_bad_manifest_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "task.json").write_bytes(content)
    with pytest.raises(InputError, match=f"task.json.*{cause}"):
        read_manifest(tmp_path / "task.json")
