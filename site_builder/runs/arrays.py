"""The task of learning points that are in memory."""

from collections.abc import Mapping
from typing import Any

from site_builder.learners.task import Task
from site_builder.tables.arrays import read_arrays


def task_in_memory(table: Any, labels: Any, changes: Mapping[str, Any]) -> Task:
    options, (points, left_out, notes) = read_arrays(table, labels, changes)
    return Task(options, points, " / ".join(points.classes), left_out, notes)
