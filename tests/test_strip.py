"""Several moments in one still: the textbook's picture."""

import re
from zipfile import ZipFile

import pytest
from support import block
from test_layout import assert_readable
from test_parts import THREE, named, values_at

import only_when_wrong as oww
from site_builder.plot.figure import Figure
from site_builder.plot.marks import Dots, Lines, Text


@pytest.mark.parametrize("kind", ["animation", "trails"])
def test_each_panel_has_every_point_its_weights_and_its_line(kind):
    drawing = oww.train(*THREE, order="restart").figure(kind, at="0,1,2,3").drawing
    planes, marks = [drawing.plane, *drawing.panels], [*drawing.marks(drawing.still)]
    assert (len(planes), drawing.timeline.steps, len({plane.view for plane in planes})) == (4, 1, 1)
    assert sum(len(m.at) for m in marks if type(m) is Dots and m.colour == "pink") == 4 * 2 + 1
    words = " ".join(m.text for m in marks if type(m) is Text)
    assert re.findall(r"(?:Start|Correction).*?b = \S+", words) == [
        "Start w = (0, 0), b = 0",
        "Correction 1 point 1 w = (3, 3), b = 1",
        "Correction 2 point 3 w = (2, 2), b = 0",
        "Correction 3 point 3 w = (1, 1), b = −1",
    ]
    lines = named(drawing, Lines, "line")
    for plane, line, total in zip(planes[1:], lines[1:], (-1 / 3, 0, 1), strict=True):
        assert values_at(plane, line.paths).sum(axis=1) == pytest.approx(total)


@pytest.mark.slow
@pytest.mark.parametrize("place", ["page", "phone"])
@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("gap", {"at": range(12), "show": "wrong", "language": "de", "title": "A title"}),
        ("xor-product", {"at": [1, 2], "show": "fresh, support"}),
        ("three-species", {"at": [0, 5, 9]}),
    ],
)
def test_it_wraps_and_can_be_read(source, options, place):
    slide = oww.figure("animation", source, **options)
    size = slide.kind.sizes[place]
    figure = Figure(slide.file, slide.runs, size, slide.title, slide.options, slide.words, True)
    for each in (slide, figure):
        assert_readable(each, each.drawing)


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("animation", {"at": range(13)}, "up to 12 different ones"),
        ("animation", {"at": "1,1"}, "different ones"),
        ("trails", {"at": "0,27"}, "makes only 26"),
        ("trails", {"at": range(12), "size": "320x240"}, "12 panels do not fit"),
        ("ledger", {"at": "1,2"}, "Give a whole number"),
    ],
)
def test_a_strip_that_cannot_be_drawn_is_refused(kind, options, message):
    with pytest.raises(oww.UserError, match=message):
        oww.figure(kind, "gap", **options)


def test_another_boundary_is_in_every_panel_and_named_once():
    drawing = oww.train(*THREE).figure("animation", at="0,1,2", also="goal=1,1,-4").drawing
    assert [len(named(drawing, kind, "goal")) for kind in (Lines, Text)] == [3, 1]


@pytest.mark.slow
def test_a_strip_is_a_still_on_a_page_and_a_slide(small, tmp_path):
    strip = block("animation", "and", at="0, 1, 2, 3, 4", vary="eta = 1, 2")
    small.build({"content/index.md": strip, "content/slides.md": f"# A slide\n\n{strip}"})
    media = {path.name for path in small.out.glob("media/and-at-0-1-2-3-4*")}
    assert "and-at-0-1-2-3-4-tall.svg" in media
    assert not [name for name in media if name.endswith(".gif")]
    slide = oww.figure("animation", "and", at="0,1").save(tmp_path / "strip.pptx")
    assert "ppt/media/image1.png" in ZipFile(slide).namelist()
