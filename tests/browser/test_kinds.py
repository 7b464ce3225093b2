"""The kinds of figure at work, in the essay as it was released."""

import io

import numpy as np
import pytest
from gestures import (
    COUNT_FRAMES,
    PHONE,
    address_of,
    drag,
    frame_of,
    is_idle,
    play_until,
    swipe,
)
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from playwright.sync_api import expect

AT_TOP_SPEED = "(slider) => ((slider.value = slider.max), slider.dispatchEvent(new Event('input')))"


@pytest.fixture
def reading(visit, released_essay):
    return lambda **options: visit(f"{released_essay.as_uri()}/index.html", **options)


def alive(page, kind):
    figure = page.locator(f".figure-{kind}").first
    figure.evaluate("(figure) => figure.scrollIntoView({ block: 'center' })")
    expect(figure).to_contain_class("alive")
    return figure


def pixels(locator):
    return np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("RGB")).astype(int)


def unmatched(one, other):
    """How many pixels of one picture have nothing like them nearby in the other."""
    nearby = sliding_window_view(other, (5, 5), axis=(0, 1))
    low, high, inner = nearby.min(axis=(3, 4)), nearby.max(axis=(3, 4)), one[2:-2, 2:-2]
    return (np.maximum(low - inner, inner - high).max(axis=2) > 80).sum()


def test_the_playground_starts_itself_but_leaves_the_page_its_keys(reading):
    page = reading(before=COUNT_FRAMES)
    expect(page.locator("[name=corrections]").first).not_to_have_text("0")
    page.keyboard.press("Space")
    page.wait_for_function("scrollY > 500")
    page.get_by_role("heading", name="Further reading").scroll_into_view_if_needed()
    assert is_idle(page)
    page.keyboard.press("n")
    assert "#" not in address_of(page)


def test_nothing_starts_under_reduced_motion(reading):
    page = reading(reduced_motion="reduce", before=COUNT_FRAMES)
    assert is_idle(page)
    expect(alive(page, "animation").locator(".counter")).to_have_text("26 / 26")
    assert is_idle(page)


def test_the_player(reading):
    page = reading()
    figure = alive(page, "animation")
    counter = figure.locator(".counter")
    play_until(figure, 2)
    figure.get_by_role("button", name="Pause").click()
    figure.get_by_role("slider").fill("10")
    tenth = pixels(figure.locator("canvas"))
    figure.get_by_role("button", name="Next frame").click()
    expect(counter).to_have_text("11 / 26")
    figure.get_by_role("button", name="Previous frame").click()
    assert np.abs(pixels(figure.locator("canvas")) - tenth).max() <= 2
    figure.get_by_role("button", name="Play").click()
    play_until(figure, 12)
    assert not [url for url in page.requested if url.endswith(".gif")]
    expect(figure.get_by_role("link", name="Download GIF")).to_have_attribute(
        "href", "media/gap.gif"
    )
    figure.get_by_role("link", name="Open in the playground").click()
    expect(page.locator(".forecast")).to_contain_text("26 corrections")


def test_a_live_figure_paints_the_same_picture_as_its_still(visit, served):
    page = visit(f"{served}index.html", reduced_motion="reduce")
    for kind in ("gate", "correction", "animation", "ledger", "sketch", "wedge", "proof", "lift"):
        figure = alive(page, kind)
        live = pixels(figure.locator(".screen"))
        figure.evaluate("(figure) => figure.classList.add('failed')")
        image = figure.locator(".still img").element_handle()
        page.wait_for_function("(image) => image.naturalWidth", arg=image)
        still = pixels(figure.locator(".screen"))
        # Browsers set text a little differently. A player's moving marks make 1,400 and more.
        assert unmatched(live, still) + unmatched(still, live) < 250, kind


def test_dragging_the_corrected_point(reading):
    page = reading()
    figure = alive(page, "correction")
    box, status = figure.locator("canvas").bounding_box(), figure.get_by_role("status")
    left, right = (
        (box["x"] + box["width"] * share, box["y"] + box["height"] * 0.45) for share in (0.1, 0.55)
    )
    drag(page, right, left)
    expect(status).to_contain_text("Right: no change")
    for _ in range(45):
        figure.locator("canvas").press("ArrowRight")
    expect(status).to_contain_text("Wrong, so add it")


def test_wiring_the_gate(reading):
    figure = alive(reading(), "gate")
    figure.get_by_role("button", name="Wire OR").click()
    expect(figure.get_by_role("status")).to_have_text("AND 2 of 4, OR 4 of 4, XOR 3 of 4")
    figure.get_by_role("slider", name="Threshold").fill("1.25")
    expect(figure.get_by_role("status")).to_contain_text("AND 4 of 4")


@pytest.mark.parametrize("kind", ["ledger", "lift"])
def test_the_first_play_begins_at_the_start(visit, served, kind):
    figure = alive(visit(f"{served}index.html"), kind)
    poster = frame_of(figure)
    figure.get_by_role("button", name="Play").evaluate(
        "(button) => (button.click(), button.click())"
    )
    assert frame_of(figure) == 0 < poster
    expect(figure.locator(".counter")).to_be_hidden()  # Its frames are no corrections.


def test_turning_the_saddle(reading):
    page = reading(**PHONE)
    figure = alive(page, "lift")
    swipe(page, (60, 300), (300, 300))
    assert 20 < frame_of(figure) < 45


def test_the_switch_reaches_the_figures_and_is_remembered(visit, served):
    page = visit(f"{served}index.html")
    page.get_by_role("button", name="Dark colours").click()
    page.reload()
    for kind in ("hulls", "proof"):
        assert pixels(alive(page, kind).locator(".screen"))[-2, 2].tolist() == [0x16, 0x13, 0x1F]


@pytest.mark.parametrize(("motion", "shown"), [("no-preference", "gap.gif"), ("reduce", ".svg")])
def test_without_scripts(reading, motion, shown):
    page = reading(java_script_enabled=False, reduced_motion=motion)
    for figure in page.locator("figure").all():
        expect(figure.locator(".still img")).to_be_visible()
    figure = page.locator(".figure-animation").first
    assert figure.locator(".moving img").evaluate("(image) => image.currentSrc").endswith(shown)
    figure.get_by_label("Stop the animation").check()
    expect(figure.locator(".moving")).to_be_hidden()


def test_copying_from_the_figure_page(visit, served):
    page = visit(f"{served}figures.html", permissions=["clipboard-read", "clipboard-write"])
    page.locator("#gap summary").click()
    page.locator("#gap .snippet button").first.click()
    expect(page.locator("#gap .snippet button").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(
        f"Every point is right.]({served}media/gap.gif)"
    )


def test_a_brief_playgrounds_controls_stay_in_one_row_as_it_runs(visit, served):
    page = visit(f"{served}how-wrong.html", reduced_motion="reduce")
    figure = page.locator("figure", has=page.locator("[data-part=closest][data-shown]"))
    play, more = (figure.locator(f"[data-do={name}]") for name in ("play", "panels"))
    figure.locator(".plane").focus()
    places, lengths = set(), set()
    for key in "r" + "s" * 20:
        page.keyboard.press(key)
        assert more.bounding_box()["y"] == play.bounding_box()["y"]
        places.add(more.bounding_box()["x"])
        lengths.add(len(figure.locator("[name=closest]").text_content()))
    assert len(lengths) > 2
    assert len(places) == 1


@pytest.mark.parametrize(
    ("question", "link"),
    [
        ("AND gate", "See it run"),
        ("Halve their room", "See it run"),
        ("8,000 points", "See it run"),
        ("pink disc", "succeed"),
    ],
)
def test_an_answer_plays_out_in_place(visit, served, question, link):
    page = visit(f"{served}index.html", reduced_motion="reduce")
    aside = page.locator("article > details", has_text=question)
    aside.locator("summary").click()
    aside.get_by_role("link", name=link).click()
    figure = aside.locator("xpath=following::figure[1]")
    expect(figure).to_be_in_viewport()
    expect(figure.get_by_role("button", name="Pause")).to_be_visible()
    figure.locator("[name=speed]").evaluate(AT_TOP_SPEED)
    expect(figure).to_contain_text("A clean pass", timeout=60_000)
    made = figure.locator("output[name=corrections]").first.text_content()
    assert made in aside.locator("p").inner_text().replace(",", " ").replace(".", " ").split()
