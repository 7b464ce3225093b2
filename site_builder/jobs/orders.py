"""What a site asks to have made. Importing this costs nothing; filling an order does."""

from typing import NamedTuple

from site_builder.options import RunOptions
from site_builder.theme import Theme

WIDE, TALL = (1280, 720), (540, 860)
PNG_ZOOM = 1.5


class Subject(NamedTuple):
    """A figure, whatever its size and theme."""

    kind: str
    runs: tuple[tuple[str, RunOptions], ...]  # Each with its title.
    title: str = ""
    every: int = 1
    fps: float | None = None


class RunOrder(NamedTuple):
    """Gives facts.json and points.csv."""

    options: RunOptions


class DataOrder(NamedTuple):
    """Gives about.json and, for a figure that comes alive, frames.json."""

    subject: Subject


class PictureOrder(NamedTuple):
    """Gives files named by their endings, such as .svg and -tall.gif."""

    subject: Subject
    theme: Theme


Order = RunOrder | DataOrder | PictureOrder
