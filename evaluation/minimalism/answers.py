"""One snapshot as the minimalism track reads it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from evaluation.minimalism.size import Size, size_of
from evaluation.minimalism.sources import Code, code_in
from evaluation.minimalism.stubs import is_stub
from evaluation.suite.files import Files, overlay
from evaluation.suite.tasks import Task


@dataclass(frozen=True)
class Answer:
    task: Task
    snapshot: Files

    @cached_property
    def before(self) -> Mapping[str, Code]:
        return code_in(self.task.starter)

    @cached_property
    def after(self) -> Mapping[str, Code]:
        return code_in(overlay(self.task.starter, self.snapshot))

    @cached_property
    def size(self) -> Size:
        return size_of(self.before, self.after)

    @property
    def changed_source(self) -> dict[str, str]:
        return {
            name: code.source
            for name, code in self.after.items()
            if code.source != self.before.get(name, Code()).source
        }

    @cached_property
    def is_stub(self) -> bool:
        return not self.changed_source or is_stub(self.after)
