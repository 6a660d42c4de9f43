"""A scripted model on loopback that bills synthetic tokens, for real CLIs and real API clients.

    @loopback_only
    def test_the_agent_writes_a_file():
        with ModelServer([Run("echo hi > a.txt"), Say("Done.")]) as server:
            conversation = converse(server.configuration("claude-code"), {}, ["Go."], seconds_per_turn=120)
        assert conversation.files == {"a.txt": b"hi\\n"}
        assert conversation.turns[0].usage.tokens == server.billed

It speaks Anthropic Messages (at `server.url`), OpenAI chat and responses (below `/v1`) and Gemini, streamed
or not. While it is open, the providers' variables in `os.environ` point at it, with the dummy `KEY`.

A script is a list of steps, one for each request, whose last step repeats; or a function from a `Request` to
a step. `in_each_conversation([...])` is such a function, for agents that run side by side. A step's `tokens`
are what it bills; by default they differ from request to request. `server.requests` holds what was asked.
"""

import contextlib
import json
import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.records import Tokens
from evaluation.agents.terminal import terminal_configuration
from tests.support.loopback import loopback_only, require_cli
from tests.support.model_dialects import dialect_for
from tests.support.model_steps import Call, Fail, Hang, Request, Run, Say, Step

__all__ = [
    "KEY",
    "MODELS",
    "Call",
    "Fail",
    "Hang",
    "ModelServer",
    "Request",
    "Run",
    "Say",
    "in_each_conversation",
    "loopback_only",
]

KEY = "sk-dummy-0123456789abcdefghijklmnopqrstuvwxyz"

# For each adapter, a model that its CLI accepts from this server.
MODELS = {
    "claude-code": "claude-sonnet-4-5",
    "claude-headless": "claude-sonnet-4-5",
    "codex": "scripted-model",
    "gemini": "gemini-2.5-pro",
    "opencode": "anthropic/claude-sonnet-4-5",
    "copilot": "gpt-4.1",
}

Script = Sequence[Step] | Callable[[Request], Step]
_PONG = (Say("pong"),)


def in_each_conversation(steps: Sequence[Step]) -> Callable[[Request], Step]:
    return lambda request: steps[min(request.replies, len(steps) - 1)]


class ModelServer:
    def __init__(self, script: Script = _PONG, *, set_environment: bool = True) -> None:
        self.script = script
        self.requests: list[Request] = []
        self.closed = threading.Event()
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self._patch = mock.patch.dict(os.environ, self.environment if set_environment else {})

    def __enter__(self) -> "ModelServer":
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        self._patch.start()
        return self

    def __exit__(self, *_) -> None:
        self.die()
        self._patch.stop()

    def die(self) -> None:
        """Refuse connections from now on. The variables still point here."""
        if not self.closed.is_set():
            self.closed.set()
            self._http.shutdown()
            self._http.server_close()

    @property
    def environment(self) -> dict[str, str]:
        return {
            **dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY"), KEY),
            **dict.fromkeys(("ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"), self.url),
            **dict.fromkeys(("OPENAI_BASE_URL", "COPILOT_PROVIDER_BASE_URL"), f"{self.url}/v1"),
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_OFFLINE": "true",
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }

    def configuration(self, adapter: str, *options: str, **fields) -> AgentConfiguration:
        """For the pinned CLI of `adapter`, talking to this server. `fields` replace the configuration's."""
        require_cli(adapter)
        with mock.patch.dict(os.environ, self.environment):
            configuration = terminal_configuration(adapter, ["--model", MODELS[adapter], *options])
        return configuration.model_copy(update=fields)

    @property
    def billed(self) -> Tokens:
        return sum((request.tokens for request in self.requests), Tokens())

    def answer(self, request: Request, *, writes_cache: bool) -> tuple[Step, Request]:
        """The next step, and the request with its number and its bill."""
        step = self.script(request) if callable(self.script) else None
        with self._lock:
            number = len(self.requests) + 1
            step = step or self.script[min(number, len(self.script)) - 1]
            tokens = Tokens()
            if not isinstance(step, Fail | Hang):
                tokens = step.tokens or Tokens(
                    input=100 + number,
                    cache_write=200 + 3 * number if writes_cache else 0,
                    cache_read=1000 + 7 * number,
                    output=20 + 11 * number,
                )
            self.requests.append(replace(request, number=number, tokens=tokens))
            return step, self.requests[-1]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_) -> None:
        pass

    def do_GET(self) -> None:
        self._send(404, {"error": {"message": "Not found"}})

    def do_POST(self) -> None:
        server = self.server.model
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if "count_tokens" in self.path or "countTokens" in self.path:
            return self._send(200, {"input_tokens": 100, "totalTokens": 100})
        if not (dialect := dialect_for(self.path)):
            return self.do_GET()
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = dialect.read(Request(self.path, headers, json.loads(content)))
        step, request = server.answer(request, writes_cache=dialect.writes_cache)
        if isinstance(step, Hang):
            server.closed.wait()
        elif isinstance(step, Fail):
            self._send(step.status, dialect.error(step))
        elif request.body.get("stream") or "streamGenerateContent" in self.path:
            self._stream(dialect.events(request, request.concrete(step)))
        else:
            self._send(200, dialect.reply(request, request.concrete(step)))

    def _send(self, status: int, body: dict) -> None:
        self._write(status, "application/json", json.dumps(body))

    def _stream(self, events: list) -> None:
        lines = []
        for event in events:
            name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            lines.append(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n")
        self._write(200, "text/event-stream", "".join(lines))

    def _write(self, status: int, kind: str, text: str) -> None:
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(text.encode())))
            if status >= 400:
                self.send_header("Retry-After", "0")
                self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(text.encode())
