"""Writes slides as a .pptx file, with their text in real placeholders."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from site_builder.render.powerpoint import master
from site_builder.render.powerpoint.arrange import arrange, is_title_slide, title_points
from site_builder.render.powerpoint.outline import Paragraph, Slide, Table, Text
from site_builder.render.powerpoint.pictures import add_picture
from site_builder.render.powerpoint.text import add_table, write_line, write_text
from site_builder.theme import Theme
from site_builder.words.numbers import printable


def as_pptx(slides: Sequence[Slide], theme: Theme, title: str, author: str = "") -> bytes:
    deck = master.blank_deck(theme)
    about = deck.core_properties
    about.title, about.author = printable(title)[:255], printable(author)[:255]
    about.last_modified_by = about.comments = ""
    # All are made before any is filled, since a link may lead to a later one.
    pages = [deck.slides.add_slide(deck.slide_layouts[layout_of(slide)]) for slide in slides]
    for page, slide in zip(pages, slides, strict=True):
        fill(page, slide)
    declare_notes_master(deck)
    file = io.BytesIO()
    deck.save(file)
    return undated(file)


def layout_of(slide: Slide) -> int:
    if is_title_slide(slide):
        return master.OPENING
    has_text = any(isinstance(block, Text) for block in slide.blocks)
    return master.TEXT if has_text else master.TITLE_ONLY


def fill(page: Any, slide: Slide) -> None:
    title, *unused = page.placeholders
    if slide.title:
        write_line(title.text_frame.paragraphs[0], Paragraph(slide.title), title_points(slide))
    else:
        unused.append(title)
    boxes, points = arrange(slide)
    for block, box in zip(slide.blocks, boxes, strict=True):
        if isinstance(block, Text):
            first = unused and unused[0] is not title
            shape = unused.pop(0) if first else page.shapes.add_textbox(0, 0, 0, 0)
            master.move(shape, box)
            write_text(shape.text_frame, block.paragraphs, points)
        elif isinstance(block, Table):
            add_table(page, block, box, points)
        else:
            add_picture(page, block, box)
    for shape in unused:
        page.shapes.element.remove(shape.element)
    if slide.notes:
        page.notes_slide.notes_text_frame.text = slide.notes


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
