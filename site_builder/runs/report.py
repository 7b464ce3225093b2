"""A run in words: its verdict, and who is in the picture."""

from site_builder.runs.run import Run
from site_builder.runs.task import Task
from site_builder.words.sentences import say


def shape(task: Task) -> str:
    """What the boundary is. Sentences about it have a form for each."""
    if len(task.data.columns) > 2:
        return "plane"
    return "line" if task.options.features == "plain" else "curve"


def verdict(run: Run) -> str:
    if run.converged:
        return say("runs.verdict.right")
    return say(f"runs.verdict.{'stopped' if run.separable else 'impossible'}.{shape(run)}")


def effort(run: Run) -> dict[str, str]:
    """Blanks for a sentence that says how long the run took."""
    return {
        "corrections": say("runs.corrections", count=run.corrections),
        "in_passes": say("runs.in_passes", count=run.passes),
    }


def outcome(run: Run) -> str:
    return say("runs.outcome", verdict=verdict(run), **effort(run))


def cast(task: Task) -> dict[str, str | float]:
    """Blanks for a sentence that says who is in the picture."""
    (first, second), (x, y, *_) = task.data.classes, task.data.columns
    counts = {"first_count": task.violet, "second_count": task.pink}
    return {**counts, "first": first, "second": second, "x": x, "y": y}


def story(run: Run) -> str:
    return say("runs.story", verdict=verdict(run), **effort(run), **cast(run))
