"""The whole build, in order: read, plan, run, render, publish."""

from site_builder.content.project import Project
from site_builder.errors import Problems
from site_builder.jobs.cache import Cache, Files
from site_builder.jobs.job import Results
from site_builder.progress import note
from site_builder.site.output import locked, publish
from site_builder.site.planning import plan_for
from site_builder.site.reading import read
from site_builder.site.rendering import render
from site_builder.site.running import draw_figures, run_scenarios
from site_builder.words.numbers import counted


class Builder:
    """Builds a project, any number of times."""

    def __init__(self, project: Project) -> None:
        self.project, self.store = project, Cache(project.cache)

    def build(self) -> Files:
        """Goes on past a mistake wherever it can, so as to report them all."""
        project, results, problems = self.project, Results(self.store), Problems()
        with locked(project.cache):
            content = read(project, self.store, problems)
            plan = plan_for(content, problems)
            facts = run_scenarios(content, plan, results, problems)
            drawn = draw_figures(content, plan, results, problems)
            files = render(project, content, plan, facts, results, problems)
            publish(files, project.out)
            self.store.prune()
        note(f"Built {counted(len(files), 'file')}; drew {counted(drawn, 'figure')}.")
        return files
