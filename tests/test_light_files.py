"""The site's files are light, and show the same."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support import figure_of, run

from site_builder import limits
from site_builder.export.player_data import Film
from site_builder.export.stills import png, small_png
from site_builder.export.svg import as_svg, path_data
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Lines, Text
from site_builder.theme import THEMES


def test_a_path_is_spelled_in_steps_that_add_up():
    tenths = [[(100, 100), (105, 100), (111, 200)], [(5, 100)], [(10, 100), (1010, 97)]]
    assert path_data(tenths) == "m10 10 .5 0 .6 10m-10.6-10m.5 0 100-.3"


def test_neighbours_share_a_look_and_a_glyph_serves_every_size():
    line = Lines([[(0, 0), (9, 9)]], "ink", opacity=0.5)
    marks = [line, line, Text((9, 9), "aa"), Text((9, 50), "a", "pink", 40, halo=True)]
    svg = as_svg(marks, Layout((1280, 720)), THEMES["light"], "<&>")
    assert (svg.count(b"stroke-opacity"), svg.count(b"<path id"), svg.count(b"<use")) == (1, 1, 4)
    assert ElementTree.fromstring(svg)[0].text == "<&>"


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_small_png_keeps_the_themes_colours_exactly(theme):
    figure = figure_of("trails", [run("xor", passes=5)])
    files = png(figure, theme), small_png(figure, theme, 1)
    true, small = (np.asarray(Image.open(io.BytesIO(f)).convert("RGB"), int) for f in files)
    assert len(files[1]) < len(files[0]) / 2
    assert np.abs(true - small).max() <= 12
    for name in ("paper", "pink", "violet"):
        exact = [*bytes.fromhex(theme[name][1:])]
        assert np.unique(small[(true == exact).all(axis=2)], axis=0).tolist() == [exact]


@pytest.mark.slow
def test_a_long_film_is_thinned_for_the_page_and_keeps_its_ends():
    long = run("xor", passes=150)
    script = Film(figure_of("animation", [long])).script()
    film = json.loads(script.partition(b"=")[2][:-1])
    assert long.corrections > limits.PAGE_FRAMES >= len(film["shown"]) > 500
    assert (film["counts"][0], film["counts"][film["poster"]]) == (0, long.corrections)
    assert len(script) < 1_500_000


def test_words_of_no_size_can_be_written():
    """An author's label may grow from nothing."""
    marks = [Text((9, 9), "a", size=0, halo=True)]
    assert b'transform="matrix(0 0 0 ' in as_svg(marks, Layout((1280, 720)), THEMES["light"], "")
