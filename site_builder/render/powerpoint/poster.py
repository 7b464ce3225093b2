"""Print, PDF and the editing view show only a GIF's first frame, which would be an empty plane."""

import io

from PIL import GifImagePlugin, Image

FRAME_START = b"\x21\xf9\x04"  # A GIF's "graphic control extension".


def ending_first(gif: bytes) -> bytes:
    """One of our GIFs, led by an instant of its last frame."""
    with Image.open(io.BytesIO(gif)) as film:
        film.seek(getattr(film, "n_frames", 1) - 1)
        last = film.convert("RGB").quantize(256)
    frame = b"".join(GifImagePlugin.getdata(last, duration=20, include_color_table=True))
    after_palette = 13 + 3 * 2 ** ((gif[10] & 7) + 1)
    start = gif.index(FRAME_START, after_palette)
    return gif[:start] + frame + gif[start:]
