"""A browser draws from our SVG what matplotlib paints from the same marks."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter

import only_when_wrong as oww


@pytest.mark.parametrize(
    ("kind", "source", "options"),
    [
        ("animation", "penguins", {"at": 3, "show": "regions", "title": "Ångström <&> Ж"}),
        ("animation", "rings", {"at": 5, "rule": "margin", "features": "radius"}),
        ("animation", "ten-digits", {"passes": 1, "at": 40}),
        ("proof", "gap", {"size": (700, 900)}),
    ],
)
def test_it_shows_what_the_png_shows(visit, tmp_path, kind, source, options):
    figure = oww.figure(kind, source, **options)
    width, height = figure.size
    page = visit(figure.save(tmp_path / "a.svg").as_uri())
    page.set_viewport_size({"width": width, "height": height})
    pictures = (
        Image.open(io.BytesIO(page.screenshot())),
        Image.open(figure.save(tmp_path / "a.png")),
    )
    # The two soften edges differently, and Agg puts each dot on a whole pixel.
    drawn, painted = (
        np.asarray(each.convert("RGB").filter(ImageFilter.BoxBlur(3)), int) for each in pictures
    )
    assert np.abs(drawn - painted).max() < 70
    assert np.abs(drawn - painted).mean() < 1
