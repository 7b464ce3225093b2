"""All the figures of a site: each drawn once, and no two with a file name in common."""

from collections.abc import Iterable

from site_builder.errors import Problems
from site_builder.jobs.cache import Files
from site_builder.jobs.supply import Supply
from site_builder.pages.documents import Document
from site_builder.pages.exhibits import Exhibit
from site_builder.progress import note
from site_builder.render.pace import advice_on_gif
from site_builder.theme import Theme


def exhibits_of(documents: Iterable[Document], problems: Problems) -> list[Exhibit]:
    exhibits: dict[str, Exhibit] = {}
    for document in documents:
        for exhibit in filter(None, map(document.exhibit, document.blocks)):
            other = exhibits.setdefault(exhibit.name, exhibit)
            if other.subject != exhibit.subject:
                problems.add(exhibit.place, clash_with(other))
    return list(exhibits.values())


def draw(
    exhibits: list[Exhibit], themes: dict[str, Theme], supply: Supply, problems: Problems
) -> Files:
    """After a problem nothing is drawn, but links can still be checked against the names."""
    if not problems.found:
        queue = sorted(exhibits, key=lambda exhibit: not exhibit.animated)  # The longest first.
        supply.fill(
            [(each.place, order) for each in queue for order in each.orders(themes)], problems
        )
    files: Files = {}
    owners: dict[str, Exhibit] = {}
    for exhibit in exhibits:
        for name, data in exhibit.files(supply, themes).items():
            files[name] = data
            if (owner := owners.setdefault(name.lower(), exhibit)) is not exhibit:
                problems.add(exhibit.place, clash_with(owner))
        if exhibit.animated and (gif := files[f"media/{exhibit.name}.gif"]):
            about, every = exhibit.about(supply), exhibit.subject.every
            for advice in advice_on_gif(about["frames"], about["fps"], len(gif), every):
                note(f"{exhibit.place}: {advice}")
    return files


def clash_with(other: Exhibit) -> str:
    return (
        f"this figure's files would take the names of those of the figure at {other.place}. "
        "Give one of them a `name:` of its own."
    )
