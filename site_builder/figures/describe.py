"""From a figure's kind and its runs to its drawing."""

from importlib import import_module
from typing import NamedTuple

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Drawing
from site_builder.errors import UserError
from site_builder.figures.kinds import KINDS
from site_builder.runs.run import Run
from site_builder.words.numbers import printable


class Figure(NamedTuple):
    """All that a drawing depends on. Unlike a drawing, it can be sent to another process."""

    kind: str
    runs: list[tuple[str, Run]]  # Each with its title.
    size: tuple[int, int]
    title: str = ""
    every: int = 1

    @property
    def layout(self) -> Layout:
        return Layout(self.size, self.title)

    @property
    def frames(self) -> int:
        """Of an animation: the start, the corrections kept, and the verdict."""
        return self.runs[0][1].corrections // self.every + 2

    def describe(self) -> Drawing:
        layout, (_, run) = self.layout, self.runs[0]
        draw = getattr(import_module(f"site_builder.figures.{self.kind}"), self.kind)
        several = KINDS[self.kind].several
        if not several and len(run.points.columns) > 2:
            raise UserError(
                f"columns: a picture has two axes, but {len(run.points.columns)} columns are "
                "named. Name two; `trace` takes more."
            )
        extra = [self.every] if self.kind == "animation" else []
        drawing: Drawing = draw(layout, self.runs if several else run, *extra)
        alt = printable(drawing.alt)
        return drawing._replace(alt=alt, backdrop=[*drawing.backdrop, *layout.heading])
