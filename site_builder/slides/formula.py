"""Displayed maths as a picture, which looks the same in every program.

ziamath sets the page's own MathML, in the page's own typeface.
"""

import io
import re
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, BboxTransformTo
from PIL import Image
from ziamath.config import config
from ziamath.zmath import Math

from site_builder.export.powerpoint.layout import Formula
from site_builder.maths.styles import ROW_PADDING, UNSEEN
from site_builder.plot.figure import default_settings
from site_builder.theme import Theme

EM = 160  # In pixels: sharp on a 4K screen.
LONGEST = 6000  # Of a side, in pixels.
CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}
DEEPEST = 10  # ziamath's time doubles with each row inside another.
# ziamath knows each accent by one of its several characters.
ACCENTS = {"\u0332": "―", "‾": "―", "˜": "\u0303"}

config.svg2 = False  # Each letter is then a path in its place, and no symbol to look up.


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
    for element in svg:
        pen, stroked = canvas.new_gc(), "stroke-width" in element.attrib
        colour = element.get("stroke" if stroked else "fill", "black")
        rgba = to_rgba(colour if colour.startswith("#") else theme["ink"])
        pen.set_foreground(rgba)
        pen.set_linewidth(zoom * float(element.get("stroke-width", 0)))
        for shape in (*element.iter("rect"), *element.iter("path")):  # A tall bracket has several.
            canvas.draw_path(pen, path_of(shape), upright, None if stroked else rgba)
    png = io.BytesIO()
    Image.fromarray(np.asarray(canvas.buffer_rgba())).save(png, "png")
    return Formula(png.getvalue(), math.get("alttext", ""), (width / EM, height / EM))


def older_mathml(source: Any, theme: Theme) -> Element:
    """MathML Core says in CSS what ziamath reads from attributes."""
    if source.tag in ("mover", "munder") and source[1].tag == "mspace":
        return older_mathml(source[0], theme)  # The label of an arrow, and its least width.
    element = Element(source.tag if source.tag != "semantics" else "mrow", dict(source.attrib))
    element.text = UNSEEN.sub("", source.text or "")
    element.extend(older_mathml(child, theme) for child in source if child.tag != "annotation")
    if colour := re.match(r"color:(?:(#\w+)|var\(--([\w-]+))", source.get("style", "")):
        element.set("style", f"color:{colour[1] or theme[colour[2]]}")
    if source.tag == "mo":
        if source.text == "→" and source.getparent().get("accent"):
            element.text = "\u20d7"
        element.text = ACCENTS.get(element.text, element.text)
        if source.text == "\u2061":  # It parts a function's name from what follows.
            element = Element("mspace", width=source.get("rspace", source.get("lspace", "0em")))
    elif source.tag == "mtext":
        element.text = (element.text or "").replace(" ", "\u00a0")
    elif source.tag == "mtable":
        space_table(element)
    elif source.tag == "mrow" and "padding" in style_of(source):
        return boxed(element)
    return element


def boxed(row: Element) -> Element:
    """A `\\bbox` or a `\\colorbox`."""
    style = style_of(row)
    box = Element("menclose", notation="box" if "border-style" in style else "")
    if "background" in style:
        box.attrib |= {"mathbackground": style["background"], "mathcolor": style["color"]}
    row.attrib = {"mathbackground": "none"}
    box.append(row)
    return box


def space_table(table: Element) -> None:
    for down, row in enumerate(table):
        for across, cell in enumerate(row):
            align = re.search("left|right", style_of(cell).get("text-align", ""))
            cell.set("columnalign", align[0] if align else cell.get("columnalign", "center"))
            cell.attrib |= {"data-row": str(down), "data-column": str(across)}
            if len(cell) == 0:
                cell.append(Element("mspace", width="0em"))
            elif cell[0].tag == "mo" and across:  # As after the & of an alignment.
                cell[0].attrib.setdefault("form", "infix")
    widest = max(table, key=len, default=table)
    gaps = [
        padding(cell, "right") + padding(following, "left") for cell, following in pairwise(widest)
    ]
    table.set("columnspacing", " ".join(f"{gap}em" for gap in gaps))
    below = [
        style_of(row[0]).get("padding-bottom", f"{ROW_PADDING}em") for row in table if len(row)
    ]
    gaps = [ROW_PADDING + float(each.removesuffix("em")) for each in below]
    table.set("rowspacing", " ".join(f"{gap}em" for gap in gaps))


def padding(cell: Element, side: str) -> float:
    """In ems. A cell that pushes an equation's number aside needs some too."""
    style = style_of(cell)
    if cell.get("class") == "tag" or ("%" in style.get("width", "") and any(cell.itertext())):
        return 2
    given = re.fullmatch(r"([\d.]+)(em)?", style.get(f"padding-{side}", ""))
    return float(given[1]) if given else 0.45


def style_of(element: Any) -> dict[str, str]:
    return dict(re.findall(r"([\w-]+)\s*:\s*([^;]+)", element.get("style", "")))


def add_rules(node: Any, x: float, y: float, svg: Element, em: float) -> None:
    """The lines of an array, such as the bar of an augmented matrix, which ziamath leaves out."""
    children = [*zip(getattr(node, "nodexy", ()), getattr(node, "nodes", ()), strict=True)]
    for (across, down), child in children:
        add_rules(child, x + across, y + down, svg, em)
    if getattr(node, "mtag", "") != "mtable":
        return
    whole, thick = node.bbox, em / 20
    for side, index in {rule for _, cell in children for rule in rules_of(cell.element)}:
        place = "data-column" if side in ("left", "right") else "data-row"
        cells = [(at, cell.bbox) for at, cell in children if cell.element.get(place) == index]
        edge = {
            "left": min(at[0] for at, _ in cells) - 0.4 * em,
            "right": max(at[0] + box.xmax for at, box in cells) + 0.4 * em,
            "top": min(at[1] - box.ymax for at, box in cells) - 0.25 * em,
            "bottom": max(at[1] - box.ymin for at, box in cells) + 0.2 * em,
        }[side]
        if place == "data-column":
            edge = min(max(edge, 0), whole.xmax - thick)
            box = x + edge, y - whole.ymax, thick, whole.ymax - whole.ymin
        else:
            edge = min(max(edge, -whole.ymax - thick), -whole.ymin)
            box = x, y + edge, whole.xmax, thick
        names = "x", "y", "width", "height"
        SubElement(svg, "rect", dict(zip(names, map(str, box), strict=True)))


def rules_of(cell: Element) -> list[tuple[str, str]]:
    sides = re.findall(r"border-(left|right|top|bottom):", cell.get("style", ""))
    return [
        (s, cell.attrib["data-column" if s in ("left", "right") else "data-row"]) for s in sides
    ]


def path_of(shape: Element) -> Path:
    if shape.tag == "rect":
        box = Bbox.from_bounds(*(float(shape.get(n, 0)) for n in ("x", "y", "width", "height")))
        return Path.unit_rectangle().transformed(BboxTransformTo(box))
    corners, codes = [(0.0, 0.0)], [Path.MOVETO]
    for letter, numbers in re.findall(r"([MLQC])([^MLQCZ]*)", shape.attrib["d"]):
        values = [*map(float, numbers.replace(",", " ").split())]
        corners += zip(values[::2], values[1::2], strict=True)
        codes += [CODES[letter]] * (len(values) // 2)
    return Path(corners, codes)
