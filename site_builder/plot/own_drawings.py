"""Checks what an author's own kind hands back, and names the line of any fault."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np

from site_builder import limits
from site_builder.errors import UserError, unknown
from site_builder.files import shown
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import blaming, numbered_lines
from site_builder.plot.marks import Mark, Picture, Text, paths_of
from site_builder.runs.sources import Snapshot
from site_builder.theme import THEMES

When = TypeVar("When")


def checked(draw: Callable[[], Any], file: Snapshot) -> Drawing:
    with blaming(file):
        drawing = draw()
        if not isinstance(drawing, Drawing) or not isinstance(drawing.alt, str):
            raise UserError("the function must return Drawing(alt_text, marks).")
        steps = drawing.timeline.steps
        if not 1 <= len(drawing.timeline) <= limits.FRAMES or drawing.timeline.fps <= 0:
            raise UserError(f"a timeline has 1 to {limits.FRAMES:,} frames, and fps above 0.")
        if not -steps <= drawing.poster < steps:
            raise UserError(f"the poster is step {drawing.poster}, but there are {steps} steps.")

    def sound(marks: Callable[[], Iterable[Any]]) -> list[Mark]:
        with blaming(file):
            found = [*marks()]
        for mark in found:
            if fault := fault_in(mark):
                clues, cause = fault
                line = next(numbered_lines(file, *clues), 0) or next(numbered_lines(file, "kind("))
                raise UserError(f"{shown(file.path)}:{line}: {cause}")
        return found

    def guarded(layer: Callable[[When], list[Mark]]) -> Callable[[When], list[Mark]]:
        return lambda when: sound(lambda: layer(when))

    return drawing._replace(
        backdrop=sound(lambda: drawing.backdrop),
        points=sound(lambda: drawing.points),
        kept=guarded(drawing.kept),
        gained=lambda first, last: sound(lambda: drawing.gained(first, last)),
        shown=guarded(drawing.shown),
    )


def fault_in(mark: object) -> tuple[list[str], str] | None:
    """What to look for in the author's file, and what is wrong."""
    name = type(mark).__name__
    if not isinstance(mark, Mark):
        return ["Drawing("], f"a {name} stands among the marks. Give one flat list of marks."
    for colour in map(str, [mark.colour, getattr(mark, "negative", "ink")]):
        if colour not in THEMES["light"]:
            return [f'"{colour}"', f"'{colour}'"], unknown("colour", colour, THEMES["light"])
    if isinstance(mark, Text) and not isinstance(mark.text, str):
        return ["Text("], "a Text's words must be a string. Use str() or number()."
    with suppress(TypeError, ValueError):  # Its numbers are not nested as they should be.
        places = np.array([(x, y) for path in paths_of(mark) for x, y in path], float)
        cells = np.abs(getattr(mark, "values", [[0]]))
        if np.isfinite(places).all() and np.isfinite(cells.max(axis=(0, 1)).item()):
            return None
    if isinstance(mark, Picture):
        return ["Picture("], "Picture takes a Box, then rows of finite numbers, all of one length."
    nesting = "a list of paths, each a list of " if name in ("Lines", "Area") else ""
    return [f"{name}("], f"{name} takes {nesting}places (x, y), in finite numbers."
