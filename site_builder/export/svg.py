"""A still as SVG, with nothing that an editor may lack.

Text is outlines, since a slide's viewer lacks the fonts. matplotlib's own SVG takes over twice the
bytes, as it stores a glyph again for each size and colour, and five times as long to write.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from itertools import groupby

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike

from site_builder.export.painter import DASHES, Painter, Pen, placing
from site_builder.plot.layout import Layout
from site_builder.plot.marks import SHAPE_OUTLINES, Dots, Mark, Polyline, Text
from site_builder.plot.typeface import EM, glyph, shape
from site_builder.theme import Theme

GRID = 4  # Whole numbers to a glyph's own unit.
LETTERS = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}
DOCUMENT = (
    '<?xml version="1.0" encoding="utf-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" '
    'xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" viewBox="0 0 {0} {1}" '
    'stroke-linejoin="round"><title>{title}</title><defs>{defs}</defs>{body}</svg>\n'
)


def as_svg(marks: Iterable[Mark], layout: Layout, theme: Theme, alt: str) -> bytes:
    painter = SvgPainter(layout.size, layout.scale, theme)
    painter.clear()
    painter.paint(marks)
    defs = "".join(element % name for element, name in painter.defined.items())
    # Neighbours that look alike go into a group that says so once.
    groups = groupby(painter.elements, lambda each: each[0])
    body = "".join(f"<g {look}>{''.join(each[1] for each in alike)}</g>" for look, alike in groups)
    return DOCUMENT.format(*layout.size, title=escape(alt, False), defs=defs, body=body).encode()


class SvgPainter(Painter):
    def __init__(self, size: tuple[int, int], scale: float, theme: Theme) -> None:
        super().__init__(size, scale, theme)
        self.elements: list[tuple[str, str]] = []  # Each after its look.
        self.defined: dict[str, str] = {}  # Names, by an element with a blank for its own.

    def define(self, element: str) -> str:
        return self.defined.setdefault(element, f"m{len(self.defined)}")

    def draw(self, pen: Pen, paths: Sequence[Polyline]) -> None:
        if steps := path_data([self.tenths(path) for path in paths if len(path)]):
            self.elements.append((self.look(pen, self.scale), f'<path d="{steps}"/>'))

    def stamp(self, pen: Pen, dots: Dots) -> None:
        if corners := SHAPE_OUTLINES.get(dots.shape):
            outline = path_data([self.tenths(np.multiply(corners, dots.radius))])
            name = self.define(f'<path id="%s" d="{outline}z"/>')
        else:
            name = self.define(f'<circle id="%s" r="{dots.radius * self.scale:.4g}"/>')
        uses = (use(name, spelled(x), spelled(y)) for x, y in self.tenths(dots.at))
        self.elements.append((self.look(pen, self.scale), "".join(uses)))

    def write(self, pen: Pen, text: Text) -> None:
        *turn, x, y = placing(text, self.scale)
        matrix = " ".join([*(f"{part / GRID:.5g}" for part in turn), f"{x:.1f} {y:.1f}"])
        uses = "".join(
            use(self.define(defined_glyph(name)), str(round(GRID * across)), str(round(GRID * up)))
            for name, across, up in shape(text.text, text.bold)[0]
        )
        look = self.look(pen, GRID * EM / (text.size or 1))
        self.elements.append((look, f'<g transform="matrix({matrix})">{uses}</g>'))

    def tenths(self, places: ArrayLike) -> list[list[int]]:
        """A tenth of a pixel is as fine as a place need be."""
        return [*np.rint(np.multiply(places, 10 * self.scale)).astype(np.int64).tolist()]

    def look(self, pen: Pen, scale: float) -> str:
        look = f'fill="{pen.fill or "none"}"'
        if pen.stroke:
            look += f' stroke="{pen.stroke}" stroke-width="{pen.width * scale:.4g}"'
        if pen.opacity != 1:  # Not `opacity`, under which a group's members would not add up.
            look += f' {"fill" if pen.fill else "stroke"}-opacity="{pen.opacity:.3g}"'
        if pen.dashed:
            look += f' stroke-dasharray="{" ".join(f"{part * scale:.4g}" for part in DASHES)}"'
        if pen.clip:
            outline = path_data([self.tenths(pen.clip.corners)])
            name = self.define(f'<clipPath id="%s"><path d="{outline}z"/></clipPath>')
            look += f' clip-path="url(#{name})"'
        return look


def use(name: str, x: str, y: str) -> str:
    place = "".join(f' {axis}="{value}"' for axis, value in (("x", x), ("y", y)) if value != "0")
    return f'<use xlink:href="#{name}"{place}/>'


@lru_cache(maxsize=2**14)
def spelled(tenths: int) -> str:
    text = str(tenths / 10).removesuffix(".0")
    return text.replace("0.", ".") if abs(tenths) < 10 else text


def path_data(paths: Iterable[Sequence[Sequence[int]]]) -> str:
    """Each place as the way from the one before, which takes fewer digits."""
    words, x, y = [], 0, 0
    for path in paths:
        for place, (across, down) in enumerate(path):
            words.append(f"{' ' if place else 'm'}{spelled(across - x)} {spelled(down - y)}")
            x, y = across, down
    return "".join(words).replace(" -", "-")


@cache
def defined_glyph(name: str) -> str:
    return f'<path id="%s" d="{glyph_data(name)}"/>'


def glyph_data(name: str) -> str:
    """Its outline as a path's data, with y upwards."""
    outline = Path(np.rint(np.multiply(glyph(name).vertices, GRID)), glyph(name).codes)
    words, here, start = [], np.zeros(2), np.zeros(2)
    for places, code in outline.iter_segments(simplify=False):
        if code == Path.CLOSEPOLY:
            words.append("z")
            here = start
        else:
            steps = (places.reshape(-1, 2) - here).astype(int).ravel().tolist()
            words.append(LETTERS[code] + " ".join(map(str, steps)))
            here = places[-2:]
            start = here if code == Path.MOVETO else start
    return "".join(words).replace(" -", "-")
