"""When each frame of a drawing comes, and how long it stays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


class Frame(NamedTuple):
    step: int
    part: float = 0  # How far it lies towards the next step, from 0 up to 1.
    seconds: float = 0


@dataclass(frozen=True)
class Timeline:
    steps: int = 1
    fps: float = 3  # Steps a second.
    frames_a_step: int = 1

    def __len__(self) -> int:
        return (self.steps - 1) * self.frames_a_step + 1

    def __getitem__(self, index: int) -> Frame:
        step, within = divmod(range(len(self))[index], self.frames_a_step)
        seconds = self.hold if step == self.steps - 1 else 1 / self.fps / self.frames_a_step
        return Frame(step, within / self.frames_a_step, seconds)

    def __iter__(self) -> Iterator[Frame]:
        return map(self.__getitem__, range(len(self)))

    @property
    def hold(self) -> float:
        """Seconds for which the last frame stays."""
        return max(3, 2 / self.fps)
