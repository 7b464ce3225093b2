"""The player in a file of its own, where others' pages put it."""

import pytest
from gestures import frame_of, framed
from playwright.sync_api import expect

import only_when_wrong as oww


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    return oww.figure("animation", "and").save(tmp_path_factory.mktemp("player") / "run.html")


@pytest.mark.parametrize("how", ["srcdoc", "blob"])
def test_a_clicker_works_it_in_a_frame_with_no_address(visit, player, how):
    frame = framed(visit, player, how)
    expect(frame.locator(".playing")).to_be_visible()
    figure = frame.locator("figure")
    figure.get_by_role("slider").press("b")
    expect(frame.locator(".playing")).to_have_count(0)
    paused = frame_of(figure)
    figure.get_by_role("slider").press("PageDown")
    assert frame_of(figure) == paused + 1
    figure.get_by_role("slider").press(".")
    expect(frame.locator(".playing")).to_be_visible()
    assert "No script" not in frame.locator("body").inner_text()


def test_where_no_script_may_run_it_shows_its_ending_and_says_why(browser, player):
    page = browser.new_page()
    frame = framed(
        lambda address: (page.goto(address), page)[1], player, sandbox="allow-same-origin"
    )
    assert "No script may run here" in frame.locator("body").inner_text()
    for part in (".still img", "noscript p"):
        box = frame.locator(part).bounding_box()
        assert box["height"] > 10
        assert box["y"] + box["height"] < 8 + 540
    page.close()
