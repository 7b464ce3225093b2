"""Maths between dollars, in a figure's words."""

import json

import pytest
from support import figure_of

import only_when_wrong as oww
from site_builder.export.player_data import Film
from site_builder.export.raster import patch_of, picture
from site_builder.plot.marks import Text
from site_builder.plot.text import fit, wrap
from site_builder.plot.typeface import shape, text_width
from site_builder.theme import THEMES


def is_as_typed(text):
    [dollar], _ = shape("$", False)
    return [each.name for each in shape(text, False)[0]].count(dollar.name) == text.count("$")


@pytest.mark.parametrize(
    "text", ["$x_1$", r"size ($\mu$m)", "m$^2$", r"$\|w\| + 1$ and $b$", "$α ≥ 2$", "$(a, b)$"]
)
def test_maths_is_set(text):
    assert not is_as_typed(text)
    assert text_width(text, 20) < text_width(text.replace("$", "S"), 20)


@pytest.mark.parametrize(
    "text",
    [
        *("$5 to $6", "$5-$6", "5$-6$", "cost ($) and pay ($)", "US$/AU$", "df$a+df$b", "$$$"),
        *("$/kg or $/m", "$5k/$ spent", "$x^$", r"$\nonsense$", "$Ա$", "${}$", r"$\hspace{9999}x$"),
        f"${'{' * 90}x{'}' * 90}$",
    ],
)
def test_prices_and_broken_maths_stay_as_typed(text, caplog):
    assert is_as_typed(text)
    assert not caplog.records


def test_a_formula_is_never_cut_in_two():
    text = r"by the $\alpha + \beta + \gamma$ rule"
    for width in range(130, 260, 10):
        assert r"$\alpha + \beta + \gamma$" in "\n".join(wrap(text, 20, width))
    for width in range(30, 260, 10):
        short = fit(text, 20, width)
        assert short.count("$") in (0, 2)
        assert text_width(short, 20) <= width


@pytest.mark.parametrize("upright", [False, True])
def test_a_formula_lies_within_the_patch_that_is_repainted(upright):
    mark = Text((100, 100), r"$\frac{\sum_i x_i}{\sqrt{n}}$", align=0.5, upright=upright)
    canvas = picture([mark], (200, 200), 1, THEMES["light"])
    inked = canvas.grid != canvas.paper
    assert inked.sum() == inked[patch_of(mark, 1, (200, 200)).area].sum() > 50


def test_the_player_gets_the_outline_of_maths_alone():
    run = oww.train({"$x_1$": [0, 1], "cost ($)": [1, 0], "y": [0, 1]}, label="y")
    script = Film(figure_of("points", [run])).script()
    styles = json.loads(script.partition(b"=")[2][:-1])["styles"]
    assert {text for style in styles for text in style.get("formulas", ())} == {"$x_1$"}


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["svg", "pdf", "png", "gif"])
def test_every_format_sets_it(tmp_path, ending):
    """Two spellings of one formula make one picture."""
    files = []
    for name in ("$x_1$", "${x}_{1}$", "$x_2$"):
        figure = oww.figure("points", "and", title=name, size=(640, 360))
        files.append(figure.save(tmp_path / f"a.{ending}").read_bytes())
    assert files[0] == files[1] != files[2]
