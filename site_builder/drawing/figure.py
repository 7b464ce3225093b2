"""A figure: a kind, drawn for some runs at some size."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any, TypeVar

from site_builder.drawing.checks import checked
from site_builder.drawing.defaults import default_settings
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.finding import is_own, load_kind
from site_builder.drawing.fitting import caveat, fitted
from site_builder.drawing.kind import Kind
from site_builder.drawing.layout import Layout
from site_builder.errors import UserError
from site_builder.runs.sources import Snapshot
from site_builder.runs.task import Task
from site_builder.words.catalogue import ENGLISH, Catalogue, speaking
from site_builder.words.numbers import printable

When = TypeVar("When")
Result = TypeVar("Result")


class Figure:
    """Holds all that its drawing depends on, so that another process can draw it again."""

    def __init__(
        self,
        file: Snapshot,
        tasks: Sequence[Task],
        size: tuple[int, int],
        title: str = "",
        options: Mapping[str, Any] | None = None,
        words: Catalogue = ENGLISH,
        on_page: bool = False,
    ) -> None:
        self.file, self.size, self.title, self.words = file, size, title, words
        self.options, self.on_page = dict(options or {}), on_page
        info, name = self.kind.info, file.path.stem
        if len(tasks) != 1 and not (info.several and tasks):
            raise UserError(f'"{name}" takes one source, but {len(tasks)} were given.')
        with speaking(words):
            self.tasks = [fitted(name, info, task) for task in tasks]
            self.caveat = next(filter(None, (caveat(info, task) for task in tasks)), "")

    @property
    def kind(self) -> Kind:
        return load_kind(self.file, self.words)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.size, self.title, self.on_page, self.caveat)

    @cached_property
    def drawing(self) -> Drawing:
        subject = self.tasks if self.kind.info.several else self.tasks[0]
        draw = partial(self.kind.draw, self.layout, subject, **self.options)
        with speaking(self.words), default_settings():
            drawing = checked(draw, self.file) if is_own(self.file) else draw()
        return drawing._replace(
            alt=printable(f"{drawing.alt} {self.caveat}".strip()),
            backdrop=[*drawing.backdrop, *self.layout.heading],
            kept=self.in_its_words(drawing.kept),
            shown=self.in_its_words(drawing.shown),
        )

    def changed(self, title: str, **options: Any) -> "Figure":
        """Under another title, and with other values of its kind's options."""
        other = copy(self)
        other.title, other.options = title, self.options | options
        return other

    def in_its_words(self, layer: Callable[[When], Result]) -> Callable[[When], Result]:
        """Frames are described only when they are painted, which may be long after."""

        def described(when: When) -> Result:
            with speaking(self.words):
                return layer(when)

        return described

    def __getstate__(self) -> dict[str, Any]:
        """A drawing holds functions, so a copy of a figure makes its own."""
        return {k: v for k, v in vars(self).items() if k not in ("drawing", "layout")}
