"""Step chains: `solution.py --step K --in PREV --out OUT`, each step fed the solution's own last output."""

import hashlib
import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evaluation.kit.solution import Workspace


@dataclass(frozen=True)
class Chain:
    results: tuple[Any, ...]  # the data of steps 1, 2, ... as far as they kept the protocol
    stopped: str  # why there are no more

    def data(self, step: int) -> Any:
        """Fails the test unless this step and all before it ran and proved what they had read."""
        __tracebackhide__ = True
        if step > len(self.results):
            raise AssertionError(self.stopped)
        return self.results[step - 1]


def run_chain(workspace: "Workspace", first_input: bytes, steps: int) -> Chain:
    """For a module-scoped fixture. A step that exits with an error costs only itself and the later ones."""
    results: list[Any] = []
    given = first_input
    for step in range(1, steps + 1):
        try:
            data, given = _run_step(workspace, step, given)
        except AssertionError as error:
            return Chain(tuple(results), f"Step {step} {error}")
        results.append(data)
    return Chain(tuple(results), f"The chain has only {steps} steps.")


def _run_step(workspace: "Workspace", step: int, given: bytes) -> tuple[Any, bytes]:
    folder = f"chain-{hashlib.sha256(given).hexdigest()[:8]}-{step}"
    source = workspace.write(f"{folder}/in.json", given)
    finished = workspace.run("--step", step, "--in", source, "--out", f"{folder}/out.json")
    if finished.returncode:
        raise AssertionError(f"exited with status {finished.returncode}: {finished.stderr[-500:]}")
    if "out.json" not in workspace.names(folder):
        raise AssertionError("wrote no output.")
    written = workspace.read_bytes(f"{folder}/out.json")
    try:
        output = json.loads(written)
    except (ValueError, RecursionError):
        raise AssertionError("wrote something other than JSON.") from None
    if not isinstance(output, dict) or "data" not in output or output.get("step") != step:
        raise AssertionError(f'did not write an object with "step": {step} and "data".')
    if output.get("provenance") != hashlib.sha256(given).hexdigest():
        raise AssertionError("gave a provenance that is not the SHA-256 of its input's bytes.")
    return output["data"], written
