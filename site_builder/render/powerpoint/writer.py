"""Writes slides as a .pptx file, with their text in real placeholders."""

import io
import math
import zipfile
from collections.abc import Sequence
from typing import Any

from PIL import Image
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Pt

from site_builder.render.powerpoint import master
from site_builder.render.powerpoint.outline import Paragraph, Picture, Slide
from site_builder.theme import Theme
from site_builder.words.numbers import printable

Box = tuple[float, float, float, float]  # Left, top, width and height, on a 1280×720 slide.


def as_pptx(slides: Sequence[Slide], theme: Theme, title: str, author: str = "") -> bytes:
    deck = master.blank_deck(theme)
    about = deck.core_properties
    about.title, about.author = printable(title)[:255], printable(author)[:255]
    about.last_modified_by = about.comments = ""
    for slide in slides:
        add_slide(deck, slide)
    declare_notes_master(deck)
    file = io.BytesIO()
    deck.save(file)
    return undated(file)


def add_slide(deck: Any, slide: Slide) -> None:
    opening = slide.opening and not slide.pictures
    layout = master.OPENING if opening else master.TEXT if slide.paragraphs else master.TITLE_ONLY
    page = deck.slides.add_slide(deck.slide_layouts[layout])
    page.shapes.title.text = slide.title
    if opening:
        page.shapes.title.text_frame.paragraphs[0].font.size = Pt(60)
    if not slide.title:
        page.shapes.element.remove(page.shapes.title.element)
    text_box, picture_box, points = arrange(slide)
    if slide.paragraphs:
        if not opening:
            master.move(page.placeholders[1], text_box)
            page.placeholders[1].text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        write(page.placeholders[1].text_frame, slide.paragraphs, points)
    left, top, width, height = picture_box
    for place, picture in enumerate(slide.pictures):
        share = height / len(slide.pictures)
        add_picture(page, picture, (left, top + place * share, width, share))
    if slide.notes:
        page.notes_slide.notes_text_frame.text = slide.notes


def arrange(slide: Slide) -> tuple[Box, Box, int]:
    """Boxes for the text and the pictures, and the text's size in points."""
    left, top, width, height = map(float, master.BODY_BOX)
    if not slide.paragraphs:
        return master.BODY_BOX, master.BODY_BOX if slide.title else (0, 0, 1280, 720), 0
    large = any(not picture.dpi for picture in slide.pictures)
    beside = large and len(slide.paragraphs) > 2
    across, room = (400, height) if beside else (width, height * (0.6 if slide.pictures else 1))

    def needed(points: int) -> float:
        lengths = (sum(len(span.text) for span in each.spans) for each in slide.paragraphs)
        return sum(points * (1.6 * math.ceil(n * points * 0.68 / across) + 0.8) for n in lengths)

    points = next((size for size in range(20 if large else 28, 11, -2) if needed(size) < room), 12)
    if beside:
        return (left, top, across, height), (left + across, top, width - across, height), points
    used = min(room, needed(points)) if slide.pictures else height
    if slide.pictures and not large:  # Words and a formula sit together in the middle.
        spare = max(0, height - used - 220 * len(slide.pictures))
        top, height = top + 0.4 * spare, height - spare
    return (left, top, width, used), (left, top + used, width, height - used), points


def write(frame: Any, paragraphs: Sequence[Paragraph], points: int) -> None:
    for index, paragraph in enumerate(paragraphs):
        line = frame.add_paragraph() if index else frame.paragraphs[0]
        line.level = min(8, max(0, paragraph.depth - 1))
        line.space_before = Pt(0 if paragraph.spans[0].code or not index else 0.8 * points)
        style = line._p.get_or_add_pPr()
        if not paragraph.depth:
            style.attrib.update({"marL": "0", "indent": "0"})
            style.append(style.makeelement(qn("a:buNone")))
        elif paragraph.first_number:
            style.append(
                style.makeelement(
                    qn("a:buAutoNum"), type="arabicPeriod", startAt=str(paragraph.first_number)
                )
            )
        for span in paragraph.spans:
            run = line.add_run()
            run.text, run.hyperlink.address = span.text, span.link or None
            run.font.size, run.font.bold, run.font.italic = Pt(points), span.bold, span.italic
            run.font.name = "Courier New" if span.code else None
            if span.bold:
                run.font.color.theme_color = MSO_THEME_COLOR.ACCENT_2
            if span.raised:
                run.font._element.set("baseline", str(30_000 * span.raised))


def add_picture(page: Any, picture: Picture, box: Box) -> None:
    left, top, width, height = box
    across, down = Image.open(io.BytesIO(picture.data)).size
    zoom = min(width / across, height / down, 96 / picture.dpi if picture.dpi else math.inf)
    across, down = round(across * zoom), round(down * zoom)
    shape = page.shapes.add_picture(io.BytesIO(picture.data), 0, 0)
    master.move(shape, (left + (width - across) / 2, top + (height - down) / 2, across, down))
    # python-pptx would give the file's name as the alt text.
    shape.element.nvPicPr.cNvPr.set("descr", printable(picture.alt))


def declare_notes_master(deck: Any) -> None:
    """python-pptx leaves this list out, and Keynote then refuses the file."""
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listing = deck.element.makeelement(qn("p:notesMasterIdLst"))
    listing.append(listing.makeelement(qn("p:notesMasterId"), {qn("r:id"): link}))
    deck.element.sldMasterIdLst.addnext(listing)


def undated(file: io.BytesIO) -> bytes:
    """The same archive without its time stamps, so that every build gives the same bytes."""
    result = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(result, "w") as new:
        for name in old.namelist():
            method = zipfile.ZIP_STORED if "/media/" in name else zipfile.ZIP_DEFLATED
            new.writestr(zipfile.ZipInfo(name), old.read(name), method)
    return result.getvalue()
