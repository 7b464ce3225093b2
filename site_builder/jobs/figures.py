"""The jobs that draw a site's figures. They import matplotlib only when they run."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from site_builder.jobs.cache import Blob, Blobs, as_blobs
from site_builder.jobs.runs import run_from
from site_builder.options import USUAL_SIZE
from site_builder.plot.kinds import FILM, Kind, load_kind
from site_builder.runs.sources import Snapshot, Source
from site_builder.theme import Theme
from site_builder.words.catalogue import Catalogue

if TYPE_CHECKING:
    from site_builder.plot.figure import Figure

SLIDE_SIZES = {"slide": USUAL_SIZE, "half": (580, 500)}  # Two halves stand under a heading.
# What each adds to a file's name.
SHADES = {"light": "", "dark": "-dark"}
LAYOUTS = {"slide": "", "half": ".half", "page": "-page", "beside": "-beside", "phone": "-tall"}
PNG_ZOOM = 1.5
PHONE_GIF_FRAMES = 30
KEPT_FRAMES = 1000


class FigureSpec(NamedTuple):
    """What to draw, whatever the size and the theme."""

    kind: Snapshot  # Its file.
    sources: tuple[Source, ...]
    title: str
    options: tuple[tuple[str, Any], ...]  # The kind's own.
    words: Catalogue


class Description(NamedTuple):
    alt: str
    frames: int = 0
    fps: float = 0
    rows: Sequence[list[str]] = ()  # Of a figure that is a table, with the note under it.
    note: str = ""


class Films(NamedTuple):
    """One run of a figure, for the page to paint."""

    scripts: Blobs  # By layout.
    colours: dict[str, str]  # Of the marks that a link may name.
    last: int  # The furthest that a link may go.


def kind_info(file: Snapshot, words: Catalogue) -> Kind:
    """Without its function, so that the cache can keep it."""
    return replace(load_kind(file, words), draw=None)


def description_of(spec: FigureSpec) -> Description:
    drawing = figure_of(spec, "slide").drawing
    return Description(
        drawing.alt, drawing.timeline.steps, drawing.timeline.fps, *drawing.table or ()
    )


def films_of(spec: FigureSpec, layouts: tuple[str, ...]) -> Films:
    from site_builder.export.player_data import Film

    films = {layout: Film(figure_of(spec, layout)) for layout in layouts}
    scripts = {layout: Blob(film.script()) for layout, film in films.items()}
    colours = {name: colour for film in films.values() for name, colour in film.colours.items()}
    return Films(scripts, colours, films[layouts[0]].counts[-1])


def pictures_of(spec: FigureSpec, layout: str, themes: Mapping[str, Theme]) -> Blobs:
    """By the endings of their files' names."""
    from site_builder.export.formats import as_gif
    from site_builder.export.stills import small_png, svg

    figure, files = figure_of(spec, layout), {}
    for shade, theme in themes.items():
        if layout not in SLIDE_SIZES:  # For paper, and for readers without scripts.
            files[f"{SHADES[shade]}{LAYOUTS[layout]}.svg"] = svg(figure, theme)
            continue
        name = LAYOUTS[layout] + SHADES[shade]
        if figure.kind.moves:
            files[f"{name}.gif"] = as_gif(figure, theme)
        files[f"{name}.png"] = small_png(figure, theme, PNG_ZOOM)
        files[f"{name}.svg"] = svg(figure, theme)
        if layout == "slide":
            files[f"{name}-tall.svg"] = svg(tall := figure_of(spec, "phone"), theme)
            if tall.kind.moves:
                files[f"{name}-tall.gif"] = as_gif(figure_of(thinned(spec, tall), "phone"), theme)
    return as_blobs(files)


def thinned(spec: FigureSpec, figure: "Figure") -> FigureSpec:
    """A phone's GIF only stands in where there are no scripts, so a long run skips corrections."""
    if spec.kind.path.stem != FILM:
        return spec
    options = {key: value for key, value in spec.options if key not in ("fps", "smooth")}
    stride = math.ceil(figure.drawing.timeline.steps / PHONE_GIF_FRAMES)
    return spec._replace(options=(*(options | {"every": figure.drawing.every * stride}).items(),))


@lru_cache(maxsize=5)
def figure_of(spec: FigureSpec, layout: str) -> "Figure":
    """`layout` is one of `SLIDE_SIZES`, or of a kind's `sizes`."""
    from site_builder.plot.figure import Figure

    kind, on_page = kind_info(spec.kind, spec.words), layout not in SLIDE_SIZES
    runs = [*map(run_from, spec.sources)]
    size = kind.given(dict(spec.options)).sizes[layout] if on_page else SLIDE_SIZES[layout]
    options = dict(spec.options)
    figure = Figure(spec.kind, runs, size, spec.title, options, spec.words, on_page=on_page)
    # Each theme's GIF and the page's player show the same marks, however long each frame stays.
    shown = lru_cache(KEPT_FRAMES)(figure.drawing.shown)
    figure.drawing = figure.drawing._replace(shown=lambda frame: shown(frame._replace(seconds=0)))
    return figure
