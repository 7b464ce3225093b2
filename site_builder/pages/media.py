"""A figure's files in media/: the jobs that make them, and what they are called."""

from collections.abc import Iterable, Mapping

from site_builder.jobs.cache import Blob, Blobs, Files
from site_builder.jobs.figures import (
    Description,
    Films,
    Pictures,
    description_of,
    films_of,
    pictures_of,
    still_of,
)
from site_builder.jobs.job import Job, Results
from site_builder.jobs.runs import used_points
from site_builder.pages.assets import script
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.templates import Templates
from site_builder.plot.kinds import KindInfo
from site_builder.theme import Theme

SHADES = {"light": "", "dark": "-dark"}
LAYOUTS = {"slide": "", "page": "-page", "beside": "-beside", "phone": "-tall"}


def jobs_for(figure: FigureBlock, themes: Mapping[str, Theme]) -> list[Job[object]]:
    return [
        *(Job(pictures_of, figure.spec, theme) for theme in themes.values()),
        *(Job(description_of, run.spec) for run in described(figure)),
        *stills_of(figure, themes).values(),
        *(job for _, job in film_jobs(figure)),
        *(Job(used_points, source) for run in figure.runs for source in run.spec.sources),
    ]


def stills_of(figure: FigureBlock, themes: Mapping[str, Theme]) -> dict[str, Job[Blob]]:
    """In the page's layout, for paper and for readers without scripts."""
    layout, base = figure.layout, f"media/{figure.name}"
    return {
        f"{base}{SHADES[shade]}{LAYOUTS[layout]}.svg": Job(still_of, figure.spec, layout, theme)
        for shade, theme in themes.items()
        if layout != "slide" and figure.kind.controls != "table"
    }


def layouts_of(figure: FigureBlock) -> tuple[str, ...]:
    """Those in which the page paints it: for a wide screen, then perhaps for a phone."""
    if figure.kind.controls in ("playground", "table"):
        return ()
    return ("slide",) if figure.layout == "slide" else (figure.layout, "phone")


def film_jobs(figure: FigureBlock) -> list[tuple[FigureBlock, Job[Films]]]:
    layouts = layouts_of(figure)
    jobs = [(run, Job(films_of, run.spec, layouts)) for run in figure.runs if layouts]
    # The figure page plays it as it is downloaded.
    return jobs + [(figure, Job(films_of, figure.spec, ("slide",)))] * figure.kind.alive


def film_name(run: FigureBlock, layout: str) -> str:
    return f"media/{run.name}{LAYOUTS[layout]}.frames.js"


def film_names(figure: FigureBlock) -> list[list[str]]:
    layouts = layouts_of(figure)
    return [[film_name(run, layout) for layout in layouts] for run in figure.runs if layouts]


def films(figure: FigureBlock, results: Results) -> list[Films]:
    """One for each of its runs, or none if any was not made."""
    made = [results.of(job) for _, job in film_jobs(figure)[: len(figure.runs)]]
    return [*filter(None, made)] if all(made) else []


def described(figure: FigureBlock) -> tuple[FigureBlock, ...]:
    """A table is its description, so it needs one for every run."""
    return figure.runs if figure.kind.controls == "table" else (figure,)


def description(figure: FigureBlock, results: Results) -> Description:
    return results.of(Job(description_of, figure.spec)) or Description()


def files_of(figure: FigureBlock, themes: Mapping[str, Theme], results: Results) -> Blobs:
    """One that was not made is empty, so that links can still be checked against the names."""
    files = {name: results.of(job) or Blob() for name, job in stills_of(figure, themes).items()}
    for shade, theme in themes.items():
        base = f"media/{figure.name}{SHADES[shade]}"
        made = results.of(Job(pictures_of, figure.spec, theme)) or Pictures()
        files |= {f"{base}.png": made.png, f"{base}.svg": made.svg}
        files[f"{base}-tall.svg"] = made.tall_svg
        if figure.kind.moves:
            files |= {f"{base}.gif": made.gif, f"{base}-tall.gif": made.tall_gif}
    for run, job in film_jobs(figure):
        if found := results.of(job):
            files |= {film_name(run, layout): data for layout, data in found.scripts.items()}
    for (_, path), source in zip(tables_of(figure), figure.spec.sources, strict=True):
        points = results.of(Job(used_points, source))
        files[path] = Blob(points.csv if points else b"")
    return files


def control_scripts(templates: Templates, kinds: Iterable[KindInfo]) -> Files:
    """Each is fetched only by a figure that has it."""
    names = sorted({kind.controls for kind in kinds if kind.alive} - {"player"})
    return {
        f"assets/controls/{n}.js": script(templates, f"js/controls/{n}.js").encode() for n in names
    }


def tables_of(figure: FigureBlock) -> list[tuple[str, str]]:
    """The title and CSV file of each of its runs."""
    if len(figure.scenarios) == 1:
        return [("CSV", f"media/{figure.name}.csv")]
    return [(each.title, f"media/{figure.name}.{each.name}.csv") for each in figure.scenarios]
