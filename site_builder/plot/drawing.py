"""What a kind of figure hands back: marks, and how they change along a timeline."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from site_builder.plot.marks import Mark
from site_builder.plot.timeline import Frame, Timeline

if TYPE_CHECKING:
    from site_builder.plot.plane import Plane


def nothing(*_: object) -> list[Mark]:
    return []


class Swing(NamedTuple):
    """Lets the page turn the mark named "line" through the weights between two steps."""

    vectors: Sequence[Sequence[float]]  # The weights and bias at each step.
    features: str
    view: Sequence[float]
    box: Sequence[float]


class Tabular(NamedTuple):
    """The same content as a real table, for a page or a slide."""

    rows: Sequence[list[str]]  # The heading first.
    note: str = ""


class Drawing(NamedTuple):
    """Each frame is the backdrop, all that its steps have kept, the points, then what it shows."""

    alt: str
    backdrop: Sequence[Mark]
    points: Sequence[Mark] = ()
    timeline: Timeline = Timeline()
    kept: Callable[[int], list[Mark]] = nothing  # What stays from this step on.
    shown: Callable[[Frame], list[Mark]] = nothing
    poster: int = -1  # The step that stands for all of them as a still.
    live: dict[str, Any] | None = None  # What the page's script needs to let the reader meddle.
    flat: bool = False  # It has no tints, so its GIF can do with few colours, and be smaller.
    counts: Sequence[int] = ()  # The corrections made by each step, if its steps follow a run.
    swing: Swing | None = None
    table: Tabular | None = None
    told: Callable[[int], str] = lambda _: ""  # A step in words, for a speaker's notes.
    plane: "Plane | None" = None  # Where the boundaries of `also` go.
    every: int = 1  # It keeps one of a run's corrections in this many.
    panels: Sequence["Plane"] = ()  # More such planes, where they need no names.
    cropped: float = 0  # A page paints only a square of this side, in its first corner.
    # What a chart gains from one step to a later one. It stays too, and may come in one piece.
    gained: Callable[[int, int], list[Mark]] = nothing

    @property
    def still(self) -> Frame:
        return Frame(range(self.timeline.steps)[self.poster])

    def kept_in(self, steps: range) -> Iterator[Mark]:
        for step in steps:
            yield from self.kept(step)
        yield from self.gained(max(0, steps.start - 1), steps[-1])

    def marks(self, frame: Frame) -> Iterator[Mark]:
        yield from self.backdrop
        yield from self.kept_in(range(frame.step + 1))
        yield from self.points
        yield from self.shown(frame)
