"""A task's run, under the name that the jobs know."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from site_builder.learners.run import Run
else:
    from site_builder.learners.run import run_of as Run

__all__ = ["Run"]
