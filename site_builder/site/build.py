"""The whole build, in order."""

from site_builder.content.expectations import check_expectations
from site_builder.content.project import Project
from site_builder.content.scenarios import Scenario, read_scenarios
from site_builder.content.settings import read_site
from site_builder.errors import Problems, UserError
from site_builder.jobs.cache import Cache, Files
from site_builder.jobs.orders import RunOrder
from site_builder.jobs.supply import Supply
from site_builder.pages.assets import assets
from site_builder.pages.collection import draw, exhibits_of
from site_builder.pages.documents import DECK, read_documents
from site_builder.pages.links import follow
from site_builder.pages.playground import SCRIPT, public_scenarios, scenarios_script
from site_builder.pages.render import render_pages
from site_builder.pages.templates import Templates
from site_builder.pages.typesetter import Typesetter
from site_builder.progress import note
from site_builder.prose.quotes import Facts
from site_builder.site.output import locked, publish
from site_builder.slides.cached import PPTX, deck_as_pptx
from site_builder.slides.deck import split_deck
from site_builder.words.numbers import counted


class Builder:
    """Builds a project, any number of times."""

    def __init__(self, project: Project) -> None:
        self.project, self.store = project, Cache(project.cache)

    def build(self) -> Files:
        supply = Supply(self.store)
        with locked(self.project.cache):
            files = site_files(self.project, supply)
            publish(files, self.project.out)
            self.store.prune()
        note(f"Built {counted(len(files), 'file')}; drew {counted(len(supply.drawn), 'figure')}.")
        return files


def site_files(project: Project, supply: Supply) -> Files:
    """Goes on past a mistake wherever it can, so as to report them all."""
    content, problems = project.content, Problems()
    site = read_site(content, problems)
    try:
        scenarios = read_scenarios(content, problems)
    except UserError as error:  # Without that file, every use of a scenario would be an error.
        raise UserError(*problems.found, *error.args) from None
    documents = read_documents(content, scenarios, supply.store, problems)

    facts = run_scenarios(scenarios, supply, problems)
    exhibits = exhibits_of(documents, problems)
    files = draw(exhibits, site.colours, supply, problems)

    templates = Templates(project.templates, supply.store, site=site)
    typesetter = Typesetter(facts, supply, templates, problems)
    with problems.at():
        bodies = [(document, typesetter.body(document)) for document in documents]
        slides = [s for each, body in bodies if each.page == DECK for s in split_deck(body)]
        pages = render_pages(site, bodies, slides, typesetter.showings, templates, content)
        files |= assets(templates, site.colours) | {n: page.encode() for n, page in pages.items()}
        made = [*files, SCRIPT, *([PPTX] if slides else [])]
        linked = follow(typesetter.links, made, pages, scenarios, content, problems)
    problems.raise_any()

    files |= linked
    public = public_scenarios(scenarios, exhibits, typesetter.links, content, linked)
    files[SCRIPT] = scenarios_script(public, supply, content, linked)
    if slides:
        files[PPTX] = deck_as_pptx(documents[-1], slides, site, files, supply.store)
    return files


def run_scenarios(
    scenarios: dict[str, Scenario | None], supply: Supply, problems: Problems
) -> Facts:
    sound = list(filter(None, scenarios.values()))
    supply.fill([(each.place, RunOrder(each.options)) for each in sound], problems)
    facts, notes = dict.fromkeys(scenarios), []
    for scenario in sound:
        if record := supply.record(scenario.options):
            facts[scenario.name] = record["facts"]
            notes += record["notes"]
            check_expectations(scenario, record["facts"], problems)
    for message in dict.fromkeys(notes):
        note(message)
    return facts
