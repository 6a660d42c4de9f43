"""One question to a judge's model, through the anthropic or the openai client.

Each is imported on use, which takes seconds. Each retries a busy or unreachable server twice by itself.
"""

from typing import Any

from evaluation.agents.records import Tokens
from evaluation.agents.usage import from_inclusive
from evaluation.errors import EngineError, InputError
from evaluation.judging.judges import Judge
from evaluation.record import Record

_MAX_TOKENS = 16_000
_REFUSES_A_SCHEMA = (400, 422, 500, 501)  # local servers differ on how they say so


class Question(Record):
    system: str
    user: str
    reply_schema: dict[str, Any]


class Reply(Record):
    text: str
    model: str
    tokens: Tokens | None = None
    stopped_by: str = ""  # why the model did not finish, such as its token limit


class JudgeUnavailable(EngineError):
    def __init__(self, message: str, status: int | None = None, *, worth_retrying: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.worth_retrying = worth_retrying


def ask(judge: Judge, question: Question) -> Reply:
    try:
        return _ask(judge, question, structured=True)
    except JudgeUnavailable as error:
        if error.status not in _REFUSES_A_SCHEMA:
            raise
    return _ask(judge, question, structured=False)


def _ask(judge: Judge, question: Question, *, structured: bool) -> Reply:
    try:
        key = judge.api_key()
    except InputError as error:
        raise JudgeUnavailable(str(error)) from None
    send = _ask_anthropic if judge.provider == "anthropic" else _ask_openai
    try:
        return send(judge, key, question, structured)
    except (AttributeError, IndexError, TypeError, ValueError):
        # Neither client validates an answer: a web page comes back as a string, a missing field as None.
        problem = f"did not answer as an {judge.provider} server does. Check its base_url."
        raise JudgeUnavailable(f"The judge {judge.name!r} {problem}") from None


def _ask_anthropic(judge: Judge, key: str, question: Question, structured: bool) -> Reply:
    import anthropic

    shape: Any = {"format": {"type": "json_schema", "schema": question.reply_schema}}
    address = judge.base_url.rstrip("/").removesuffix("/v1") or None  # this client adds /v1
    try:
        with anthropic.Anthropic(api_key=key, base_url=address, timeout=judge.timeout_seconds) as client:
            message = client.messages.create(
                model=judge.model,
                max_tokens=_MAX_TOKENS,
                system=question.system,
                messages=[{"role": "user", "content": question.user}],
                output_config=shape if structured else anthropic.omit,
            )
    except anthropic.APIError as error:
        raise _unavailable(judge, key, error) from None
    finished = message.stop_reason in ("end_turn", "stop_sequence", None)
    return Reply(
        text=_storable("".join(block.text for block in message.content if block.type == "text")),
        model=message.model or judge.model,
        tokens=_anthropic_tokens(message.usage),
        stopped_by="" if finished else str(message.stop_reason),
    )


def _anthropic_tokens(usage: Any) -> Tokens | None:
    if usage is None or not usage.input_tokens or usage.output_tokens is None:
        return None
    written, read = usage.cache_creation_input_tokens or 0, usage.cache_read_input_tokens or 0
    return Tokens(input=usage.input_tokens, cache_write=written, cache_read=read, output=usage.output_tokens)


def _ask_openai(judge: Judge, key: str, question: Question, structured: bool) -> Reply:
    import openai

    schema = {"name": "verdict", "strict": True, "schema": question.reply_schema}
    shape: Any = {"type": "json_schema", "json_schema": schema}
    try:
        with openai.OpenAI(
            api_key=key, base_url=judge.base_url or None, timeout=judge.timeout_seconds
        ) as client:
            completion = client.chat.completions.create(
                model=judge.model,
                messages=[
                    {"role": "system", "content": question.system},
                    {"role": "user", "content": question.user},
                ],
                response_format=shape if structured else openai.omit,
            )
    except openai.APIError as error:
        raise _unavailable(judge, key, error) from None
    choice = completion.choices[0]
    return Reply(
        text=_storable(choice.message.content or ""),
        model=completion.model or judge.model,
        tokens=_openai_tokens(completion.usage),
        stopped_by=choice.finish_reason if choice.finish_reason in ("length", "content_filter") else "",
    )


def _openai_tokens(usage: Any) -> Tokens | None:
    if usage is None or not usage.prompt_tokens or usage.completion_tokens is None:
        return None
    read = getattr(usage.prompt_tokens_details, "cached_tokens", 0) or 0
    written = getattr(usage.prompt_tokens_details, "cache_write_tokens", 0) or 0
    return from_inclusive(usage.prompt_tokens, usage.completion_tokens, cache_read=read, cache_write=written)


def _unavailable(judge: Judge, key: str, error: Exception) -> JudgeUnavailable:
    status = getattr(error, "status_code", None)
    said = _storable(" ".join(str(error).split()))
    if judge.api_key_env or not judge.base_url:  # a server may repeat the key that it refuses
        said = said.replace(key, "[key]")
    problem = f"answered {status}" if status else "cannot be reached"
    passing = status is None or status in (408, 409, 429) or status >= 500
    message = f"The judge {judge.name!r} {problem}: {said[:300]}"
    return JudgeUnavailable(message, status, worth_retrying=passing)


def _storable(text: str) -> str:
    """JSON can spell half a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
