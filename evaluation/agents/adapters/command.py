"""Any program: run once a turn, with the prompt on standard input and the response on standard output."""

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from evaluation.agents import usage
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.events import LARGEST_COUNT
from evaluation.agents.failures import classify
from evaluation.agents.options import split_options
from evaluation.agents.programs import named_files
from evaluation.agents.protocol import LABEL, PASS_ENV, READABLE, Adapter
from evaluation.agents.records import ModelUsage, Tokens, Turn, Usage


class _Request(BaseModel):
    """One line of the usage file."""

    model_config = ConfigDict(extra="forbid")

    model: str = ""
    input: int = Field(ge=0, lt=LARGEST_COUNT)
    output: int = Field(ge=0, lt=LARGEST_COUNT)
    cache_write: int = Field(0, ge=0, lt=LARGEST_COUNT)
    cache_read: int = Field(0, ge=0, lt=LARGEST_COUNT)
    cost_usd: float | None = Field(None, ge=0, lt=LARGEST_COUNT, allow_inf_nan=False)


class Command(Adapter):
    title = "Any command"
    options = (LABEL, PASS_ENV, READABLE)
    provider_variables = (
        *("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL"),
        *("GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"),
    )
    preset = AgentConfiguration(name="My agent", adapter="command", options=("my-agent", "{task_md}"))

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        self._model = configuration.model
        self._command = list(split_options(configuration.options, self.options).rest)
        self._enclosure = enclosure
        self._turn = 0

    @classmethod
    def is_installed(cls) -> bool:
        return True

    def start(self, deadline: Deadline) -> str:
        enclosure, name = self._enclosure, self._command[0]
        for path in named_files(self._command, enclosure.private):
            enclosure.show(path)
        if name.startswith("/") or "/" not in name or not (enclosure.workspace / name).is_file():
            self._command[0] = str(enclosure.admit(name).path)
        return ""

    def send(self, prompt: str, deadline: Deadline) -> Turn:
        enclosure = self._enclosure
        self._turn += 1
        report = enclosure.scratch / f"mihaco-usage-{self._turn}.jsonl"
        enclosure.environment["MIHACO_USAGE_FILE"] = enclosure.inside(report)
        enclosure.environment |= {"MIHACO_TURN": str(self._turn), "MIHACO_MODEL": self._model}
        outcome = enclosure.run(self._command, deadline, stdin=prompt)
        words = outcome.stderr.strip() or outcome.stdout.strip()
        failure = f"The command exited with code {outcome.exit_code}. {words}"
        return Turn(
            prompt=prompt,
            response=outcome.stdout.strip(),
            usage=self._usage(enclosure.read(report)),
            timed_out=outcome.exit_code is None,
            error=classify(failure) if outcome.exit_code else None,
            raw=outcome.stdout,
        )

    def stop(self) -> None:
        pass

    def _usage(self, report: bytes) -> Usage:
        try:
            lines = [_Request.model_validate_json(line) for line in report.splitlines() if line.strip()]
        except ValidationError as error:
            problem = error.errors()[0]
            field = "".join(f"{name}: " for name in problem["loc"])
            self._enclosure.note(f"The usage file was not used. {field}{problem['msg']}.")
            return Usage()
        if not lines:
            return Usage()
        requests = [
            ModelUsage(
                model=line.model or self._model or "unknown",
                tokens=Tokens(**line.model_dump(include=set(Tokens.model_fields))),
            )
            for line in lines
        ]
        costs = [line.cost_usd for line in lines if line.cost_usd is not None]
        return usage.from_requests(requests, sum(costs) if len(costs) == len(lines) else None)
