"""The whole build, in order: read, plan, run, render, publish."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from site_builder.content.own_words import advise_on
from site_builder.content.project import Project
from site_builder.content.settings import read_site
from site_builder.errors import Problems, UserError
from site_builder.files import shown
from site_builder.jobs.blob import Blobs, DamagedError, Files
from site_builder.jobs.cache import Cache, key_of
from site_builder.jobs.job import Results
from site_builder.pages.documents import ESSAY
from site_builder.progress import note
from site_builder.site.lock import locked
from site_builder.site.output import publish
from site_builder.site.planning import plan_for
from site_builder.site.reading import Content, read
from site_builder.site.rendering import render
from site_builder.site.running import draw_figures, run_scenarios
from site_builder.words.catalogue import speaking
from site_builder.words.numbers import counted

Result = TypeVar("Result")


class Builder:
    """Builds a project, any number of times."""

    def __init__(self, project: Project) -> None:
        self.project, self.store = project, Cache(project.cache)

    def publish(self) -> None:
        self.from_a_sound_cache(self.made)

    def build(self, with_drafts: bool = False) -> Files:
        """Publishes too. Drafts may be in what it returns, but never in what it publishes."""
        return self.from_a_sound_cache(
            lambda: {name: blob.data for name, blob in self.made(with_drafts).items()}
        )

    def from_a_sound_cache(self, work: Callable[[], Result]) -> Result:
        with locked(self.project.cache):
            with suppress(DamagedError):  # A picture is checked only once it is wanted.
                return work()
            self.store.clear()
            return work()

    def made(self, with_drafts: bool = False) -> Blobs:
        project, results, problems = self.project, Results(self.store), Problems()
        site = read_site(project.content, problems)
        advise_on(site.words)
        with speaking(site.words):
            content, drawn = read(project, site, self.store, problems), 0
            if ESSAY not in content.drafts:
                files, drawn = self.files_of(content, results, problems)
                stamps = key_of("stamps")
                self.store.put(stamps, publish(files, project.out, self.store.get(stamps) or ()))
            elif not with_drafts:
                advice = "Take out its `draft: true`, or look at it with `serve`."
                essay = shown(project.content / "index.md")
                raise UserError(f"{essay}:1: the essay is a draft, so nothing was built. {advice}")
            if with_drafts and content.drafts:
                content = read(project, site, self.store, problems := Problems(), with_drafts)
                files, more = self.files_of(content, results, problems)
                drawn += more
        self.store.prune()
        note(f"Built {counted(len(files), 'file')}; drew {counted(drawn, 'figure')}.")
        return files

    def files_of(self, content: Content, results: Results, problems: Problems) -> tuple[Blobs, int]:
        """And how many figures it drew. Goes on past a mistake, so as to report them all."""
        plan = plan_for(content, problems)
        facts = run_scenarios(content, plan, results, problems)
        drawn = draw_figures(content, plan, results, problems)
        return render(self.project, content, plan, facts, results, problems), drawn
