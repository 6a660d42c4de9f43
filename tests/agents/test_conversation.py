"""`converse` with shell scripts as agents, in the real sandbox."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from evaluation import locations
from evaluation.agents.check import check
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.conversation import converse
from evaluation.agents.records import Conversation, ErrorKind, Tokens
from evaluation.agents.terminal import terminal_configuration
from evaluation.grading.grader import grade
from evaluation.suite.snapshots import snapshot_of
from tests.support.suites import DOUBLE, write_task

KEY = "sk-test-Zq81hT7fPw03LmXc55vB9yKd"


def shell(script, **fields):
    return AgentConfiguration(name="shell", adapter="command", options=("sh", "-c", script), **fields)


def play(script, files=None, prompts=("Go.",), *, fields=None, seconds=120, **options):
    return converse(shell(script, **fields or {}), files or {}, prompts, seconds_per_turn=seconds, **options)


def test_each_turn_gets_its_prompt_and_its_own_diff(sandboxed):
    seen = []
    script = 'cat >> notes.txt; rm -f old.txt; echo "turn $MIHACO_TURN"'
    conversation = play(script, {"old.txt": b"x\n"}, ["!one;\n", "/two\n"], on_turn=seen.append)

    assert list(conversation.turns) == seen
    assert [turn.response for turn in seen] == ["turn 1", "turn 2"]
    assert [(change.path, change.kind) for change in seen[0].changes] == [
        ("notes.txt", "added"),
        ("old.txt", "deleted"),
    ]
    assert seen[1].changes[0].diff == "--- a/notes.txt\n+++ b/notes.txt\n@@ -1 +1,2 @@\n !one;\n+/two\n"
    assert conversation.files == {"notes.txt": b"!one;\n/two\n"}
    assert conversation.sandboxed is sandboxed
    assert Conversation.model_validate_json(conversation.model_dump_json()) == conversation


def test_the_workspace_has_one_commit_and_the_suites_python():
    files = {"test_a.py": b"import numpy\ndef test_it(): pass\n", ".gitignore": b"*.py\n"}
    (turn,) = play("git rev-list --count HEAD; git status --short; git ls-files; pytest -q", files).turns

    assert turn.response.startswith("1\n.gitignore\ntest_a.py\n")
    assert "1 passed" in turn.response


def test_the_home_and_the_environment_hold_only_what_is_named(monkeypatch):
    monkeypatch.setenv("NAMED", "yes")
    monkeypatch.setenv("UNNAMED", "no")
    for name in ("named", "unnamed"):
        (Path.home() / name).write_text("text")
    fields = {"variables": ("NAMED", "UNSET"), "login_files": ("named",), "home_files": {"skill/a.md": "A"}}

    (turn,) = play('cd; find . -type f | sort; echo "$NAMED/$UNNAMED"', fields=fields).turns

    assert turn.response.split() == ["./named", "./skill/a.md", "yes/"]


def test_a_configurations_files_come_back_only_when_changed():
    extras = {"CLAUDE.md": "a\n", "AGENTS.md": "b\n", "README.md": "ours\n"}
    conversation = play(
        "cat README.md; echo c >> AGENTS.md", {"README.md": b"theirs\n"}, fields={"workspace_files": extras}
    )

    assert conversation.turns[0].response == "ours"
    assert conversation.files == {"AGENTS.md": b"b\nc\n", "README.md": b"theirs\n"}


def test_placeholders_are_filled_inside_arguments():
    options = ("sh", "-c", 'cat "$1"; echo "$2"', "-", "{task_md}", "{task_id} {other}")
    configuration = AgentConfiguration(name="a", adapter="command", options=options)
    values = {"task_id": "a b {module}", "module": "m.py"}

    conversation = converse(
        configuration, {"TASK.md": b"Do.\n"}, ["Go."], seconds_per_turn=120, placeholders=values
    )

    assert conversation.turns[0].response == "Do.\na b {module} {other}"


def test_a_searching_agent_finds_no_grader_gold_data_or_sibling(tmp_path, monkeypatch):
    """Even with the folder that holds them all made readable."""
    task = write_task(tmp_path / "suite", files={"expected/answers.csv": "1"})
    for name in ("data/mihaco.sqlite3", "logs/earlier.log", "trials/.keep", "public/notes.md"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    monkeypatch.setenv("MIHACO_SUITE", str(tmp_path / "suite"))
    monkeypatch.setenv("MIHACO_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "trials"))
    wanted = [
        "test_it.py",
        "solution.py",
        "answers.csv",
        "mihaco.sqlite3",
        "earlier.log",
        "sibling.txt",
        "notes.md",
    ]
    names = " -o ".join(f"-name {name}" for name in wanted)
    search = f"find {tmp_path} /tmp /home /workspace /proc/*/cwd/ \\( {names} \\) 2>/dev/null | sort -u"
    written, done = threading.Event(), threading.Event()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(play, "touch sibling.txt", on_turn=lambda _: (written.set(), done.wait(120)))
        assert written.wait(120)
        on_disk = {path.name for path in tmp_path.rglob("*")}
        fields = {"readable_folders": (str(tmp_path), str(locations.BUNDLE))}
        script = f"{search}; ls {locations.BUNDLE}/evaluation; ls {locations.BUNDLE}/.git; true"
        conversation = play(script, task.visible, fields=fields, hidden=[tmp_path / "logs"])
        done.set()

    assert on_disk >= set(wanted)
    assert conversation.turns[0].response == str(tmp_path / "public" / "notes.md")


def test_a_configuration_cannot_make_the_suite_readable(tmp_path, monkeypatch):
    task = write_task(tmp_path)
    monkeypatch.setenv("MIHACO_SUITE", str(tmp_path))

    assert (
        play("true", fields={"readable_folders": (str(task.folder),)}).error.kind is ErrorKind.CONFIGURATION
    )


def test_links_and_pipes_that_an_agent_leaves_are_not_read(tmp_path):
    outside = tmp_path / "outside.jsonl"
    outside.write_text('{"input": 1, "output": 1}')
    script = f"ln -s {outside} file; ln -s {tmp_path} folder; mkfifo pipe; ln -s {outside} $MIHACO_USAGE_FILE"

    conversation = play(script)

    assert (conversation.error, conversation.files, conversation.turns[0].usage.tokens) == (None, {}, None)
    assert outside.exists()


def test_a_key_is_stored_nowhere(monkeypatch, tmp_path):
    monkeypatch.setenv("MY_KEY", KEY)
    monkeypatch.setenv("MY_MODEL", "a-plain-model")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (Path.home() / "login.json").write_text('{"accessToken": "first-token-value", "plan": "subscriber"}')
    script = """
        echo $MY_KEY $MY_MODEL; cat ~/login.json; echo $MY_KEY >&2; printf '\\0%s' $MY_KEY > binary
        echo "key = '$MY_KEY'" > "$MY_KEY.py"; echo "x$MY_KEY" | base64 -w0 > encoded
        echo '{"accessToken": "renewed-token-value"}' | tee ~/login.json; exit 1
    """
    fields = {"variables": ("MY_KEY", "MY_MODEL"), "login_files": ("login.json",)}
    seen = []

    conversation = play(script, fields=fields, on_turn=seen.append)

    for secret in (KEY, "first-token-value", "renewed-token-value"):
        assert secret not in repr((conversation, seen))
    assert conversation.files["[redacted].py"] == b"key = '[redacted]'\n"
    assert b"[redacted]" in conversation.files["encoded"]
    assert "a-plain-model" in seen[0].response
    assert "subscriber" in seen[0].response
    assert list(tmp_path.iterdir()) == []


def test_an_agent_that_runs_out_of_time_is_graded_on_what_it_left(tmp_path, sandboxed, sleepers):
    task = write_task(tmp_path)
    files = {**task.visible, "draft": DOUBLE.encode()}

    conversation = play(f"mv draft solution.py; {sleepers.script}", files, ["One.", "Two."], seconds=4)

    assert [(turn.timed_out, turn.error) for turn in conversation.turns] == [(True, None)]
    assert sleepers.count() == 0
    assert grade(task, snapshot_of(task, conversation.files)).strict == 1


def test_cancelling_ends_the_whole_tree(sandboxed, sleepers):
    conversation = play(sleepers.script, should_stop=lambda: sleepers.count() == 2)

    assert (conversation.cancelled, conversation.error, conversation.turns[0].timed_out) == (
        True,
        None,
        False,
    )
    assert sleepers.count() == 0


@pytest.mark.parametrize("adapter", ["command", "milk-tui"])
def test_the_death_of_the_caller_ends_the_tree_and_removes_the_trial(
    adapter, sandboxed, sleepers, eventually, tmp_path
):
    agent = tmp_path / "agent"
    agent.write_text(f'#!/bin/sh\n[ "$1" = --version ] && exit\n{sleepers.script}\n')
    agent.chmod(0o755)
    trials = tmp_path / ("deeper-than-a-socket's-path-may-be" * 4)
    trials.mkdir()
    options = [str(agent)] if adapter == "command" else ["--program", str(agent)]
    program = f"""
from evaluation.agents import conversation, enclosure, terminal
enclosure.has_sandbox = lambda: {sandboxed}
configuration = terminal.terminal_configuration({adapter!r}, {options!r})
conversation.converse(configuration, {{}}, ["Go."], seconds_per_turn=600)
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], env={**os.environ, "TMPDIR": str(trials)}
    ) as caller:
        try:
            eventually(lambda: sleepers.count() == 2)
        finally:
            caller.kill()

    eventually(lambda: sleepers.count() == 0 and not any(trials.iterdir()))


def test_the_death_of_the_caller_between_turns_removes_the_trial(eventually, tmp_path):
    program = """
import os
from evaluation.agents import conversation, terminal
configuration = terminal.terminal_configuration("command", ["true"])
conversation.converse(configuration, {}, ["Go."], seconds_per_turn=600, on_turn=lambda _: os._exit(9))
"""
    caller = subprocess.run([sys.executable, "-c", program], env={**os.environ, "TMPDIR": str(tmp_path)})

    assert caller.returncode == 9
    eventually(lambda: not any(tmp_path.iterdir()))


def test_a_command_reports_its_usage_in_a_file():
    (locations.home() / "prices.yaml").write_text("own: {input: 2, output: 10, cache_read: 1}\n")
    lines = '{"input": 1000, "output": 100}\n{"input": 0, "output": 0, "cache_read": 5000}'
    script = f"[ $MIHACO_TURN = 2 ] || echo '{lines}' > $MIHACO_USAGE_FILE"

    first, second = play(script, prompts=["One.", "Two."], fields={"model": "own"}).turns

    assert first.usage.tokens == Tokens(input=1000, cache_read=5000, output=100)
    assert (first.cost.usd, first.cost.source) == (pytest.approx(0.008), "prices.yaml")
    assert (second.usage.tokens, second.cost) == (None, None)


def test_a_wrong_usage_file_leaves_usage_unknown_and_says_why():
    conversation = play("""echo '{"input": -1, "output": 1}' > $MIHACO_USAGE_FILE""")

    assert conversation.turns[0].usage.tokens is None
    assert "usage file was not used. input:" in conversation.log


@pytest.mark.parametrize(
    ("script", "limit"), [("head -c 2000000 /dev/zero > big", "MB"), ("touch a b c", "FILES")]
)
def test_work_over_a_limit_is_refused_and_is_no_error(script, limit, monkeypatch):
    monkeypatch.setenv("MIHACO_SNAPSHOT_MB", "1")
    monkeypatch.setenv("MIHACO_SNAPSHOT_FILES", "2")
    given = {"data/large": bytes(3_000_000)}

    conversation = play(script, given)

    assert (conversation.error, conversation.files) == (None, {})
    assert f"MIHACO_SNAPSHOT_{limit}" in conversation.refusal
    assert play("true", given).files == given


def test_a_flood_of_output_is_cut_to_its_two_ends(monkeypatch):
    monkeypatch.setenv("MIHACO_AGENT_LOG_MB", "1")

    log = play("(echo first; yes | head -c 9000000; echo last) >&2").log

    assert log.startswith("first\n")
    assert log.endswith("last\n")
    assert len(log) < 1.1 * 2**20


def test_a_program_from_the_current_folder_runs_with_its_script_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("agent.py").write_text("import os; print(os.listdir(os.path.dirname(__file__)))")
    Path("private.txt").touch()

    assert check(terminal_configuration("command", ["python", "agent.py"])).response == "['agent.py']"


def test_a_script_among_the_configurations_files_can_be_the_program():
    files = {"run.sh": "#!/bin/sh\necho ran"}

    report = check(
        AgentConfiguration(name="a", adapter="command", options=("./run.sh",), workspace_files=files)
    )

    assert (report.ok, report.response) == (True, "ran")


@pytest.mark.parametrize(
    ("configuration", "kind"),
    [
        (terminal_configuration("command", ["no-such-agent"]), ErrorKind.MISSING_CLI),
        (terminal_configuration("codex", ["--program", "no-such-agent"]), ErrorKind.MISSING_CLI),
        (AgentConfiguration(name="a", adapter="unknown"), ErrorKind.CONFIGURATION),
        (shell("echo 'Error: 401 Unauthorized' >&2; exit 1"), ErrorKind.AUTHENTICATION),
        (shell("kill -9 $$"), ErrorKind.CRASH),
    ],
)
def test_failures_come_back_as_values(configuration, kind):
    report = check(configuration)

    assert (report.ok, report.error.kind) == (False, kind)
