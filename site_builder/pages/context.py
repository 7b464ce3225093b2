"""What every stage of one build works with."""

from collections.abc import Mapping
from typing import NamedTuple

from site_builder.content.project import Project
from site_builder.content.scenarios import Scenario
from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.cache import Cache
from site_builder.pages.templates import Templates

ESSAY, DECK, PLAYGROUND, FIGURES = "index.html", "slides.html", "playground.html", "figures.html"


class Context(NamedTuple):
    project: Project
    site: Site
    scenarios: Mapping[str, Scenario | None]  # None for one whose fault has been reported.
    templates: Templates
    store: Cache
    problems: Problems
