"""A picture, scored by the weights that a run learned. In the page, the reader draws it."""

import numpy as np

from site_builder.data.points import Floats, for_each_class
from site_builder.errors import UserError
from site_builder.learners.run import Run
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Box, Lines, Mark, Picture, Text
from site_builder.plot.pictures import ROW, Pictures, name_over, outline, strong
from site_builder.plot.text import fit
from site_builder.words.numbers import number
from site_builder.words.sentences import say

EXAMPLES = 10  # From the table, for a reader who would rather not draw.
WORDS = 2 * ROW  # Between two rows of pictures: a score under one, a name over the next.


@kind(
    say("sketch.about"),
    shows=["run"],
    needs=["run", "weights"],
    controls="pad",
    page=(672, 260),
    phone=(336, 440),
)
def sketch(layout: Layout, run: Run) -> Drawing:
    if run.options.shape is None:
        raise UserError('"sketch" scores a picture. Give the points a shape, such as 8x8.')
    pictures = Pictures(run)
    # For ink from 0 to 1, whatever the table's own units, and however they were standardized.
    weights = np.atleast_2d(run.weights) / run.scale.spread
    biases = np.atleast_1d(run.bias) + weights @ (pictures.paper - run.scale.centre)
    weights = weights * (pictures.ink - pictures.paper)
    examples = np.array([pictures.cells(row).ravel() for row in one_of_each(run)])
    first, full = examples[0], strong(np.column_stack([weights, biases])) or 1
    scores = weights @ first + biases
    verdicts = [say("sketch.says", name=name) for name in run.class_names]
    guess = int(for_each_class(scores).argmax())

    def grid(box: Box, values: Floats, title: str, name: str, colour: str = "pink") -> list[Mark]:
        picture = Picture(box, values.reshape(pictures.height, -1), colour, name=name)
        return [picture, name_over(box, title, box.width + 12)]

    shares = (32, 68) if layout.wide else (54, 46)
    left, right = (box.inset(top=-ROW, bottom=ROW) for box in layout.panels(*shares))
    [pad] = pictures.tiles(left, 1, WORDS)
    tiles = pictures.tiles(right, len(verdicts), WORDS, gap=20)
    marks: list[Mark] = [
        *grid(pad, first, say("sketch.picture"), "pad", "ink"),
        Lines([outline(pad)], "muted", 2, name="border"),
        Lines([], "line", 3, name="cursor"),
        under(pad, fit(verdicts[guess], 24, left.width, True), "verdict")._replace(size=24),
    ]
    frames = [outline(tile, 3) for tile in tiles]
    if run.data.many:
        for index, (tile, name) in enumerate(zip(tiles, run.class_names, strict=True)):
            marks += grid(tile, weights[index] / full, name, "weights")
            marks.append(under(tile, number(scores[index]), f"score{index}")._replace(bold=False))
        marks.append(Lines([frames[guess]], "line", 4, name="winner"))
    else:
        marks += [
            *grid(tiles[0], weights[0] / full, say("sketch.weights"), "weights"),
            *grid(tiles[1], first * weights[0] / full, say("sketch.votes"), "votes"),
            under(tiles[1], say("sketch.sum", score=scores[0]), "score"),
        ]
        if run.options.bias:
            marks.append(under(tiles[0], say("sketch.bias", bias=biases[0]))._replace(bold=False))
    live = {
        "size": [pictures.width, pictures.height],
        "pad": pad,
        "frames": frames,
        "weights": weights,
        "biases": biases,
        "full": full,
        "examples": examples,
        "verdicts": [*verdicts, say("sketch.blank")],
        "sum": say("sketch.sum", score="{score}"),
    }
    return Drawing(say("sketch.alt", verdict=verdicts[guess]), marks, live=live)


def one_of_each(run: Run) -> list[int]:
    """The first rows of each class, by turns."""
    members = [np.flatnonzero(run.data.class_of == each) for each in range(len(run.data.classes))]
    rows = [int(each[turn]) for turn in range(EXAMPLES) for each in members if turn < len(each)]
    return rows[:EXAMPLES]


def under(box: Box, text: str, name: str = "") -> Text:
    return Text((box.at(0.5, 0)[0], box.bottom + 19), text, align=0.5, bold=True, name=name)
