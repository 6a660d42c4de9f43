"""One synthetic turn of each adapter: its output, and the file that it keeps."""

ARGUMENTS = {"command": "ls"}
_CLAUDE = {
    "type": "assistant",
    "message": {
        "id": "m1",
        "model": "claude-sonnet-4-5",
        "content": [
            {"type": "text", "text": "Done."},
            {"type": "tool_use", "id": "t1", "name": "Bash", "input": ARGUMENTS},
        ],
        "usage": {
            "input_tokens": 9,
            "output_tokens": 2,
            "cache_creation_input_tokens": 4,
            "cache_creation": {"ephemeral_1h_input_tokens": 1},
        },
    },
}
_CLAUDE_RESULT = {"type": "tool_result", "tool_use_id": "t1", "is_error": False, "content": "a.py"}
_CODEX_USAGE = {"input_tokens": 9, "cached_input_tokens": 4, "output_tokens": 2}

# By adapter: the lines of its output, a path in its enclosure, and the lines of that file.
SAMPLES = {
    "claude-headless": (
        [
            _CLAUDE,
            {"type": "user", "message": {"content": [_CLAUDE_RESULT]}},
            {
                "type": "result",
                "is_error": False,
                "result": "Done.",
                "api_error_status": None,
                "total_cost_usd": 0.1,
                "modelUsage": {"claude-sonnet-4-5": {"inputTokens": 9, "outputTokens": 2}},
            },
        ],
        "home/.claude/projects/a/{session}.jsonl",
        [_CLAUDE],
    ),
    "claude-code": (
        [],
        "home/.claude/projects/a/{session}.jsonl",
        [
            {"type": "user", "message": {"content": "Go."}},
            _CLAUDE,
            {"type": "user", "message": {"content": [_CLAUDE_RESULT]}},
            {"type": "system", "subtype": "turn_duration", "isApiErrorMessage": False, "apiErrorStatus": 429},
            {"type": "cost-state", "totalCostUSD": 0.1, "modelUsage": {"a": {"costBasis": "list"}}},
        ],
    ),
    "milk-tui": (
        [],
        "home/.milk/sessions/s1.json",
        [
            {
                "state": "ROUTING",
                "history": [
                    {"role": "user", "content": "Go."},
                    {"role": "assistant", "tool_calls": [{"id": "t1", "name": "sh", "arguments": "{}"}]},
                    {"role": "assistant", "content": "Done."},
                ],
                "tokens": {"a": {"model": "gpt-5", "prompt": 9, "completion": 2, "cache_read": 4}},
            }
        ],
    ),
    "codex": (
        [
            {"type": "thread.started", "thread_id": "s1"},
            {"type": "item.completed", "item": {"id": "t1", "type": "command_execution", **ARGUMENTS}},
            {"type": "item.completed", "item": {"id": "m1", "type": "agent_message", "text": "Done."}},
            {"type": "turn.completed", "usage": _CODEX_USAGE},
        ],
        "home/.codex/sessions/2026/01/01/a.jsonl",
        [{"type": "token_usage_record", "payload": {"model": "gpt-5", "usage": _CODEX_USAGE}}],
    ),
    "gemini": (
        [
            {"type": "tool_use", "tool_id": "t1", "tool_name": "shell", "parameters": ARGUMENTS},
            {"type": "tool_result", "tool_id": "t1", "status": "success", "output": "a.py"},
            {"type": "message", "role": "assistant", "content": "Done."},
            {
                "type": "result",
                "stats": {"models": {"gemini-2.5-pro": {"input_tokens": 9, "total_tokens": 11}}},
            },
        ],
        "home/.gemini/tmp/a/chats/a.jsonl",
        [{"id": "m1", "model": "gemini-2.5-pro", "tokens": {"input": 9, "cached": 0, "total": 11}}],
    ),
    "opencode": (
        [
            {"type": "tool_use", "part": {"callID": "t1", "tool": "bash", "state": {"input": ARGUMENTS}}},
            {"type": "step_finish", "part": {"cost": 0.1, "tokens": {"input": 9, "cache": {"read": 4}}}},
            {"type": "text", "sessionID": "s1", "part": {"messageID": "m1", "text": "Done."}},
        ],
        "tmp/unread",
        [],
    ),
    "copilot": (
        [
            {"type": "tool.execution_start", "data": {"toolCallId": "t1", "arguments": ARGUMENTS}},
            {"type": "tool.execution_complete", "data": {"toolCallId": "t1", "success": True}},
            {"type": "assistant.message", "data": {"content": "Done."}},
        ],
        "tmp/mihaco-usage-1.json",
        [{"modelMetrics": {"gpt-5": {"usage": {"inputTokens": 9, "outputTokens": 2}}}}],
    ),
    "command": (
        ["Done."],
        "tmp/mihaco-usage-1.jsonl",
        [{"model": "openai/gpt-5", "input": 9, "output": 2, "cache_read": 4, "cost_usd": 0.1}] * 2,
    ),
}
