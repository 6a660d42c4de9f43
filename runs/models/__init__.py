from runs.models.blobs import Blob
from runs.models.calibrations import JudgeCalibration
from runs.models.checks import Check
from runs.models.configurations import Configuration, Origin
from runs.models.failures import Failure
from runs.models.repeats import Repeat
from runs.models.results import Result
from runs.models.revisions import Item, SuiteRevision
from runs.models.runs import Halt, Run, Status
from runs.models.scenarios import AddedScenario
from runs.models.tallies import Tally
from runs.models.tokens import ApiToken
from runs.models.trials import Stage, State, Trial
from runs.models.turns import Turn
from runs.models.workers import Worker

__all__ = [
    "AddedScenario",
    "ApiToken",
    "Blob",
    "Check",
    "Configuration",
    "Failure",
    "Halt",
    "Item",
    "JudgeCalibration",
    "Origin",
    "Repeat",
    "Result",
    "Run",
    "Stage",
    "State",
    "Status",
    "SuiteRevision",
    "Tally",
    "Trial",
    "Turn",
    "Worker",
]
