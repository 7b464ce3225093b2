"""A run: a task, the history of a learner on it, and the numbers that follow from those two."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from site_builder.advice import setting
from site_builder.data.points import FEATURES, Floats, Indices, Points, Scale, dot
from site_builder.errors import UserError
from site_builder.geometry.hulls import Widest
from site_builder.geometry.margin import Geometry
from site_builder.learners.history import History, LazyStates, State, Weights
from site_builder.learners.task import Task
from site_builder.options import RULES
from site_builder.words.catalogue import noted
from site_builder.words.sentences import as_read, say

Step = dict[str, Any]
COLOURS = Points._field_defaults["classes"]
AXES = Points._field_defaults["columns"]
MOST_MOMENTS = 400


class Course(NamedTuple):
    measure: str  # As the catalogue knows it: "wrong".
    counts: Indices  # Of corrections.
    values: Floats


@dataclass
class Record:
    """What a learner that goes pass by pass notes on its way."""

    mistakes_per_pass: list[int]  # The points that were wrong when it looked at them.
    steps_per_pass: list[int]
    corrected: Indices | None = None  # The point behind each step, where there is one.
    # With many classes, the one that each correction took its point from.
    rivals: Indices = field(default_factory=lambda: np.zeros(0, np.intp))
    loss_per_pass: list[float] | None = None  # The mean after each pass, if it descends one.


def held(path: str) -> Any:
    """A run's own name for something that it holds."""
    return property(attrgetter(path))


class Run:
    """A learner is a subclass that gives `states`, or else a `record` and `state_after`.

    Nothing is learned until they are asked for."""

    unit: ClassVar = "step"  # What takes it from one state to the next. Or else a "correction".
    answers_apart: ClassVar = False  # Whether it answers with another state than its latest.
    scores_all: ClassVar = False  # Whether its rule scores every point at each correction.
    keeps_counts: ClassVar = False  # Whether it knows only how often each point was wrong.
    band: ClassVar = 0  # It wants every point to lead by more than this.
    pen: ClassVar[tuple[str, float]] = "muted", 1.5  # Its colour and width, among other rules.

    title: str = held("task.title")
    points: int = held("task.points")
    counts: list[int] = held("task.counts")
    left_out: int = held("task.left_out")
    eta: float = held("task.eta")
    scale: Scale = held("task.scale")
    vectors: Floats = held("task.vectors")
    examples: Floats = held("task.exact.floats")
    separable: bool | None = held("task.separable")
    geometry: Geometry = held("task.geometry")
    radius: float = held("task.geometry.radius")
    margin: float | None = held("task.geometry.margin")
    widest_line: Widest | None = held("task.widest_line")

    corrected: Indices | None = held("record.corrected")
    rivals: Indices = held("record.rivals")
    mistakes_per_pass: list[int] = held("record.mistakes_per_pass")
    steps_per_pass: list[int] = held("record.steps_per_pass")
    loss_per_pass: list[float] | None = held("record.loss_per_pass")

    def __init__(self, task: Task, within_limits: bool = False) -> None:
        """Past a limit it raises an error, or `within_limits` ends with the last pass that fits."""
        self.task, self.options = task, task.options
        self.within_limits = within_limits

    @property
    def data(self) -> Points:
        """Classes and columns with no names of their own go by the reader's words for them."""
        data = self.task.data
        if data.columns == AXES:
            data = data._replace(columns=(say("common.letter.x"), say("common.letter.y")))
        if data.classes == COLOURS:
            data = data._replace(classes=(say("common.violet"), say("common.pink")))
        return data

    @property
    def seen(self) -> Floats:
        """The points' columns, in the units that the learner sees."""
        return self.scale.apply(self.task.data.values)

    @property
    def pink(self) -> int:
        return self.points - self.violet

    @property
    def violet(self) -> int:
        self.task.data.insist_on_two('"pink" and "violet" count', 'For more, use "counts".')
        return self.counts[0]

    @property
    def widest(self) -> float | None:
        """From the widest line to its nearest point."""
        return self.widest_line.margin if self.widest_line else None

    @property
    def class_names(self) -> list[str]:
        """For a picture or a sentence. A file that is read back needs those of `data`."""
        return as_read(self.data.classes)

    @property
    def column_names(self) -> list[str]:
        return as_read(self.data.columns)

    @property
    def added(self) -> list[str]:
        """The names of the features that it sees beside its columns."""
        return [*map(noted, FEATURES[self.options.features])]

    @cached_property
    def states(self) -> History:
        """The state after 0, 1, 2, … corrections."""
        return History(LazyStates(self.corrections, self.state_after), self.task.data, self.vectors)

    def state_after(self, corrections: int) -> State:
        raise NotImplementedError

    @cached_property
    def answers(self) -> History:
        """What it would hand over after 0, 1, 2, … corrections."""
        return self.states

    @cached_property
    def answer(self) -> State:
        return self.answers[-1]

    def answer_at(self, corrections: int, looks: int) -> State:
        """Some answers move between one correction and the next."""
        return self.answers[corrections]

    def answer_between(self, corrections: int, part: float) -> State:
        """On the way to the next correction. Most answers wait, and then jump."""
        return self.answers[corrections]

    def loss_of(self, leads: Floats) -> Floats:
        """Of each y·z."""
        raise UserError("this figure shows the loss that a rule descends, and this run names none.")

    def changed(self, **changes: Any) -> "Run":
        """On the same points, with other options."""
        learner = learner_of(changes["rule"]) if "rule" in changes else type(self)
        return learner(self.task.changed(**changes))

    def insist(self, reason: str, **allowed: list[str]) -> None:
        """Refuses any other value of these options, which this rule could not honour."""
        for name, values in allowed.items():
            if getattr(self.options, name) not in values:
                rule = f'the rule "{self.options.rule}" {reason}'
                raise UserError(f"{name}: {rule}. Use {setting(**{name: values[0]})}.")

    def learned(self) -> Self:
        """Learns now, so that a refusal comes where its cause is known."""
        len(self.states)
        return self

    @cached_property
    def record(self) -> Record:
        """Empty, for a history that knows of no passes."""
        return Record([], [])

    @cached_property
    def corrections(self) -> int:
        return sum(self.steps_per_pass) if self.passes else len(self.states) - 1

    def visits(self) -> Iterator[tuple[int, Indices, Indices]]:
        """Every look, in stretches: the pass, the points, and where the mistakes came."""
        return iter(())  # Only a run that waits for mistakes has any.

    def counts_after(self, corrections: int) -> Indices:
        """How often each point had been corrected by then."""
        return np.bincount(np.asarray(self.corrected)[:corrections], minlength=self.points)

    @property
    def times_wrong(self) -> list[int] | None:
        return self.counts_after(self.corrections).tolist() if self.unit == "correction" else None

    @cached_property
    def looks_before(self) -> Indices:
        """How many looks came before each correction, and then before the end."""
        return np.arange(self.corrections + 1)

    @property
    def descends(self) -> bool:
        """Whether it goes down a loss, in many small steps."""
        return self.loss_per_pass is not None

    @property
    def usual_every(self) -> int:
        """A film keeps one step in this many."""
        return 1

    @property
    def passes(self) -> int:
        return len(self.mistakes_per_pass)

    @cached_property
    def pass_of(self) -> Indices:
        """The pass, from 1, in which each correction came."""
        return np.repeat(np.arange(1, self.passes + 1), self.steps_per_pass)

    @cached_property
    def course(self) -> Course | None:
        """What a chart shows of its progress, in place of the mistakes in each pass."""
        return self.points_wrong

    @cached_property
    def points_wrong(self) -> Course:
        counts = np.unique(np.linspace(0, self.corrections, MOST_MOMENTS).round().astype(np.intp))
        return Course("wrong", counts, np.array([*map(self.wrong_after, counts.tolist())], float))

    def wrong_after(self, corrections: int) -> int:
        return self.states.wrong(corrections)

    @property
    def converged(self) -> bool:
        """Whether it ended with nothing left to correct."""
        return not self.wrong

    @property
    def cut_short(self) -> bool:
        """Whether it was stopped although more passes might have ended it."""
        return False

    @property
    def bound(self) -> float | None:
        """The most corrections that it can make."""
        return None

    @property
    def weights(self) -> Any:
        return self.answer.weights if isinstance(self.answer, Weights) else None

    @property
    def bias(self) -> Any:
        return self.answer.bias if isinstance(self.answer, Weights) else None

    def vector_of(self, point: int) -> Floats:
        """What it sees of a point, to the nearest float."""
        return np.asarray(self.vectors[point])

    @cached_property
    def steps(self) -> list[Step]:
        return [step for batch in self.steps_in_batches() for step in batch]

    def steps_in_batches(self) -> Iterator[list[Step]]:
        """What `trace --json` says of each correction."""
        for count in range(self.corrections):
            state = self.states[count + 1]
            yield [
                {
                    "pass": int(self.pass_of[count]) if self.passes else None,
                    "point": None if self.corrected is None else int(self.corrected[count]),
                    "weights": getattr(state, "weights", None),
                    "bias": getattr(state, "bias", None),
                }
            ]

    @cached_property
    def wrong(self) -> int:
        """How many of its own points the answer gets wrong."""
        return self.answers.wrong(-1)

    @property
    def accuracy(self) -> float:
        return (self.points - self.wrong) / self.points

    def tested_on(self, fresh: Points) -> History:
        """The answers, as they judge the run's own points and then these."""
        both = self.data.joined(fresh)
        return History(self.answers.kept, both, self.task.inputs_of(both.values).floats)

    def accuracy_on(self, fresh: Points) -> float:
        return float(self.tested_on(fresh).right(-1)[self.points :].mean())

    @cached_property
    def held_out(self) -> tuple["Run", Points]:
        """A run that has not seen some points, and those points. There may be none."""
        training, fresh = self.task.split
        return self if training is self.task else type(self)(training, True), fresh

    @cached_property
    def accuracies(self) -> tuple[float, float | None]:
        """On the training points, and on fresh ones where there can be any."""
        run, fresh = self.held_out
        return run.accuracy, run.accuracy_on(fresh) if len(fresh.labels) else None

    @property
    def fresh_accuracy(self) -> float | None:
        with suppress(UserError):  # The second run, on a part of a table, may pass a limit.
            return self.accuracies[1]
        return None

    @property
    def fresh_error(self) -> float | None:
        return None if (right := self.fresh_accuracy) is None else round(1 - right, 15)

    @property
    def closest(self) -> float | None:
        """From the last line to its nearest point, among the features that the learner sees."""
        if not self.has_line or not (weights := np.array(self.weights)).any():
            return None
        nearest = int(np.abs(self.answer.scores(self.vectors)).argmin())
        return float(abs(self.answers.score(-1, nearest)) / np.sqrt(dot(weights, weights)))

    @property
    def boundary(self) -> str:
        """What its boundary is. Sentences about it have a form for each."""
        if len(self.data.columns) > 2:
            return "plane"
        return "line" if self.options.features == "plain" and self.is_linear else "curve"

    @property
    def sought(self) -> str:
        """The form of a sentence on what can separate the points, such as "line_origin"."""
        form = f"many_{self.boundary}" if self.task.data.many else self.boundary
        return form if self.options.bias else f"{form}_origin"

    @property
    def is_linear(self) -> bool:
        """Whether its states are `Weights`."""
        return isinstance(self.answer, Weights)

    @property
    def has_line(self) -> bool:
        """Whether each is one set of weights, and so one line or conic, with w as its arrow."""
        return self.is_linear and not self.task.data.many

    @property
    def name(self) -> str:
        """Who a sentence about it is about."""
        rule = self.options.rule
        return say(f"runs.learner.{rule}" if isinstance(self, learner_of(rule)) else "runs.model")

    def verdict(self) -> str:
        if not self.wrong:
            return say("runs.verdict.right")
        return say("runs.verdict.some", count=self.points - self.wrong, points=self.points)

    def about_state(self, count: int) -> str:
        right = self.points - self.wrong_after(count)
        return say("runs.verdict.some", count=right, points=self.points)

    def about_answer(self) -> str:
        """What it hands over, where that is not simply its last state."""
        return ""


def learner_of(rule: str) -> type[Run]:
    module = import_module(RULES[rule].module)
    own = (each for each in vars(module).values() if isinstance(each, type))
    return next(
        each for each in own if issubclass(each, Run) and each.__module__ == module.__name__
    )


def run_of(task: Task, within_limits: bool = False) -> Run:
    """By the rule that the task's options name."""
    return learner_of(task.options.rule)(task, within_limits)
