"""Training, and the run that comes of it."""

from typing import TYPE_CHECKING, Any

from site_builder.api.sources import sorted_out, task_of
from site_builder.learners import run as core
from site_builder.options import OPTIONS
from site_builder.runs import trace
from site_builder.runs.report import outcome
from site_builder.tables.messages import advising

if TYPE_CHECKING:  # Drawing needs matplotlib, which is slow to import.
    from site_builder.api.figures import Figure


class Run:
    """A finished run. Every key of `trace --json` is an attribute, as is every quotable number."""

    def __init__(self, run: core.Run) -> None:
        self.core = run.learned()

    def __getattr__(self, name: str) -> Any:
        return object.__getattribute__(self, name) if name == "core" else getattr(self.core, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self.core), *dir(self.core.task)})

    def figure(self, kind: str, /, **options: Any) -> "Figure":
        """A figure of this run. The keywords are picture options, and the kind's own."""
        return figure(kind, self, **options)

    def __str__(self) -> str:
        return trace.as_text(self.core)

    def __repr__(self) -> str:
        return f"<Run: {outcome(self.core)}>"

    def _repr_html_(self) -> str:
        return trace.as_html(self.core)


def train(source: object, labels: object = None, /, **options: Any) -> Run:
    """Runs the perceptron, or the learner that `rule` names. The keywords are the run options.

    `source` is the name of a scenario or a generator, a file's path, a data frame, or points with a
    row each. With `labels`, one to a point, every column is an input.
    """
    [changes] = sorted_out(options, OPTIONS)
    with advising(flags=False, drawing=False):
        return Run(core.run_of(task_of(source, labels, changes)))


def figure(kind: str, sources: object, /, **options: Any) -> "Figure":
    """A figure of a run, or of any source that `train` takes alone, or of a list of these.

    The keywords are run options, picture options and the kind's own.
    """
    from site_builder.api.figures import Figure

    several = sources if isinstance(sources, list | tuple) else [sources]
    return Figure(
        kind, [each.core if isinstance(each, Run) else each for each in several], **options
    )
