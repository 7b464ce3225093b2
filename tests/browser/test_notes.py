"""Lecture notes in a browser: their maths, their code and their citations."""

import pytest
from gestures import PHONE, violations
from playwright.sync_api import expect
from support import ROOT, block

MORE = """
As shown [@a, p. 3].[^1]

> [!WARNING]
> - [x] Read

[^1]: A note.
"""
BIB = "@book{a, author = {Ada Lovelace}, title = {Notes}, year = 1843, url = {https://e.org}}"
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


@pytest.fixture
def notes(small, visit):
    text = (ROOT / "tests" / "formulas.md").read_text("utf-8") + MORE
    small.build({"content/index.md": text, "content/references.bib": BIB})
    return lambda **options: visit((small.out / "index.html").as_uri(), **options)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_notes_are_accessible_and_fit_a_phone(notes, theme):
    page = notes(color_scheme=theme, **PHONE)
    colours = page.locator("code span").evaluate_all(
        "(all) => all.map((each) => getComputedStyle(each).color)"
    )
    assert len(set(colours)) == 4
    # The fixture's own \color{red} is the author's choice.
    page.evaluate("document.querySelectorAll('math [style^=color]').forEach((e) => e.remove())")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_call_out_of_any_kind_is_set_as_a_note_is(small, visit):
    """Its kind becomes a class, which none of our own parts may answer to."""
    kinds = "note hint tip info cite quote summary check help error bug example question"
    text = "".join(f"!!! {kind}\n    Words.\n\n" for kind in kinds.split())
    small.build({"content/index.md": text})
    page = visit((small.out / "index.html").as_uri())
    looks = page.locator(".admonition > :last-child").evaluate_all("""(all) => all.map((words) => {
      const { color, font } = getComputedStyle(words);
      return [color, font, words.offsetHeight, words.parentNode.offsetHeight];
    })""")
    assert dict(zip(kinds.split(), looks, strict=True)) == dict.fromkeys(kinds.split(), looks[0])


def test_a_term_is_struck_out_in_a_caption_too(small, visit):
    small.build({"content/index.md": block("points", "and", r"Drop $\cancel{x}$.")})
    strike = visit((small.out / "index.html").as_uri()).locator("menclose")
    assert "gradient" in strike.evaluate("(strike) => getComputedStyle(strike).backgroundImage")


def test_aligned_lines_meet_and_their_numbers_stand_at_the_edge(notes):
    page = notes()
    page.evaluate("document.fonts.ready")
    formula = page.locator(".formula", has=page.locator("[id='eq:growth']"))
    signs = formula.locator("mtd:nth-child(3) > mo:first-child").evaluate_all(BOXES)
    assert len(signs) == 3
    assert len({round(sign["x"]) for sign in signs}) == 1
    edge = formula.evaluate_all(BOXES)[0]["right"]
    tags = formula.locator(".tag mtext").evaluate_all(BOXES)
    assert [tag["right"] for tag in tags] == pytest.approx([edge, edge], abs=2)


@pytest.mark.parametrize("options", [{"java_script_enabled": False}, PHONE], ids=["keys", "touch"])
def test_a_citation_opens_where_it_stands(notes, options):
    page = notes(**options)
    citation, card = page.get_by_role("button", name="Lovelace, 1843"), page.locator(".work")
    expect(card).to_be_hidden()
    citation.tap() if options is PHONE else citation.press("Enter")
    expect(card).to_have_text("Ada Lovelace (1843). Notes.")
    expect(card).to_be_in_viewport(ratio=1)
    assert abs(card.bounding_box()["y"] - citation.bounding_box()["y"]) < 80
    page.keyboard.press("Tab")
    expect(card.get_by_role("link")).to_be_focused()
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
