"""The site's files are light, and show the same."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from site_builder.render.slim_svg import relative, slimmed
from support import figure_of, run

from site_builder import limits
from site_builder.render.player import Film
from site_builder.render.stills import png, small_png
from site_builder.theme import THEMES


def test_a_path_is_spelled_in_steps_that_add_up():
    path = "M 10 10 \nL 10.54 9.96 \nL 11.08 20 \nQ 12 20 12 21 \nz\nM 0.5 10 \nM 1 10 \nL 101 10 "
    assert relative(path) == "m10 10l.5 0 .6 10q.9 0 .9 1zm-9.5 0m.5 0l100 0"


@pytest.mark.parametrize(("style", "groups"), [("stroke-opacity: 0.5", 1), ("opacity: 0.5", 0)])
def test_neighbours_share_a_style_unless_that_would_change_how_they_overlap(style, groups):
    line = f'<g><path d="M 0 0 L 1 1" style="fill: none; {style}"/></g>'
    svg = slimmed(f'<svg xmlns="http://www.w3.org/2000/svg"><defs/>{line * 2}</svg>')
    assert (svg.count(b"<g"), svg.count(b"<path"), svg.count(b"0.5")) == (groups, 2, 2 - groups)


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
