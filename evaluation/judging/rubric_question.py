"""What the judge is told about one turn. It never learns which configuration played it."""

import json
from collections.abc import Sequence
from typing import Any

from evaluation.agents.records import ToolCall, Turn
from evaluation.judging import quoting
from evaluation.judging.clients import Question
from evaluation.judging.quoting import joined, quoted, shortened
from evaluation.suite.scenario import Criterion, Scenario

# In characters. Together they fit a context of about 32,000 tokens.
_FILES, _HISTORY, _PROMPT, _RESPONSE, _TOOLS, _DIFF = 16_000, 16_000, 8_000, 16_000, 12_000, 24_000

_SCALES = {
    "binary": "0 (not met) or 1 (met)",
    "scale_1_5": "a whole number from 1 (not met) through 3 (half met) to 5 (fully met)",
}
_SYSTEM = f"""\
You assess one turn of a conversation between a user and a coding agent, against a rubric.

Mark each criterion by itself, for this turn only. The diff and the tool results show what the agent did; \
its response shows only what it claims. Length and confidence earn nothing.

{quoting.RULE}

Reply with one JSON object and nothing else. It lists every criterion of the rubric exactly once:
{{"scores": [{{"criterion": "its name", "reasoning": "brief evidence", "score": a number}}]}}"""


def question_about(scenario: Scenario, turns: Sequence[Turn]) -> Question:
    """About the last of `turns`."""
    *earlier, turn = turns
    # The scenario's prompts, since the ones that were sent may hold a configuration's instructions.
    asked = scenario.turns[len(earlier)]
    files = [f"--- {path}\n{text}" for path, text in scenario.files.items()]
    sections = [
        f"About the scenario: {shortened(scenario.description, _PROMPT) or 'no description.'}",
        quoted("The files at the start", joined(files, _FILES), _FILES),
        *_history(scenario.prompts, earlier),
        f"The turn to assess is turn {len(turns)} of {len(scenario.turns)}.",
        quoted("The user's prompt", asked.prompt, _PROMPT),
        quoted("The agent's tool calls", joined([_call(call) for call in turn.tool_calls], _TOOLS), _TOOLS),
        quoted("The diff of this turn", _diff(turn, _DIFF), _DIFF),
        quoted("The agent's response", turn.response, _RESPONSE),
        *(["The agent ran out of time in this turn. Assess what it left."] if turn.timed_out else []),
        "The rubric:\n" + "\n".join(map(_rubric_line, asked.rubric)),
    ]
    return Question(system=_SYSTEM, user="\n\n".join(sections), reply_schema=_schema(asked.rubric))


def _history(prompts: Sequence[str], earlier: Sequence[Turn]) -> list[str]:
    limit = max(_HISTORY // max(len(earlier), 1) // 3, 400)
    return [
        quoted(f"Turn {number}, {title}", text, limit)
        for number, (prompt, turn) in enumerate(zip(prompts, earlier, strict=False), start=1)
        for title, text in (("prompt", prompt), ("diff", _diff(turn, limit)), ("response", turn.response))
    ]


def _call(call: ToolCall) -> str:
    arguments = json.dumps(call.arguments, ensure_ascii=False)
    outcome = "failed" if call.failed else "gave"
    return f"{call.name} {arguments}" + ("" if call.result is None else f"\n{outcome}: {call.result}")


def _diff(turn: Turn, limit: int) -> str:
    return joined([f"{change.path} ({change.kind})\n{change.diff}" for change in turn.changes], limit)


def _rubric_line(criterion: Criterion) -> str:
    name = json.dumps(criterion.name, ensure_ascii=False)
    return f"- {name}, scored {_SCALES[criterion.scoring]}: {criterion.description or criterion.name}"


def _schema(rubric: Sequence[Criterion]) -> dict[str, Any]:
    mark = _object(
        criterion={"type": "string", "enum": [criterion.name for criterion in rubric]},
        reasoning={"type": "string"},
        score={"type": "integer"},
    )
    return _object(scores={"type": "array", "items": mark})


def _object(**properties: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }
