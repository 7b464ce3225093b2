"""A figure in its place on a page: the jobs that draw it, and all that its template is told."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from markupsafe import Markup

from site_builder.content.scenarios import live_part
from site_builder.jobs.cache import Blob, Blobs, digest_of
from site_builder.jobs.figures import (
    LAYOUTS,
    SLIDE_SIZES,
    Description,
    description_of,
    films_of,
    pictures_of,
)
from site_builder.jobs.job import Job
from site_builder.jobs.runs import facts_of, used_points
from site_builder.pages.context import PLAYGROUND
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.links import root_of
from site_builder.theme import Theme
from site_builder.values import as_text
from site_builder.words.sentences import say


class PlacedFigure:
    """Ask nothing of its pictures or its points unless it `is_drawn`."""

    caption = Markup()  # Until its page is typeset.

    def __init__(
        self,
        block: FigureBlock,
        page: str,
        number: int,
        quoted: tuple[str, ...],  # The numbers of its own run that its caption quotes.
        themes: Mapping[str, Theme],
    ) -> None:
        self.block, self.page, self.number = block, page, number
        spec, runs, is_table = block.spec, block.runs, block.kind.controls == "table"
        has_own_layout = block.layouts or not (is_table or block.layout == "half")
        layouts = dict.fromkeys(["slide", block.layout if has_own_layout else "slide"])
        self.picture_jobs = [Job(pictures_of, spec, layout, themes) for layout in layouts]
        self.about_job = Job(description_of, spec)
        # Each of these four has a job for every run, or none.
        self.table_jobs = [Job(description_of, run.spec) for run in runs if is_table]
        self.film_jobs = [Job(films_of, run.spec, block.layouts) for run in runs if block.layouts]
        self.number_jobs = [Job(facts_of, run.spec.sources[0], quoted) for run in runs if quoted]
        self.point_jobs = {s: Job(used_points, s) for run in runs for s in run.spec.sources}
        # The figure page plays it as it is downloaded.
        self.gallery_jobs = [Job(films_of, spec, ("slide",))] if block.kind.alive else []

    @property
    def jobs(self) -> list[Job[object]]:
        jobs: list[Job[object]] = [*self.picture_jobs, self.about_job, *self.table_jobs]
        jobs += *self.film_jobs, *self.gallery_jobs, *self.point_jobs.values(), *self.number_jobs
        return jobs

    @property
    def is_drawn(self) -> bool:
        return all(job.is_done for job in self.jobs)

    @property
    def files(self) -> Blobs:
        block, files = self.block, Blobs()
        for job in self.picture_jobs:
            files |= {f"media/{block.name}{ending}": blob for ending, blob in job.result.items()}
        of_runs = zip(block.runs, self.film_jobs, strict=False)
        for run, films in (*of_runs, *((block, each) for each in self.gallery_jobs)):
            files |= {film_name(run, layout): blob for layout, blob in films.result.scripts.items()}
        for (_, name), source in zip(self.tables, block.spec.sources, strict=False):
            files[name] = Blob(self.point_jobs[source].result.csv)
        return files

    @property
    def about(self) -> Description:
        """Of the run with which it starts."""
        return self.about_job.result

    @property
    def summary(self) -> object:
        """All that it shows, for a key of the cache. Its line in the file is left out."""
        block = self.block
        written = block.name, block.kind_name, block.scenarios, block.changes, block.settings
        return written, digest_of(block.spec), self.caption, self.page, self.number, self.fragments

    @property
    def heading(self) -> str:
        about, names = self.block.kind.about, [each.heading for each in self.block.scenarios]
        if self.block.spec.title:
            return self.block.spec.title
        if all(names) and "points" not in self.block.changes:
            return say("gallery.heading", runs=", ".join(dict.fromkeys(names)), about=about)
        return about[:1].upper() + about[1:]

    @property
    def tables(self) -> list[tuple[str, str]]:
        """The title and CSV file of each scenario whose points it shows."""
        name, scenarios = self.block.name, self.block.scenarios
        if "points" not in self.block.kind.shows:
            return []
        if len(scenarios) == 1:
            return [("CSV", f"media/{name}.csv")]
        return [(each.heading or each.name, f"media/{name}.{each.name}.csv") for each in scenarios]

    @property
    def half(self) -> tuple[int, int] | None:
        """Its size, if it is drawn for half a slide."""
        return SLIDE_SIZES["half"] if "half" in self.block.layouts else None

    @property
    def films(self) -> list[list[str]]:
        layouts, runs = self.block.layouts, self.block.runs
        return [[self.address(film_name(run, each)) for each in layouts] for run in runs if layouts]

    @property
    def fragments(self) -> list[str]:
        return [*map(self.fragment_for, self.block.runs)]

    @property
    def fragment(self) -> str:
        return self.fragment_for(self.block.runs[self.block.first_run])

    def fragment_for(self, run: FigureBlock) -> str:
        """Opens that run in the playground. Empty if that cannot show it, or would show more."""
        is_shown = {"points", "run"} <= {*run.kind.shows}
        if not (is_shown and self.point_jobs[run.spec.sources[0]].result.is_live):
            return ""
        if run.own_scenario:
            return urlencode({"scenario": run.own_scenario})
        changes = {key: as_text(value) for key, value in live_part(run.changes).items()}
        return urlencode({"scenario": run.scenarios[0].name, **changes}, quote_via=quote)

    @property
    def playground_links(self) -> list[str]:
        return [each and f"{self.address(PLAYGROUND)}#{each}" for each in self.fragments]

    @property
    def gif_links(self) -> list[str]:
        """Only its first run has a GIF."""
        name = self.block.name
        return [self.address(f"media/{name}.gif") * (run.name == name) for run in self.block.runs]

    def address(self, name: str) -> str:
        return root_of(self.page) + quote(name)


def film_name(run: FigureBlock, layout: str) -> str:
    return f"media/{run.name}{LAYOUTS[layout]}.frames.js"
