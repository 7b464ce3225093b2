"""Writes slides as a .pptx file, with their text in real placeholders."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

from babel.core import get_global
from PIL import Image
from pptx import Presentation
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import XmlPart
from pptx.oxml.ns import qn
from pptx.util import Pt

from site_builder.export.powerpoint import layout
from site_builder.export.powerpoint.layout import (
    BULLET,
    Box,
    Formula,
    Paragraph,
    Picture,
    Slide,
    Span,
    Table,
    Text,
)
from site_builder.theme import Theme
from site_builder.words.numbers import printable

UNIT = 9525  # EMUs to a pixel.
OPENING, TEXT, TITLE_ONLY = range(3)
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
ALIGNMENTS = {0: PP_ALIGN.LEFT, 0.5: PP_ALIGN.CENTER, 1: PP_ALIGN.RIGHT}
COLOURS = {
    "line": MSO_THEME_COLOR.ACCENT_1,
    "pink": MSO_THEME_COLOR.ACCENT_2,
    "violet": MSO_THEME_COLOR.ACCENT_3,
}
NO_TABLE_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def as_pptx(
    slides: Sequence[Slide], theme: Theme, language: str, title: str, author: str = ""
) -> bytes:
    deck = blank_deck(theme)
    about = deck.core_properties
    about.title, about.author = printable(title)[:255], printable(author)[:255]
    about.last_modified_by = about.comments = ""
    # All are made before any is filled, since a link may lead to a later one.
    pages = [deck.slides.add_slide(deck.slide_layouts[layout_of(slide)]) for slide in slides]
    for page, slide in zip(pages, slides, strict=True):
        fill(page, slide)
    declare_notes_master(deck)
    declare_language(deck, language)
    drop_dates(deck)
    file = io.BytesIO()
    deck.save(file)
    return undated(file)


def blank_deck(theme: Theme) -> Any:
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = 1280 * UNIT, 720 * UNIT
    del deck.element.sldSz.attrib["type"]  # It would still say 4:3.
    for index, unused in enumerate(list(deck.slide_layouts)):
        if index not in (0, 1, 5):
            deck.slide_layouts.remove(unused)
    master = deck.slide_master
    title, body, *footers = master.placeholders
    move(title, layout.TITLE_BOX)
    move(body, layout.BODY_BOX)
    edges = title.text_frame
    edges.margin_left = edges.margin_right = edges.margin_top = edges.margin_bottom = 0
    for place, footer in enumerate(footers):
        move(footer, (64 + 384 * place, 692, 384, 24))
    opening_title, subtitle, *_ = deck.slide_layouts[OPENING].placeholders
    move(opening_title, layout.OPENING_TITLE_BOX)
    move(subtitle, layout.SUBTITLE_BOX)
    opening_title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    for style in subtitle.element.xpath(".//a:lstStyle/*"):
        style.set("algn", "l")
    for colour in subtitle.element.xpath(".//a:schemeClr"):
        colour.clear()
        colour.set("val", "tx2")
    for style in master.element.xpath(".//p:titleStyle/a:lvl1pPr"):
        style.set("algn", "l")
        style[-1].set("sz", str(100 * layout.TITLE_POINTS))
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


def layout_of(slide: Slide) -> int:
    if layout.is_title_slide(slide):
        return OPENING
    has_text = any(isinstance(block, Text) for block in slide.blocks)
    return TEXT if has_text else TITLE_ONLY


def fill(page: Any, slide: Slide) -> None:
    title, *unused = page.placeholders
    if slide.title:
        write_line(
            title.text_frame.paragraphs[0], Paragraph(slide.title), layout.title_points(slide)
        )
    else:
        unused.append(title)
    boxes, points = layout.arrange(slide)
    for block, box in zip(slide.blocks, boxes, strict=True):
        if isinstance(block, Text):
            first = unused and unused[0] is not title
            shape = unused.pop(0) if first else page.shapes.add_textbox(0, 0, 0, 0)
            move(shape, box)
            write_text(shape.text_frame, block.paragraphs, points)
        elif isinstance(block, Table):
            add_table(page, block, box, points)
        else:
            add_picture(page, block, box)
    for shape in unused:
        page.shapes.element.remove(shape.element)
    if slide.notes:
        page.notes_slide.notes_text_frame.text = slide.notes


def add_picture(page: Any, picture: Picture | Formula, box: Box) -> None:
    left, top, width, height = box
    across, down = Image.open(io.BytesIO(picture.data)).size
    zoom = min(width / across, height / down)
    across, down = round(across * zoom), round(down * zoom)
    shape = page.shapes.add_picture(io.BytesIO(picture.data), 0, 0)
    move(shape, (left + (width - across) / 2, top + (height - down) / 2, across, down))
    # python-pptx would give the file's name as the alt text.
    shape.element.nvPicPr.cNvPr.set("descr", printable(picture.alt))


def write_text(frame: Any, paragraphs: Sequence[Paragraph], points: int) -> None:
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    first_number = 0
    for index, paragraph in enumerate(paragraphs):
        line = frame.add_paragraph() if index else frame.paragraphs[0]
        line.space_before = Pt(points * layout.space_above(paragraph, index))
        if isinstance(paragraph.marker, int):
            # Programs count on only while one item directly follows another.
            before = paragraphs[index - 1] if index else Paragraph(())
            follows = (before.depth, before.marker) == (paragraph.depth, paragraph.marker - 1)
            first_number = first_number if follows else paragraph.marker
        indent(line, paragraph, first_number, points)
        write_line(line, paragraph, points)


def indent(line: Any, paragraph: Paragraph, first_number: int, points: int) -> None:
    line.level = min(8, max(0, paragraph.depth - 1))
    style, step = line._p.get_or_add_pPr(), Pt(layout.INDENT * points)
    style.set("marL", str(step * paragraph.depth))
    style.set("indent", str(0 if paragraph.marker == "" else -step))
    if paragraph.marker == "":
        add(style, "buNone")
        return
    add(add(style, "buClr"), "schemeClr", val="accent1")
    if paragraph.marker == BULLET:
        add(style, "buChar", char=BULLET)
    else:
        add(style, "buAutoNum", type="arabicPeriod", startAt=str(min(max(first_number, 1), 32767)))


def write_line(line: Any, paragraph: Paragraph, points: int) -> None:
    line.alignment = ALIGNMENTS[paragraph.align]
    for span in paragraph.spans:
        write_span(line.add_run(), span, points)
    if not paragraph.spans:  # An empty line would be as high as the default text.
        add(line._p, "endParaRPr", sz=str(100 * points))


def write_span(run: Any, span: Span, points: int) -> None:
    run.text = span.text
    font, style = run.font, run.font._element
    font.size, font.bold, font.italic = Pt(points), span.bold, span.italic
    font.name = "Courier New" if span.code else None
    if span.colour:
        font.color.theme_color = COLOURS[span.colour]
    if span.struck:
        style.set("strike", "sngStrike")
    if span.raised:
        style.set("baseline", str(30_000 * span.raised))
    if span.link.startswith("#"):
        slides = run.part.package.presentation_part.presentation.slides
        target = slides[int(span.link[1:]) - 1].part
        link = style.add_hlinkClick(run.part.relate_to(target, RELATIONSHIP_TYPE.SLIDE))
        link.set("action", "ppaction://hlinksldjump")
    elif span.link:
        run.hyperlink.address = span.link


def add_table(page: Any, table: Table, box: Box, points: int) -> None:
    em = points * layout.PIXELS
    widths = layout.column_widths(table, box[2] / em + 1e-6)
    place = (round(UNIT * side) for side in box)
    grid = page.shapes.add_table(len(table.rows), len(widths), *place).table
    grid.horz_banding = False
    grid._tbl.tblPr[0].text = NO_TABLE_STYLE
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Pt(points * width)
    beside, above = (Pt(points * length) for length in layout.CELL_PADDING)
    heights = layout.row_heights(table, widths)
    for index, (row, cells) in enumerate(zip(grid.rows, table.rows, strict=True)):
        row.height = Pt(points * heights[index])
        for cell, paragraph in zip(row.cells, cells, strict=True):
            cell.margin_left = cell.margin_right = beside
            cell.margin_top = cell.margin_bottom = above
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            write_line(cell.text_frame.paragraphs[0], paragraph, points)
            rule(cell._tc.get_or_add_tcPr(), heading=index == 0)


def rule(cell: Any, heading: bool) -> None:
    """A line under the row, and none around it."""
    for side in ("lnL", "lnR"):
        add(add(cell, side, w="0"), "noFill")
    line = add(cell, "lnB", w=str(Pt(1.5 if heading else 0.5)))
    add(add(line, "solidFill"), "schemeClr", val="tx1" if heading else "accent5")
    add(cell, "noFill")


def add(parent: Any, tag: str, **attributes: str) -> Any:
    parent.append(child := parent.makeelement(qn(f"a:{tag}"), attributes))
    return child


def declare_notes_master(deck: Any) -> None:
    """python-pptx leaves this list out, and Keynote then refuses the file."""
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listing = deck.element.makeelement(qn("p:notesMasterIdLst"))
    listing.append(listing.makeelement(qn("p:notesMasterId"), {qn("r:id"): link}))
    deck.element.sldMasterIdLst.addnext(listing)


def declare_language(deck: Any, language: str) -> None:
    """Spelling is checked run by run, and PowerPoint names each language with a country."""
    likely = get_global("likely_subtags").get(language, "")  # Such as "de_Latn_DE".
    tag = f"{language}-{likely.rpartition('_')[2]}" if likely else language
    deck.core_properties.language = tag
    for run in everywhere(deck, "//a:r"):
        run.get_or_add_rPr()
    for style in everywhere(deck, "//a:rPr | //a:*[@lang]"):
        style.set("lang", tag)


def drop_dates(deck: Any) -> None:
    """python-pptx's template is of 2013, and today's date would make each build differ."""
    dates = "//dcterms:created | //dcterms:modified | //a:fld[starts-with(@type, 'date')]/a:t"
    for date in everywhere(deck, dates):
        date.getparent().remove(date)


def everywhere(deck: Any, path: str) -> list[Any]:
    parts = (part for part in deck.part.package.iter_parts() if isinstance(part, XmlPart))
    return [found for part in parts for found in part._element.xpath(path)]


def undated(file: io.BytesIO) -> bytes:
    """The same archive without its time stamps, so that every build gives the same bytes."""
    result = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(result, "w") as new:
        for name in old.namelist():
            method = zipfile.ZIP_STORED if "/media/" in name else zipfile.ZIP_DEFLATED
            new.writestr(zipfile.ZipInfo(name), old.read(name), method)
    return result.getvalue()
