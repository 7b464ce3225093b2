"""The blank presentation: its slide layouts, their places, and the site's colours."""

import re
from typing import Any

from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE

from site_builder.theme import Theme

UNIT = 9525  # EMUs to a pixel of a 1280×720 slide.
OPENING, TEXT, TITLE_ONLY = range(3)
TITLE_POINTS = 32

Box = tuple[float, float, float, float]  # Left, top, width and height, in those pixels.
SLIDE_BOX: Box = 0, 0, 1280, 720
TITLE_BOX: Box = 64, 20, 1152, 68
BODY_BOX: Box = 64, 92, 1152, 608
UNTITLED_BOX: Box = 64, 28, 1152, 672
OPENING_TITLE_BOX: Box = 96, 150, 1088, 220
SUBTITLE_BOX: Box = 96, 392, 1088, 290
SLOTS = {
    "dk1": "ink",
    "lt1": "paper",
    "dk2": "muted",
    "lt2": "panel",
    "accent1": "line",
    "accent2": "pink-text",
    "accent3": "violet",
    "accent4": "ring",
    "accent5": "faint",
    "hlink": "line-text",
    "folHlink": "line-text",
}


def blank_deck(theme: Theme) -> Any:
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = 1280 * UNIT, 720 * UNIT
    del deck.element.sldSz.attrib["type"]  # It would still say 4:3.
    for index, layout in enumerate(list(deck.slide_layouts)):
        if index not in (0, 1, 5):
            deck.slide_layouts.remove(layout)
    master = deck.slide_master
    title, body, *footers = master.placeholders
    move(title, TITLE_BOX)
    move(body, BODY_BOX)
    edges = title.text_frame
    edges.margin_left = edges.margin_right = edges.margin_top = edges.margin_bottom = 0
    for place, footer in enumerate(footers):
        move(footer, (64 + 384 * place, 692, 384, 24))
    opening_title, subtitle, *_ = deck.slide_layouts[OPENING].placeholders
    move(opening_title, OPENING_TITLE_BOX)
    move(subtitle, SUBTITLE_BOX)
    opening_title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    for style in subtitle.element.xpath(".//a:lstStyle/*"):
        style.set("algn", "l")
    for colour in subtitle.element.xpath(".//a:schemeClr"):
        colour.clear()
        colour.set("val", "tx2")
    for style in master.element.xpath(".//p:titleStyle/a:lvl1pPr"):
        style.set("algn", "l")
        style[-1].set("sz", str(100 * TITLE_POINTS))
    recolour(master.part.part_related_by(RELATIONSHIP_TYPE.THEME), theme)
    return deck


def recolour(part: Any, theme: Theme) -> None:
    xml = part.blob.decode()
    for slot, name in SLOTS.items():
        colour = f'<a:{slot}><a:srgbClr val="{theme[name][1:].upper()}"/></a:{slot}>'
        xml = re.sub(f"<a:{slot}>.*?</a:{slot}>", colour, xml, flags=re.DOTALL)
    part.blob = xml.replace('"Calibri"', '"Georgia"', 1).replace('"Calibri"', '"Arial"').encode()


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = (round(UNIT * side) for side in box)
