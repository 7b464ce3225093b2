"""Print, PDF and the editing view show only a GIF's first frame, which would be an empty plane."""

import io

import numpy as np
from PIL import GifImagePlugin, Image

FRAME_START = b"\x21\xf9\x04"  # A GIF's "graphic control extension".
PALETTE_START = 13
AS_ONE_NUMBER = np.array([1, 1 << 8, 1 << 16])


def ending_first(gif: bytes) -> bytes:
    """One of our GIFs, led by an instant of its last frame.

    That uses the film's palette, because some readers keep a first frame's own for all the rest.
    """
    after_palette = PALETTE_START + 3 * 2 ** ((gif[10] & 7) + 1)
    palette = np.frombuffer(gif[PALETTE_START:after_palette], np.uint8).reshape(-1, 3)
    colours, indices = np.unique(palette @ AS_ONE_NUMBER, return_index=True)
    with Image.open(io.BytesIO(gif)) as film:
        film.seek(getattr(film, "n_frames", 1) - 1)
        pixels = np.asarray(film.convert("RGB")) @ AS_ONE_NUMBER
    last = Image.fromarray(indices[np.searchsorted(colours, pixels)].astype(np.uint8))
    start = gif.index(FRAME_START, after_palette)
    return gif[:start] + b"".join(GifImagePlugin.getdata(last, duration=20)) + gif[start:]
