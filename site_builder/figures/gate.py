"""One hand-wired unit, scored against AND, OR and XOR."""

from collections.abc import Sequence

from site_builder.learners.run import Run
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Arrow, Mark, Text
from site_builder.plot.unit_diagram import (
    AND,
    INPUTS,
    OR,
    TRUTH,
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


@kind(
    say("figures.gate.about"),
    needs=[],
    only={"points": ["and", "or", "parity"]},
    controls="dials",
    page=(896, 270),
    phone=(336, 520),
)
def gate(layout: Layout, run: Run) -> Drawing:
    name, unit = ("OR", OR) if run.options.points == "or" else ("AND", AND)
    diagram, rows, right = three_boxes(layout)
    outputs = [unit.fires(*pair) for pair in INPUTS]
    size = lettering(layout)
    body, radius = diagram.at(0.58, 0.5), min(2.6 * size, diagram.height * 0.26)
    marks: list[Mark] = []
    for letter, down, weight in (("x", 0.2, unit.first), ("y", 0.8, unit.second)):
        at = diagram.at(0.08, down)
        marks += wire(at, body, radius, weight, size, f"weight-{letter}")
        marks += node(at, label(letter), radius * 0.55, size)
    marks.append(Arrow(body, diagram.at(0.86, 0.5), "muted", 2.5))
    marks += node(body, f"> {number(unit.threshold)}", radius, size, name="threshold")
    marks.append(Text(diagram.at(0.88, 0.5), label("out"), "line-text", size, bold=True))
    columns: dict[str, Sequence[object]] = {"x": [0, 0, 1, 1], "y": [0, 1, 0, 1]}
    columns["out"] = [*outputs, say("figures.gate.right")]
    scores = {key: sum(map(int.__eq__, outputs, wanted)) for key, wanted in TRUTH.items()}
    columns |= {key: [*TRUTH[key], f"{scores[key]}/4"] for key in TRUTH}
    plane = square(right)
    marks += [*table(rows, columns, "out", size), plane.band(unit.state, "pink", 0.12, "side")]
    marks += [*plane.backdrop(), plane.line(unit.state)._replace(name="line")]
    alt = say("figures.gate.alt", threshold=unit.threshold, gate=label(name), matches=scores["XOR"])
    live = {"unit": unit, "presets": {"AND": AND, "OR": OR}, "truth": TRUTH}
    live |= {"inputs": INPUTS, "view": plane.view, "box": plane.box}
    return Drawing(alt, marks + corners(plane, outputs), live=live)
