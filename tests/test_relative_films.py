"""What the films of the perceptron's relatives show."""

import json

import numpy as np
import pytest
from support import PENGUINS, block, figure_of, run

import only_when_wrong as oww
from site_builder import limits
from site_builder.export.player_data import Film
from site_builder.plot.marks import Text
from site_builder.plot.timeline import Frame

RELATIVES = "adaline", "logistic", "network", "kernel"
XOR = {"rule": "network", "hidden": 2, "batch": "all", "eta": 0.8, "passes": 110}
SPECIES = {"columns": ("bill_length_mm", "body_mass_g"), "label": "species"}


def named(marks, name):
    return [mark for mark in marks if mark.name == name]


def is_ringed(marks):
    return any(mark.colour == "ring" for mark in marks)


@pytest.mark.parametrize("kind", ["animation", "trails"])
def test_a_point_grows_with_its_count(kind):
    found = run("parity", rule="kernel", kernel="quadratic", order="file")
    drawing = figure_of(kind, [found], at=24).drawing
    grown = named(drawing.marks(drawing.still), "grown")
    radii = {tuple(spot): mark.radius for mark in grown for spot in mark.at}
    a, b, c, d = (radii[tuple(spot)] for spot in drawing.plane.places)
    assert found.counts_after(24).tolist() == [7, 6, 6, 5]
    assert a > b == c > d > drawing.plane.radius


def test_a_descent_is_thinned_unless_asked_and_draws_its_loss():
    found = run("gap", rule="adaline")
    drawing = figure_of("animation", [found]).drawing
    assert (drawing.every, drawing.timeline.steps) == (10, 162)
    assert "mean loss" in [mark.text for mark in drawing.backdrop if isinstance(mark, Text)]
    assert not is_ringed(drawing.shown(Frame(5)))
    first, last = (drawing.gained(step - 1, step)[0].paths[0] for step in (1, 160))
    assert first[0][1] < first[-1][1] < last[-1][1]  # Down the page.
    whole = figure_of("animation", [found], every=1).drawing
    assert whole.timeline.steps == 1602
    assert is_ringed(whole.shown(Frame(5)))


def test_on_a_phone_a_descent_still_has_its_loss():
    figure = figure_of("animation", [run("gap", rule="adaline")], (336, 508))
    figure.on_page = True
    assert "mean loss" in [mark.text for mark in figure.drawing.backdrop if isinstance(mark, Text)]


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1280, 720), (1280, 560), (480, 720)])
@pytest.mark.parametrize("frame", [Frame(20), Frame(60, 0.5), Frame(111)])
def test_the_hidden_planes_line_agrees_with_the_network(size, frame):
    found = run("xor", **XOR)
    drawing = figure_of("animation", [found], size, show=("hidden",), smooth=True).drawing
    marks = drawing.shown(frame)
    [line] = named(marks, "output")
    (x0, y0), (x1, y1) = line.paths[0]
    x, y = np.vstack([mark.at for mark in named(marks, "hidden")]).T
    sides = (x - x0) * (y1 - y0) > (y - y0) * (x1 - x0)
    state = found.states[min(frame.step, 110)]
    state = state.towards(found.states[frame.step + 1], frame.part) if frame.part else state
    guesses = (state.scores(found.vectors) > 0)[np.argsort(found.data.labels, kind="stable")]
    assert len({*(sides == guesses)}) == 1
    assert line.clip.left > drawing.plane.box.right or line.clip.top > drawing.plane.box.bottom


def test_a_units_line_is_where_it_says_zero():
    found = run("xor", **XOR)
    drawing = figure_of("trails", [found], show=("units",)).drawing
    plane = drawing.plane
    origin, one = plane.spots(np.array([[0, 0], [1, 1]]))
    for place in (0, 1):
        ends = (named(drawing.backdrop, f"unit-{place + 1}")[0].paths[0] - origin) / (one - origin)
        said = found.answer.units(np.column_stack([ends, [1, 1]]))
        assert said[:, place] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"show": "units"}, "only a network has"),
        ({"show": "hidden", "rule": "network"}, "Use hidden=2"),
        ({"show": "hidden", "at": "1,2", **XOR}, "a strip has no room"),
    ],
)
def test_a_part_that_cannot_be_shown_says_why(options, message):
    with pytest.raises(oww.UserError, match=message):
        oww.figure("animation", "xor", **options)


@pytest.mark.slow
@pytest.mark.parametrize("rule", RELATIVES)
def test_each_is_drawn_by_every_kind_that_takes_any_learner(rule, tmp_path):
    two = run("spiral", rule=rule, count=12, passes=2)
    three = run(
        PENGUINS, rule=rule, updates=9, classes=("Adelie", "Chinstrap", "Gentoo"), **SPECIES
    )
    for found in (two, three):
        for kind in ("animation", "trails", "steps", "mistakes", "accuracy", "rules"):
            figure = oww.figure(kind, found, size=(640, 360), language="de")
            assert figure.save(tmp_path / "a.svg").read_bytes().startswith(b"<?xml")
    film = oww.figure("animation", two, size=(480, 270), smooth=True, fps=15)
    assert film.save(tmp_path / "a.gif").read_bytes().startswith(b"GIF")


@pytest.mark.slow
@pytest.mark.parametrize("rule", RELATIVES)
def test_pictures_have_no_film_and_the_advice_works(rule):
    found = oww.train("digits", rule=rule, updates=5)
    with pytest.raises(oww.UserError, match="only a perceptron") as error:
        found.figure("animation")
    assert found.figure(str(error.value).split('"')[1]).alt


@pytest.mark.slow
def test_they_reach_a_page_and_a_deck_but_not_the_playground(small):
    network = block("animation", "and", **XOR | {"passes": 3}, show="hidden")
    kernel = block(
        "trails", "and", "{{ this.corrections }} in all.", rule="kernel", vary="sigma = 0.1, 1"
    )
    files = small.build(
        {"content/index.md": network + kernel, "content/slides.md": f"## A\n\n{network}"}
    )
    for page in ("index.html", "slides.html"):
        assert b"what the two hidden units say" in files[page]
    assert b"rule=network" not in files["index.html"]
    assert b"rule=kernel" not in files["index.html"]


def test_a_page_that_keeps_few_frames_still_has_the_whole_course(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_FRAMES", 5)
    film = Film(oww.figure("animation", "gap", rule="logistic"))
    data = json.loads(film.script().partition(b"=")[2][:-1])
    bars = [style.get("name") for style in data["styles"]].index("bars")
    spots = sum(len(mark[2]) // 2 for marks in data["kept"] for mark in marks if mark[0] == bars)
    assert len(data["kept"]) == 5
    assert spots > 160
