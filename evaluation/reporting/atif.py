"""A conversation in Harbor's Agent Trajectory Interchange Format, which rejects unknown keys."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluation.agents.prices import total_cost
from evaluation.agents.records import Turn
from evaluation.agents.usage import total_tokens

SCHEMA_VERSION = "ATIF-v1.8"


def trajectory(agent_name: str, version: str, model: str, turns: Sequence[Turn]) -> dict[str, Any]:
    """Each turn is a user step and an agent step. What is unknown is left out."""
    steps = [step for turn in turns for step in ({"source": "user", "message": turn.prompt}, _reply(turn))]
    steps = steps or [{"source": "system", "message": "The agent played no turn."}]
    tokens = total_tokens(turns) if turns else None
    totals = {
        "total_prompt_tokens": tokens and tokens.prompt,
        "total_completion_tokens": tokens and tokens.output,
        "total_cached_tokens": tokens and tokens.cache_read,
        "total_cost_usd": total_cost(turns) if turns else None,
        "total_steps": len(steps),
    }
    return {
        "schema_version": SCHEMA_VERSION,
        "agent": _known({"name": agent_name, "version": version or "unknown", "model_name": model or None}),
        "steps": [{"step_id": number, **step} for number, step in enumerate(steps, start=1)],
        "final_metrics": _known(totals),
    }


def _reply(turn: Turn) -> dict[str, Any]:
    tokens, models = turn.usage.tokens, turn.usage.models or ()
    calls = [
        {"tool_call_id": call.id, "function_name": call.name, "arguments": call.arguments}
        for call in turn.tool_calls
    ]
    results = [
        {"source_call_id": call.id, "content": call.result}
        for call in turn.tool_calls
        if call.result is not None
    ]
    metrics = {
        "prompt_tokens": tokens and tokens.prompt,
        "completion_tokens": tokens and tokens.output,
        "cached_tokens": tokens and tokens.cache_read,
        "cost_usd": turn.cost and turn.cost.usd,
        "extra": tokens and {"cache_creation_input_tokens": tokens.cache_write},
    }
    extra = {
        "seconds": round(turn.seconds, 3),
        "timed_out": turn.timed_out or None,
        "error": turn.error and turn.error.model_dump(mode="json"),
        "files_changed": [change.path for change in turn.changes] or None,
    }
    step = {
        "source": "agent",
        "model_name": models[0].model if len(models) == 1 else None,
        "message": turn.response,
        "tool_calls": calls or None,
        "observation": {"results": results} if results else None,
        "metrics": _known(metrics) or None,
        "extra": _known(extra),
    }
    return _known(step)


def _known(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
