"""One hand-wired unit, scored against AND, OR and XOR."""

from collections.abc import Sequence

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Arrow, Drawing, Mark, Text
from site_builder.drawing.wiring import (
    AND,
    INPUTS,
    OR,
    TRUTH,
    corners,
    node,
    square,
    table,
    three_boxes,
    wire,
)
from site_builder.runs.run import Run
from site_builder.words.numbers import number


def gate(layout: Layout, run: Run) -> Drawing:
    name, unit = ("OR", OR) if run.options.points == "or" else ("AND", AND)
    diagram, rows, right = three_boxes(layout)
    outputs = [unit.fires(*pair) for pair in INPUTS]
    body, radius = diagram.at(0.58, 0.5), min(56, diagram.height * 0.26)
    marks: list[Mark] = []
    for letter, down, weight in (("x", 0.2, unit.first), ("y", 0.8, unit.second)):
        at = diagram.at(0.08, down)
        marks += wire(at, body, radius, weight, f"weight-{letter}") + node(
            at, letter, radius * 0.55
        )
    marks.append(Arrow(body, diagram.at(0.86, 0.5), "muted", 2.5))
    marks += node(body, f"> {number(unit.threshold)}", radius, name="threshold")
    marks.append(Text(diagram.at(0.88, 0.5), "out", "line-text", bold=True))
    columns: dict[str, Sequence[object]] = {"x": [0, 0, 1, 1], "y": [0, 1, 0, 1]}
    columns["out"] = [*outputs, "right"]
    scores = {key: sum(map(int.__eq__, outputs, wanted)) for key, wanted in TRUTH.items()}
    columns |= {key: [*TRUTH[key], f"{scores[key]}/4"] for key in TRUTH}
    plane = square(right)
    marks += [*table(rows, columns, "out"), plane.band(unit.weights, "pink", 0.12, "side")]
    marks += [*plane.backdrop(), plane.line(unit.weights)._replace(name="line")]
    alt = (
        f"A unit with weights 1 and 1 and threshold {number(unit.threshold)} computes {name}. "
        f"It matches XOR on only {scores['XOR']} of the 4 inputs."
    )
    live = {"kind": "gate", "unit": unit, "presets": {"AND": AND, "OR": OR}, "truth": TRUTH}
    live |= {"inputs": INPUTS, "view": plane.view, "box": plane.box}
    return Drawing(alt, marks + corners(plane, outputs), live=live)
