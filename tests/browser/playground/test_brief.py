"""A block that names its controls, and a link in the prose that sets it."""

import re

import pytest
from gestures import PHONE, violations
from playing import press, read
from playwright.sync_api import expect
from support import block

from site_builder.figures.playground import PARTS

CONTROLS = ":is(button, input, select, output, summary):visible"


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["wide", "phone"])
def test_it_shows_what_it_names_and_opens_in_place(reading, screen):
    page = reading(reduced_motion="reduce", **screen)
    first, full = page.locator(".playground").all()
    names = first.locator(CONTROLS).evaluate_all("(all) => all.map((e) => e.name || e.dataset.do)")
    assert names == ["play", "new", "panels", "room", "corrections"]
    expect(page.get_by_text("The first sentence")).to_be_in_viewport(ratio=1)
    box = first.locator(".plane").bounding_box()
    assert box["width"] > (1.3 if screen else 2.2) * box["height"]
    assert violations(page) == []
    assert read(page, "corrections") == ["26"]  # Where nothing may move, it shows its end.
    first.get_by_label("Room").fill("0")
    expect(first.locator(".verdict")).to_contain_text("A clean pass")
    for key in "rs":
        page.keyboard.press(key)
    press(page, "All controls")
    assert first.locator(CONTROLS).count() - 1 == full.locator(CONTROLS).count() > 25  # And Reset.
    assert read(page, "corrections") == ["1"]
    press(page, "All controls")
    assert first.locator(CONTROLS).count() == 6


def test_a_change_to_a_finished_run_plays_it_again(reading):
    page = reading()
    root = page.locator(".playground").first
    drive = "(root, detail) => root.dispatchEvent(new CustomEvent('drive', { detail }))"
    root.evaluate(drive, {"fragment": "scenario=gap&step=99", "play": False})
    expect(root.locator(".verdict")).to_contain_text("A clean pass")
    root.get_by_label("Room").fill("-5")
    expect(root.get_by_role("button", name="Pause")).to_be_visible()
    press(page, "Pause")
    root.evaluate(drive, {"fragment": "scenario=xor&step=3", "play": True})
    expect(root.locator(".verdict")).to_contain_text("No line")
    expect(root.locator("[name=corrections]")).not_to_have_text("3")


def test_every_name_is_a_part_of_the_page_and_a_wrong_one_is_refused(site, small):
    page = (site / "playground.html").read_text("utf-8")
    assert {"play", *re.findall(r'data-part="(\w+)"', page)} == set(PARTS)
    errors = small.errors({"content/index.md": block("playground", "and", controls="play, rom")})
    assert re.search(r'index.md:3: .*"rom".*"room"', errors)


def test_a_changed_figure_offers_reset(reading):
    page = reading(reduced_motion="reduce")
    for root, count in zip(page.locator(".playground").all(), ["26", "0"], strict=True):
        reset = root.get_by_role("button", name="Reset", exact=True)
        expect(reset).to_be_hidden()
        root.locator(".plane").click(position={"x": 90, "y": 90})
        page.reload()
        reset.click()
        expect(reset).to_be_hidden()
        expect(root.locator("[name=corrections]")).to_have_text(count)
    assert read(page, "pink") == ["40"]


def test_a_long_run_is_hurried_until_the_reader_picks_a_speed(reading):
    page = reading()
    root, speed = page.locator(".playground").first, page.locator("[name=speed]").first
    drive = (
        "(root, fragment) => root.dispatchEvent(new CustomEvent('drive', { detail: { fragment } }))"
    )
    root.evaluate(drive, "scenario=gap&rule=margin&eta=0.1")
    assert float(speed.input_value()) > 2.2
    press(page, "All controls")
    speed.fill("1")
    press(page, "All controls")
    root.evaluate(drive, "scenario=gap&rule=margin&eta=0.01")
    expect(speed).to_have_value("1")
