"""Putting together what a grader's process needs to know."""

import os
from pathlib import Path

from evaluation.errors import InputError
from evaluation.kit.assignment import Assignment
from evaluation.limits import Limits
from evaluation.locations import private_folders
from evaluation.sandbox.availability import has_sandbox
from evaluation.sandbox.confinement import Confinement
from evaluation.sandbox.interpreter import grading_interpreter
from evaluation.suite.files import Files, walk
from evaluation.suite.snapshots import snapshot_of, workspace_of
from evaluation.suite.tasks import Task, load_task


def confinement_for(task: Task) -> Confinement:
    python = grading_interpreter()
    hidden = private_folders(task.suite_root, *python.bundles)
    return Confinement(python.executable, has_sandbox(), python.mounts, hidden, Limits.from_environment())


def assignment_for(task: Task, snapshot: Files) -> Assignment:
    manifest = task.manifest
    workspace = workspace_of(task, snapshot)
    return Assignment(
        workspace, task.module, manifest.packages, manifest.budget_seconds, confinement_for(task)
    )


def assignment_from_environment(task_folder: Path) -> Assignment:
    """For a grader that is run directly with pytest."""
    task = load_task(task_folder)
    return assignment_for(task, snapshot_of(task, _workspace_from_environment(task)))


def _workspace_from_environment(task: Task) -> Files:
    if named := os.environ.get("PYBENCH_SOLUTION_DIR"):
        return _read(Path(named))
    if root := os.environ.get("PYBENCH_CANDIDATE_ROOT"):
        return _read(Path(root, task.path))
    variant = os.environ.get("PYBENCH_VARIANT") or "gold"
    if (reference := {"gold": task.gold, "broken": task.broken}.get(variant)) is None:
        raise InputError(f"{task.id} has no {variant} reference solution.")
    return reference


def _read(folder: Path) -> Files:
    if not folder.is_dir():
        raise InputError(f"The solution's folder {folder} does not exist.")
    return {
        name: Path(entry).read_bytes() for name, entry in walk(folder) if entry.is_file(follow_symlinks=False)
    }
