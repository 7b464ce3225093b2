"""In a quick GIF the bars may lag, and nothing else."""

import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

import only_when_wrong as oww
from site_builder.export.formats import as_gif

pytestmark = pytest.mark.slow


def frames_at(fps):
    figure = oww.figure("animation", "xor", passes=2, count=40, fps=fps, size=(960, 540))
    with Image.open(io.BytesIO(as_gif(figure, figure.theme))) as gif:
        return np.array([each.convert("RGB") for each in ImageSequence.Iterator(gif)])


def test_only_the_bars_lag_and_they_catch_up_three_times_a_second():
    differs = (frames_at(10) != frames_at(12)).any(axis=3)
    behind = differs.any(axis=(1, 2))
    assert behind[1:4].all()
    assert not behind[::4].any()
    assert not behind[-1]
    rows, columns = np.nonzero(differs.any(axis=0))
    assert rows.min() > 270
    assert columns.min() > 540
