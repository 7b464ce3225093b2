"""A student's numbers: what can be typed, and whether what is shown adds up."""

import pytest
from gestures import PHONE
from playing import bring, message, press, read, saved_run
from playwright.sync_api import expect
from support import record, run

ROWS = "(3, 0.5), +1\n(3, 2.5), -1\n(1, −3), +1\n(−3, −2), -1"
NO_BIAS = "order=file&bias=false&ties=pink"


def worked(page):
    return page.locator(".rule samp").all_text_contents()


def enter(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")


def test_a_homework_with_quarters_is_typed_and_worked_on_a_phone(play):
    page = play(**PHONE)
    bring(page, ROWS)
    expect(message(page)).to_contain_text("Read 4 points")
    page.get_by_label("Order").select_option("file")
    page.get_by_text("Other rules").tap()
    page.get_by_label("With a bias").uncheck()
    page.get_by_label("A score of zero").select_option("pink")
    page.get_by_label("Start from").select_option("given")
    enter(page, "Weights, then", "1 −1")
    enter(page, "η, as a number", "1/2")
    page.evaluate("scrollTo(0, 0)")
    for _ in range(2):
        page.get_by_role("button", name="Next point").tap()
    assert worked(page)[:4] == [
        "p = (3, 2.5), t = −1",
        "(1, −1)·p = 0.5",
        "−1 ≠ sign(0.5): a mistake",
        "w = (−0.5, −2.25)",
    ]
    for part in (".plane", ".rule .lit"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for _ in range(9):
        press(page, "Next correction")
    assert worked(page)[3] == "w = (1, −1.25)"


def test_every_option_can_be_typed(play):
    page = play("scenario=gap&start=1,1,1")
    enter(page, "Weights, then", "1 2")
    enter(page, "η, as a number", "0.0375")
    enter(page, "How many", "10")
    enter(page, "η, as a number", "fast")
    expect(message(page)).to_contain_text("“fast” will not do for eta")
    expect(page.get_by_label("η, as a number")).to_have_value("0.0375")
    assert saved_run(page) == record(run("gap", seed=8386, start=(1, 2, 0), eta=0.0375, count=10))


@pytest.mark.parametrize(
    ("link", "lines"),
    [
        ("data=2;10.5,-3,p;0,1,v&order=file&checked=1", ["p = (10.5, −3), t = +1"]),
        ("scenario=and&start=0.125,0,-1&checked=3", ["(0.125, 0)·p − 1 = −0.875"]),
        ("scenario=and&rule=averaged&step=99", ["w ≈ (2.08, 1.33), b ≈ −2.56"]),
    ],
)
def test_short_numbers_are_whole_and_the_rest_are_marked(play, link, lines):
    assert set(lines) <= set(worked(play(link)))


@pytest.mark.parametrize(
    ("link", "verdict", "forecast"),
    [
        ("start=0,-1&data=4;1,0,p;-1,0,p;0,1,p;0,-1,v", "ties decide", "takes 2 corrections"),
        ("data=3;0,0,p;1,1,v;2,2,p", "No line through the origin", "never ends"),
        ("data=3;1,0,p;-1,0,p;2,0,v", "No line through the origin", "never ends"),
        ("bias=true&order=shuffled&points=parity", "No line can", "never ends"),
    ],
)
def test_a_tie_rule_is_called_endless_only_if_it_is(play, link, verdict, forecast):
    page = play(f"{NO_BIAS}&{link}")
    expect(page.locator(".verdict")).to_contain_text(verdict)
    expect(page.locator(".forecast")).to_contain_text(forecast)
    assert (read(page, "bound") == ["no line exists"]) == (forecast == "never ends")
