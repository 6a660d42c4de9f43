"""The providers' wire formats, as far as the scripted model needs them."""

import json
from dataclasses import replace

from tests.support.model_steps import Call, Fail, Request, Say

_ERRORS = {
    401: ("authentication_error", "UNAUTHENTICATED", "Invalid API key"),
    429: ("rate_limit_error", "RESOURCE_EXHAUSTED", "Rate limit exceeded"),
}
_OTHER_ERROR = ("api_error", "INTERNAL", "Scripted failure")


def _texts(content) -> list[str]:
    return (
        [content] if isinstance(content, str) else [part["text"] for part in content or () if "text" in part]
    )


def _read(request: Request, messages: list[dict], tools: list[str], replies: int | None = None) -> Request:
    users = [message for message in messages if message.get("role") == "user"]
    if replies is None:
        replies = sum(message.get("role") in ("assistant", "model") for message in messages)
    return replace(
        request,
        model=request.body.get("model") or request.path.rpartition("/")[2].partition(":")[0],
        user_texts=tuple(text for user in users for text in _texts(user.get("content", user.get("parts")))),
        tools=tuple(tools),
        replies=replies,
    )


class Anthropic:
    writes_cache = True

    def read(self, request: Request) -> Request:
        return _read(
            request, request.body["messages"], [tool["name"] for tool in request.body.get("tools", ())]
        )

    def error(self, step: Fail) -> dict:
        kind, _, message = _ERRORS.get(step.status, _OTHER_ERROR)
        return {"type": "error", "error": {"type": kind, "message": message}}

    def reply(self, request: Request, step: Say | Call) -> dict:
        if isinstance(step, Say):
            block, reason = {"type": "text", "text": step.text}, "max_tokens" if step.cut_off else "end_turn"
        else:
            block = {
                "type": "tool_use",
                "id": f"toolu_{request.number}",
                "name": step.name,
                "input": step.arguments,
            }
            reason = "tool_use"
        usage = {
            "input_tokens": request.tokens.input,
            "cache_creation_input_tokens": request.tokens.cache_write,
            "cache_read_input_tokens": request.tokens.cache_read,
            "output_tokens": request.tokens.output,
        }
        head = {"id": f"msg_{request.number}", "type": "message", "role": "assistant", "model": request.model}
        return {**head, "content": [block], "stop_reason": reason, "stop_sequence": None, "usage": usage}

    def events(self, request: Request, step: Say | Call) -> list:
        message = self.reply(request, step)
        (block,), usage = message["content"], message["usage"]
        if isinstance(step, Say):
            empty, delta = {**block, "text": ""}, {"type": "text_delta", "text": step.text}
        else:
            empty = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
        # As with the real API, the first event's output count is a placeholder.
        start = {**message, "content": [], "stop_reason": None, "usage": {**usage, "output_tokens": 1}}
        end = {"stop_reason": message["stop_reason"], "stop_sequence": None}
        return [
            {"type": "message_start", "message": start},
            {"type": "content_block_start", "index": 0, "content_block": empty},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": end, "usage": {"output_tokens": usage["output_tokens"]}},
            {"type": "message_stop"},
        ]


class Chat:
    writes_cache = False

    def read(self, request: Request) -> Request:
        tools = [tool.get("function", {}).get("name", "") for tool in request.body.get("tools", ())]
        return _read(request, request.body["messages"], tools)

    def error(self, step: Fail) -> dict:
        kind, _, message = _ERRORS.get(step.status, _OTHER_ERROR)
        return {"error": {"type": kind, "message": message, "code": None, "param": None}}

    def reply(self, request: Request, step: Say | Call) -> dict:
        if isinstance(step, Say):
            message, reason = {"content": step.text}, "length" if step.cut_off else "stop"
        else:
            function = {"name": step.name, "arguments": json.dumps(step.arguments)}
            call = {"index": 0, "id": f"call_{request.number}", "type": "function", "function": function}
            message, reason = {"content": None, "tool_calls": [call]}, "tool_calls"
        tokens = request.tokens
        usage = {
            "prompt_tokens": tokens.prompt,
            "completion_tokens": tokens.output,
            "total_tokens": tokens.prompt + tokens.output,
            "prompt_tokens_details": {"cached_tokens": tokens.cache_read},
        }
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
        head = {
            "id": f"chat_{request.number}",
            "object": "chat.completion",
            "created": 0,
            "model": request.model,
        }
        return {**head, "choices": [choice], "usage": usage}

    def events(self, request: Request, step: Say | Call) -> list:
        whole = self.reply(request, step)
        (choice,) = whole["choices"]
        chunk = {**whole, "object": "chat.completion.chunk", "usage": None}
        return [
            {**chunk, "choices": [{"index": 0, "delta": choice["message"], "finish_reason": None}]},
            {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]},
            {**chunk, "choices": [], "usage": whole["usage"]},
            "[DONE]",
        ]


class Responses(Chat):
    writes_cache = True

    def read(self, request: Request) -> Request:
        items = request.body["input"]
        items = [{"role": "user", "content": items}] if isinstance(items, str) else items
        replies = sum(
            item.get("role") == "assistant" or item.get("type") == "function_call" for item in items
        )
        return _read(
            request, items, [tool.get("name", "") for tool in request.body.get("tools", ())], replies
        )

    def reply(self, request: Request, step: Say | Call) -> dict:
        if isinstance(step, Say):
            content = [{"type": "output_text", "text": step.text, "annotations": []}]
            item = {"type": "message", "role": "assistant", "content": content}
        else:
            item = {"type": "function_call", "call_id": f"call_{request.number}", "name": step.name}
            item["arguments"] = json.dumps(step.arguments)
        tokens = request.tokens
        usage = {
            "input_tokens": tokens.prompt,
            "input_tokens_details": {
                "cached_tokens": tokens.cache_read,
                "cache_write_tokens": tokens.cache_write,
            },
            "output_tokens": tokens.output,
            "output_tokens_details": {"reasoning_tokens": tokens.output // 4},
            "total_tokens": tokens.prompt + tokens.output,
        }
        output = [{**item, "id": f"item_{request.number}", "status": "completed"}]
        head = {"id": f"resp_{request.number}", "object": "response", "created_at": 0, "model": request.model}
        status = "incomplete" if isinstance(step, Say) and step.cut_off else "completed"
        return {**head, "status": status, "output": output, "usage": usage}

    def events(self, request: Request, step: Say | Call) -> list:
        whole = self.reply(request, step)
        (item,) = whole["output"]
        place = {"item_id": item["id"], "output_index": 0, "content_index": 0}
        deltas = (
            [{"type": "response.output_text.delta", "delta": step.text, **place}]
            if isinstance(step, Say)
            else []
        )
        return [
            {"type": "response.created", "response": {**whole, "status": "in_progress", "output": []}},
            {"type": "response.output_item.added", "output_index": 0, "item": {**item, "content": []}},
            *deltas,
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {"type": f"response.{whole['status']}", "response": whole},
        ]


class Gemini:
    writes_cache = False

    def read(self, request: Request) -> Request:
        groups = request.body.get("tools", ())
        tools = [tool["name"] for group in groups for tool in group.get("functionDeclarations", ())]
        return _read(request, request.body["contents"], tools)

    def error(self, step: Fail) -> dict:
        _, status, message = _ERRORS.get(step.status, _OTHER_ERROR)
        return {"error": {"code": step.status, "status": status, "message": message}}

    def reply(self, request: Request, step: Say | Call) -> dict:
        if isinstance(step, Say):
            part, reason = {"text": step.text}, "MAX_TOKENS" if step.cut_off else "STOP"
        else:
            part, reason = {"functionCall": {"name": step.name, "args": step.arguments}}, "STOP"
        tokens = request.tokens
        thoughts = tokens.output // 4
        usage = {
            "promptTokenCount": tokens.prompt,
            "cachedContentTokenCount": tokens.cache_read,
            "candidatesTokenCount": tokens.output - thoughts,
            "thoughtsTokenCount": thoughts,
            "totalTokenCount": tokens.prompt + tokens.output,
        }
        candidate = {"index": 0, "content": {"role": "model", "parts": [part]}, "finishReason": reason}
        return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": request.model}

    def events(self, request: Request, step: Say | Call) -> list:
        return [self.reply(request, step)]


def dialect_for(path: str) -> Anthropic | Chat | Gemini | None:
    endings = {"/messages": Anthropic, "/chat/completions": Chat, "/responses": Responses, "Content": Gemini}
    return next((kind() for ending, kind in endings.items() if path.partition("?")[0].endswith(ending)), None)
