"""The jobs that draw a site's figures. They import matplotlib only when they run."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from site_builder.drawing.finding import load_kind
from site_builder.drawing.kind import KindInfo
from site_builder.jobs.runs import run_from, task_from
from site_builder.options import USUAL_SIZE
from site_builder.runs.sources import Snapshot, Source
from site_builder.theme import Theme
from site_builder.words.catalogue import Catalogue

if TYPE_CHECKING:
    from site_builder.drawing.figure import Figure

WIDE, TALL = USUAL_SIZE, (540, 860)
PNG_ZOOM = 1.5


class FigureSpec(NamedTuple):
    """What to draw, whatever the size and the theme."""

    kind: Snapshot  # Its file.
    sources: tuple[Source, ...]
    title: str
    options: tuple[tuple[str, Any], ...]  # The kind's own.
    words: Catalogue


class Description(NamedTuple):
    alt: str = ""
    frames: int = 0
    fps: float = 0
    marks: bytes = b""  # As JSON, for a figure that the page paints itself.


class Pictures(NamedTuple):
    """A figure in one theme. A format that its kind does not offer is empty."""

    png: bytes = b""
    svg: bytes = b""
    tall_svg: bytes = b""
    gif: bytes = b""
    tall_gif: bytes = b""


def kind_info(file: Snapshot, words: Catalogue) -> KindInfo:
    return load_kind(file, words).info


def description_of(spec: FigureSpec) -> Description:
    return description_from(figure_of(spec, WIDE), figure_of(spec, TALL))


def description_from(wide: "Figure", tall: "Figure") -> Description:
    from site_builder.render.player import as_data, as_json

    marks = {"wide": as_data(wide), "tall": as_data(tall)} if wide.kind.info.alive else None
    timeline = wide.drawing.timeline
    return Description(wide.drawing.alt, timeline.steps, timeline.fps, as_json(marks))


def pictures_of(spec: FigureSpec, theme: Theme) -> Pictures:
    from site_builder.render.formats import as_gif
    from site_builder.render.stills import png, svg

    wide, tall = figure_of(spec, WIDE), figure_of(spec, TALL)
    gifs = [as_gif(each, theme) for each in (wide, tall) if each.kind.info.moves]
    return Pictures(png(wide, theme, PNG_ZOOM), svg(wide, theme), svg(tall, theme), *gifs)


@lru_cache(maxsize=2)
def figure_of(spec: FigureSpec, size: tuple[int, int]) -> "Figure":
    from site_builder.drawing.figure import Figure

    load = run_from if "run" in kind_info(spec.kind, spec.words).needs else task_from
    tasks = [load(source) for source in spec.sources]
    return Figure(spec.kind, tasks, size, spec.title, dict(spec.options), spec.words)
