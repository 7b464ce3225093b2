"""The page's MathML is styled with CSS, of which ziamath reads little. This makes up for that."""

import re
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from site_builder.prose.styles import ROW_PADDING
from site_builder.slides.text import UNSEEN
from site_builder.theme import Theme

# ziamath knows each accent by one of its several characters.
ACCENTS = {"\u0332": "―", "‾": "―", "˜": "\u0303"}


def older_mathml(source: Any, theme: Theme) -> Element:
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
