"""The whole build, in order: read, plan, run, render, publish."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from site_builder.advice import advising
from site_builder.content.project import Project
from site_builder.content.scenarios import check_expectations, read_scenarios
from site_builder.content.settings import Site, read_site
from site_builder.content.toml_file import TomlFile
from site_builder.content.words import advise_on
from site_builder.errors import Problems, UserError
from site_builder.files import shown
from site_builder.jobs.cache import Blobs, Cache, DamagedError, Files, as_blobs, key_of
from site_builder.jobs.job import Job, do_jobs
from site_builder.jobs.runs import facts_of, used_points
from site_builder.pages.assets import assets, control_scripts
from site_builder.pages.context import ESSAY, FIGURES, Context
from site_builder.pages.documents import read_documents
from site_builder.pages.downloads import download_scripts
from site_builder.pages.figure_blocks import BlockReader, FigureBlock
from site_builder.pages.links import ends_of, follow
from site_builder.pages.menu import check_entries
from site_builder.pages.numbers import Facts
from site_builder.pages.playground import SCRIPT, Playground, Setup, check_menu
from site_builder.pages.render import render_pages
from site_builder.pages.templates import Templates
from site_builder.pages.typesetter import Typesetter
from site_builder.plot.timeline import advice_on_gif
from site_builder.runs.sources import source_of
from site_builder.site.output import locked, publish
from site_builder.slides.deck import deck_as_pptx, pptx_of, split_deck
from site_builder.terminal import note
from site_builder.words.catalogue import speaking
from site_builder.words.numbers import counted

RUN_SECONDS, FIGURE_SECONDS = 0.005, 0.2  # Rough guesses for a job.


class Built(NamedTuple):
    blobs: Blobs
    playground: Playground
    drawn: int  # How many figures were not in the cache.

    @property
    def files(self) -> Files:
        return {name: blob.data for name, blob in self.blobs.items()}


class Build:
    """One go through the stages. It carries on past a mistake, so as to report them all."""

    @advising(spelling="keys")
    def __init__(
        self, project: Project, site: Site, store: Cache, problems: Problems, with_drafts: bool
    ) -> None:
        """Reads the content."""
        try:
            scenarios = read_scenarios(project.content, problems)
        except UserError as error:  # Without that file, every use of a scenario would be an error.
            raise UserError(*problems.found, *error.args) from None
        templates = Templates(project.templates, store, site=site)
        self.context = Context(project, site, scenarios, templates, store, problems)
        self.store, self.problems, self.reader = store, problems, BlockReader(self.context)
        self.documents, self.drafts = read_documents(self.context, self.reader, with_drafts)
        self.figures = [each for document in self.documents for each in document.figures.values()]

    @advising(spelling="keys")
    def finish(self) -> Built:
        facts, setups = self.run_scenarios()
        self.check(setups)
        count = 0 if self.problems.found else self.draw()  # To report a mistake sooner.
        return Built(*self.render(facts, setups), count)

    def run_scenarios(self) -> tuple[Facts, dict[str, Setup]]:
        """Each for its points, and for just the numbers that are quoted or expected."""
        quoted = {each for document in self.documents for each in document.prose.numbers}
        plan = []
        for scenario in filter(None, self.context.scenarios.values()):
            names = {fact for name, fact in quoted if name == scenario.name}
            names |= {each.fact for each in scenario.expectations}
            with self.problems.at(scenario.place):
                source = source_of(scenario.options, read=self.reader.snapshot)
                jobs = Job(used_points, source), Job(facts_of, source, sorted(names))
                plan.append((scenario, source, jobs))
        placed = [(scenario.place, job) for scenario, _, jobs in plan for job in jobs]
        do_jobs(placed, self.store, RUN_SECONDS, self.problems)
        facts, setups = dict.fromkeys(self.context.scenarios), {}
        for scenario, source, (points, numbers) in plan:
            if points.is_done and numbers.is_done:
                setups[scenario.name] = Setup(scenario, source, points.result)
                facts[scenario.name] = numbers.result
                check_expectations(scenario, numbers.result, self.problems)
        for message in dict.fromkeys(chain(*(each.points.notes for each in setups.values()))):
            note(message)
        return facts, setups

    def check(self, setups: dict[str, Setup]) -> None:
        """The two menus, and that no two figures share a name."""
        site, file = self.context.site, self.context.project.content / "site.toml"
        if site.menu:
            with self.problems.at(TomlFile(file).place("menu")):
                check_entries(site.menu, [*(each.page for each in self.documents), *self.drafts])
        if site.playground_menu:
            with self.problems.at(TomlFile(file).place("playground_menu")):
                check_menu(site.playground_menu, self.context.scenarios, setups)
        named: dict[str, FigureBlock] = {}
        for block in (each.block for each in self.figures):
            if (other := named.setdefault(block.name, block)).spec != block.spec:
                self.problems.add(block.place, clash_with(other))

    def draw(self) -> int:
        """Says how many figures were not in the cache."""
        queue = sorted(self.figures, key=lambda each: not each.block.kind.moves)  # Longest first.
        jobs = [(each.block.place, job) for each in queue for job in each.jobs]
        fresh = do_jobs(jobs, self.store, FIGURE_SECONDS, self.problems)
        return len({each.block.name for each in queue if each.block.place in fresh})

    def media(self) -> Blobs:
        files: Blobs = {}
        owners: dict[str, FigureBlock] = {}
        for figure in (each for each in self.figures if each.is_drawn):
            block, own, about = figure.block, figure.files, figure.about
            if (gif := f"media/{block.name}.gif") in own and gif not in files:
                every = block.settings.get("every", 1)
                for advice in advice_on_gif(about.frames, about.fps, own[gif].size, every):
                    note(f"{block.place}: {advice}")
            for name in own:
                if (owner := owners.setdefault(name.lower(), block)).name != block.name:
                    self.problems.add(block.place, clash_with(owner))
            files |= own
        return files

    def render(self, facts: Facts, setups: dict[str, Setup]) -> tuple[Blobs, Playground]:
        """Raises all the problems of the build, if it has had any."""
        context, documents, store, files = self.context, self.documents, self.store, self.media()
        with self.problems.at():
            setter = Typesetter(context, documents, facts)
            bodies = {each.page: setter.set(each) for each in documents}
            cut = (each.page for each in documents if each.is_deck)
            decks = {
                p: slides for p in cut if (slides := store.remember(split_deck, bodies[p].html))
            }
            whole = [each for each in documents if each.page in decks or not each.is_deck]
            pages = render_pages(context, whole, bodies, decks)
            files |= as_blobs(
                assets(context.templates, context.site.colours)
                | {name: page.encode() for name, page in pages.items()}
                | control_scripts(context.templates, (each.block.kind for each in self.figures))
            )
            anchors = {name: store.remember(ends_of, name, files[name]).anchors for name in pages}
            written = {page: body.links for page, body in bodies.items()}
            links = [*chain(*written.values())]
            if self.problems.found:  # Some figure may not be drawn, and its files are not known.
                links = [link for link in links if not link.target.startswith(("media/", FIGURES))]
            names = [*files, SCRIPT, *map(pptx_of, decks)]
            files |= as_blobs(follow(links, names, anchors, self.drafts, context))
        self.problems.raise_any()

        playground = Playground(context, setups, documents, written)
        files |= as_blobs({SCRIPT: playground.script()})
        for deck in (each for each in documents if each.page in decks):
            title, slides = bodies[deck.page].title, decks[deck.page]
            files[pptx_of(deck.page)] = deck_as_pptx(deck, title, slides, files, context)
        if not context.site.base_url:  # Only a site that is opened from disk needs them.
            files |= download_scripts(files, store)
        return files, playground


def clash_with(other: FigureBlock) -> str:
    return (
        f"this figure's files would take the names of those of the figure at {other.place}. "
        "Give one of them a `name:` of its own."
    )


class Builder:
    """Builds and publishes a project, any number of times."""

    def __init__(self, project: Project, show: Callable[[Built], object] = lambda _: None) -> None:
        """`show` gets each site before it is written. Its files can be read safely only then."""
        self.project, self.store, self.show = project, Cache(project.cache), show

    def build(self, wants_draft: Callable[[str], bool] = lambda _: False) -> Built:
        """If the page of any draft is wanted, the drafts are built too, but never published."""
        with locked(self.project.cache):
            with suppress(DamagedError):  # A picture is checked only once it is read.
                return self.attempt(wants_draft)
            self.store.clear()
            return self.attempt(wants_draft)

    def attempt(self, wants_draft: Callable[[str], bool]) -> Built:
        project, problems = self.project, Problems()
        site = read_site(project.content, problems)
        advise_on(site.words)
        with speaking(site.words):
            first = Build(project, site, self.store, problems, with_drafts=False)
            built = public = None if ESSAY in first.drafts else first.finish()
            if any(map(wants_draft, first.drafts)):
                built = Build(project, site, self.store, problems, with_drafts=True).finish()
                built = built._replace(drawn=built.drawn + (public.drawn if public else 0))
            if not built:
                advice = "Take out its `draft: true`, or look at it with `serve`."
                essay = shown(project.content / "index.md")
                raise UserError(f"{essay}:1: the essay is a draft, so nothing was built. {advice}")
            self.show(built)
            if public:
                key = key_of("stamps")
                self.store.put(key, publish(public.blobs, project.out, self.store.get(key) or ()))
        self.store.prune()
        note(f"Built {counted(len(built.blobs), 'file')}; drew {counted(built.drawn, 'figure')}.")
        return built
