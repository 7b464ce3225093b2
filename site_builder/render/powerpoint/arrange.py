"""Where each block of a slide goes, and how large its text can be."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from site_builder.render.powerpoint import master
from site_builder.render.powerpoint.master import Box
from site_builder.render.powerpoint.measure import GAP, LINE, lines_of, size_of
from site_builder.render.powerpoint.outline import Block, Picture, Slide

PIXELS = 4 / 3  # To a point.
LARGEST, WITH_PICTURE, READABLE = 28, 22, 14  # Sizes of text, in points.
BAND = 0.3  # The share of the height that words may take from a picture, before they move aside.
COLUMN, GUTTER = 420, 28
STAND_IN = 1.12  # How much wider a title is where Georgia is missing.


class Arrangement(NamedTuple):
    boxes: list[Box]  # One to a block.
    points: int


def title_points(slide: Slide) -> int:
    opening = is_title_slide(slide)
    _, _, width, height = master.OPENING_TITLE_BOX if opening else master.TITLE_BOX
    for points in range(60 if opening else master.TITLE_POINTS, 1, -1):
        em = points * PIXELS
        if LINE * em * lines_of(slide.title, width / em / STAND_IN) <= height:
            break
    return points


def is_title_slide(slide: Slide) -> bool:
    return slide.opening and not any(isinstance(block, Picture) for block in slide.blocks)


def arrange(slide: Slide) -> Arrangement:
    words = [block for block in slide.blocks if not isinstance(block, Picture)]
    if is_title_slide(slide):
        return fitted(words, master.SUBTITLE_BOX, LARGEST, spare_above=0)
    room = master.BODY_BOX if slide.title else master.UNTITLED_BOX if words else master.SLIDE_BOX
    if len(words) == len(slide.blocks):
        return fitted(words, room, LARGEST)
    left, top, width, height = room
    band = fitted(words, (left, top, width, BAND * height), WITH_PICTURE)
    column = fitted(words, (left, top, COLUMN, height), WITH_PICTURE)
    if band.points >= min(column.points, WITH_PICTURE - 2):
        return Arrangement(stacked(slide.blocks, room, band.points), band.points)
    rest = left + COLUMN + GUTTER, top, width - COLUMN - GUTTER, height
    count = len(slide.blocks) - len(words)
    for_pictures = (
        (rest[0], top + n * height / count, rest[2], height / count) for n in range(count)
    )
    for_words = iter(column.boxes)
    boxes = [next(for_pictures if isinstance(b, Picture) else for_words) for b in slide.blocks]
    return Arrangement(boxes, column.points)


def fitted(blocks: Sequence[Block], room: Box, most: int, spare_above: float = 0.4) -> Arrangement:
    """The largest text at which blocks that are not pictures stay within the room."""
    left, top, _, height = room
    for points in range(most, 0, -1):
        boxes = stacked(blocks, room, points)
        spare = top + height - max((box[1] + box[3] for box in boxes), default=top)
        if spare >= 0 and all(box[0] > left - 1 for box in boxes):
            break
    return Arrangement([(x, y + spare_above * spare, w, h) for x, y, w, h in boxes], points)


def stacked(blocks: Sequence[Block], room: Box, points: int) -> list[Box]:
    """One under another. Neighbouring pictures make a row, and such rows share what is left."""
    left, top, width, height = room
    em = points * PIXELS
    groups = [(key, [*each]) for key, each in groupby(blocks, lambda b: isinstance(b, Picture))]
    sizes = {id(b): size_of(b, width / em) for b in blocks if not isinstance(b, Picture)}
    rows = sum(pictures for pictures, _ in groups)
    spare = height - em * (sum(down for _, down in sizes.values()) + GAP * len(sizes))
    boxes: list[Box] = []
    for pictures, group in groups:
        if pictures:
            share = width / len(group)
            boxes += [(left + n * share, top, share, spare / rows) for n in range(len(group))]
            top += spare / rows
            continue
        for block in group:
            across, down = (em * length for length in sizes[id(block)])
            boxes.append((left + (width - across) / 2, top, across, down))
            top += down + GAP * em
    return boxes
