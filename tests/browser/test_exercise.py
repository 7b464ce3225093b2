"""The reader works a run by hand."""

import pytest
from gestures import PHONE, violations
from playwright.sync_api import expect
from support import block, write

import only_when_wrong as oww

SHEET = block("exercise", "four", eta=0.5)
CONTENT = {
    "site.toml": 'title = "A"',
    "four.csv": "x,y,label\n1,2,1\n3,3,-1\n-1,3,1\n1,-2,-1\n",
    "scenarios.toml": '[four]\npoints = "four.csv"\norder = "file"\n',
    "index.md": SHEET,
    "varied.md": "# V\n\n" + block("exercise", "four", vary="ties = wrong, pink", language="de"),
    "slides.md": f"## By hand\n\n{SHEET}---\n\n## After\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    write((folder := tmp_path_factory.mktemp("exercise")) / "content", CONTENT)
    return oww.build(folder).parent.as_uri()


@pytest.fixture
def sheet(visit, site):
    def opened(name="index", **options):
        page = visit(f"{site}/{name}.html", reduced_motion="reduce", **options)
        expect(page.locator(".figure.alive")).to_be_visible()
        return page

    return opened


def weights(page):
    return page.locator(".weights b").all_text_contents()


def test_the_whole_run_by_keyboard(sheet):
    page = sheet()
    reply, keys = page.locator(".reply"), page.keyboard
    page.get_by_role("button", name="Right").press("Enter")
    expect(reply).to_have_text("Not quite. Point 1 scores 0, which counts as a mistake.")
    keys.press("Tab")
    keys.press("Enter")
    keys.type("1/2\n1\n0,5\n")
    assert weights(page) == ["0.5", "1", "0.5"]
    keys.press("Tab")
    keys.type("\n−1\n0.5\nnil\n")
    expect(reply).to_contain_text("Give b as a number")
    page.get_by_label("New b").fill("0")
    before = page.locator("canvas").screenshot()
    keys.press("Enter")
    expect(reply).to_have_text("Not quite. w₂ = 1 − 0.5 × 3 = −0.5, not 0.5.")
    expect(page.get_by_label("New w₂")).to_be_focused()
    assert page.locator("canvas").screenshot() != before
    assert violations(page) == []

    page.reload()
    page.get_by_role("button", name="Show me").click()
    keys.press("Tab")
    keys.type("\n-3/2\n1\n.5\n" + "\n" * 5)
    expect(page.locator(".question")).to_contain_text("3 corrections in 2 passes")
    assert weights(page) == ["−1.5", "1", "0.5"]
    page.get_by_role("button", name="Reset").click()
    page.reload()
    expect(page.locator(".weights b")).to_have_text(["0", "0", "0"])


def test_a_phone_has_keys_for_a_sign_and_a_fraction(sheet):
    page = sheet(color_scheme="dark", **PHONE)
    assert violations(page) == []
    for name in ("Wrong", "Show me", "Wrong"):
        page.get_by_role("button", name=name).tap()
    for field, presses in {"w₁": ["1", "Change"], "w₂": ["Change", "1", "Fraction", "2"]}.items():
        page.get_by_label(f"New {field}").tap()
        for each in presses:
            page.keyboard.type(each) if each.isdigit() else page.get_by_label(each).tap()
    page.get_by_label("New b").fill("0")
    assert violations(page) == []
    page.get_by_role("button", name="Check").tap()
    assert weights(page) == ["−1", "−0.5", "0"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_each_run_of_a_varied_one_has_its_own_answers_and_place(sheet):
    page = sheet("varied")
    page.locator("[data-do=wrong]").click()
    page.locator(".choice").last.click()
    page.locator("[data-do=right]").click()
    expect(page.locator(".reply")).to_contain_text("Ja. Punkt 1 hat den Wert 0")
    page.locator(".choice").first.click()
    expect(page.locator("[data-do=check]")).to_have_text("Prüfen")
    expect(page.locator("[data-do=check]")).to_be_visible()


@pytest.mark.parametrize(("on", "back"), [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft")])
def test_a_clicker_leaves_the_slide_from_a_field_and_finds_it_as_it_was(sheet, on, back):
    page = sheet("slides")
    page.get_by_role("button", name="Wrong").click()
    page.keyboard.type("1")
    page.keyboard.press(on)
    expect(page.get_by_role("heading", name="After")).to_be_visible()
    page.keyboard.press(back)
    for name in ("Check", "Reset"):
        expect(page.get_by_role("button", name=name)).to_be_visible()


def test_on_paper_and_without_scripts_it_is_a_worksheet(sheet, visit, site):
    (printed := sheet()).emulate_media(media="print")
    for page in (printed, visit(f"{site}/index.html", java_script_enabled=False)):
        expect(page.locator(".figure img:visible")).to_have_count(1)
        expect(page.locator(".exercise")).to_be_hidden()
