"""A build's fourth stage: every file of the site."""

from site_builder.content.project import Project
from site_builder.drawing.pace import advice_on_gif
from site_builder.errors import Problems
from site_builder.jobs.blob import Blob, Blobs, as_blobs
from site_builder.jobs.job import Results
from site_builder.pages.assets import assets
from site_builder.pages.blocks import FigureBlock
from site_builder.pages.documents import DECK
from site_builder.pages.downloads import download_scripts
from site_builder.pages.links import anchors_in, follow, without_drafts
from site_builder.pages.media import control_scripts, description, files_of
from site_builder.pages.placed import placed_at
from site_builder.pages.playground import SCRIPT, public_scenarios, scenarios_script
from site_builder.pages.render import render_pages
from site_builder.pages.templates import Templates
from site_builder.pages.typesetter import Typesetter
from site_builder.progress import note
from site_builder.prose.numbers import Facts
from site_builder.site.planning import Plan, clash_with
from site_builder.site.reading import Content
from site_builder.slides.cached import PPTX, deck_as_pptx
from site_builder.slides.deck import split_deck


def render(
    project: Project,
    content: Content,
    plan: Plan,
    facts: Facts,
    results: Results,
    problems: Problems,
) -> Blobs:
    """Raises all the problems of the build, if it has had any."""
    folder, site, store = content.folder, content.site, results.cache
    files = media(content, plan, results, problems)
    templates = Templates(project.templates, store, site=site)
    with problems.at():
        typesetter = Typesetter(
            content.documents, folder, site, facts, results, templates, problems
        )
        bodies = [(each, typesetter.set(each)) for each in content.documents]
        written = [link for _, body in bodies for link in body.links]
        placed = [
            placed_at(place, document, caption, results)
            for document, body in bodies
            for place, caption in body.captions.items()
        ]
        html = [(document, body.html) for document, body in bodies if document.page != DECK]
        deck = "".join(body.html for document, body in bodies if document.page == DECK)
        slides = store.remember(split_deck, deck)
        pages = render_pages(site, html, slides, placed, templates, folder)
        files |= as_blobs(
            assets(templates, site.colours)
            | {name: page.encode() for name, page in pages.items()}
            | control_scripts(templates, (figure.kind for figure in plan.figures))
        )
        anchors = {name: store.remember(anchors_in, files[name]) for name in pages}
        made = [*files, SCRIPT, *([PPTX] if slides else [])]
        links = without_drafts(written, content.drafts, problems)
        linked = follow(links, made, anchors, content.scenarios, folder, problems)
    problems.raise_any()

    files |= as_blobs(linked)
    runs = [run for figure in plan.figures for run in figure.runs]
    public = public_scenarios(content.scenarios, content.sources, runs, written, folder, linked)
    files[SCRIPT] = Blob(scenarios_script(public, results, folder, linked))
    if slides:
        files[PPTX] = deck_as_pptx(content.documents[-1], slides, site, files, store)
    return files | download_scripts(files, store)


def media(content: Content, plan: Plan, results: Results, problems: Problems) -> Blobs:
    files: Blobs = {}
    owners: dict[str, FigureBlock] = {}
    for figure in plan.figures:
        files |= (own := files_of(figure, content.site.colours, results))
        for name in own:
            if (owner := owners.setdefault(name.lower(), figure)).name != figure.name:
                problems.add(figure.place, clash_with(owner))
        name = f"media/{figure.name}.gif"
        if (gif := own.get(name)) and owners[name.lower()] is figure:
            about, every = description(figure, results), figure.settings.get("every", 1)
            for advice in advice_on_gif(about.frames, about.fps, gif.size, every):
                note(f"{figure.place}: {advice}")
    return files
