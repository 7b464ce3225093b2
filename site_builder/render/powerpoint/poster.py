"""Print, PDF and the editing view show only a GIF's first frame, which would be an empty plane."""

import io

from PIL import GifImagePlugin, Image

FRAME_START = b"\x21\xf9\x04"  # A GIF's "graphic control extension".
PALETTE_START = 13


def ending_first(gif: bytes) -> bytes:
    """One of our GIFs, led by an instant of its last frame.

    That uses the film's palette, because some readers keep a first frame's own for all the rest.
    """
    start = gif.index(FRAME_START, PALETTE_START + 3 * 2 ** ((gif[10] & 7) + 1))
    return gif[:start] + b"".join(GifImagePlugin.getdata(ending(gif), duration=20)) + gif[start:]


def ending(gif: bytes) -> Image.Image:
    """As indices into the film's palette. Pillow gives those only under a setting of its own."""
    as_indices = GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY
    usual, GifImagePlugin.LOADING_STRATEGY = GifImagePlugin.LOADING_STRATEGY, as_indices
    try:
        with Image.open(io.BytesIO(gif)) as film:
            film.seek(getattr(film, "n_frames", 1) - 1)
            return Image.frombytes("L", film.size, film.tobytes())
    finally:
        GifImagePlugin.LOADING_STRATEGY = usual
