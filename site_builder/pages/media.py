"""A figure's files in media/: the jobs that make them, and what they are called."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from site_builder.jobs.cache import Blob, Blobs, Files
from site_builder.jobs.figures import (
    SLIDE_SIZES,
    Description,
    Films,
    description_of,
    films_of,
    pictures_of,
    still_of,
)
from site_builder.jobs.job import Job, Results
from site_builder.jobs.runs import UsedPoints, used_points
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.scripts import script
from site_builder.pages.templates import Templates
from site_builder.plot.kinds import Kind
from site_builder.runs.sources import Source
from site_builder.theme import Theme

SHADES = {"light": "", "dark": "-dark"}
LAYOUTS = {"slide": "", "half": ".half", "page": "-page", "beside": "-beside", "phone": "-tall"}


class Drawn(NamedTuple):
    """A figure whose every job is done. For any other there is no such thing."""

    files: Blobs
    about: Description  # Of the run with which it starts.
    tables: list[Description]  # Of each run, for a figure that is a table.
    films: list[Films]  # Of each run, for a figure that the page paints.
    points: dict[Source, UsedPoints]


class FigureJobs:
    def __init__(self, figure: FigureBlock, themes: Mapping[str, Theme]) -> None:
        self.figure, spec, layout = figure, figure.spec, figure.layout
        is_table, layouts = figure.kind.controls == "table", layouts_of(figure)
        bases = {f"media/{figure.name}{SHADES[shade]}": theme for shade, theme in themes.items()}
        self.pictures = {
            f"media/{figure.name}{LAYOUTS[each]}{SHADES[shade]}": Job(
                pictures_of, spec, each, theme
            )
            for each in SLIDE_SIZES
            for shade, theme in themes.items()
            if each == "slide" or each in layouts
        }
        self.stills = {  # In the page's layout, for paper and for readers without scripts.
            f"{base}{LAYOUTS[layout]}.svg": Job(still_of, spec, layout, theme)
            for base, theme in bases.items()
            if layout not in SLIDE_SIZES and not is_table
        }
        self.about = Job(description_of, spec)
        self.tables = [Job(description_of, run.spec) for run in figure.runs if is_table]
        self.films = [(run, Job(films_of, run.spec, layouts)) for run in figure.runs if layouts]
        if figure.kind.alive:  # The figure page plays it as it is downloaded.
            self.films.append((figure, Job(films_of, spec, ("slide",))))
        sources = (source for run in figure.runs for source in run.spec.sources)
        self.points = {source: Job(used_points, source) for source in sources}

    def __iter__(self) -> Iterator[Job[object]]:
        yield from (*self.pictures.values(), self.about, *self.tables, *self.stills.values())
        yield from (*(job for _, job in self.films), *self.points.values())

    def drawn(self, results: Results) -> Drawn | None:
        if not all(job in results for job in self):
            return None
        figure = self.figure
        points = {source: results[job] for source, job in self.points.items()}
        files = {name: results[job] for name, job in self.stills.items()}
        for base, pictures in self.pictures.items():
            files |= {base + ending: blob for ending, blob in results[pictures].items()}
        for run, job in self.films:
            files |= {film_name(run, layout): blob for layout, blob in results[job].scripts.items()}
        for (_, name), source in zip(tables_of(figure), figure.spec.sources, strict=False):
            files[name] = Blob(points[source].csv)
        films = [results[job] for _, job in self.films[: len(figure.runs)]]
        return Drawn(files, results[self.about], [results[j] for j in self.tables], films, points)


def layouts_of(figure: FigureBlock) -> tuple[str, ...]:
    """Those in which the page paints it: for a wide screen, then perhaps for a phone."""
    if figure.kind.controls in ("playground", "table"):
        return ()
    return (figure.layout,) if figure.layout in SLIDE_SIZES else (figure.layout, "phone")


def film_name(run: FigureBlock, layout: str) -> str:
    return f"media/{run.name}{LAYOUTS[layout]}.frames.js"


def film_names(figure: FigureBlock) -> list[list[str]]:
    layouts = layouts_of(figure)
    return [[film_name(run, layout) for layout in layouts] for run in figure.runs if layouts]


def tables_of(figure: FigureBlock) -> list[tuple[str, str]]:
    """The title and CSV file of each scenario whose points it shows."""
    if "points" not in figure.kind.shows:
        return []
    if len(figure.scenarios) == 1:
        return [("CSV", f"media/{figure.name}.csv")]
    return [
        (each.heading or each.name, f"media/{figure.name}.{each.name}.csv")
        for each in figure.scenarios
    ]


def control_scripts(templates: Templates, kinds: Iterable[Kind]) -> Files:
    """Each is fetched only by a figure that has it."""
    names = sorted({kind.controls for kind in kinds if kind.alive} - {"player"})
    return {
        f"assets/controls/{n}.js": script(templates, f"js/controls/{n}.js").encode() for n in names
    }
