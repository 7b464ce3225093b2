"""Fits a task to a kind of figure: it is shown as it is, shown with a caveat, or refused."""

from copy import copy
from functools import lru_cache
from typing import Any

from site_builder.drawing.kind import KindInfo
from site_builder.errors import UserError
from site_builder.learning.points import Points
from site_builder.options import RunOptions
from site_builder.runs.run import Run
from site_builder.runs.task import Task
from site_builder.values import as_text
from site_builder.words.sentences import say


def fitted(name: str, kind: KindInfo, task: Task) -> Task:
    check_needs(name, kind.needs, task)
    changes = tuple(substitutes(kind, task).items())
    return adapted(task, changes, "run" in kind.needs, colour_names())


@lru_cache(maxsize=4)
def adapted(
    task: Task, changes: tuple[tuple[str, Any], ...], as_run: bool, names: tuple[str, str]
) -> Task:
    """The same one for each size of a figure, so that they share what is worked out from it."""
    if changes:
        task = Task(task.options._replace(**dict(changes)), task.data, task.title, task.left_out)
    task = Run(task) if as_run and not isinstance(task, Run) else task
    if task.data.classes == Points._field_defaults["classes"]:
        task = copy(task)
        task.data = task.data._replace(classes=names)
    return task


def colour_names() -> tuple[str, str]:
    """What classes with no names of their own are called."""
    return say("common.violet"), say("common.pink")


def substitutes(kind: KindInfo, task: Task) -> dict[str, Any]:
    return {n: able[0] for n, able in kind.only.items() if getattr(task.options, n) not in able}


def caveat(kind: KindInfo, task: Task) -> str:
    """Names what was asked for and cannot be shown. Nobody asked for a default."""
    usual, changes = RunOptions._field_defaults, substitutes(kind, task)
    asked = [name for name in changes if getattr(task.options, name) != usual[name]]
    used = ", ".join(f"{name} = {as_text(changes[name])}" for name in asked)
    return say("figures.only", options=used) if asked else ""


def check_needs(name: str, needs: tuple[str, ...], task: Task) -> None:
    columns, classes = len(task.data.columns), len(task.data.classes)
    if task.options.shape and "or pictures" in needs:
        return
    if task.options.shape and "two columns" in needs:
        raise UserError(
            f'shape: "{name}" draws points on two axes, but a picture has an axis for each of its '
            f'{columns} pixels. "animation" and "weights" show pictures.'
        )
    if "two columns" in needs and columns != 2:
        raise UserError(
            f'columns: "{name}" has two axes, but {columns} columns are named. '
            "Name two; `trace` takes more."
        )
    if "two classes" in needs and classes != 2:
        raise UserError(f'classes: "{name}" shows two classes, but {classes} are named. Name two.')
