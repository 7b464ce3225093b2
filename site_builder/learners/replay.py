"""Someone else's learner, from the states that it went through: numbers, models or functions."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from site_builder import limits
from site_builder.data.points import Points
from site_builder.errors import UserError, about
from site_builder.learners.history import History, State, Weights
from site_builder.learners.own_states import Model, Scorer, is_model, signed, state_of, weights_of
from site_builder.learners.run import Course, Run
from site_builder.learners.task import Task
from site_builder.terminal import note, with_progress

MIXED = "history: it has both numbers and models. Give one kind."


class Replay(Run):
    def __init__(self, task: Task, history: object) -> None:
        super().__init__(task)
        self.wrong_counts: list[int] = []  # Of models, which are slow to ask again.
        self.states = History(self.kept(history), task.data, task.vectors)

    def kept(self, history: Any) -> Sequence[State]:
        states = each_state(history, self.task)
        if (first := next(states, None)) is None:
            raise UserError("history: it has no states. A generator can be read only once.")
        if isinstance(first, Weights):
            kept = [first, *states]
            if not all(isinstance(each, Weights) for each in kept):
                raise UserError(MIXED)
            self.note_a_bias_that_comes_first(kept[-1])
            return kept
        copies, opening = Copies(), first.scores(self.vectors)
        self.add(first, copies)
        for state in with_progress(states, "states"):
            self.add(state, copies)
        if not np.allclose(copies[0].scores(self.vectors), opening):
            raise UserError(
                "history: its first state no longer gives the scores that it gave. A function must "
                "not be random, nor read from another module what training goes on to change."
            )
        with about("history"):
            signed(copies[-1])
        return copies

    def add(self, state: State, copies: "Copies") -> None:
        if len(copies) == limits.FRAMES:
            raise UserError(f"history: the limit is {limits.FRAMES:,} models. Yield fewer.")
        if not isinstance(state, Scorer) or not isinstance(state.function, Model):
            raise UserError(MIXED)
        self.wrong_counts.append(state.function.wrong)
        copies.append(state)

    def note_a_bias_that_comes_first(self, last: Any) -> None:
        if self.task.data.ones is None and self.options.bias:
            given, turned = (
                (self.task.data.leads(Weights(vector).scores(self.vectors)) > 0).mean()
                for vector in (last.vector, np.roll(last.vector, -1, axis=-1))
            )
            if turned > 0.95 and turned > given + 0.1:
                note(
                    f"The last weights get {given:.0%} right, but would get {turned:.0%} if their "
                    "first number were the bias. It is read as the weights, and then the bias."
                )

    @property
    def boundary(self) -> str:
        """A model's may be straight, bent or in pieces."""
        return super().boundary if self.is_linear else "border"

    def changed(self, **changes: Any) -> Run:
        raise UserError(f"{next(iter(changes))}: a history is shown as it is, and not run again.")

    @cached_property
    def held_out(self) -> tuple[Run, Points]:
        """It may have seen every row of its table, so none of those is fresh."""
        training, fresh = self.task.split
        return self, fresh if training is self.task else fresh.take(np.arange(0))

    @cached_property
    def points_wrong(self) -> Course:
        if not self.wrong_counts:
            return super().points_wrong
        return Course("wrong", np.arange(len(self.states)), np.array(self.wrong_counts, float))

    def wrong_after(self, corrections: int) -> int:
        known = self.wrong_counts
        return known[corrections] if known else super().wrong_after(corrections)


def each_state(history: Any, task: Task) -> Iterator[State]:
    """One at a time, so that a generator's model is met before it changes."""
    if (
        is_model(history)
        or not isinstance(history, Iterable)
        or (not isinstance(history, Iterator) and is_one_state(history, task))
    ):
        history = [history]
    elif isinstance(history, Sequence) and len(history) > 1:
        parts = [each[0] if isinstance(each, tuple) and each else each for each in history]
        if all(each is parts[0] for each in parts) and not np.isscalar(parts[0]):
            raise UserError(
                "history: every state in it is the same object, as training left it. Keep a copy "
                "at each step, as with w.copy(), or yield the states from a generator."
            )
    for count, given in enumerate(history):
        if count > limits.CORRECTIONS:
            raise UserError(f"history: the limit is {limits.CORRECTIONS:,} steps. Keep fewer.")
        with about(f"history: state {count:,}"):
            state = state_of(given, task)
        yield state


def is_one_state(history: Any, task: Task) -> bool:
    """Numbers alone, or a pair (w, b), and not a list of such."""
    if len(history) and np.isscalar([*history][-1]):
        return True
    try:
        weights_of(history, task)
    except UserError:
        return False
    return task.data.many or isinstance(history, tuple)


class Copies(Sequence[State]):
    """Each model as it was when it came. They are kept on disk, so memory stays flat."""

    def __init__(self) -> None:
        with tempfile.NamedTemporaryFile(prefix="only-when-wrong-", delete=False) as file:
            self.path, self.starts = Path(file.name), list[int]()
        weakref.finalize(self, self.path.unlink, missing_ok=True)

    def append(self, state: State) -> None:
        with self.path.open("ab") as file:
            self.starts.append(file.tell())
            pickle.dump(state, file)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        with self.path.open("rb") as file:
            file.seek(self.starts[index])
            return pickle.load(file)
