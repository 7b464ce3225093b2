"""Two hand-wired units feeding a third, which computes XOR."""

from collections.abc import Sequence

from site_builder.learners.run import Run
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Dots, Mark, Text
from site_builder.plot.timeline import Frame, Timeline
from site_builder.plot.unit_diagram import (
    AND,
    INPUTS,
    LAST,
    OR,
    corners,
    label,
    lettering,
    node,
    square,
    table,
    three_boxes,
    wire,
)
from site_builder.words.numbers import number
from site_builder.words.sentences import say


def signals(x: int, y: int) -> tuple[int, int, int]:
    either, both = OR.fires(x, y), AND.fires(x, y)
    return either, both, LAST.fires(either, both)


@kind(
    say("figures.layers.about"),
    needs=[],
    only={"points": ["parity", "and", "or"]},
    controls="player",
    page=(896, 270),
    phone=(336, 520),
)
def layers(layout: Layout, run: Run) -> Drawing:
    diagram, rows, right = three_boxes(layout)
    diagram = diagram.inset(top=10)
    size = lettering(layout)
    radius = min(2 * size, diagram.height * 0.17)
    inputs, hidden = ([diagram.at(x, 0.25), diagram.at(x, 0.75)] for x in (0.08, 0.46))
    last = diagram.at(0.89, 0.5)
    plane, lit = square(right), [signals(*pair) for pair in INPUTS]
    backdrop: list[Mark] = [
        plane.band(OR.state, "pink", 0.12),
        plane.band(AND.state, "paper", 1),
    ]
    backdrop += plane.backdrop()
    for at, unit, name, weight, side in zip(
        hidden, (OR, AND), map(label, ("OR", "AND")), LAST, (-1, 1), strict=False
    ):
        for start in inputs:
            backdrop += wire(start, at, radius, 1, size)[:1]
        backdrop += [*wire(at, last, radius, weight, size), plane.line(unit.state)]
        backdrop.append(
            Text((at[0], at[1] + side * (radius + 0.75 * size)), name, "muted", size, align=0.5)
        )
        spot = plane.at(unit.threshold / 2, unit.threshold / 2)
        backdrop.append(Text(spot, name, "line-text", size, align=0.5, bold=True, halo=True))
    backdrop.append(
        Text((last[0], last[1] - radius - 0.75 * size), label("out"), "muted", size, align=0.5)
    )
    columns: dict[str, Sequence[object]] = dict(zip("xy", zip(*INPUTS, strict=True), strict=True))
    columns |= dict(zip(("OR", "AND", "out"), zip(*lit, strict=True), strict=True))
    backdrop += table(rows, columns, "out", size) + corners(plane, [out for _, _, out in lit])

    def shown(frame: Frame) -> list[Mark]:
        step = frame.step
        row = rows._replace(top=rows.at(0, (step + 1) / 5)[1], bottom=rows.at(0, (step + 2) / 5)[1])
        marks: list[Mark] = [Area([row.corners], "line", 0.13)]
        marks.append(Dots([plane.at(*INPUTS[step])], "ink", 22, "ring"))
        for at, letter, value in zip(inputs, "xy", INPUTS[step], strict=True):
            marks += node(at, label(letter), radius * 0.7, size, value > 0)
        for at, unit, value in zip([*hidden, last], (OR, AND, LAST), lit[step], strict=True):
            marks += node(at, f">{number(unit.threshold)}", radius, size, value > 0)
        return marks

    alt = say("figures.layers.alt", outputs=", ".join(str(out) for _, _, out in lit))
    return Drawing(alt, backdrop, timeline=Timeline(len(INPUTS), fps=0.7), shown=shown, poster=1)
