import io

import pytest
from gestures import PHONE, address_of, frame_of, play_until, swipe
from playwright.sync_api import expect
from pypdf import PdfReader


@pytest.fixture
def deck(visit, base):
    return lambda slide=1, **options: visit(f"{base}slides.html#{slide}", **options)


def test_keys_and_links(deck):
    page = deck(3)
    moves = {
        "ArrowRight": 4,
        "Space": 5,
        "PageDown": 6,
        "PageUp": 5,
        "Shift+Space": 4,
        "ArrowLeft": 3,
        "End": 15,
        "Home": 1,
    }
    for key, slide in moves.items():
        page.keyboard.press(key)
        assert address_of(page).endswith(f"#{slide}")
        expect(page.locator(".slide:visible")).to_have_attribute("id", str(slide))
    page.get_by_role("button", name="Next slide").click()
    page.keyboard.press("t")
    expect(page.locator(".notes:visible")).to_contain_text("Ask the room")
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")


def test_swipes(deck):
    page = deck(3, **PHONE)
    swipe(page, (300, 370), (60, 380))
    expect(page.locator(".slide-number")).to_have_text("4 / 15")
    swipe(page, (60, 370), (300, 380))
    expect(page.locator(".slide-number")).to_have_text("3 / 15")


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1000, 1000), (1400, 500), (360, 740)])
def test_a_slide_is_16_by_9_and_holds_all_that_is_on_it(visit, served, width, height):
    page = visit(f"{served}slides.html", width, height)
    for _ in range(15):
        slide = page.locator(".slide:visible")
        box = slide.bounding_box()
        assert box["width"] == pytest.approx(min(width, height * 16 / 9), abs=1)
        assert box["height"] == pytest.approx(box["width"] * 9 / 16, abs=1)
        assert slide.evaluate("(slide) => slide.scrollHeight - slide.clientHeight") <= 1
        page.keyboard.press("PageDown")


def test_an_animation_starts_afresh_and_can_be_stepped(deck):
    page = deck(8)
    figure = page.locator(".current figure")
    play_until(figure, 10)
    for key in ("ArrowLeft", "ArrowRight", "p"):
        page.keyboard.press(key)
    paused = frame_of(figure)
    assert paused < 8
    for key in ".", ".", ",":
        page.keyboard.press(key)
    assert frame_of(figure) == paused + 1


def test_the_live_slide_keeps_the_clicker_working(deck):
    page = deck(9)
    page.wait_for_timeout(100)
    page.keyboard.press("s")
    expect(page.locator("[name=corrections]")).to_have_text("1")
    page.get_by_label("It sees").focus()
    page.keyboard.press("PageDown")
    assert address_of(page).endswith("#10")


def test_print_gives_a_page_to_a_slide_with_last_frames(deck):
    page = deck(8)
    assert len(PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 15
    page.emulate_media(media="print")
    expect(page.locator(".current canvas")).to_be_hidden()
    assert (
        page.locator(".current .still img")
        .evaluate("(image) => image.currentSrc")
        .endswith("gap.svg")
    )
