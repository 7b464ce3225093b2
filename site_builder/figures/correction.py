"""One correction, up close: w, the wrong point, and their sum."""

from collections.abc import Iterable

import numpy as np

from site_builder.data.points import Floats, dot
from site_builder.errors import UserError
from site_builder.learners.history import Weights
from site_builder.learners.perceptron import Perceptron, perceptrons
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import AT, check_moment, kind
from site_builder.plot.labels import Labels
from site_builder.plot.layout import Layout
from site_builder.plot.marks import STYLES, Arrow, Dots, Mark, Text
from site_builder.plot.plane import close_up
from site_builder.plot.text import Column, arrow_swatch
from site_builder.runs.report import formula
from site_builder.words.numbers import bracketed, equals, spelling
from site_builder.words.sentences import say


def telling_step(run: Perceptron) -> int:
    """The one that shows best: a wide triangle, and a pink point, plainly wrong, put right."""
    w, added = run.states.vectors[:-1], run.examples[run.corrected]
    area = np.abs(w[:, 0] * added[:, 1] - w[:, 1] * added[:, 0])
    size = np.maximum(dot(w[:, :2], w[:, :2]), dot(added[:, :2], added[:, :2])) + 1e-300
    mended = dot(w + added, added) > 0
    plainly = np.minimum(0.4, -dot(w, added) / size)
    merit = area / size * (0.02 + plainly) * (1 + mended) * (3 + run.data.labels[run.corrected])
    return int(merit.argmax())


@kind(
    say("figures.correction.about"),
    shows=["points", "run"],
    needs=["run", "two columns", "two classes", "perceptron"],
    only={"rule": perceptrons(band=0)},
    options=AT,
    controls="point",
    page=(672, 350),
    phone=(336, 440),
)
def correction(layout: Layout, run: Perceptron, at: int | None = None) -> Drawing:
    if at == 0:
        raise UserError("at: corrections count from 1.")
    check_moment(at, run.corrections)
    step = at - 1 if at else telling_step(run) if run.corrections else 0
    counts = [step, min(step + 1, run.corrections)]  # A run may have no correction at all.
    (before, after), states = run.states.vectors[counts], [run.states[k] for k in counts]
    row = run.corrected[step] if run.corrections else 0
    example, label = run.examples[row], run.data.labels[row]
    point = example[:2] * label
    colour, shape = STYLES[run.data.class_of[row]]
    shares = (62, max(38, 13 * len(before))) if layout.wide else (64, 36)
    main, side = layout.panels(*shares)
    plane = close_up(main, run, np.array([(0, 0), before[:2], after[:2], point]))
    origin, old, new, spot = (plane.at(*v[:2]) for v in (np.zeros(2), before, after, point))
    old_line = plane.line(Weights(before), width=2.5, dashed=True, name="old-line")
    marks: list[Mark] = [
        old_line,
        plane.line(Weights(after), name="line"),
        Arrow(origin, spot, colour, 2, name="ray"),
        Arrow(origin, old, "muted", 4, name="old"),
        Arrow(old, new, colour, 4, name="step"),
        Arrow(origin, new, "ink", 4, name="sum"),
        Dots([spot], colour, 10, shape, name="point"),
        Dots([spot], "ring", 19, "ring", name="ring"),
    ]
    labels = Labels(plane.box, marks)
    labels.add(old, say("live.correction.old"), "muted", "old-label")
    labels.add(new, say("live.correction.new"), "ink", "label")
    labels.name_line(old_line, say(f"figures.correction.old.{run.boundary}"), "line-text")
    marks = [*plane.backdrop(), *marks, *labels.marks]
    spelled = spelling([*states[0].both, *states[1].both, *run.eta * example])

    def change(values: Iterable[float]) -> dict[str, str]:
        return dict(zip(("before", "after"), map(spelled, values), strict=True))

    scores = change(run.states.score(k, row) for k in counts)
    biases = change(state.bias for state in states)
    old_w, new_w = (bracketed(state.weights, spelled) for state in states)
    action = "right" if not run.corrections else "add" if label > 0 else "subtract"
    step_of = {"sign": "+" if label > 0 else "−", "value": bracketed(example[:-1] * label, spelled)}
    key = f"live.correction.{'point_value' if run.eta == 1 else 'scaled_value'}"
    added = say(key, eta=run.eta, **step_of) if run.corrections else say("live.correction.nothing")
    notes = Column(side)
    notes.heading(say(f"live.correction.{action}"), name="verdict")
    notes.key(arrow_swatch("muted"), say("live.correction.old_value", value=old_w), "old")
    notes.key(arrow_swatch(colour), added, "added")
    notes.key(arrow_swatch("ink"), say("live.correction.new_value", value=new_w), "result")
    notes.space()
    if run.options.bias:
        notes.text(say("live.correction.bias", **biases), name="bias")
    notes.text(say("live.correction.score", formula=formula(run), **scores), name="score")
    if equals(*states[0].both, *example) != "=":
        notes.text(say("live.correction.rounded"))
    if run.eta != 1:
        notes.text(say("figures.correction.scaled"))
    alt = [say(f"figures.correction.alt.{colour}", point=bracketed(point, spelled), **scores)]
    if run.corrections:
        weights = "weights" if example[:-1].any() else "weights_stay"
        alt.append(say(f"figures.correction.alt.{weights}", before=old_w, after=new_w))
        alt += [say("figures.correction.alt.bias", **biases)] * run.options.bias
        alt += movement(before, after) if run.boundary == "line" else []
        alt.append(say("figures.correction.alt.score", **scores))
    else:
        alt.append(say("figures.correction.alt.right"))
    live = {
        "weights": before,
        "point": point,
        "label": label,
        "eta": run.eta,
        "bias": run.options.bias,
        "formula": formula(run),
        "tie_is_right": run.options.ties == colour,
    }
    live |= {"features": run.options.features, "view": plane.view, "box": plane.box}
    # What the label of the new w must keep off, when the reader moves it.
    live["taken"] = [
        old,
        *(m.at for m in labels.marks if isinstance(m, Text) and m.name != "label"),
    ]
    return Drawing(" ".join(alt), marks + notes.beside(plane.box), live=live)


def movement(before: Floats, after: Floats) -> list[str]:
    """What the line does, if there is one before or after."""
    old, new = np.hypot(*before[:2]), np.hypot(*after[:2])
    if not (old or new):
        return []
    if not (old and new):
        how = "appears" if new else "vanishes"
    elif np.allclose(before[:2] / old, after[:2] / new, 0, 1e-12):
        how = "stays" if np.isclose(before[2] / old, after[2] / new, 1e-12, 0) else "slides"
    else:
        how = "flips" if np.allclose(before[:2] / old, -after[:2] / new, 0, 1e-12) else "turns"
    return [say(f"figures.correction.move.{how}")]
