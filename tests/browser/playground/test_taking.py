"""The command, the record and the picture are of the run on screen."""

import io
import json

import numpy as np
import pytest
from gestures import download
from PIL import Image
from playing import CLIPBOARD, THREE, at, command_words, message, read, saved_run
from playwright.sync_api import expect
from support import command

PINK, VIOLET, LINE, RING = (236, 92, 159), (76, 29, 149), (217, 108, 0), (193, 18, 31)


@pytest.mark.parametrize(
    "link",
    [
        "scenario=xor&room=0.3&count=20&features=radius&eta=0.5&start=random",
        "points=and",
        "scenario=penguins-standardized&columns=bill_length_mm,year&passes=2",
        THREE + "&seed=7&classes=z%20$x,'=a&columns=-a,b",
        THREE + "&classes=z%20%26%20(y),a&columns=same,same&label=same",
        THREE + "&classes=1,1.0&columns=2019,2020&label=3",
        THREE + "&classes=NA,50%25",
    ],
)
def test_the_copied_command_makes_this_very_run(play, tmp_path, link):
    page = play(link, **CLIPBOARD)
    words = command_words(page, tmp_path)
    traced = json.loads(command("trace", *words, "--json", cwd=tmp_path).stdout)
    assert traced == saved_run(page)


def test_a_scenarios_passes_do_not_cut_short_a_run_that_ends(play, tmp_path):
    page = play("scenario=xor&features=product&room=0.01&count=20&seed=3&step=9999", **CLIPBOARD)
    record = saved_run(page)
    assert record["converged"]
    assert record["passes"] > 5
    assert [f"{record['corrections']:,}"] == read(page, "corrections")
    words = command_words(page, tmp_path)
    command("animate", *words, "--size", "320x240", "-o", "a.gif", cwd=tmp_path)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == record["corrections"] + 2


def test_a_run_past_the_limits_gives_a_command_that_runs_and_says_where_it_stops(play, tmp_path):
    page = play("data=2;1000,0,v;1001,0,p&order=file", **CLIPBOARD)
    words = command_words(page, tmp_path)
    expect(message(page)).to_contain_text("stops after pass")
    command("animate", *words, "--size", "320x240", "-o", "a.gif", cwd=tmp_path)


def test_the_saved_picture_is_a_slide_with_a_key(play):
    with Image.open(download(play("step=5"), "Save PNG")) as picture:
        assert picture.size == (1920, 1080)
        for box in [(0, 0, 1040, 1080), (1040, 0, 1920, 1080)]:
            colours = {colour[:3] for _, colour in picture.crop(box).getcolors(1 << 24)}
            assert {PINK, VIOLET, LINE, RING} <= colours


@pytest.mark.parametrize("labels", ["ppv", "vvp", "pv"])
def test_neither_class_hides_the_other_on_one_spot(play, labels):
    page = play(
        f"data={len(labels)};" + ";".join(f"1,1,{label}" for label in labels) + "&features=radius"
    )
    pixels = np.asarray(Image.open(io.BytesIO(page.locator(".plane").screenshot())).convert("RGB"))
    assert min((pixels == colour).all(axis=2).sum() for colour in (PINK, VIOLET)) > 40


def test_a_command_copied_after_an_edit_names_the_new_points(play, tmp_path):
    page = play(THREE, **CLIPBOARD)
    first = command_words(page, tmp_path)
    page.mouse.click(*at(page, -1, 1))
    assert command_words(page, tmp_path)[0] != first[0]


def test_a_clicked_point_lands_where_it_was_put_to_two_decimals(play):
    page = play(THREE)
    page.mouse.click(*at(page, 0.55, -0.35))
    x, y, _ = download(page, "Save CSV").read_text().splitlines()[-1].split(",")
    assert (float(x), float(y)) == pytest.approx((0.55, -0.35), abs=0.021)
    assert max(len(x), len(y)) <= 5
