"""A figure: a kind, drawn for some runs at some size."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy, deepcopy
from functools import cached_property, lru_cache, partial
from typing import Any

import matplotlib

from site_builder.errors import UserError
from site_builder.learners.history import State
from site_builder.learners.own_states import boundary_of
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.options import RunOptions
from site_builder.plot.boundaries import other_lines, others
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import Kind, is_own, load_kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Mark
from site_builder.plot.own_drawings import When, checked
from site_builder.runs.loading import load_run
from site_builder.runs.sources import Snapshot, Source
from site_builder.values import Boundary, are_boundaries, as_text, with_boundaries
from site_builder.words.catalogue import ENGLISH, Catalogue, speaking
from site_builder.words.numbers import printable
from site_builder.words.sentences import say


@contextmanager
def default_settings() -> Iterator[None]:
    now, usual = matplotlib.rcParams, matplotlib.rcParamsDefault
    with matplotlib.rc_context(
        {k: usual[k] for k in usual if k != "backend" and now[k] != usual[k]}
    ):
        yield


def fitted(name: str, kind: Kind, run: Run) -> Run:
    """A run is shown as it is, or with other options and a caveat, or is refused."""
    check_needs(name, kind.needs, run)
    if changes := tuple(substitutes(kind, run).items()):
        run = substitute(run, changes)
    return run.learned() if "run" in kind.needs else run


@lru_cache(maxsize=4)
def substitute(run: Run, changes: tuple[tuple[str, Any], ...]) -> Run:
    """The same one for each size of a figure, so that they share what is worked out from it."""
    return run.changed(**dict(changes))


def substitutes(kind: Kind, run: Run) -> dict[str, Any]:
    changes = {n: able[0] for n, able in kind.only.items() if getattr(run.options, n) not in able}
    unfit = isinstance(run.options.start, tuple) and changes.keys() & {"bias", "features"}
    return changes | ({"start": "zero"} if unfit else {})  # It would have too many weights.


def caveat(kind: Kind, run: Run) -> str:
    """Names what was asked for and cannot be shown. Nobody asked for a default."""
    usual, changes = RunOptions._field_defaults, substitutes(kind, run)
    asked = [name for name in changes if getattr(run.options, name) != usual.get(name)]
    used = ", ".join(f"{name} = {as_text(changes[name])}" for name in asked)
    return say("figures.only", options=used) if asked else ""


def check_needs(name: str, needs: Sequence[str], run: Run) -> None:
    if "perceptron" in needs and not isinstance(run, Perceptron):
        raise UserError(
            f'"{name}" is about the perceptron, and this run is of another learner. '
            '"animation", "trails", "mistakes" and "accuracy" show any.'
        )
    if "weights" in needs and not run.is_linear:
        raise UserError(f'"{name}" shows a weight for each column, and this learner has none.')
    columns = len(run.data.columns)
    if run.options.shape and "or pictures" in needs:
        return
    if run.options.shape and "two columns" in needs:
        raise UserError(
            f'shape: "{name}" draws points on two axes, but a picture has an axis for each of its '
            f'{columns} pixels. "animation" and "weights" show pictures.'
        )
    if "two columns" in needs and columns != 2:
        raise UserError(
            f'columns: "{name}" has two axes, but {columns} columns are named. '
            "Name two; `trace` takes more."
        )
    if "two classes" in needs:
        run.data.insist_on_two(f'classes: "{name}" shows')


def with_others(drawing: Drawing, also: Sequence[Boundary]) -> Drawing:
    if not drawing.plane:
        raise UserError("also: this figure has no plane to draw a boundary in.")
    marks = others(
        drawing.plane, also, [*drawing.backdrop, *drawing.points, *drawing.shown(drawing.still)]
    )
    marks += [line for plane in drawing.panels for line in other_lines(plane, also)]
    names = say("figures.plane.also", names=", ".join(each.name for each in also))
    return drawing._replace(alt=f"{drawing.alt} {names}", points=[*drawing.points, *marks])


class Figure:
    """Holds all that its drawing depends on, so that another process can draw it again."""

    def __init__(
        self,
        file: Snapshot,
        runs: Sequence[Run],
        size: tuple[int, int],
        title: str = "",
        options: Mapping[str, Any] | None = None,
        words: Catalogue = ENGLISH,
        on_page: bool = False,
    ) -> None:
        self.file, self.size, self.title, self.words = file, size, title, words
        self.options, self.on_page = dict(options or {}), on_page
        kind, name = self.kind, file.path.stem
        if len(runs) != 1 and not (kind.several and runs):
            raise UserError(f'"{name}" takes one source, but {len(runs)} were given.')
        with speaking(words):
            self.runs = [fitted(name, kind, run) for run in runs]
            self.caveat = next(filter(None, (caveat(kind, run) for run in runs)), "")
        # Copies, since a model may go on training before the figure is saved.
        self.options = with_boundaries(self.options, self.boundary_of)

    def boundary_of(self, given: object) -> State:
        given = load_run(given) if isinstance(given, Source) else given
        return deepcopy(boundary_of(given, self.runs[0].task))

    @property
    def kind(self) -> Kind:
        return load_kind(self.file, self.words).given(self.options)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.size, self.title, self.on_page, self.caveat)

    @cached_property
    def drawing(self) -> Drawing:
        subject = self.runs if self.kind.several else self.runs[0]
        own = dict(self.options)
        also = own.pop("also") if are_boundaries(own.get("also")) else ()
        draw = partial(self.kind.draw, self.layout, subject, **own)
        with speaking(self.words), default_settings():
            drawing = checked(draw, self.file) if is_own(self.file) else draw()
            if drawing.plane and "target" not in own.get("hide", ()):
                also = (*self.target(also), *also)
            if also:
                drawing = with_others(drawing, also)
        return drawing._replace(
            alt=printable(f"{drawing.alt} {self.caveat}".strip()),
            backdrop=[*drawing.backdrop, *self.layout.heading],
            kept=self.in_its_words(drawing.kept),
            shown=self.in_its_words(drawing.shown),
        )

    def target(self, also: Sequence[Boundary]) -> list[Boundary]:
        """The line that labelled the points, if one did, unless another goes by its name."""
        task, name = self.runs[0].task, say("playground.plane.target")
        if not task.data.target or name in (each.name for each in also):
            return []
        as_made = task.changed(features="plain", bias=True, start="zero", standardize=False)
        return [Boundary(name, boundary_of(task.data.target, as_made))]

    def changed(self, title: str, **options: Any) -> "Figure":
        """Under another title, and with other values of its kind's options."""
        other = copy(self)
        other.title, other.options = title, self.options | options
        return other

    def in_its_words(self, layer: Callable[[When], list[Mark]]) -> Callable[[When], list[Mark]]:
        """Frames are described only when they are painted, which may be long after."""

        def described(when: When) -> list[Mark]:
            with speaking(self.words):
                return layer(when)

        return described

    def __getstate__(self) -> dict[str, Any]:
        """A drawing holds functions, so a copy of a figure makes its own."""
        return {k: v for k, v in vars(self).items() if k not in ("drawing", "layout")}
