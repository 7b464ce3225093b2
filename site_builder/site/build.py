"""The whole build, in order: read, plan, run, render, publish."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TypeVar

from site_builder.advice import advising
from site_builder.content.project import Project
from site_builder.content.scenarios import Scenario, check_expectations, read_scenarios
from site_builder.content.settings import Site, read_site
from site_builder.content.toml_file import TomlFile
from site_builder.content.words import advise_on
from site_builder.errors import Problems, UserError
from site_builder.files import shown
from site_builder.jobs.cache import Blobs, Cache, DamagedError, Files, as_blobs, key_of
from site_builder.jobs.job import Job, Results
from site_builder.jobs.runs import facts_of, used_points
from site_builder.markup.numbers import Facts
from site_builder.pages.assets import assets
from site_builder.pages.documents import ESSAY, FIGURES, read_documents
from site_builder.pages.downloads import download_scripts
from site_builder.pages.figure_blocks import BlockReader, FigureBlock
from site_builder.pages.links import anchors_in, follow, without_drafts
from site_builder.pages.live_numbers import numbers_job
from site_builder.pages.media import Drawn, FigureJobs, control_scripts
from site_builder.pages.menu import check_entries
from site_builder.pages.placed import placed_at
from site_builder.pages.playground import SCRIPT, Playground, Setup, check_menu
from site_builder.pages.render import render_pages
from site_builder.pages.templates import Templates
from site_builder.pages.typesetter import Typesetter
from site_builder.plot.timeline import advice_on_gif
from site_builder.runs.sources import Source, source_of
from site_builder.site.output import locked, publish
from site_builder.slides.deck import deck_as_pptx, pptx_of, split_deck
from site_builder.terminal import note
from site_builder.words.catalogue import speaking
from site_builder.words.numbers import counted

RUN_SECONDS, FIGURE_SECONDS = 0.005, 0.2  # Rough guesses for a job.


class Built(NamedTuple):
    files: Blobs
    playground: Playground


class Build:
    """One go through the stages. It carries on past a mistake, so as to report them all."""

    @advising(spelling="keys")
    def __init__(
        self, project: Project, site: Site, store: Cache, problems: Problems, with_drafts: bool
    ) -> None:
        """Reads the content."""
        self.project, self.site, self.store, self.problems = project, site, store, problems
        self.results = Results(store)
        try:
            self.scenarios = read_scenarios(project.content, problems)
        except UserError as error:  # Without that file, every use of a scenario would be an error.
            raise UserError(*problems.found, *error.args) from None
        blocks = BlockReader(project, self.scenarios, store, problems)
        self.sources: list[tuple[Scenario, Source]] = []  # Of each sound scenario.
        for scenario in filter(None, self.scenarios.values()):
            with problems.at(scenario.place):
                self.sources.append((scenario, source_of(scenario.options, read=blocks.snapshot)))
        self.documents, self.drafts = read_documents(
            project.content, blocks, store, problems, with_drafts, site.menu
        )
        self.figures = [each for document in self.documents for each in document.figures.values()]
        if site.menu:
            with problems.at(self.place_of("menu")):
                check_entries(site.menu, [*(each.page for each in self.documents), *self.drafts])

    def place_of(self, setting: str) -> str:
        return TomlFile(self.project.content / "site.toml").place(setting)

    @advising(spelling="keys")
    def finish(self) -> tuple[Built, int]:
        """Also says how many figures it drew."""
        named: dict[str, FigureBlock] = {}
        for figure in self.figures:
            if (other := named.setdefault(figure.name, figure)).spec != figure.spec:
                self.problems.add(figure.place, clash_with(other))
        facts, setups = self.run_scenarios()
        if self.site.playground_menu:
            with self.problems.at(self.place_of("playground_menu")):
                check_menu(self.site.playground_menu, self.scenarios, setups)
        plan = [FigureJobs(figure, self.site.colours) for figure in self.figures]
        count = 0 if self.problems.found else self.draw(plan)  # To report a mistake sooner.
        drawn = {each.figure.place: made for each in plan if (made := each.drawn(self.results))}
        return self.render(facts, setups, drawn), count

    def run_scenarios(self) -> tuple[Facts, dict[str, Setup]]:
        """Each for its points, and for just the numbers that are quoted or expected."""
        quoted = {each for document in self.documents for each in document.prose.numbers}
        plan = []
        for scenario, source in self.sources:
            names = {fact for name, fact in quoted if name == scenario.name}
            names |= {each.fact for each in scenario.expectations}
            jobs = Job(used_points, source), Job(facts_of, source, sorted(names))
            plan.append((scenario, source, jobs))
        placed = ((scenario.place, job) for scenario, _, jobs in plan for job in jobs)
        self.results.gather(placed, RUN_SECONDS, self.problems)
        facts, setups, notes = dict.fromkeys(self.scenarios), {}, []
        for scenario, source, (reading, counting) in plan:
            if points := self.results.get(reading):
                setups[scenario.name] = Setup(scenario, source, points)
            if points and (known := self.results.get(counting)):
                facts[scenario.name] = known
                check_expectations(scenario, known, self.problems)
                notes += points.notes
        for message in dict.fromkeys(notes):
            note(message)
        return facts, setups

    def draw(self, plan: list[FigureJobs]) -> int:
        """Says how many figures were not in the cache."""
        queue = sorted(plan, key=lambda each: not each.figure.kind.moves)  # The longest first.
        jobs = [(each.figure.place, job) for each in queue for job in each]
        quoting = (run for each in queue if each.figure.quoted for run in each.figure.runs)
        jobs += [(run.place, numbers_job(run)) for run in quoting]
        fresh = self.results.gather(jobs, FIGURE_SECONDS, self.problems)
        names = {figure.place: figure.name for figure in self.figures}
        return len({names[place] for place, job in jobs if job.key in fresh})

    def render(self, facts: Facts, setups: dict[str, Setup], drawn: dict[str, Drawn]) -> Built:
        """Raises all the problems of the build, if it has had any."""
        folder, site, documents = self.project.content, self.site, self.documents
        store, results, problems = self.store, self.results, self.problems
        files = media(self.figures, drawn, problems)
        templates = Templates(self.project.templates, store, site=site)
        with problems.at():
            setter = Typesetter(documents, folder, site, facts, drawn, results, templates, problems)
            bodies = [(each, setter.set(each)) for each in documents]
            placed = [
                placed_at(place, document, caption, made)
                for document, body in bodies
                for place, caption in body.captions.items()
                if (made := drawn.get(document.figures[place].place))
            ]
            cut = {d.page: store.remember(split_deck, body.html) for d, body in bodies if d.is_deck}
            decks = {page: slides for page, slides in cut.items() if slides}
            html = [(d, body.html) for d, body in bodies if d.page in decks or not d.is_deck]
            pages = render_pages(site, html, decks, placed, templates, folder)
            files |= as_blobs(
                assets(templates, site.colours)
                | {name: page.encode() for name, page in pages.items()}
                | control_scripts(templates, (figure.kind for figure in self.figures))
            )
            anchors = {name: store.remember(anchors_in, files[name]) for name in pages}
            names = [*files, SCRIPT, *map(pptx_of, decks)]
            written = {document.page: body.links for document, body in bodies}
            links = without_drafts([*chain(*written.values())], self.drafts, problems)
            if problems.found:  # Some figure may not have been drawn, and its files are not known.
                links = [link for link in links if not link.target.startswith(("media/", FIGURES))]
            linked = follow(links, names, anchors, self.scenarios, folder, problems)
        problems.raise_any()

        playground = Playground(
            setups, site.playground_menu, written, documents, drawn, folder, store
        )
        files |= as_blobs(linked | {SCRIPT: playground.script()})
        for deck in (each for each in documents if each.page in decks):
            title, slides = setter.titles[deck.page], decks[deck.page]
            files[pptx_of(deck.page)] = deck_as_pptx(deck, title, slides, site, files, store)
        if not site.base_url:  # Only a site that is opened from disk needs them.
            files |= download_scripts(files, store)
        return Built(files, playground)


def clash_with(other: FigureBlock) -> str:
    return (
        f"this figure's files would take the names of those of the figure at {other.place}. "
        "Give one of them a `name:` of its own."
    )


def media(figures: list[FigureBlock], drawn: Mapping[str, Drawn], problems: Problems) -> Blobs:
    files: Blobs = {}
    owners: dict[str, FigureBlock] = {}
    for figure in (each for each in figures if each.place in drawn):
        own, about = drawn[figure.place].files, drawn[figure.place].about
        files |= own
        for name in own:
            if (owner := owners.setdefault(name.lower(), figure)).name != figure.name:
                problems.add(figure.place, clash_with(owner))
        name = f"media/{figure.name}.gif"
        if name in own and owners[name.lower()] is figure:
            every = figure.settings.get("every", 1)
            for advice in advice_on_gif(about.frames, about.fps, own[name].size, every):
                note(f"{figure.place}: {advice}")
    return files


Result = TypeVar("Result")


class Builder:
    """Builds a project, any number of times."""

    def __init__(self, project: Project) -> None:
        self.project, self.store = project, Cache(project.cache)

    def publish(self) -> None:
        self.from_a_sound_cache(self.made)

    def build(self, with_drafts: bool = False) -> Files:
        """Publishes too. Drafts may be in what it returns, but never in what it publishes."""
        return self.build_with_playground(lambda _: with_drafts)[0]

    def build_with_playground(self, is_wanted: Callable[[str], bool]) -> tuple[Files, Playground]:
        """With the drafts, if the page of any of them is wanted."""

        def work() -> tuple[Files, Playground]:
            files, playground = self.made(is_wanted)
            return {name: blob.data for name, blob in files.items()}, playground

        return self.from_a_sound_cache(work)

    def from_a_sound_cache(self, work: Callable[[], Result]) -> Result:
        with locked(self.project.cache):
            with suppress(DamagedError):  # A picture is checked only once it is wanted.
                return work()
            self.store.clear()
            return work()

    def made(self, is_wanted: Callable[[str], bool] = lambda _: False) -> Built:
        project, problems, drawn = self.project, Problems(), 0
        site = read_site(project.content, problems)
        advise_on(site.words)
        with speaking(site.words):
            public = Build(project, site, self.store, problems, with_drafts=False)
            with_drafts = any(map(is_wanted, public.drafts))
            if ESSAY not in public.drafts:
                built, drawn = public.finish()
                key = key_of("stamps")
                self.store.put(key, publish(built.files, project.out, self.store.get(key) or ()))
            elif not with_drafts:
                advice = "Take out its `draft: true`, or look at it with `serve`."
                essay = shown(project.content / "index.md")
                raise UserError(f"{essay}:1: the essay is a draft, so nothing was built. {advice}")
            if with_drafts:
                built, more = Build(project, site, self.store, problems, with_drafts).finish()
                drawn += more
        self.store.prune()
        note(f"Built {counted(len(built.files), 'file')}; drew {counted(drawn, 'figure')}.")
        return built
