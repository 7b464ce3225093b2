"""How fast an animation plays, and when it is too long."""

import math

from site_builder import limits
from site_builder.errors import UserError

WATCHABLE_SECONDS = 60
GOOD_LENGTH = 500  # Frames.
SLIDES_FRAMES, SLIDES_BYTES = 1000, 50_000_000


def default_fps(frames: int) -> float:
    return min(25, max(3, frames / 20))


def thinning(frames: int, every: int) -> str:
    return f"--every {every * math.ceil(frames / GOOD_LENGTH)}"


def check_length(frames: int, every: int) -> None:
    if frames > limits.FRAMES:
        raise UserError(
            f"{frames:,} frames are past the limit of {limits.FRAMES:,}. Keep fewer with "
            f"{thinning(frames, every)}, or stop sooner with --passes."
        )


def advice_on_gif(frames: int, fps: float, size: int, every: int) -> list[str]:
    thinner = thinning(frames, every)
    advice = []
    if (seconds := frames / fps) > WATCHABLE_SECONDS:
        options = f"{thinner}, fewer --passes" if frames > GOOD_LENGTH else "fewer --passes"
        advice.append(
            f"It lasts {seconds:,.0f} seconds, which is long to watch. "
            f"Try {options} or a higher --fps."
        )
    if size > SLIDES_BYTES or frames > SLIDES_FRAMES:
        advice.append(
            f"At {frames:,} frames and {size / 1e6:.1f} MB it may be too large for Google Slides, "
            f"which takes 50 MB and about 1,000 frames. Try {thinner} or a smaller --size."
        )
    return advice
