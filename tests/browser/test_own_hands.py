"""The reader drags w and draws digits, by mouse, finger and keyboard."""

import io
import shutil

import numpy as np
import pytest
from gestures import (
    PHONE,
    at_rest,
    drag,
    frame_of,
    settle,
    swipe,
    touch_while_scrolling,
    violations,
)
from PIL import Image
from playwright.sync_api import expect
from support import ROOT, block, command, write

import only_when_wrong as oww

PAGE = "Words.\n\n" * 9 + block("wedge", "origin") + block("sketch", "digits")
PAGE += block("sketch", "ten-digits", passes=1)
PAGE += block("shadow", "by-hand", start="2,1.5,-2.5", at=0)
PAGE += block("loss", "origin", rule="adaline", start="1.6,-1.2", eta=0.1, passes=1)
PAGE += "More words.\n\n" * 30


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hands")
    shutil.copytree(ROOT / "tests/released/2/content/data", folder / "content" / "data")
    scenarios = (ROOT / "tests/released/2/content/scenarios.toml").read_bytes()
    files = {"site.toml": 'title = "Hands"', "scenarios.toml": scenarios, "index.md": PAGE}
    write(folder / "content", files)
    command("build", cwd=folder)
    return (folder / "build" / "site" / "index.html").as_uri()


def reached(page, number):
    """The figure, what it last announced, and a way to name places by shares of its picture."""
    figure = page.locator(f"#figure-{number}")
    figure.evaluate("(figure) => figure.scrollIntoView({ block: 'center' })")
    expect(figure).to_contain_class("alive")
    box = figure.locator("canvas").bounding_box()

    def at(across, down):
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    return figure, figure.locator("[data-hint]"), at


def test_w_is_dragged_out_of_the_wedge_and_back_and_play_takes_it_again(visit, address):
    page = visit(address)
    figure, told, at = reached(page, 1)
    drag(page, at(0.75, 0.3), at(0.9, 0.85))
    expect(told).to_have_text("Wrong: 20 of 20")
    drag(page, at(0.25, 0.8), at(0.13, 0.2))  # Among the points, by its arrow.
    expect(told).to_have_text("Wrong: 0 of 20")
    for _ in range(14):
        figure.locator("canvas").press("ArrowRight")
    expect(told).not_to_have_text("Wrong: 0 of 20")
    assert violations(page) == []
    figure.get_by_role("button", name="Previous frame").click()
    figure.locator("canvas").press("ArrowUp")
    assert frame_of(figure) == 5
    expect(told).to_have_text("Wrong: 2 of 20")


def test_a_dragged_point_keeps_short_numbers_and_the_score_of_its_shadow(visit, address):
    page = visit(address)
    figure, _, at = reached(page, 4)
    told = figure.locator("p.unseen[role=status]").first
    drag(page, at(0.3, 0.3), at(0.15, 0.7))
    expect(told).to_contain_text("It guesses violet. With b = −2.5: score = −")
    for _ in range(30):
        figure.locator("canvas").press("ArrowRight")
    expect(told).to_contain_text("It guesses pink. With b = −2.5: score = ")
    assert violations(page) == []


def test_w_dragged_over_the_hill_has_the_loss_that_python_gives(visit, address):
    page = visit(address)
    figure, told, at = reached(page, 5)
    run = oww.train("gap", seed=6455, count=20, room=0.8, bias=False, rule="adaline", eta=0.1)
    figure.get_by_role("slider").fill("0")
    for key in ("ArrowLeft", "ArrowRight"):  # Back at the start, which has short numbers.
        figure.locator("canvas").press(key)
    height = run.core.loss_of(run.core.examples[:, :2] @ [1.6, -1.2]).mean()
    expect(told).to_have_text(f"Their average, for every w: {height:.2f}")
    drag(page, at(0.9, 0.8), at(0.73, 0.35))
    assert float(told.text_content().split()[-1]) < height / 10


def test_closing_a_three_makes_it_an_eight(visit, address):
    page = visit(address)
    figure, told, at = reached(page, 2)
    drag(page, at(0.11, 0.25), at(0.11, 0.7))
    expect(told).to_have_text("It says 8")
    figure.get_by_role("button", name="Draw your own").click()
    expect(told).to_have_text("Draw here")
    for verdict in ("It says 3", "It says 8"):
        figure.get_by_role("button", name="Show a real one").click()
        expect(told).to_have_text(verdict)


def test_an_eight_drawn_between_the_blank_pad_s_lines_is_read_as_one(visit, address):
    page = visit(address)
    figure, told, at = reached(page, 3)
    figure.get_by_role("button", name="Draw your own").click()
    image = np.asarray(Image.open(io.BytesIO(figure.locator("canvas").screenshot())), int)
    orange = image[..., 0] - image[..., 2] > 100
    across = np.flatnonzero(np.diff(orange[len(orange) // 2]))[::2] / orange.shape[1]
    edge, left, right, _ = across[:4]
    down = np.flatnonzero(orange[:, round((edge + left) / 2 * orange.shape[1])]) / len(orange)
    turns = np.linspace(0, 2 * np.pi, 40)
    xs = np.interp(np.sin(2 * turns), (-1, 1), (left, right))
    ys = np.interp(np.cos(turns), (-1.2, 1.2), down[[0, -1]])
    page.mouse.move(*at(xs[0], ys[0]))
    page.mouse.down()
    for spot in zip(xs, ys, strict=True):
        page.mouse.move(*at(*spot))
    expect(told).to_have_text("It says 8")


def test_a_one_by_keyboard(visit, address):
    figure, told, _ = reached(visit(address), 3)
    for key in ("Delete", *["ArrowUp"] * 14):
        figure.locator("canvas").press(key)
    expect(told).to_have_text("Draw here")
    for key in ("Space", *["ArrowDown"] * 28):
        figure.locator("canvas").press(key)
    expect(told).to_have_text("It says 1")


def test_a_finger_scrolls_past_the_pad_until_the_reader_asks_to_draw(visit, address):
    page = visit(address, **PHONE)
    figure, told, at = reached(page, 3)
    before = page.evaluate("scrollY")
    swipe(page, at(0.5, 0.42), at(0.5, 0.08))
    assert page.evaluate("scrollY") > before
    expect(told).to_have_text("")

    page = visit(address, **PHONE)
    figure, told, at = reached(page, 3)
    figure.get_by_role("button", name="Draw your own").tap()
    settle(page)
    before = page.evaluate("scrollY")
    swipe(page, at(0.5, 0.08), at(0.5, 0.44))
    expect(told).to_have_text("It says 1")
    assert page.evaluate("scrollY") == before

    page.evaluate("scrollBy(0, 2000)")
    settle(page)
    figure, told, at = reached(page, 3)
    swipe(page, at(0.5, 0.42), at(0.5, 0.08))
    assert page.evaluate("scrollY") > before + 50


def test_a_touch_that_stops_the_page_changes_nothing(visit, address):
    page = visit(address, reduced_motion="reduce", **PHONE)
    for number in (1, 3):
        figure, told, at = reached(page, number)
        for end in (at(0.6, 0.3), at(0.8, 0.3)):
            touch_while_scrolling(page, at(0.6, 0.3), end)
        expect(figure).not_to_contain_class("touched")
        swipe(page, at(0.6, 0.3), at(0.8, 0.3))
        expect(told).not_to_have_text("")
    figure, *_ = reached(page, 1)
    before, box = frame_of(figure), figure.get_by_role("slider").bounding_box()
    spot = box["x"] + 20, box["y"] + box["height"] / 2
    touch_while_scrolling(page, spot, spot)
    assert frame_of(figure) == before
    at_rest(page)
    page.touchscreen.tap(*spot)
    expect(figure.get_by_role("slider")).to_have_value("0")
