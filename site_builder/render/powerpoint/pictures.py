"""Pictures on a slide."""

import io
from typing import Any

from PIL import Image

from site_builder.render.powerpoint.master import Box, move
from site_builder.render.powerpoint.outline import Formula, Picture
from site_builder.words.numbers import printable


def add_picture(page: Any, picture: Picture | Formula, box: Box) -> None:
    left, top, width, height = box
    across, down = Image.open(io.BytesIO(picture.data)).size
    zoom = min(width / across, height / down)
    across, down = round(across * zoom), round(down * zoom)
    shape = page.shapes.add_picture(io.BytesIO(picture.data), 0, 0)
    move(shape, (left + (width - across) / 2, top + (height - down) / 2, across, down))
    # python-pptx would give the file's name as the alt text.
    shape.element.nvPicPr.cNvPr.set("descr", printable(picture.alt))
