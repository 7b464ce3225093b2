"""A folder that holds a folder of pictures to a class, as points: a picture to a row."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from site_builder import limits
from site_builder.data.points import Floats, Points
from site_builder.errors import UserError, listing
from site_builder.options import RunOptions
from site_builder.tables.folders import is_picture
from site_builder.tables.grid import too_many_points
from site_builder.tables.labels import choose_classes, only_pair
from site_builder.tables.messages import Question
from site_builder.tables.reading import Table
from site_builder.tables.workbook import without_sheets
from site_builder.terminal import with_progress
from site_builder.words.numbers import counted

WHITE = 255
INK = 16  # The high value, as in the usual table of handwritten digits.
DARK_PAPER = 1 / 4  # Even in a dim photograph, white paper is lighter than this.
AT_ONCE = 4  # Decoding frees the interpreter's lock, but a photograph takes 100 MB.


def read_pictures(packed: bytes, options: RunOptions, like: Points | None = None) -> Table:
    """Takes the folder as `folders.packed` gives it."""
    archive = zipfile.ZipFile(io.BytesIO(packed))
    names = [name for name in archive.namelist() if is_picture(name)]
    folders = [name.partition("/")[0] for name in names]
    if len(set(folders)) < (1 if like else 2):
        raise UserError(
            "give a table, or a folder that holds a folder of pictures to a class, "
            "such as cats/1.png and dogs/1.png."
        )
    if not (shape := options.shape):
        cause = "pictures must be brought to one size."
        raise Question(cause, ("Give their width and height, as in {}.", {"shape": "16x16"}))
    classes = choose_classes(folders, options.classes or only_pair("class", folders), bool(like))
    rows = [row for row, place in enumerate(classes.places) if place >= 0]
    if len(rows) > limits.POINTS:
        raise too_many_points(len(rows))
    with ThreadPoolExecutor(AT_ONCE) as pool:
        chosen = [names[row] for row in rows]
        read = pool.map(greys_of, chosen, map(archive.read, chosen), repeat(shape))
        greys = np.array(list(with_progress(read, "pictures", len(rows))))
    columns = tuple(f"p{number}" for number in range(1, greys[0].size + 1))
    labels = classes.labels[rows]
    points = Points(as_ink(greys).reshape(len(rows), -1), labels, columns, classes.names, "class")
    strays = [name for name in archive.namelist() if not is_picture(name)]
    notes = without_sheets(options.sheet) + classes.notes
    if strays:
        count = counted(len(strays), "file")
        notes += (f"skipped {count}, as no picture of a class: {listing(strays, 3)}.",)
    return Table(points, 0, notes)


def greys_of(name: str, data: bytes, shape: tuple[int, int]) -> Floats:
    """From 0 for black to 1 for white, upright, and squeezed to the shape with nothing cut off."""
    from PIL import Image

    try:
        greys = full_size(data)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise UserError(f"cannot read the picture {name}. Save it as PNG or JPEG.") from None
    small = Image.fromarray(greys).resize(shape, Image.Resampling.BOX)
    return np.asarray(np.asarray(small, float) / WHITE)


def full_size(data: bytes) -> Any:
    import imageio.v3 as iio

    read = partial(iio.imread, data, plugin="pillow", index=0, rotate=True)
    mode = iio.immeta(data, plugin="pillow", index=0)["mode"]
    if mode == "F":  # Floats, in which white is 1 or more.
        return np.asarray_chkfinite(read()) * np.float32(WHITE)
    if mode.startswith("I"):  # Sixteen bits.
        return read().astype(np.float32) / 257
    grey, opacity = np.moveaxis(read(mode="LA"), -1, 0)
    if opacity.min() == WHITE:
        return grey.astype(np.float32)
    # What is clear is paper. White strokes would vanish on it, so they count as black ones.
    darkness = WHITE - grey if grey[opacity > 0].min(initial=WHITE) < 0.9 * WHITE else WHITE
    return WHITE - opacity.astype(np.float32) / WHITE * darkness


def as_ink(greys: Floats) -> Floats:
    """From 0 for paper to INK. All are treated alike, so a darker picture stays darker."""
    rims = np.ones(greys.shape[1:], bool)
    rims[1:-1, 1:-1] = False
    white = max(1, greys.max())  # Floats may be on any scale.
    ink = greys if np.median(greys[:, rims]) < DARK_PAPER * white else -greys
    return np.asarray(np.round(INK * (ink - ink.min()) / (np.ptp(ink) or 1), 2))
