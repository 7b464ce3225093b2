"""What `trace` says under its table."""

from collections.abc import Iterator

from site_builder.runs.report import answer, outcome, shape
from site_builder.runs.run import Run
from site_builder.words.numbers import number, percent


def findings(run: Run) -> Iterator[str]:
    classes = run.data.classes
    labels = f"{classes[0]} as -1 and {classes[1]} as +1"
    if run.data.many:
        labels = f"of the classes {', '.join(classes)}"
    yield outcome(run)
    yield f"{run.points:,} points, {labels}; {percent(run.accuracy)} right."
    yield from filter(None, [answer(run)])
    yield geometry(run)


def geometry(run: Run) -> str:
    if run.margin is not None and run.bound is not None:
        sizes = f"radius {run.radius:.6g}, margin {run.margin:.6g}"
        where = "" if run.options.bias else " through the origin"
        return f"Separable{where}: {sizes}, bound {number(run.bound, 6)} corrections."
    if not run.measured:
        known = "Separable, but its margin" if run.separable else "Whether it is separable"
        return f"{known} takes too long to work out."
    if run.data.many:
        return "Not separable: no weights put every point's own class strictly highest."
    if not run.options.bias:
        return f"Not separable: no {shape(run)} through the origin has the classes strictly apart."
    return f"Not separable: the classes' hulls overlap, so no {shape(run)} exists."
