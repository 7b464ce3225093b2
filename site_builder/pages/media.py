"""A figure's files in media/: the jobs that make them, and what they are called."""

from collections.abc import Mapping

from site_builder.jobs.cache import Files
from site_builder.jobs.figures import Description, Pictures, description_of, pictures_of
from site_builder.jobs.job import Job, Results
from site_builder.jobs.runs import used_points
from site_builder.pages.blocks import FigureBlock
from site_builder.theme import Theme

SHADES = {"light": "", "dark": "-dark"}


def jobs_for(figure: FigureBlock, themes: Mapping[str, Theme]) -> list[Job[object]]:
    return [
        *(Job(pictures_of, figure.spec, theme) for theme in themes.values()),
        Job(description_of, figure.spec),
        *(Job(used_points, source) for source in figure.spec.sources),
    ]


def description(figure: FigureBlock, results: Results) -> Description:
    return results.of(Job(description_of, figure.spec)) or Description()


def files_of(figure: FigureBlock, themes: Mapping[str, Theme], results: Results) -> Files:
    """One that was not made is empty, so that links can still be checked against the names."""
    files: Files = {}
    for shade, theme in themes.items():
        base = f"media/{figure.name}{SHADES[shade]}"
        made = results.of(Job(pictures_of, figure.spec, theme)) or Pictures()
        files |= {f"{base}.png": made.png, f"{base}.svg": made.svg}
        files[f"{base}-tall.svg"] = made.tall_svg
        if figure.kind.moves:
            files |= {f"{base}.gif": made.gif, f"{base}-tall.gif": made.tall_gif}
    if figure.kind.alive:
        files[f"media/{figure.name}.frames.js"] = film_script(description(figure, results))
    for (_, path), source in zip(tables_of(figure), figure.spec.sources, strict=True):
        points = results.of(Job(used_points, source))
        files[path] = points.csv if points else b""
    return files


def film_script(about: Description) -> bytes:
    """A script, because a page opened from file:// may not fetch."""
    return b"document.currentScript.film=%s;" % about.marks


def tables_of(figure: FigureBlock) -> list[tuple[str, str]]:
    """The title and CSV file of each of its runs."""
    if len(figure.scenarios) == 1:
        return [("CSV", f"media/{figure.name}.csv")]
    return [(each.title, f"media/{figure.name}.{each.name}.csv") for each in figure.scenarios]
