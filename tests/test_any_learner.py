"""Figures draw any history, and say what more they need."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pytest
from matplotlib.path import Path
from support import PENGUINS, ROOT, run

import only_when_wrong as oww
from site_builder.geometry.boundary import View
from site_builder.learners.history import History
from site_builder.learners.run import Run
from site_builder.plot.kinds import kind_file, kind_files, load_kind
from site_builder.plot.regions import ScoreGrid
from site_builder.words.catalogue import ENGLISH


class Neighbours(NamedTuple):
    vectors: np.ndarray
    labels: np.ndarray

    def scores(self, vectors):
        return self.labels[np.linalg.norm(vectors[:, None] - self.vectors, axis=2).argmin(axis=1)]


class Memoriser(Run):
    @cached_property
    def states(self):
        seen = [Neighbours(self.vectors[:k], self.data.labels[:k]) for k in range(1, 7)]
        return History(seen, self.data, self.vectors)


NEEDS = {
    name: set(load_kind(kind_file(name, ROOT), ENGLISH).needs) for name in kind_files(ROOT / "none")
}
ANY = [
    name
    for name, needs in NEEDS.items()
    if "run" in needs and not needs & {"weights", "perceptron"}
]


def test_the_main_kinds_need_only_a_history():
    assert {"animation", "trails", "mistakes", "accuracy", "steps"} <= set(ANY)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ANY)
def test_a_learner_with_no_weights_is_drawn(kind, tmp_path):
    toy = Memoriser(run("xor").task)
    figure = oww.figure(kind, toy, size=(640, 360))
    assert toy.accuracy == 1
    assert "perceptron" not in figure.alt
    assert "correction" not in figure.alt
    for ending, start in (("gif", b"GIF"), ("svg", b"<?xml"), ("html", b"<!")):
        assert figure.save(tmp_path / f"a.{ending}").read_bytes().startswith(start)


@pytest.mark.parametrize(
    "kind", [k for k, needs in NEEDS.items() if needs & {"weights", "perceptron"}]
)
def test_a_kind_that_needs_more_says_what(kind):
    cause = "this learner has none" if "weights" in NEEDS[kind] else "is about the perceptron"
    with pytest.raises(oww.UserError, match=cause):
        oww.figure(kind, Memoriser(run("xor").task))


class Function(NamedTuple):
    of: object

    def scores(self, vectors):
        return self.of(*vectors[:, :2].T)


def grid_of(function, shown=()):
    return ScoreGrid(Function(function), "plain", View(0, 0, 1, 1), np.reshape(shown, (-1, 2)))


def test_a_curve_is_true_to_a_fraction_of_a_pixel():
    [circle] = map(np.array, grid_of(lambda x, y: 0.49 - x * x - y * y).boundary)
    middles = (circle[1:] + circle[:-1]) / 2
    assert np.abs(np.hypot(*np.vstack([circle, middles]).T) - 0.7).max() < 0.4 / 500


@pytest.mark.parametrize(
    ("function", "shares", "pieces"),
    [
        (lambda x, y: 0.49 - x * x - y * y, (1 - 0.3628, 0.3628), 1),
        (lambda x, y: x * x + y * y - 0.49, (0.3628, 1 - 0.3628), 1),
        (lambda x, y: x * x - 0.515**2 + 1e-9, (0.5, 0.5), 2),
        (lambda x, y: x + y + 1e-9, (0.5, 0.5), 1),
        (lambda x, y: np.sign(x) * (abs(x) > 0.515), (0.25, 0.25), 2),
        (lambda x, y: x + 9, (0, 1), 0),
        (lambda x, y: x - 9, (1, 0), 0),
    ],
)
def test_each_class_has_its_side_and_the_boundary_keeps_off_the_edge(function, shares, pieces):
    def area(outline):
        x, y = np.transpose(outline)
        return (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2 / 2.06**2

    grid = grid_of(function)
    assert [sum(map(area, each)) for each in grid.regions] == pytest.approx(shares, abs=0.01)
    assert [*map(bool, grid.regions)] == [*map(bool, shares)]
    assert len(grid.boundary) == pieces
    assert all(np.abs(piece[1:] + piece[:-1]).max() / 2 < 1.03 for piece in grid.boundary)


def test_a_corner_stays_a_corner():
    [path] = map(np.array, grid_of(lambda x, y: ((x > 0.31) & (y > -0.17)) - 0.5).boundary)
    assert np.hypot(*(path - (0.31, -0.17)).T).min() < 2 / 500
    assert np.minimum(abs(path[:, 0] - 0.31), abs(path[:, 1] + 0.17)).max() < 1.1 / 500


def test_the_smallest_island_round_a_point_is_found():
    spots = np.random.default_rng(0).uniform(-1, 1, (20, 2))

    def near(x, y):
        return (
            np.hypot(x[:, None] - spots[:, 0], y[:, None] - spots[:, 1]).min(axis=1) < 1e-3
        ) - 0.5

    islands = grid_of(near, spots).regions[1]
    assert all(any(Path(each).contains_point(spot) for each in islands) for spot in spots)


def test_fresh_points_come_from_the_line_that_made_the_others():
    assert "fresh points: 100%" in oww.train("gap").figure("accuracy", seed=3).alt


def test_many_classes_have_a_still():
    birds = oww.train(
        PENGUINS,
        columns="bill_length_mm,bill_depth_mm",
        label="species",
        classes="Adelie,Chinstrap,Gentoo",
        passes=2,
    )
    marks = birds.figure("trails").drawing.backdrop
    assert {mark.colour for mark in marks if mark.name == "regions"} <= {
        "violet-wash",
        "pink",
        "teal",
    }
    assert any(mark.name == "regions" for mark in marks)
