"""The player paints a formula as the still does."""

import io

import numpy as np
from PIL import Image

import only_when_wrong as oww


def test_a_formula_is_painted_and_not_typed(visit, tmp_path):
    def painted(name):
        run = oww.train({name: [0, 1], "$y$": [1, 0], "kind": [0, 1]}, label="kind")
        file = run.figure("animation").save(tmp_path / "run.html")
        page = visit(file.as_uri(), reduced_motion="reduce")
        picture = page.locator(".alive canvas").screenshot()
        return np.asarray(Image.open(io.BytesIO(picture)))

    plain, braced, other = map(painted, ["$x_1$", "${x}_{1}$", "$x_2$"])
    assert np.array_equal(plain, braced)
    assert not np.array_equal(plain, other)
