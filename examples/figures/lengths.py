import math

from only_when_wrong.drawing import Chart, Drawing, Lines, Option, Timeline, kind, linear


@kind(
    "the length of w, correction by correction",
    options={"width": Option("number", "The line's width.", 1, 20)},
    controls="player",
)
def lengths(layout, run, width=4):
    values = [math.hypot(*state.weights) for state in run.states]
    across = linear(0, len(values), 8, "corrections", whole=True)
    chart = Chart(layout.box, across, linear(0, 1.1 * max(values) or 1, 5, "length of w"))
    spots = chart.place(range(len(values)), values)
    return Drawing(
        f"After {run.corrections} corrections, w has length {values[-1]:.3g}.",
        chart.frame(),
        timeline=Timeline(steps=min(len(values), 50), fps=8),
        shown=lambda frame: [Lines([spots[: so_far(frame, len(values))]], "line", width)],
    )


def so_far(frame, count):
    return math.ceil(count * (frame.step + 1) / min(count, 50))
