"""A build's third stage: the jobs that the cache lacks, the runs first and then the figures."""

from site_builder.content.expectations import check_expectations
from site_builder.errors import Problems
from site_builder.jobs.job import Job, Results
from site_builder.pages.following import numbers_job
from site_builder.pages.media import jobs_for
from site_builder.progress import note
from site_builder.prose.numbers import Facts
from site_builder.runs.facts import FACTS
from site_builder.site.planning import Plan
from site_builder.site.reading import Content

RUN_SECONDS, FIGURE_SECONDS = 0.005, 0.2  # Rough guesses for a job.


def run_scenarios(content: Content, plan: Plan, results: Results, problems: Problems) -> Facts:
    scenarios = [each for each in content.scenarios.values() if each and each.name in plan.points]
    jobs: list[tuple[str, Job[object]]] = []
    for each in scenarios:
        jobs += [(each.place, plan.points[each.name]), (each.place, plan.numbers[each.name])]
    results.gather(jobs, RUN_SECONDS, problems)
    facts, notes = dict.fromkeys(content.scenarios), []
    for each in scenarios:
        points, numbers = results.of(plan.points[each.name]), results.of(plan.numbers[each.name])
        if points and numbers is not None:
            facts[each.name] = known = dict.fromkeys(FACTS) | numbers
            check_expectations(each, known, problems)
            notes += points.notes
    for message in dict.fromkeys(notes):
        note(message)
    return facts


def draw_figures(content: Content, plan: Plan, results: Results, problems: Problems) -> int:
    """Says how many figures it drew. After a problem it draws none, to report that sooner."""
    if problems.found:
        return 0
    queue = sorted(plan.figures, key=lambda figure: not figure.kind.moves)  # The longest first.
    jobs = [(each.place, job) for each in queue for job in jobs_for(each, content.site.colours)]
    quoting = (run for each in queue if each.quoted for run in each.runs)
    jobs += [(run.place, numbers_job(run)) for run in quoting]
    before = set(results.fresh)
    results.gather(jobs, FIGURE_SECONDS, problems)
    fresh, names = results.fresh - before, {each.place: each.name for each in queue}
    return len({names[place] for place, job in jobs if job.key in fresh})
