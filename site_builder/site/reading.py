"""A build's first stage: all that the author wrote, read and checked."""

from pathlib import Path
from typing import NamedTuple

from site_builder.content.project import Project
from site_builder.content.scenarios import Scenario, read_scenarios
from site_builder.content.settings import Site
from site_builder.errors import Problems, UserError
from site_builder.jobs.cache import Cache
from site_builder.pages.blocks import BlockReader
from site_builder.pages.documents import Document, read_documents
from site_builder.runs.sources import Source, source_of


class Content(NamedTuple):
    folder: Path
    site: Site
    scenarios: dict[str, Scenario | None]  # None for one with a fault.
    sources: dict[str, Source]  # Of each sound scenario.
    documents: list[Document]
    drafts: list[str]  # The pages that were left out for being drafts.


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
    documents, drafts = read_documents(project.content, blocks, store, problems, with_drafts)
    return Content(project.content, site, scenarios, sources, documents, drafts)
