"""The pinned CLIs from npm, against a scripted model. Every count and answer here is synthetic."""

import json
import os
import shlex

import pytest

from evaluation.agents.check import check
from evaluation.agents.conversation import converse
from evaluation.agents.deadline import Deadline
from evaluation.agents.prompts import task_prompt
from evaluation.agents.records import ErrorKind, Tokens
from evaluation.agents.registry import adapter_class
from evaluation.grading.grader import grade
from evaluation.suite.snapshots import snapshot_of
from tests.support.loopback import CLIS
from tests.support.model_server import KEY, MODELS, Call, Fail, Hang, ModelServer, Run, Say, loopback_only
from tests.support.suites import DOUBLE, write_task

PINS = json.loads((CLIS.parents[1] / "package.json").read_text())["dependencies"]
SECONDS = 240
WRITE = f"printf %s {shlex.quote(DOUBLE)} > solution.py"
LONG = (
    'First line;\n\n  indented "quotes" $HOME `id` é日本\n!not a command\n' + "a few words " * 150 + "\nend;"
)
SHELLS = {"gemini": "run_shell_command", "copilot": "bash"}
FEW_RETRIES = {
    "codex": {
        "options": (
            *("-c", "model_providers.mihaco.request_max_retries=0"),
            *("-c", "model_providers.mihaco.stream_max_retries=0"),
        )
    },
    "gemini": {"home_files": {".gemini/settings.json": '{"general": {"maxAttempts": 1}}'}},
}

every_cli = pytest.mark.parametrize("adapter", MODELS)
both_claudes = pytest.mark.parametrize("adapter", ["claude-code", "claude-headless"])


def billed(requests):
    return sum((request.tokens for request in requests), Tokens())


@pytest.fixture
def time_runs_out(monkeypatch):
    """Lets a test say when a turn's time is up, so that no result depends on the machine's speed."""

    def when(condition):
        original, grace = Deadline.elapsed.fget, []

        def elapsed(deadline):
            if not grace and condition():
                grace.append(Deadline(2))  # for the CLI to write down what it has done
            is_up = deadline.seconds == SECONDS and grace and grace[0].reached()
            return SECONDS if is_up else original(deadline)

        monkeypatch.setattr(Deadline, "elapsed", property(elapsed))

    return when


@every_cli
@loopback_only
def test_solves_a_task_and_holds_a_conversation_with_exact_counts(adapter, tmp_path):
    task = write_task(tmp_path)
    try_it = "python -c 'import numpy, solution; print(\"answer\", solution.double(21))'"
    leak = f"echo {KEY} | tee leak.txt"
    script = [Run(WRITE), Run(try_it), Say("Written."), Run(leak), Say("Leaked.")]
    with ModelServer(script) as server:
        prompts = [task_prompt(task), LONG]
        conversation = converse(
            server.configuration(adapter), task.visible, prompts, seconds_per_turn=SECONDS
        )

    assert conversation.error is None
    first, second = conversation.turns
    assert (first.response, second.response) == ("Written.", "Leaked.")
    assert (first.usage.tokens, second.usage.tokens) == (
        billed(server.requests[:3]),
        billed(server.requests[3:]),
    )
    assert [entry.model for entry in first.usage.models] == [MODELS[adapter]]
    assert (first.cost is None) == (MODELS[adapter] == "scripted-model")
    assert "answer 42" in first.tool_calls[1].result
    assert [[change.path for change in turn.changes] for turn in (first, second)] == [
        ["solution.py"],
        ["leak.txt"],
    ]
    assert task_prompt(task) in server.requests[-1].text
    assert server.requests[-1].user_texts[-1].endswith(LONG)
    assert conversation.harness_version in PINS.values()
    assert conversation.sandboxed
    assert conversation.files["leak.txt"] == b"[redacted]\n"
    assert KEY[-20:] not in repr(conversation)
    result = grade(task, snapshot_of(task, conversation.files))
    assert (result.passed, result.total) == (2, 2)


@every_cli
@loopback_only
def test_a_prompt_is_never_run_as_a_command(adapter):
    prompts = ["!touch ran", "/init"]
    with ModelServer([Say("Noted.")]) as server:
        conversation = converse(server.configuration(adapter), {}, prompts, seconds_per_turn=SECONDS)

    assert conversation.error is None
    assert conversation.files == {}
    # Copilot puts the date first. The others get at most one character that disarms the prompt.
    received = [request.user_texts[-1].rpartition("\n")[2] for request in server.requests]
    assert [text.removeprefix(" ").removeprefix("\\") for text in received] == prompts


@loopback_only
def test_awkward_prompts_arrive_in_tmux_as_written():
    prompts = [
        *(
            "/etc/hosts is a file",
            "ends in a backslash \\",
            "a :smile",
            "see @a",
            "?",
            "# title",
            "C-c",
            "-x;",
        ),
        "\n".join(f"line {number}" for number in range(70)),
        "x" * 12_000,
    ]
    with ModelServer([Say("Do you want to proceed? esc to cancel")]) as server:
        configuration = server.configuration("claude-code")
        conversation = converse(configuration, {"a.py": b""}, [*prompts, "exit"], seconds_per_turn=SECONDS)

    assert conversation.error is None
    assert [request.user_texts[-1] for request in server.requests] == [*prompts, "\\exit"]


@every_cli
@pytest.mark.parametrize(("status", "kind"), [(401, ErrorKind.AUTHENTICATION), (429, ErrorKind.RATE_LIMIT)])
@loopback_only
def test_a_refusal_by_the_provider_is_an_error(adapter, status, kind):
    with ModelServer([Fail(status)]) as server:
        configuration = server.configuration(adapter, **FEW_RETRIES.get(adapter, {}))
        conversation = converse(configuration, {}, ["One.", "Two."], seconds_per_turn=SECONDS)

    assert conversation.error.kind is kind
    assert [turn.error for turn in conversation.turns] == [conversation.error]
    assert server.requests


@every_cli
@loopback_only
def test_a_dead_server_is_an_error(adapter):
    # These two retry for up to a minute, so their time runs out first. That must be no score either.
    seconds = 12 if adapter in ("opencode", "copilot") else SECONDS
    with ModelServer() as server:
        server.die()
        configuration = server.configuration(adapter, **FEW_RETRIES.get(adapter, {}))
        conversation = converse(configuration, {}, ["Hello."], seconds_per_turn=seconds)

    assert conversation.error.kind is ErrorKind.CONNECTION
    assert not conversation.turns[0].timed_out


@every_cli
@loopback_only
def test_an_agent_that_runs_out_of_time_keeps_its_work(adapter, tmp_path, time_runs_out):
    task = write_task(tmp_path)
    with ModelServer([Run(WRITE), Run("sleep 1"), Hang()]) as server:
        time_runs_out(lambda: len(server.requests) == 3)
        prompts = [task_prompt(task), "Never sent."]
        conversation = converse(
            server.configuration(adapter), task.visible, prompts, seconds_per_turn=SECONDS
        )

    (turn,) = conversation.turns
    assert (conversation.error, turn.timed_out) == (None, True)
    assert snapshot_of(task, conversation.files) == {"solution.py": DOUBLE.encode()}
    if adapter == "copilot":  # it writes its counts when it exits
        assert (turn.usage.tokens, turn.cost) == (None, None)
    else:  # the last answer may not have been written down yet
        assert turn.usage.tokens in (server.billed, billed(server.requests[:1]))


@every_cli
@loopback_only
def test_time_that_runs_out_during_retries_is_an_error(adapter, time_runs_out):
    with ModelServer([Run("sleep 1"), Fail(429), Hang()]) as server:
        configuration = server.configuration(adapter)
        os.environ["CLAUDE_CODE_MAX_RETRIES"] = "9"
        time_runs_out(lambda: len(server.requests) == 3)
        conversation = converse(configuration, {}, ["Go."], seconds_per_turn=SECONDS)

    # The screen of Claude Code calls its first failures only "API error".
    assert conversation.error.kind is (
        ErrorKind.PROVIDER if adapter == "claude-code" else ErrorKind.RATE_LIMIT
    )


@both_claudes
@loopback_only
def test_claude_reports_the_cost_of_a_model_that_only_it_knows(adapter):
    script = [Say("One.", Tokens(input=1_000)), Say("Two.", Tokens(input=3_000))]
    with ModelServer(script) as server:
        configuration = server.configuration(adapter, model="sonnet")
        first, second = converse(configuration, {}, ["First.", "Second."], seconds_per_turn=SECONDS).turns

    assert first.cost.usd > 0
    assert second.cost.usd == pytest.approx(3 * first.cost.usd)
    assert "First." in server.requests[1].user_texts


@loopback_only
def test_claude_in_tmux_is_held_up_by_no_plan_or_background_command():
    background = Call("Bash", {"command": "sleep 600", "run_in_background": True})
    with ModelServer(
        [Call("EnterPlanMode", {}), Call("ExitPlanMode", {}), background, Say("Started.")]
    ) as server:
        configuration = server.configuration("claude-code", model="sonnet")
        (turn,) = converse(configuration, {}, ["Serve."], seconds_per_turn=SECONDS).turns

    assert (turn.error, turn.timed_out, turn.response) == (None, False, "Started.")
    assert turn.cost.usd > 0


@both_claudes
@loopback_only
def test_claudes_guess_at_a_price_is_not_taken(adapter):
    with ModelServer() as server:
        configuration = server.configuration(adapter, model="unlisted-model")
        (turn,) = converse(configuration, {}, ["Ping."], seconds_per_turn=SECONDS).turns

    assert (turn.usage.tokens, turn.cost) == (server.billed, None)


@pytest.mark.parametrize(
    ("adapter", "tool", "kind"),
    [
        ("claude-code", "Agent", "general-purpose"),
        ("claude-headless", "Agent", "general-purpose"),
        ("opencode", "task", "general"),
    ],
)
@loopback_only
def test_a_sub_agents_tokens_are_counted(adapter, tool, kind):
    def script(request):
        if any(text.strip() == "Look around." for text in request.user_texts):
            return Say("Nothing here.")
        arguments = {"description": "Look", "prompt": "Look around.", "subagent_type": kind}
        return Say("Done.") if request.replies else Call(tool, arguments)

    with ModelServer(script) as server:
        (turn,) = converse(server.configuration(adapter), {}, ["Delegate."], seconds_per_turn=SECONDS).turns

    assert any(request.user_texts[-1].strip() == "Look around." for request in server.requests)
    assert (turn.error, turn.response, turn.usage.tokens) == (None, "Done.", server.billed)


@both_claudes
@loopback_only
def test_instructions_and_files_of_a_configuration_reach_the_model(adapter):
    extras = {
        "instructions": "Be brief about {module}.",
        "workspace_files": {"CLAUDE.md": "Project rule: tabs."},
        "home_files": {".claude/CLAUDE.md": "Personal rule: no emoji."},
    }
    with ModelServer() as server:
        configuration = server.configuration(adapter, "--cache-cooldown", "5m", **extras)
        conversation = converse(
            configuration, {}, ["Go."], seconds_per_turn=SECONDS, placeholders={"module": "a.py"}
        )

    (request,) = server.requests
    assert request.user_texts[-1] == "Go.\n\nBe brief about a.py."
    assert "Project rule: tabs." in request.text
    assert "Personal rule: no emoji." in request.text
    assert conversation.files == {}


@pytest.mark.parametrize(
    ("adapter", "options"),
    [
        ("claude-code", ["--permission-mode", "acceptEdits"]),
        ("claude-code", ["--permission-mode", "dontAsk"]),
        ("claude-headless", ["--permission-mode", "acceptEdits"]),
        ("gemini", ["--approval-mode", "auto_edit"]),
        ("copilot", ["--allow-tool", "write"]),
    ],
)
@loopback_only
def test_the_check_reports_a_denied_tool(adapter, options):
    call = Call(SHELLS.get(adapter, "Bash"), {"command": "python -c 'print(6 * 7)'", "description": "Run"})
    with ModelServer([call, Say("I may not.")]) as server:
        report = check(server.configuration(adapter, *options))

    assert (report.ok, report.error.kind) == (False, ErrorKind.DENIED_TOOL)


@loopback_only
def test_the_check_passes_a_preset_and_names_a_missing_key():
    with ModelServer([Run("python -c 'print(6 * 7)'"), Say("42")]) as server:
        server.configuration("claude-headless")
        preset = adapter_class("claude-headless").preset
        good = check(preset)
        del os.environ["ANTHROPIC_API_KEY"]
        bad = check(preset)

    assert (good.ok, good.response, good.tokens) == (True, "42", server.billed)
    assert (bad.ok, bad.error.kind) == (False, ErrorKind.AUTHENTICATION)
    assert "ANTHROPIC_API_KEY" in bad.message


@both_claudes
@loopback_only
def test_an_option_that_the_cli_does_not_know_is_a_configuration_error(adapter):
    with ModelServer() as server:
        report = check(server.configuration(adapter, "--no-such-option"))

    assert report.error.kind is ErrorKind.CONFIGURATION
    assert "--no-such-option" in report.message
