"""Displayed maths as a picture, which looks the same in every program.

ziamath sets the page's own MathML, in the page's own typeface.
"""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image
from ziamath.zmath import Math

from site_builder.drawing.defaults import default_settings
from site_builder.render.powerpoint.outline import Formula
from site_builder.slides.mathml import add_rules, older_mathml
from site_builder.theme import Theme

EM = 160  # In pixels: sharp on a 4K screen.
LONGEST = 6000  # Of a side, in pixels.
CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}
DEEPEST = 10  # ziamath's time doubles with each row inside another.


@default_settings()
def formula(math: Any, theme: Theme) -> Formula | None:
    """None where it cannot be set, or holds a letter that the typeface lacks."""
    rows = (sum(1 for _ in each.iterancestors("mrow", "mtd")) for each in math.iter())
    if max(rows) > DEEPEST:
        return None
    try:
        typeset = Math(older_mathml(math, theme), size=EM, margin=EM / 16)
        svg = typeset.svgxml()
    except (AssertionError, IndexError, KeyError, ValueError):
        return None
    letters = "".join(typeset.mathml.itertext())
    if any(letter.isalnum() and not typeset.font.glyphindex(letter) for letter in letters):
        return None
    add_rules(typeset.node, 1, 0, svg, EM)
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    if not (0 < width < 1000 * EM and 0 < height < 1000 * EM):
        return None
    zoom = min(1, LONGEST / max(width, height))
    canvas = RendererAgg(max(1, round(zoom * width)), max(1, round(zoom * height)), 72)
    upright = Affine2D().translate(-left, -top - height).scale(zoom, -zoom)
    for element, path, placed in outlines(svg):
        pen, stroked = canvas.new_gc(), "stroke-width" in element.attrib
        colour = element.get("stroke" if stroked else "fill", "black")
        rgba = to_rgba(colour if colour.startswith("#") else theme["ink"])
        pen.set_foreground(rgba)
        pen.set_linewidth(zoom * float(element.get("stroke-width", 0)))
        canvas.draw_path(pen, path, placed + upright, None if stroked else rgba)
    png = io.BytesIO()
    Image.fromarray(np.asarray(canvas.buffer_rgba())).save(png, "png")
    return Formula(png.getvalue(), math.get("alttext", ""), (width / EM, height / EM))


def outlines(svg: Element) -> Iterator[tuple[Element, Path, Affine2D]]:
    symbols = {f"#{symbol.get('id')}": symbol for symbol in svg.iter("symbol")}
    for element in svg:
        x, y, width, height = (float(element.get(n, 0)) for n in ("x", "y", "width", "height"))
        if element.tag == "rect":
            yield element, Path.unit_rectangle(), Affine2D().scale(width, height).translate(x, y)
        elif element.tag == "path":
            yield element, path_of(element.attrib["d"]), Affine2D()
        elif element.tag == "use" and width:  # A space has none.
            symbol = symbols[element.attrib["href"]]
            left, top, across, _ = map(float, symbol.attrib["viewBox"].split())
            placed = Affine2D().translate(-left, -top).scale(width / across).translate(x, y)
            for part in symbol.iter("path"):  # A tall bracket has several.
                yield element, path_of(part.attrib["d"]), placed


def path_of(commands: str) -> Path:
    corners, codes = [(0.0, 0.0)], [Path.MOVETO]
    for letter, numbers in re.findall(r"([MLQC])([^MLQCZ]*)", commands):
        values = [*map(float, numbers.replace(",", " ").split())]
        corners += zip(values[::2], values[1::2], strict=True)
        codes += [CODES[letter]] * (len(values) // 2)
    return Path(corners, codes)
