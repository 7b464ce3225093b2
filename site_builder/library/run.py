"""Training, and the run that comes of it."""

from typing import TYPE_CHECKING, Any

from site_builder.library.keywords import sorted_out
from site_builder.library.sources import task_of
from site_builder.options import OPTIONS
from site_builder.runs import run as core
from site_builder.runs import table_formats
from site_builder.runs.report import outcome
from site_builder.tables.advice import advising

if TYPE_CHECKING:  # Drawing needs matplotlib, which is slow to import.
    from site_builder.library.figure import Figure


class Run(core.Run):
    """A finished run. Every key of `trace --json` is an attribute, as is every quotable number."""

    def figure(self, kind: str, /, **options: Any) -> "Figure":
        """A figure of this run. The keywords are picture options, and the kind's own."""
        return figure(kind, self, **options)

    def __str__(self) -> str:
        return table_formats.as_text(self)

    def __repr__(self) -> str:
        return f"<Run: {outcome(self)}>"

    def _repr_html_(self) -> str:
        return table_formats.as_html(self)


def train(source: object, labels: object = None, /, **options: Any) -> Run:
    """Runs the perceptron. The keywords are the run options.

    `source` is the name of a scenario or a generator, a file's path, a data frame, or points with a
    row each. With `labels`, one to a point, every column is an input.
    """
    [changes] = sorted_out(options, OPTIONS)
    with advising(flags=False, drawing=False):
        return Run(task_of(source, labels, changes))


def figure(kind: str, sources: object, /, **options: Any) -> "Figure":
    """A figure of a run, or of any source that `train` takes alone, or of a list of these.

    The keywords are run options, picture options and the kind's own.
    """
    from site_builder.library.figure import Figure

    return Figure(kind, sources if isinstance(sources, list | tuple) else [sources], **options)
