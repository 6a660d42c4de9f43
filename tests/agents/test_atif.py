from evaluation.agents.records import Cost, ModelUsage, Tokens, ToolCall, Turn
from evaluation.agents.usage import from_requests
from evaluation.reporting.atif import trajectory

TURN = Turn(
    prompt="List.",
    response="One file.",
    tool_calls=(
        ToolCall(id="c1", name="Bash", arguments={"command": "ls"}, result="a.py"),
        ToolCall(id="c2", name="Read"),
    ),
    usage=from_requests(
        [ModelUsage(model="m", tokens=Tokens(input=1, cache_write=20, cache_read=300, output=4))]
    ),
    cost=Cost(usd=0.5, source="cli"),
    seconds=2,
)


def test_a_turn_is_a_user_step_and_an_agent_step():
    document = trajectory("agent", "1.2", "m", [TURN])

    assert document["schema_version"] == "ATIF-v1.8"
    assert document["agent"] == {"name": "agent", "version": "1.2", "model_name": "m"}
    assert document["steps"] == [
        {"step_id": 1, "source": "user", "message": "List."},
        {
            "step_id": 2,
            "source": "agent",
            "model_name": "m",
            "message": "One file.",
            "tool_calls": [
                {"tool_call_id": "c1", "function_name": "Bash", "arguments": {"command": "ls"}},
                {"tool_call_id": "c2", "function_name": "Read", "arguments": {}},
            ],
            "observation": {"results": [{"source_call_id": "c1", "content": "a.py"}]},
            "metrics": {
                "prompt_tokens": 321,
                "completion_tokens": 4,
                "cached_tokens": 300,
                "cost_usd": 0.5,
                "extra": {"cache_creation_input_tokens": 20},
            },
            "extra": {"seconds": 2},
        },
    ]
    assert document["final_metrics"]["total_cost_usd"] == 0.5


def test_what_is_unknown_is_left_out():
    document = trajectory("agent", "", "", [TURN, Turn(prompt="Again.")])

    assert "metrics" not in document["steps"][3]
    assert document["final_metrics"] == {"total_steps": 4}
