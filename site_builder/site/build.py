"""The whole build, in order: read, plan, run, render, publish."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from site_builder.advice import advising
from site_builder.content.project import Project
from site_builder.content.scenarios import Scenario, check_expectations, read_scenarios
from site_builder.content.settings import Site, advise_on, read_site
from site_builder.content.toml_file import TomlFile
from site_builder.errors import Problems, UserError
from site_builder.files import shown
from site_builder.jobs.cache import Blobs, Cache, DamagedError, Files, as_blobs, key_of
from site_builder.jobs.job import Job, Results
from site_builder.jobs.runs import UsedPoints, numbers_of, used_points
from site_builder.markup.numbers import Facts
from site_builder.pages.assets import assets
from site_builder.pages.documents import ESSAY, FIGURES, Document, read_documents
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
from site_builder.runs.facts import FACTS
from site_builder.runs.sources import Source, source_of
from site_builder.site.output import locked, publish
from site_builder.slides.deck import deck_as_pptx, pptx_of, split_deck
from site_builder.terminal import note
from site_builder.words.catalogue import speaking
from site_builder.words.numbers import counted


class Content(NamedTuple):
    folder: Path
    site: Site
    scenarios: dict[str, Scenario | None]  # None for one with a fault.
    sources: dict[str, Source]  # Of each sound scenario.
    documents: list[Document]
    drafts: list[str]  # The pages that were left out for being drafts.


@advising(spelling="keys")
def read(
    project: Project, site: Site, store: Cache, problems: Problems, with_drafts: bool = False
) -> Content:
    try:
        scenarios = read_scenarios(project.content, problems)
    except UserError as error:  # Without that file, every use of a scenario would be an error.
        raise UserError(*problems.found, *error.args) from None
    blocks, sources = BlockReader(project, scenarios, store, problems), {}
    for scenario in filter(None, scenarios.values()):
        with problems.at(scenario.place):
            sources[scenario.name] = source_of(scenario.options, read=blocks.snapshot)
    documents, drafts = read_documents(
        project.content, blocks, store, problems, with_drafts, site.menu
    )
    if site.menu:
        with problems.at(TomlFile(project.content / "site.toml").place("menu")):
            check_entries(site.menu, [*(each.page for each in documents), *drafts])
    return Content(project.content, site, scenarios, sources, documents, drafts)


class Plan(NamedTuple):
    points: dict[str, Job[UsedPoints]]  # By scenario.
    numbers: dict[str, Job[dict[str, Any]]]  # By scenario.
    figures: list[FigureJobs]


def plan_for(content: Content, problems: Problems) -> Plan:
    quoted = {each for document in content.documents for each in document.prose.numbers}
    for scenario in filter(None, content.scenarios.values()):
        quoted |= {(scenario.name, each.fact) for each in scenario.expectations}
    figures = [figure for document in content.documents for figure in document.figures.values()]
    named: dict[str, FigureBlock] = {}
    for figure in figures:
        if (other := named.setdefault(figure.name, figure)).spec != figure.spec:
            problems.add(figure.place, clash_with(other))
    return Plan(
        {name: Job(used_points, source) for name, source in content.sources.items()},
        {
            name: Job(numbers_of, source, tuple(fact for fact in FACTS if (name, fact) in quoted))
            for name, source in content.sources.items()
        },
        [FigureJobs(figure, content.site.colours) for figure in figures],
    )


def clash_with(other: FigureBlock) -> str:
    return (
        f"this figure's files would take the names of those of the figure at {other.place}. "
        "Give one of them a `name:` of its own."
    )


RUN_SECONDS, FIGURE_SECONDS = 0.005, 0.2  # Rough guesses for a job.


def run_scenarios(content: Content, plan: Plan, results: Results, problems: Problems) -> Facts:
    scenarios = [each for each in content.scenarios.values() if each and each.name in plan.points]
    jobs: list[tuple[str, Job[object]]] = []
    for each in scenarios:
        jobs += [(each.place, plan.points[each.name]), (each.place, plan.numbers[each.name])]
    results.gather(jobs, RUN_SECONDS, problems)
    facts, notes = dict.fromkeys(content.scenarios), []
    for each in scenarios:
        points, numbers = results.get(plan.points[each.name]), results.get(plan.numbers[each.name])
        if points and numbers is not None:
            facts[each.name] = known = dict.fromkeys(FACTS) | numbers
            check_expectations(each, known, problems)
            notes += points.notes
    for message in dict.fromkeys(notes):
        note(message)
    return facts


def setups_of(
    content: Content, plan: Plan, results: Results, problems: Problems
) -> dict[str, Setup]:
    """Checks the playground's menu against them too."""
    setups = {
        name: Setup(scenario, content.sources[name], points)
        for name, job in plan.points.items()
        if (scenario := content.scenarios[name]) and (points := results.get(job))
    }
    if menu := content.site.playground_menu:
        with problems.at(TomlFile(content.folder / "site.toml").place("playground_menu")):
            check_menu(menu, content.scenarios, setups)
    return setups


def draw_figures(plan: Plan, results: Results, problems: Problems) -> int:
    """Says how many figures it drew. After a problem it draws none, to report that sooner."""
    if problems.found:
        return 0
    queue = sorted(plan.figures, key=lambda each: not each.figure.kind.moves)  # The longest first.
    jobs = [(each.figure.place, job) for each in queue for job in each]
    quoting = (run for each in queue if each.figure.quoted for run in each.figure.runs)
    jobs += [(run.place, numbers_job(run)) for run in quoting]
    before = set(results.fresh)
    results.gather(jobs, FIGURE_SECONDS, problems)
    fresh, names = results.fresh - before, {each.figure.place: each.figure.name for each in queue}
    return len({names[place] for place, job in jobs if job.key in fresh})


class Built(NamedTuple):
    files: Blobs
    playground: Playground


def render(
    project: Project,
    content: Content,
    plan: Plan,
    facts: Facts,
    setups: Mapping[str, Setup],
    results: Results,
    problems: Problems,
) -> Built:
    """Raises all the problems of the build, if it has had any."""
    folder, site, documents, store = content.folder, content.site, content.documents, results.cache
    figures = [each.figure for each in plan.figures]
    drawn = {each.figure.place: made for each in plan.figures if (made := each.drawn(results))}
    files = media(figures, drawn, problems)
    templates = Templates(project.templates, store, site=site)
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
            | control_scripts(templates, (figure.kind for figure in figures))
        )
        anchors = {name: store.remember(anchors_in, files[name]) for name in pages}
        names = [*files, SCRIPT, *map(pptx_of, decks)]
        written = {document.page: body.links for document, body in bodies}
        links = without_drafts([*chain(*written.values())], content.drafts, problems)
        if problems.found:  # Some figure may not have been drawn, and its files are not known.
            links = [link for link in links if not link.target.startswith(("media/", FIGURES))]
        linked = follow(links, names, anchors, content.scenarios, folder, problems)
    problems.raise_any()

    playground = Playground(setups, site.playground_menu, written, documents, drawn, folder, store)
    files |= as_blobs(linked | {SCRIPT: playground.script()})
    for deck in (each for each in documents if each.page in decks):
        title, slides = setter.titles[deck.page], decks[deck.page]
        files[pptx_of(deck.page)] = deck_as_pptx(deck, title, slides, site, files, store)
    if not site.base_url:  # Only a site that is opened from disk needs them.
        files |= download_scripts(files, store)
    return Built(files, playground)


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
        project, results, problems = self.project, Results(self.store), Problems()
        site = read_site(project.content, problems)
        advise_on(site.words)
        with speaking(site.words):
            content, drawn = read(project, site, self.store, problems), 0
            with_drafts = any(map(is_wanted, content.drafts))
            if ESSAY not in content.drafts:
                built, drawn = self.stages(content, results, problems)
                key = key_of("stamps")
                self.store.put(key, publish(built.files, project.out, self.store.get(key) or ()))
            elif not with_drafts:
                advice = "Take out its `draft: true`, or look at it with `serve`."
                essay = shown(project.content / "index.md")
                raise UserError(f"{essay}:1: the essay is a draft, so nothing was built. {advice}")
            if with_drafts:
                content = read(project, site, self.store, problems := Problems(), with_drafts)
                built, more = self.stages(content, results, problems)
                drawn += more
        self.store.prune()
        note(f"Built {counted(len(built.files), 'file')}; drew {counted(drawn, 'figure')}.")
        return built

    @advising(spelling="keys")
    def stages(self, content: Content, results: Results, problems: Problems) -> tuple[Built, int]:
        """Also says how many figures it drew. Goes on past a mistake, so as to report them all."""
        plan = plan_for(content, problems)
        facts = run_scenarios(content, plan, results, problems)
        setups = setups_of(content, plan, results, problems)
        drawn = draw_figures(plan, results, problems)
        return render(self.project, content, plan, facts, setups, results, problems), drawn
