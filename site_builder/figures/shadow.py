"""What a score is: a point's shadow on w, times the length of w, plus the bias."""

import numpy as np

from site_builder.data.points import Floats
from site_builder.errors import UserError
from site_builder.learners.history import Weights
from site_builder.learners.run import Run
from site_builder.plot import boundaries
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import AT, check_moment, kind
from site_builder.plot.labels import Labels
from site_builder.plot.layout import Layout
from site_builder.plot.marks import STYLES, Arrow, Dots, Lines, Mark, callout, right_angle
from site_builder.plot.plane import close_up
from site_builder.plot.text import Column, arrow_swatch, line_swatch
from site_builder.words.numbers import bracketed, equals, spelling
from site_builder.words.sentences import say


@kind(
    say("shadow.about"),
    shows=["points", "run"],
    needs=["run", "weights", "two columns", "two classes"],
    only={"features": ["plain"]},
    options=AT,
    controls="shadow",
    page=(672, 350),
    phone=(336, 440),
)
def shadow(layout: Layout, run: Run, at: int | None = None) -> Drawing:
    lasting = np.flatnonzero(run.states.vectors[:, :2].any(axis=1))
    state = run.states[check_moment(at, run.corrections) if at is not None else max([0, *lasting])]
    assert isinstance(state, Weights)
    w, bias = state.both[:2], state.bias
    if not (length := float(np.hypot(*w))):
        raise UserError('"shadow" needs a w to cast it on, and there w is zero.')
    way = w / length
    across = np.array([-way[1], way[0]])
    # Clear of w and of the line, and with a shadow that falls on w itself, if any does.
    clear, on = np.abs(run.seen @ across * (run.seen @ w + bias)), run.seen @ way
    point = run.seen[(clear * np.where((on > 0) & (on < length), 1, 1e-3)).argmax()]
    cast = float(point @ way)
    main, side = layout.panels(58, 42) if layout.wide else layout.panels(62, 38)
    plane = close_up(main, run, np.array([(0, 0), w, point, -bias / length * way, -w / 3]))
    origin, tip, spot, foot = (plane.at(*each) for each in (0 * w, w, point, cast * way))
    far = 9 * max(plane.view[2:])

    def through(middle: Floats, direction: Floats) -> Floats:
        return plane.spots(middle + np.outer([-far, far], direction))

    words = account(w, bias, point)
    colour, shape = STYLES[int(w @ point + bias > 0)]
    line = plane.line(state, name="line")
    marks: list[Mark] = [
        Lines([through(0 * w, way)], "faint", 1.5, clip=plane.box),
        line,
        Lines([[origin, foot]], "goal", 15, 0.4, clip=plane.box, name="shadow"),
        Lines([through(point, across)], "goal", 2, dashed=True, clip=plane.box, name="level"),
        Lines([right_angle(foot, origin, spot)], "goal", 1.5, name="corner"),
        Arrow(origin, tip, "ink", 4, name="w"),
        Dots([origin], "ink", 4.5),
        Dots([spot], colour, 11, shape, name="point"),
    ]
    labels = Labels(plane.box, marks)
    labels.add(tip, "w", "ink", "w")
    labels.name_line(line, say("shadow.line"), "line-text")
    letter = callout((spot[0] + 24, spot[1]), say("shadow.point"), size=24, name="letter")
    notes = Column(side)
    notes.heading(words["guess"], name="guess")
    notes.key(line_swatch("goal", 8), words["cast"], "cast")
    notes.key(arrow_swatch("ink"), words["length"], "length")
    notes.space()
    for name in ("product", "parts", "score"):
        notes.text(words[name], "ink", name)
    tints = boundaries.tinted(plane.regions(state), plane.box, 0.07)
    return Drawing(
        say("shadow.alt", **words),
        [*tints, *plane.backdrop(), *marks, *labels.marks, *notes.beside(plane.box)],
        [letter],
        live={"w": w, "bias": bias, "point": point, "view": plane.view, "box": plane.box},
    )


def account(w: Floats, bias: float, point: Floats) -> dict[str, str]:
    """The score, worked out both ways. js/controls/shadow.js does it again as the point moves."""
    length, product = float(np.hypot(*w)), round(float(w @ point), 12)
    score = round(product + bias, 12)
    numbers = {"cast": product / length, "length": length, "product": product, "score": score}
    spelled = spelling([*numbers.values(), *w, *point])
    blanks = {name: spelled(value) for name, value in numbers.items()}
    blanks |= {"w": bracketed(w, spelled), "point": bracketed(point, spelled)}
    blanks |= {"bias": spelled(bias), "is": equals(*numbers.values())}
    forms = {name: name for name in ("cast", "length", "product", "parts")}
    forms["score"] = "biased" if bias else "score"
    forms["guess"] = "pink" if score > 0 else "violet" if score else "tie"
    return {name: say(f"live.shadow.{form}", **blanks) for name, form in forms.items()}
