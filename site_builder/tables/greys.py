"""A picture's file, however it was saved, as a small grid of greys."""

from functools import partial
from typing import Any

import numpy as np

from site_builder.errors import UserError
from site_builder.learning.points import Floats

WHITE = 255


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
    if iio.immeta(data, plugin="pillow", index=0)["mode"].startswith("I"):  # Sixteen bits.
        return read().astype(np.float32) / 257
    grey, opacity = np.moveaxis(read(mode="LA"), -1, 0)
    if opacity.min() == WHITE:
        return grey.astype(np.float32)
    # What is clear is paper. White strokes would vanish on it, so they count as black ones.
    darkness = WHITE - grey if grey[opacity > 0].min(initial=WHITE) < 0.9 * WHITE else WHITE
    return WHITE - opacity.astype(np.float32) / WHITE * darkness
