"""A run in words: how it went, and who is in the picture."""

from site_builder.learners.run import Run
from site_builder.words.catalogue import noted
from site_builder.words.sentences import say


def effort(run: Run) -> dict[str, str]:
    """Blanks for a sentence that says how long the run took."""
    return {
        "corrections": say(
            "runs.steps" if run.unit == "step" else "runs.corrections", count=run.corrections
        ),
        "in_passes": say("runs.in_passes", count=run.passes),
    }


def outcome(run: Run) -> str:
    if not run.passes and not run.corrections:
        return f"{run.verdict()}."
    return say(
        "runs.outcome" if run.passes else "runs.outcome_steps", verdict=run.verdict(), **effort(run)
    )


def formula(run: Run) -> str:
    """Of the score of a point p."""
    return noted("w·p + b" if run.options.bias else "w·p")


def widest_name(run: Run) -> str:
    """Whatever the learner, the widest boundary is straight unless features are added."""
    shape = "line" if run.options.features == "plain" else "curve"
    return say(f"runs.widest.{shape}{'' if run.options.bias else '_origin'}")


def if_stopped(run: Run) -> str:
    """To end an alt text that would otherwise pass an unfinished run for a finished one."""
    return "" if run.converged else f" {say('runs.stopped')}"


def cast(run: Run) -> dict[str, str | float]:
    """Blanks for a sentence that says who is in the picture."""
    (first, second, *_), (x, y, *_), counts = run.class_names, run.column_names, run.counts
    return {
        "first": first,
        "first_count": counts[0],
        "second": second,
        "second_count": counts[1],
        "points": run.points,
        "classes": len(counts),
        "x": x,
        "y": y,
    }


def story(run: Run) -> str:
    form = run.data.form + "_wide" * (len(run.data.columns) > 2)
    told = say(
        f"runs.story.{form if run.passes else 'history'}",
        learner=run.name,
        verdict=run.verdict(),
        columns=len(run.data.columns),
        outcome=outcome(run),
        **effort(run),
        **cast(run),
    )
    return f"{told} {run.about_answer()}".strip()
