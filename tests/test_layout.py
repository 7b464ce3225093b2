"""Every figure works for any scenario, at any size, and its words can be read."""

from itertools import combinations

import numpy as np
import pytest
from support import BILLS, BIRDS, HOSTILE, PENGUINS, figure_of, run, run_on

from site_builder.data.points import Points
from site_builder.errors import UserError
from site_builder.export.player_data import Film
from site_builder.export.stills import svg
from site_builder.options import RunOptions
from site_builder.plot.figure import Figure
from site_builder.plot.kinds import BUNDLED, kind_files
from site_builder.plot.marks import Box, Text
from site_builder.plot.typeface import text_width
from site_builder.theme import THEMES

pytestmark = pytest.mark.slow

SIZES = [
    (320, 240),
    (640, 360),
    (1024, 768),
    (1280, 720),
    (3840, 2160),
    (600, 600),
    (540, 860),
    (1080, 1920),
]
KINDS = kind_files(BUNDLED)
BIRD_RUN = run(PENGUINS, columns=BILLS, **BIRDS)


def own(values, labels, **options):
    names = ("a very long name for a column " * 3, HOSTILE)
    points = Points(np.array(values, float), np.array(labels, float), names, names)
    return run_on(RunOptions("own.csv", **{"passes": 9} | options), points)


RUNS = {
    "xor": run("xor", passes=3),
    "curved, from a random start": run("rings", features="quadratic", start="random", eta=0.1),
    "no corrections": next(
        r for s in range(99) if not (r := run("gap", seed=s, room=2, start="random")).corrections
    ),
    "back to zero weights": run("parity", order="file"),
    "one point a class": own([[1, 2], [3, 1]], [-1, 1]),
    "one place": own([[0, 0], [0, 0]], [-1, 1]),
    "a constant column": own([[1, 5], [2, 5], [4, 5]], [-1, -1, 1], standardize=True),
    "tiny": own([[1e-9, 2e-9], [3e-9, 1e-9], [4e-9, 5e-9]], [-1, 1, 1], features="product"),
    "huge": own([[1e12, 2e12], [3e12, 1e12], [4e12, 5e12]], [-1, 1, 1], features="radius"),
    "far from zero": own([[1e12, 1], [1e12 + 3, 2], [1e12 + 4, 0]], [-1, 1, 1]),
}
# The kinds that cannot show every run: one that each can, and those that it must refuse.
SUITED = {
    "exercise": run("gap", count=12, order="file", passes=2, features="quadratic"),
    "argument": run("gap", seed=6455, count=20),
    "lift": run(PENGUINS, columns=BILLS, passes=100, **BIRDS),  # Or it would learn for seconds.
    "sketch": run(
        PENGUINS.with_name("digits.csv"), shape=(8, 8), classes=(*"0123456789",), passes=1
    ),
}
REFUSED = {
    "exercise": {"xor", "curved, from a random start", "no corrections"},
    "shadow": {"one place"},
    "sketch": set(RUNS),
    "argument": {
        *("xor", "curved, from a random start", "back to zero weights"),
        *("one place", "far from zero"),
    },
}


def text_boxes(drawing):
    for mark in drawing.marks(drawing.still):
        if isinstance(mark, Text) and mark.text:
            (x, y), width, half = (
                mark.at,
                text_width(mark.text, mark.size, mark.bold),
                0.36 * mark.size,
            )
            if mark.upright:
                yield mark, Box(x - half, y - width / 2, x + half, y + width / 2)
            else:
                yield (
                    mark,
                    Box(x - mark.align * width, y - half, x + (1 - mark.align) * width, y + half),
                )


def assert_readable(figure, drawing):
    layout, boxes = figure.layout, list(text_boxes(drawing))
    for mark, box in boxes:
        assert mark.size * layout.scale >= (18 if figure.size == (1280, 720) else 10)
        assert min(box.left, box.top, layout.width - box.right, layout.height - box.bottom) >= 0, (
            mark
        )
    # Labels that follow the data may meet, and have a halo for that.
    fixed = [(mark, box) for mark, box in boxes if not mark.halo and mark.text not in ("w", "+")]
    for (one, a), (other, b) in combinations(fixed, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top, (
            one,
            other,
        )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_any_size(kind, size):
    figure = figure_of(kind, [SUITED.get(kind, BIRD_RUN)], size, "A title")
    if figure.kind.several:
        figure = figure_of(kind, [BIRD_RUN, RUNS["xor"]], size, "A title")
    assert_readable(figure, figure.drawing)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("place", ["page", "phone", "beside"])
def test_its_own_sizes_on_a_page(kind, place):
    slide = figure_of(kind, [SUITED.get(kind, BIRD_RUN)])
    figure = Figure(slide.file, slide.runs, slide.kind.sizes[place], on_page=True)
    assert_readable(figure, figure.drawing)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", RUNS)
def test_any_scenario(kind, name):
    figure = figure_of(kind, [RUNS[name]])
    if name in REFUSED.get(kind, ()):
        with pytest.raises(UserError, match=f'^"{kind}" '):
            Film(figure).script()
        return
    drawing = figure.drawing
    assert_readable(figure, drawing)
    data = Film(figure).script()
    assert b"NaN" not in data
    assert b"Infinity" not in data
    assert svg(figure, THEMES["dark"]).endswith(b"</svg>\n")
