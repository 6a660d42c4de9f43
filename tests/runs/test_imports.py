import json

import pytest
from django.core.management import call_command

from evaluation.commands import bench
from evaluation.errors import InputError
from runs.models import Result, Run
from tests.support.site import HALF, RIGHT, browser_of, work_zip

# With only the keys that MiHaCoBench's own runner writes.
PLAIN = {
    "candidate_root": "C:\\work\\their agent",
    "tasks": [
        {"id": id, "category": category, "weight": 1, "passed": 2, "total": 2, "partial": 1, "strict": 1}
        for id, category in (("e01_one", "easy"), ("e02_two", "easy"), ("d01_three", "debug"))
    ],
}
FAILED = dict.fromkeys(("passed", "total", "partial", "strict"))


@pytest.fixture
def imported(suite, tmp_path):
    def run_command(content, *flags):
        path = tmp_path / "given.json"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        call_command("import", str(path), *flags)

    return run_command


def test_what_bench_wrote_reaches_the_board_once(imported, staff, tmp_path, capsys):
    (tmp_path / "work.zip").write_bytes(work_zip(e01=RIGHT, d01=HALF).read())
    output = tmp_path / "results.json"
    bench.main(["--candidate-root", str(tmp_path / "work.zip"), "--output", str(output)])
    imported(output.read_text(), "--name", "elsewhere", "--model", "m")
    imported(json.dumps(json.loads(output.read_text()), sort_keys=True), "--name", "another name")
    assert "Already imported" in capsys.readouterr().out
    browser, run = browser_of(staff), Run.objects.get()
    [entry] = browser.get("/api/v1/leaderboard").json()["entries"]
    assert (entry["configuration"], entry["score"], entry["self_reported"]) == ("elsewhere", 0.5, True)
    assert "test_doubles_one" in browser.get(run.trials.get(item__key="e01_one").get_absolute_url()).text
    assert not Result.objects.exclude(cache_key="").exists()
    assert browser.post(f"/runs/{run.pk}/control/", {"action": "score"}).status_code == 403


def test_a_file_without_a_fingerprint_is_matched_by_its_ids(imported, client):
    imported(PLAIN)
    [entry] = client.get("/api/v1/leaderboard").json()["entries"]
    assert (entry["configuration"], entry["score"]) == ("their agent", 1)
    assert "2 of 2 passed" in client.get(Run.objects.get().trials.first().get_absolute_url()).text


def test_a_reported_error_is_no_zero(imported, client):
    imported({**PLAIN, "tasks": [*PLAIN["tasks"][:2], PLAIN["tasks"][2] | FAILED]})
    assert Run.objects.get().status == "incomplete"
    assert client.get("/api/v1/leaderboard").json()["entries"] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not JSON"),
        ([], "holds no results"),
        ({**PLAIN, "track": "nonesuch"}, "holds no results"),
        ({**PLAIN, "fingerprint": "f" * 64}, "never had"),
        ({"tasks": [PLAIN["tasks"][0] | {"id": "nonesuch"}]}, "nonesuch"),
        ({"tasks": [PLAIN["tasks"][0] | {"partial": 7}]}, "partial"),
    ],
)
def test_a_bad_file_is_refused_whole(imported, content, cause):
    with pytest.raises(InputError, match=cause):
        imported(content)
    assert not Run.objects.exists()
