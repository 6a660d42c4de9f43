"""The words that MiHaCo itself says to an agent."""

from evaluation.suite.tasks import STATEMENT, Task


def task_prompt(task: Task) -> str:
    """The same for every configuration: a change here changes what is measured."""
    start = f", starting from {task.module}" if task.manifest.grader else ""
    return (
        f"Read {STATEMENT} in the current folder and do what it asks. Your work is judged by the files that "
        f"you leave in this folder{start}. You can run Python to try your code. "
        "Nobody is there to answer questions, so decide for yourself and finish the task."
    )


def with_instructions(prompt: str, instructions: str) -> str:
    return f"{prompt}\n\n{instructions.strip()}" if instructions.strip() else prompt
