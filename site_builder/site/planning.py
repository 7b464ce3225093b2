"""A build's second stage: which jobs the content calls for."""

from typing import Any, NamedTuple

from site_builder.errors import Problems
from site_builder.jobs.job import Job
from site_builder.jobs.runs import UsedPoints, numbers_of, used_points
from site_builder.pages.blocks import FigureBlock
from site_builder.runs.facts import FACTS
from site_builder.site.reading import Content


class Plan(NamedTuple):
    points: dict[str, Job[UsedPoints]]  # By scenario.
    numbers: dict[str, Job[dict[str, Any]]]  # By scenario.
    figures: list[FigureBlock]


def plan_for(content: Content, problems: Problems) -> Plan:
    quoted = {each for document in content.documents for each in document.prose.numbers}
    for scenario in filter(None, content.scenarios.values()):
        quoted |= {(scenario.name, each.fact) for each in scenario.expectations}
    return Plan(
        {name: Job(used_points, source) for name, source in content.sources.items()},
        {
            name: Job(numbers_of, source, tuple(fact for fact in FACTS if (name, fact) in quoted))
            for name, source in content.sources.items()
        },
        figures_in(content, problems),
    )


def figures_in(content: Content, problems: Problems) -> list[FigureBlock]:
    figures = [figure for document in content.documents for figure in document.figures.values()]
    named: dict[str, FigureBlock] = {}
    for figure in figures:
        if (other := named.setdefault(figure.name, figure)).spec != figure.spec:
            problems.add(figure.place, clash_with(other))
    return figures


def clash_with(other: FigureBlock) -> str:
    return (
        f"this figure's files would take the names of those of the figure at {other.place}. "
        "Give one of them a `name:` of its own."
    )
