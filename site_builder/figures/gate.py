"""One hand-wired unit, scored against AND, OR and XOR."""

from site_builder.learners.run import Run
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Arrow, Mark, Text
from site_builder.plot.unit_diagram import AND, INPUTS, OR, TRUTH, Diagram, corners, label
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
    diagram, outputs = Diagram(layout), [unit.fires(*pair) for pair in INPUTS]
    box, size, plane = diagram.box, diagram.size, diagram.plane
    body, radius = box.at(0.58, 0.5), min(2.6 * size, box.height * 0.26)
    marks: list[Mark] = []
    for letter, down, weight in (("x", 0.2, unit.first), ("y", 0.8, unit.second)):
        at = box.at(0.08, down)
        marks += diagram.wire(at, body, radius, weight, f"weight-{letter}")
        marks += diagram.node(at, label(letter), radius * 0.55)
    marks.append(Arrow(body, box.at(0.86, 0.5), "muted", 2.5))
    marks += diagram.node(body, f"> {number(unit.threshold)}", radius, name="threshold")
    marks.append(Text(box.at(0.88, 0.5), label("out"), "line-text", size, bold=True))
    scores = {key: sum(map(int.__eq__, outputs, wanted)) for key, wanted in TRUTH.items()}
    columns = {key: [*TRUTH[key], f"{scores[key]}/4"] for key in TRUTH}
    marks += diagram.table({"out": [*outputs, say("figures.gate.right")], **columns})
    marks.append(Area(plane.regions(unit.state)[1], "pink", 0.12, plane.box, "side"))
    marks += [*plane.backdrop(), plane.line(unit.state, name="line")]
    alt = say("figures.gate.alt", threshold=unit.threshold, gate=label(name), matches=scores["XOR"])
    live = {"unit": unit, "presets": {"AND": AND, "OR": OR}, "truth": TRUTH}
    live |= {"inputs": INPUTS, "view": plane.view, "box": plane.box}
    return Drawing(alt, marks + corners(plane, outputs), live=live)
