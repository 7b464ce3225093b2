"""A run in words: its verdict, and who is in the picture."""

from site_builder.learners.task import Task
from site_builder.runs.run import Run
from site_builder.words.sentences import say


def shape(task: Task) -> str:
    """What the boundary is. Sentences about it have a form for each."""
    if len(task.data.columns) > 2:
        return "plane"
    return "line" if task.options.features == "plain" else "curve"


def verdict(run: Run) -> str:
    if run.converged and run.wrong:  # Only an average can be wrong after a clean pass.
        return say("runs.verdict.average_wrong", count=run.wrong)
    if run.converged:
        return say("runs.verdict.clear" if run.band else "runs.verdict.right")
    if run.separable is None:
        return say("runs.verdict.unknown")
    sought = "many_" * run.data.many + shape(run)
    if run.separable:
        return say(f"runs.verdict.stopped.{sought}")
    return say(f"runs.verdict.impossible.{sought}{'' if run.options.bias else '_origin'}")


def effort(run: Run) -> dict[str, str]:
    """Blanks for a sentence that says how long the run took."""
    return {
        "corrections": say("runs.corrections", count=run.corrections),
        "in_passes": say("runs.in_passes", count=run.passes),
    }


def outcome(run: Run) -> str:
    return say("runs.outcome", verdict=verdict(run), **effort(run))


def answer(run: Run) -> str:
    """What the rule hands over, where that is not simply where the walk ended."""
    if not run.answers_apart:
        return ""
    last = int(run.states.right(-1).sum())
    counts = {"right": run.points - run.wrong, "last": last, "points": run.points}
    if run.options.rule == "averaged":
        return say("runs.answer.averaged", **counts)
    return say("runs.answer.pocket", correction=int(run.pocketed[-1]), **counts)


def cast(task: Task) -> dict[str, str | float]:
    """Blanks for a sentence that says who is in the picture."""
    (first, second, *_), (x, y, *_), counts = task.data.classes, task.data.columns, task.counts
    return {
        "first": first,
        "first_count": counts[0],
        "second": second,
        "second_count": counts[1],
        "points": task.points,
        "classes": len(counts),
        "x": x,
        "y": y,
    }


def story(run: Run) -> str:
    form = ("many" if run.data.many else "two") + "_wide" * (len(run.data.columns) > 2)
    told = say(
        f"runs.story.{form}",
        learner=say(f"runs.learner.{run.options.rule}"),
        verdict=verdict(run),
        columns=len(run.data.columns),
        **effort(run),
        **cast(run),
    )
    return f"{told} {answer(run)}".strip()
