"""States as users have them: weights as numbers, a fitted model, or a function."""

import io
import math
import multiprocessing
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import cloudpickle
import numpy as np

from site_builder import limits
from site_builder.data.points import Floats, for_each_class, vectors_of
from site_builder.errors import UserError, listing
from site_builder.learners.history import State, Weights
from site_builder.learners.run import COLOURS, Run
from site_builder.learners.task import Task, weights_wanted
from site_builder.tables.cells import key_of
from site_builder.words.numbers import counted

METHODS = "decision_function", "predict_proba", "predict"  # The smoothest first.


def is_model(given: object) -> bool:
    return callable(given) or any(hasattr(given, method) for method in METHODS)


def state_of(given: Any, task: Task) -> State:
    """As it scores what the task's learner would see."""
    return Scorer(Model(given, task), task) if is_model(given) else weights_of(given, task)


def weights_of(given: Any, task: Task) -> Weights:
    """The weights and then the bias, or a pair of those. A column of ones may hold the bias."""
    *each, width = shape = task.start.shape
    rows, ones, columns = math.prod(each), task.data.ones, len(task.data.columns)
    try:
        is_pair = isinstance(given, tuple | list) and len(given) == 2 and np.ndim(given[0])
        parts = [np.array(part, float) for part in (given if is_pair else [given])]
    except (TypeError, ValueError):
        raise UserError(
            f"a {type(given).__name__} of this kind is no state. Give numbers, a pair (w, b), a "
            "fitted model or a function."
        ) from None
    count = sum(part.size for part in parts)
    if not all((np.abs(part) <= limits.LARGEST_VALUE).all() for part in parts):
        raise UserError("its weights are not finite, or are past 10³⁰. Has the learner diverged?")
    if all(part.size and part.size % rows == 0 for part in parts):
        table = np.hstack([part.reshape(rows, -1) for part in parts])
        if (
            ones is not None
            and table.shape[1] in (width, width + 1)
            and parts[0].size >= rows * width
        ):
            bias = table[:, ones] + table[:, width:].sum(axis=1)
            table = np.column_stack([np.delete(table[:, :width], ones, axis=1), bias])
        if table.shape[1] == width - 1 and not task.options.bias:
            table = np.column_stack([table, np.zeros(rows)])
        if table.shape[1] == width and not task.options.bias and table[:, -1].any():
            raise UserError("it has a bias, but bias is set to false.")
        if table.shape[1] == width:
            return Weights(table.reshape(shape))
    needed, wanted = weights_wanted(task.options, task.data)
    raise UserError(
        f"it has {counted(count, 'number')}, but these points need {needed:,}: {wanted}."
        + " If it has no bias, set bias to false." * (count == rows * (width - 1))
        + f" There are {columns} columns, and added features." * (width > columns + 1)
    )


def boundary_of(given: Any, task: Task) -> State:
    """One state, or a run's answer. Either may have features and units of its own."""
    if is_model(given):
        return signed(state_of(given, task))
    own, swapped = task, False
    if isinstance(given, Run):
        own, state = given.task, given.answer
        swapped = own.data.columns == task.data.columns[::-1]
        if len(own.data.columns) != len(task.data.columns):
            raise UserError(f"it has {len(own.data.columns)} columns, and the picture has two.")
    else:
        # A plain line will do among added features, and one with a bias in a run with none.
        line = task.changed(features="plain", bias=True, start="zero")
        with suppress(UserError):
            own = line if weights_of(given, line) else task
        state = weights_of(given, own)
    scale, features, turn = own.scale, own.options.features, -1 if swapped else 1
    return Scorer(
        lambda rows: state.scores(vectors_of(scale.apply(rows[:, ::turn]), features)), task
    )


def signed(state: State) -> State:
    """Refuses a function of probabilities or labels, which would call every point pink."""
    if isinstance(state, Scorer) and getattr(state.function, "never_negative", False):
        raise UserError(
            "its scores all lie from 0 to 1, but a positive score is pink and a negative one "
            "violet. Subtract 0.5, or give the model itself."
        )
    return state


class Scorer:
    """A function of the points in the table's own units."""

    def __init__(self, function: Callable[[Floats], Floats], task: Task) -> None:
        self.function, self.scale, self.width = function, task.scale, len(task.data.columns)

    def scores(self, vectors: Floats) -> Floats:
        return self.function(vectors[:, : self.width] * self.scale.spread + self.scale.centre)

    def __getstate__(self) -> bytes:
        """By value, with all that a function has closed over."""
        try:
            Packer(file := io.BytesIO()).dump(vars(self))
        except (TypeError, pickle.PicklingError) as error:
            raise UserError(f"a model cannot be copied, to be drawn later: {error}.") from None
        return file.getvalue()

    def __setstate__(self, data: bytes) -> None:
        vars(self).update(Unpacker(io.BytesIO(data)).load())


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def persistent_id(self, part: object) -> Floats | None:
        """Models keep growing lists of their losses, whose numbers are slow to copy one by one."""
        is_log = type(part) is list and {*map(type, part)} == {np.float64}
        return np.array(part) if is_log else None


class Unpacker(pickle.Unpickler):
    def persistent_load(self, numbers: Floats) -> list[float]:
        return [*numbers]


class Model:
    """Scores a column to a class, in the points' order of classes, however the model has them."""

    def __init__(self, model: Any, task: Task) -> None:
        self.model, self.data = model, task.data.take(np.arange(0))
        self.keys = [*map(key_of, task.data.classes)]
        self.order = np.arange(len(self.keys))
        if hasattr(model, "classes_"):
            self.order = self.places(model.classes_, whole=True)
        *smoother, plainest = [name for name in METHODS if hasattr(model, name)] or ["__call__"]
        values = task.data.values
        found = self.scores(plainest, values, strict=True)
        self.wrong = int((task.data.leads(found) <= 0).sum())
        self.never_negative = plainest == "__call__" and found.ndim == 1
        self.never_negative &= bool(0 <= found.min() < found.max() <= 1)
        # Some models' scores, such as those of one class against another, are not their guesses.
        agree = (
            m
            for m in smoother
            if np.array_equal(guesses(self.scores(m, values, True)), guesses(found))
        )
        self.method = next(agree, plainest)

    def __call__(self, values: Floats) -> Floats:
        return self.scores(self.method, values)

    def scores(self, method: str, values: Floats, strict: bool = False) -> Floats:
        raw = self.asked(method, values)
        raw = raw[:, 0] if raw.shape[1:] == (1,) else raw
        count = len(self.keys)
        if method == "predict" and raw.ndim == 1:
            return self.from_labels(raw)
        if raw.shape == (len(values),) and count == 2:
            raw = np.column_stack([1 - raw if method == "predict_proba" else 0 * raw, raw])
        if raw.shape != (len(values), count):
            if method == "decision_function" and hasattr(self.model, "predict"):
                return np.zeros(0)  # It has a column to each pair of classes.
            wanted = "one score" if count == 2 else f"{count} scores, one for each class,"
            raise UserError(f"give {wanted} to each of {len(values):,} rows, not {raw.shape}.")
        scores = raw.astype(float)
        if strict and np.isnan(scores).any():
            raise UserError("its scores are not numbers. Has the learner diverged?")
        if method == "predict_proba":  # As logarithms they bend less. A tie goes to the first.
            scores = np.log(scores + 1e-12) - 1e-12 * np.arange(count)
        scores = np.nan_to_num(scores, posinf=1e30, neginf=-1e30)
        return self.as_ours(scores[:, np.argsort(self.order)])

    def from_labels(self, labels: Any) -> Floats:
        ends = [-1.0, 1.0] if self.data.classes == COLOURS else self.keys
        if labels.dtype.kind == "f" and not np.isin(labels, (-1, 0, 1)).all():
            match ends:
                case [float(low), float(high)]:  # It may be a regression onto the two labels.
                    return np.asarray((labels - (low + high) / 2) * np.sign(high - low))
        names, which = np.unique(labels, return_inverse=True)
        return self.as_ours(np.eye(len(self.keys))[self.places(names)[which]])

    def as_ours(self, scores: Floats) -> Floats:
        """From a column to each class."""
        return scores if self.data.many else scores[:, 1] - scores[:, 0]

    def places(self, names: Any, whole: bool = False) -> Any:
        """Of the model's classes among the points'."""
        names = [str(name) for name in np.asarray(names).tolist()]
        keys = [key_of(name) for name in names]
        # Two classes are often called 0 and 1 in one place, and −1 and +1 in another.
        ours: list[Any] = [0, 1] if self.data.classes == COLOURS else self.keys
        if len(ours) == 2 >= len(keys) and 1 in ours and {*keys, *ours} <= {-1, 0, 1}:
            return np.array([ours.index(1) if key == 1 else 1 - ours.index(1) for key in keys])
        if not set(keys) <= set(self.keys) or (whole and len(keys) != len(self.keys)):
            raise UserError(
                f"the model's classes are {listing(names)}, but the points' are "
                f"{listing(self.data.classes)}."
            )
        return np.array([*map(self.keys.index, keys)])

    def asked(self, method: str, values: Floats) -> Any:
        one_thread_in_a_worker(os.getpid())
        rows: Any = values.copy()
        names = getattr(self.model, "feature_names_in_", None)
        try:
            if names is not None:
                import pandas

                rows = pandas.DataFrame(values, columns=self.data.columns)
                rows = (
                    rows[names]
                    if self.data.ones is None
                    else rows.reindex(columns=names, fill_value=1)
                )
            elif self.data.ones is not None:
                rows = np.insert(values, self.data.ones, 1, axis=1)
            return np.asarray(getattr(self.model, method)(rows))
        except Exception as error:
            raise UserError(
                f"it cannot score rows of {listing(self.data.columns)}: "
                f"{type(error).__name__}: {error}"
            ) from error


def guesses(scores: Floats) -> Any:
    return for_each_class(np.atleast_2d(scores.T)).argmax(axis=0)


@cache
def one_thread_in_a_worker(_process: int) -> None:
    """There is a worker to a core already, and OpenMP's threads would hang after a fork."""
    if multiprocessing.parent_process():
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)
