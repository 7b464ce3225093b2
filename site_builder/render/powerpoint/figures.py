"""A figure as a .pptx file: on one slide, or on a slide to a frame."""

from collections.abc import Sequence
from pathlib import Path

from site_builder.drawing.figure import Figure
from site_builder.render.powerpoint.outline import Picture, Slide, Span
from site_builder.theme import Theme
from site_builder.words.numbers import printable


def write_slides(path: Path, figure: Figure, theme: Theme, pictures: Sequence[Picture]) -> None:
    from site_builder.render.powerpoint.writer import as_pptx  # It is slow to import.

    title = [Span(printable(figure.title))] if figure.title else []
    slides = [Slide(title, [picture], notes=picture.alt) for picture in pictures]
    path.write_bytes(as_pptx(slides, theme, figure.title))
