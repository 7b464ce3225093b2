"""The whole build, in order."""

import json

from site_builder.content.expectations import check_expectations
from site_builder.content.project import Project
from site_builder.content.scenarios import Scenario, read_scenarios
from site_builder.content.site import Site, read_site
from site_builder.errors import Problems, UserError
from site_builder.files import inside
from site_builder.media.cache import Cache, Files
from site_builder.media.orders import RunOrder
from site_builder.media.pace import advice_on_gif
from site_builder.media.supply import Supply
from site_builder.output import locked, publish
from site_builder.pages.assets import assets
from site_builder.pages.documents import DECK, Document, read_documents
from site_builder.pages.exhibits import Exhibit
from site_builder.pages.links import Link, anchors_in, check_fragment, linked_file
from site_builder.pages.playground import as_scenario, playground_script
from site_builder.pages.quotes import Facts
from site_builder.pages.site import render_pages
from site_builder.pages.templates import Templates
from site_builder.pages.typesetter import Typesetter
from site_builder.progress import note
from site_builder.slides.deck import split_deck
from site_builder.slides.supply import deck_as_pptx
from site_builder.wording import counted

HOST_FILES = "CNAME", ".nojekyll", "robots.txt"  # Published though no page links to them.


class Builder:
    """Builds a project, any number of times."""

    def __init__(self, project: Project) -> None:
        self.project, self.store = project, Cache(project.cache)

    def build(self) -> Files:
        with locked(self.project.cache):
            build = Build(self.project, self.store)
            files = build.site_files()
            publish(files, self.project.out)
            self.store.prune()
        drawn = counted(len(build.supply.drawn), "figure")
        note(f"Built {counted(len(files), 'file')}; drew {drawn}.")
        return files


class Build:
    """One build. It goes on past a mistake wherever it can, so as to report them all."""

    def __init__(self, project: Project, store: Cache) -> None:
        self.project, self.content = project, project.content
        self.supply, self.problems = Supply(store), Problems()

    def site_files(self) -> Files:
        problems = self.problems
        site = read_site(self.content, problems)
        scenarios = self.read_scenarios()
        documents = read_documents(self.content, scenarios, self.supply.store, problems)
        facts = self.run(scenarios)
        exhibits = self.gather(documents)
        files = self.draw(exhibits, site)

        templates = Templates(self.project.templates, self.supply.store, site=site)
        typesetter = Typesetter(facts, self.supply, templates, problems)
        with problems.at():
            bodies = [(document, typesetter.body(document)) for document in documents]
            slides = [s for each, body in bodies if each.page == DECK for s in split_deck(body)]
            pages = render_pages(site, bodies, slides, typesetter.showings, templates, self.content)
            files |= assets(templates, site.colours) | {n: p.encode() for n, p in pages.items()}
            later = ["assets/scenarios.js", *(["slides.pptx"] if slides else [])]
            linked = self.follow(typesetter.links, [*files, *later], pages, list(scenarios))
        problems.raise_any()

        files |= linked
        offered = filter(None, [*scenarios.values(), *map(as_scenario, exhibits)])
        files["assets/scenarios.js"] = playground_script(offered, self.supply, self.content, linked)
        if slides:
            files["slides.pptx"] = deck_as_pptx(
                documents[-1], slides, site, files, self.supply.store
            )
        return files

    def read_scenarios(self) -> dict[str, Scenario | None]:
        try:
            return read_scenarios(self.content, self.problems)
        except UserError as error:  # Without the file, every use of a scenario would be an error.
            raise UserError(*self.problems.found, *error.args) from None

    def run(self, scenarios: dict[str, Scenario | None]) -> Facts:
        sound = [scenario for scenario in scenarios.values() if scenario]
        self.supply.fill([(each.place, RunOrder(each.options)) for each in sound], self.problems)
        facts = dict.fromkeys(scenarios)
        notes = []
        for scenario in sound:
            if made := self.supply.get(RunOrder(scenario.options)):
                record = json.loads(made["facts.json"])
                facts[scenario.name] = record["facts"]
                notes += record["notes"]
                check_expectations(scenario, record["facts"], self.problems)
        for message in dict.fromkeys(notes):
            note(message)
        return facts

    def gather(self, documents: list[Document]) -> list[Exhibit]:
        exhibits: dict[str, Exhibit] = {}
        for document in documents:
            for exhibit in filter(None, map(document.exhibit, document.blocks)):
                other = exhibits.setdefault(exhibit.name, exhibit)
                if other.subject != exhibit.subject:
                    self.clash(exhibit, other)
        return list(exhibits.values())

    def draw(self, exhibits: list[Exhibit], site: Site) -> Files:
        if not self.problems.found:
            # Animations take longest, so they start first.
            queue = sorted(exhibits, key=lambda exhibit: not exhibit.animated)
            orders = [(each.place, order) for each in queue for order in each.orders(site.colours)]
            self.supply.fill(orders, self.problems)
        files: Files = {}
        owners: dict[str, Exhibit] = {}
        for exhibit in exhibits:
            for name, data in exhibit.files(self.supply, site.colours).items():
                files[name] = data
                if (owner := owners.setdefault(name.lower(), exhibit)) is not exhibit:
                    self.clash(exhibit, owner)
            if gif := files.get(f"media/{exhibit.name}.gif"):
                about, every = exhibit.about(self.supply), exhibit.subject.every
                for advice in advice_on_gif(about["frames"], about["fps"], len(gif), every):
                    note(f"{exhibit.place}: {advice}")
        return files

    def clash(self, exhibit: Exhibit, other: Exhibit) -> None:
        self.problems.add(
            exhibit.place,
            f"this figure's files would take the names of those of the figure at {other.place}. "
            "Give one of them a `name:` of its own.",
        )

    def follow(
        self, links: list[Link], made: list[str], pages: dict[str, str], scenarios: list[str]
    ) -> Files:
        """Checks every link, and returns the author's own files that are to be published."""
        own = {}
        for name in HOST_FILES:
            if (self.content / name).is_file():
                own[name] = inside(self.content, name).read_bytes()
        targets, names = {link.target for link in links if link.fragment}, set(made)
        anchors = {page: anchors_in(pages[page]) for page in targets & pages.keys()}
        for link in links:
            with self.problems.at(link.place):
                if link.target in names and (self.content / link.target).is_file():
                    raise UserError(f'the build makes its own "{link.target}". Rename yours.')
                if link.target not in names and link.target not in own:
                    own[link.target] = linked_file(link, self.content, made)
                check_fragment(link, anchors, scenarios)
        return own
