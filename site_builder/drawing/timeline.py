"""When each frame of a drawing comes, and how long it stays."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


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

    def __len__(self) -> int:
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
