"""Training, or replaying what was trained elsewhere, and the run that comes of it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from site_builder.advice import advising
from site_builder.api.sources import run_for, split_options
from site_builder.content.project import nearby_content
from site_builder.content.settings import read_site
from site_builder.errors import Problems, about
from site_builder.files import read_bytes, shown
from site_builder.learners import run as core
from site_builder.learners.own_states import is_model
from site_builder.options import NOTATION, OPTIONS
from site_builder.runs import repeats, trace
from site_builder.runs.check import Check, check
from site_builder.runs.facts import FACTS
from site_builder.runs.report import outcome
from site_builder.tables.cells import key_of
from site_builder.tables.weights import read_weights, table_of, weight_columns
from site_builder.terminal import note
from site_builder.words.catalogue import ENGLISH, speaking

if TYPE_CHECKING:  # Drawing needs matplotlib, which is slow to import.
    from site_builder.api.figures import Figure


class Run:
    """A finished run. Every key of `trace --json` is an attribute, as is every quotable number."""

    def __init__(self, run: core.Run, notation: str | None = None) -> None:
        self.core, self.notation = run.learned(), notation

    def speaking(self) -> AbstractContextManager[None]:
        """English, in its notation or else the site's. A fault in a site is no concern of a run."""
        notation = self.notation or read_site(nearby_content(), Problems()).notation
        return speaking(ENGLISH.in_notation(notation))

    def __getattr__(self, name: str) -> Any:
        if name in FACTS:
            return repeats.quotable(self.core, name)
        return object.__getattribute__(self, name) if name == "core" else getattr(self.core, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self.core), *FACTS})

    def figure(self, kind: str, /, **options: Any) -> "Figure":
        """A figure of this run. The keywords are picture options, and the kind's own."""
        return figure(kind, self, **options)

    def check(self, history: Any, /) -> Check:
        """Whether these weights are the run's, as true or false. Printed, it says where they part.

        `history` has a row to each correction or each look: a file's path, a frame or a list.
        """
        if not isinstance(history, str | PathLike):
            with self.speaking():
                return check(self.core, table_of(history))
        with about(shown(path := Path(history).expanduser())), self.speaking():
            answer = read_weights(read_bytes(path))
            for message in answer.notes:
                note(f"{shown(path)}: {message}")
            return check(self.core, answer)

    def __str__(self) -> str:
        with self.speaking():
            return trace.as_text(self.core)

    def __repr__(self) -> str:
        return f"<Run: {outcome(self.core)}>"

    def _repr_html_(self) -> str:
        with self.speaking():
            return trace.as_html(self.core)


def train(
    source: object, labels: object = None, /, title: str | None = None, **options: Any
) -> Run:
    """Runs the perceptron, or the learner that `rule` names. The keywords are the run options.

    `source` is the name of a scenario or a generator, a file's path, a data frame, or points with a
    row each. With `labels`, one to a point, every column is an input. `title` names it in charts.
    """
    return Run(*unlearned(source, labels, title, options))


@advising(drawing=False)
def unlearned(
    source: object, labels: object, title: str | None, options: dict[str, Any]
) -> tuple[core.Run, str | None]:
    """The run, and the notation in which it is to speak."""
    changes, speech = split_options(options, OPTIONS, NOTATION)
    run = run_for(source, labels, changes)
    run.task.title = run.title if title is None else str(title)
    return run, speech.get("notation")


def replay(
    history: Any, source: object, labels: Any = None, /, title: str | None = None, **options: Any
) -> Run:
    """The run of a learner of your own. The other arguments are as for `train`.

    `history` is a state, or a list, array or iterator of them. A state is the weights and the
    bias, a pair (w, b), a fitted model, or a function from rows of points to their scores.
    """
    if hasattr(history, "columns") and not is_model(history):
        history = iter(np.asarray(history)[:, weight_columns([*map(str, history.columns)])])
    first = history
    if isinstance(history, Iterator):
        first = next(history, None)
        history = iter([]) if first is None else chain([first], history)
    elif isinstance(history, list | tuple) and history:
        first = history[0]
    # A run is of two classes unless it names more. A history shows all that it knows of.
    known = getattr(first, "classes_", () if labels is None else [*{*np.ravel(labels).tolist()}])
    names = [str(name) for name in np.ravel(known).tolist() if name == name and name is not None]
    if len(names) > 2 and options.get("classes") is None:
        options["classes"] = sorted(names, key=lambda name: (isinstance(k := key_of(name), str), k))
    if not title and hasattr(first, "classes_"):  # A pipeline goes by its last step.
        title = type(first[-1] if hasattr(first, "named_steps") else first).__name__
    return train(source, labels, title, **options | {"history": [] if history is None else history})


class Repeats:
    """Many runs. Every key of `trace --repeat N --json` is an attribute."""

    def __init__(self, first: core.Run, notation: str | None = None) -> None:
        self.core, self.notation = first, notation
        vars(self).update(repeats.numbers_of(first))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def figure(self, kind: str = "spread", /, **options: Any) -> "Figure":
        """Their histogram. Any other kind shows the first run."""
        return figure(kind, self, **options)

    def __repr__(self) -> str:
        return repeats.as_text(self.core)


def repeat(
    runs: int, source: object, labels: object = None, /, title: str | None = None, **options: Any
) -> Repeats:
    """So many runs, on the seeds from `seed` up. The other arguments are as for `train`."""
    return Repeats(*unlearned(source, labels, title, options | {"repeat": runs}))


def figure(kind: str, sources: object, /, **options: Any) -> "Figure":
    """A figure of a run, or of any source that `train` takes alone, or of a list of these.

    The keywords are run options, picture options and the kind's own.
    """
    from site_builder.api.figures import Figure

    several = sources if isinstance(sources, list | tuple) else [sources]
    cores = [each.core if isinstance(each, Run | Repeats) else each for each in several]
    notations = (each.notation for each in several if isinstance(each, Run | Repeats))
    return Figure(kind, cores, next(notations, None), **options)
