"""When each frame of a drawing comes, how fast they play, and when they are too many."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from site_builder import limits
from site_builder.advice import option, setting
from site_builder.errors import UserError


class Frame(NamedTuple):
    step: int
    part: float = 0  # How far it lies towards the next step, from 0 up to 1.
    seconds: float = 0


def eased(part: float) -> float:
    """From 0 to 1 as `part` is, but gently at both ends."""
    return part * part * (3 - 2 * part)


@dataclass(frozen=True)
class Timeline:
    steps: int = 1
    fps: float = 3  # Steps a second.
    frames_a_step: float = 1
    refusal: str = ""  # Why its frames cannot be had. A still needs none of them.

    def __len__(self) -> int:
        if self.refusal:
            raise UserError(self.refusal)
        return math.ceil(round((self.steps - 1) * self.frames_a_step, 6)) + 1

    def __getitem__(self, index: int) -> Frame:
        step, part = divmod(round(range(len(self))[index] / self.frames_a_step, 9), 1)
        if step >= self.steps - 1:
            return Frame(self.steps - 1, 0, self.hold)
        return Frame(int(step), part, 1 / self.rate)

    def __iter__(self) -> Iterator[Frame]:
        return map(self.__getitem__, range(len(self)))

    @property
    def rate(self) -> float:
        """Frames a second."""
        return round(self.fps * self.frames_a_step, 9)

    @property
    def hold(self) -> float:
        """Seconds for which the last frame stays."""
        return max(3, 2 / self.fps)


WATCHABLE_SECONDS = 60
READABLE_FPS = 3
SMOOTH_RATE = 30
GOOD_LENGTH = 500  # Frames.
SLIDES_FRAMES, SLIDES_BYTES = 1000, 50_000_000


def refusal_of(timeline: Timeline, every: int, passes: int) -> str:
    """If it has too many frames. `passes` are its run's, and a history has none."""
    if (frames := max(timeline.steps, len(timeline))) <= limits.FRAMES:
        return ""
    ways = [f"Keep fewer with {thinning(timeline.steps, every)}"]
    ways += [f"raise {option('fps')}"] * (timeline.frames_a_step > 1)
    ways += [f"stop sooner with fewer {option('passes')}"] * (passes > 1)
    return f"{frames:,} frames are past the limit of {limits.FRAMES:,}. {', or '.join(ways)}."


def default_fps(steps: int, smooth: bool = False) -> float:
    return min(10, max(1, steps / WATCHABLE_SECONDS)) if smooth else min(25, max(3, steps / 20))


def thinning(frames: int, every: int) -> str:
    return setting(every=every * max(2, math.ceil(frames / GOOD_LENGTH)))


def advice_on_gif(frames: int, fps: float, size: int, every: int, passes: int = 0) -> list[str]:
    thinner = thinning(frames, every)
    advice = []
    if (seconds := frames / fps) > WATCHABLE_SECONDS:
        ways = [thinner] * (frames > GOOD_LENGTH) + [f"fewer {option('passes')}"] * (passes > 1)
        ways.append(f"a higher {option('fps')}")
        advice.append(
            f"It lasts {seconds:,.0f} seconds, which is long to watch. Try {' or '.join(ways)}."
        )
    if size > SLIDES_BYTES or frames > SLIDES_FRAMES:
        advice.append(
            f"At {frames:,} frames and {size / 1e6:.1f} MB it may be too large for Google Slides, "
            f"which takes 50 MB and about 1,000 frames. "
            f"Try {thinner} or a smaller {option('size')}."
        )
    return advice
