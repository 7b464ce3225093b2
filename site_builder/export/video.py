"""An MP4 that plays everywhere: H.264 in yuv420p, tagged BT.709."""

import math
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import IO, cast

import numpy as np

from site_builder.advice import option
from site_builder.data.points import Indices
from site_builder.errors import UserError
from site_builder.export.damage import Pixels
from site_builder.export.frames import Projector
from site_builder.export.raster import Bytes
from site_builder.plot.figure import Figure
from site_builder.terminal import with_progress
from site_builder.theme import Theme

# BT.709 in limited range: Y, U and V from red, green and blue.
TO_YUV = np.array(
    [[0.18259, 0.61423, 0.06201], [-0.10064, -0.33857, 0.43922], [0.43922, -0.39894, -0.04027]],
    np.float32,
)
COLOUR_TAGS = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
# On flat pictures that move little, this is as small and sharp as "superfast", in half the time.
SMOOTH_QUALITY = "-preset ultrafast -qp 26 -x264-params cabac=1:deblock=1:8x8dct=1"
MOST_BLOCKS, MOST_BLOCKS_A_SECOND = 36_864, 983_040  # Of 16×16 pixels, at H.264's level 5.1.


def write_mp4(path: Path, figure: Figure, theme: Theme) -> None:
    timeline = figure.drawing.timeline
    check_size(*figure.size, timeline.rate)
    try:
        import imageio_ffmpeg
    except ImportError:
        raise UserError(
            "MP4 needs the mp4 extra. Install it with `pip install imageio-ffmpeg`, or "
            '`pip install ".[mp4]"` in a checkout of only-when-wrong.'
        ) from None
    if timeline.frames_a_step == 1:  # The last frame is stored once, with a long duration.
        hold = f"setts=duration=if(eq(N\\,{len(timeline) - 1})\\,{timeline.hold}/TB\\,DURATION)"
        quality, repeats = f"-preset ultrafast -crf 20 -bf 0 -bsf:v {hold}", 0
    else:  # It keeps one rate to the end.
        quality, repeats = SMOOTH_QUALITY, round(timeline.hold * timeline.rate) - 1
    source = "-f rawvideo -pix_fmt yuv420p -s {}x{}".format(*figure.size)
    words = f"{source} -r {Fraction(timeline.rate).limit_denominator()} {COLOUR_TAGS} -i - "
    words += f"-vcodec libx264 {quality} -movflags +faststart {COLOUR_TAGS} -v quiet -xerror -y"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), *words.split(), path]
    # imageio's own writer has a narrow pipe, at which each frame would wait some twenty times.
    # In a session of its own, ffmpeg leaves Ctrl-C to us.
    ffmpeg = subprocess.Popen(
        command, stdin=subprocess.PIPE, pipesize=2**20, start_new_session=True
    )
    with suppress(BrokenPipeError), ffmpeg, cast(IO[bytes], ffmpeg.stdin) as pipe:
        for planes in with_progress(yuv_frames(figure, theme), "frames", len(timeline)):
            pipe.write(planes.data)
        pipe.writelines([planes.data] * repeats)
    if ffmpeg.returncode:
        raise OSError(None, "ffmpeg could not write it. Is the disk full?")


def check_size(width: int, height: int, rate: float) -> None:
    if width % 2 or height % 2:
        raise UserError(
            f"{option('size')}: H.264 needs even sides, which {width}x{height} lacks. "
            f"Try {width + width % 2}x{height + height % 2}."
        )
    blocks = math.ceil(width / 16) * math.ceil(height / 16)
    if blocks > MOST_BLOCKS or blocks * rate > MOST_BLOCKS_A_SECOND:
        raise UserError(
            f"{option('size')}: Windows cannot play an MP4 of {width}x{height} at {rate:g} frames "
            "a second. Give at most 3840x2160, at up to 30."
        )


def yuv_frames(figure: Figure, theme: Theme) -> Iterator[Bytes]:
    """Converts only the 2×2 blocks that changed. ffmpeg would convert every pixel of each frame."""
    width, height = figure.size
    projector = Projector(figure, theme)
    planes = np.empty(width * height * 3 // 2, np.uint8)
    luma, chroma = planes[: width * height], planes[width * height :].reshape(2, -1)
    within = np.array([0, 1, width, width + 1])[:, None]

    def convert(pixels: Pixels, blocks: Indices) -> None:
        places = blocks // (width // 2) * 2 * width + blocks % (width // 2) * 2 + within
        rgb = pixels[places].view(np.uint8).reshape(4, -1, 4)[..., :3].astype(np.float32)
        luma[places] = rgb @ TO_YUV[0] + 16.5
        chroma[:, blocks] = TO_YUV[1:] @ rgb.sum(axis=0).T / 4 + 128.5

    first = projector.show(0).pixels
    for band in np.array_split(np.arange(chroma.shape[1]), 16):
        convert(first, band)
    yield planes
    for frame in range(1, len(figure.drawing.timeline)):
        rows, columns = np.divmod(projector.changes(frame).places, width)
        blocks = np.sort(rows // 2 * (width // 2) + columns // 2)
        convert(projector.screen.pixels, blocks[np.diff(blocks, prepend=-1) > 0])
        yield planes
