"""Two hand-wired units feeding a third, which computes XOR."""

from site_builder.geometry.boundary import Point
from site_builder.learners.run import Run
from site_builder.plot import boundaries
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Dots, Mark, Text, callout
from site_builder.plot.timeline import Frame, Timeline
from site_builder.plot.unit_diagram import AND, INPUTS, LAST, OR, Diagram, corners, label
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
    diagram, lit = Diagram(layout), [signals(*pair) for pair in INPUTS]
    box, rows, size, plane = diagram.box.inset(top=10), diagram.rows, diagram.size, diagram.plane
    radius = min(2 * size, box.height * 0.17)
    inputs, hidden = ([box.at(x, 0.25), box.at(x, 0.75)] for x in (0.08, 0.46))
    last = box.at(0.89, 0.5)

    def caption(at: Point, name: str, side: int) -> Text:
        return Text((at[0], at[1] + side * (radius + 0.75 * size)), name, "muted", size, align=0.5)

    between = boundaries.between(plane, OR.state, AND.state)
    backdrop: list[Mark] = [Area(between, "pink", 0.12, plane.box), *plane.backdrop()]
    for at, unit, name, weight, side in zip(
        hidden, (OR, AND), map(label, ("OR", "AND")), LAST, (-1, 1), strict=False
    ):
        backdrop += [diagram.wire(start, at, radius, 1)[0] for start in inputs]
        backdrop += [*diagram.wire(at, last, radius, weight), plane.line(unit.state)]
        spot = plane.at(unit.threshold / 2, unit.threshold / 2)
        backdrop += [caption(at, name, side), callout(spot, name, "line-text", size)]
    backdrop.append(caption(last, label("out"), -1))
    columns = dict(zip(("OR", "AND", "out"), zip(*lit, strict=True), strict=True))
    backdrop += diagram.table(columns) + corners(plane, columns["out"])

    def shown(frame: Frame) -> list[Mark]:
        step = frame.step
        row = rows._replace(top=rows.at(0, (step + 1) / 5)[1], bottom=rows.at(0, (step + 2) / 5)[1])
        marks: list[Mark] = [Area([row.corners], "line", 0.13)]
        marks.append(Dots([plane.at(*INPUTS[step])], "ink", 22, "ring"))
        for at, letter, value in zip(inputs, "xy", INPUTS[step], strict=True):
            marks += diagram.node(at, label(letter), radius * 0.7, value > 0)
        for at, unit, value in zip([*hidden, last], (OR, AND, LAST), lit[step], strict=True):
            marks += diagram.node(at, f">{number(unit.threshold)}", radius, value > 0)
        return marks

    alt = say("figures.layers.alt", outputs=", ".join(map(str, columns["out"])))
    return Drawing(alt, backdrop, timeline=Timeline(len(INPUTS), fps=0.7), shown=shown, poster=1)
