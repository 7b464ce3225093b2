"""A site of many pages: its header, its order, its mastheads and its decks."""

import io
import re

import pytest
from lxml.html import fromstring
from PIL import Image
from pptx import Presentation
from support import block, command, tree

import only_when_wrong as oww

DECK = "---\nslides: true\n---\n\n"
DRAFT = "---\ndraft: true\n---\n\n"
WEEKS = {
    "content/index.md": "[Aside](_aside.md)\n\n## A\n\n## B\n\n## C",
    "content/week-10.md": "---\ntitle: The <tenth> week\nshort_title: Week 10\n---\n",
    "content/week-2.md": "# Second",
    "content/week-2-talk.md": DECK + "# Second",
    "content/week-3.md": DRAFT + "# Secret",
    "content/_aside.md": "# Aside",
}


def links(page, path):
    return [(a.get("href"), a.text_content()) for a in fromstring(page.decode()).xpath(path)]


def header(page):
    return links(page, "//header//nav//a")


def turns(page):
    return {a.get("rel"): a.get("href") for a in fromstring(page).xpath("//a[@rel]")}


def test_the_header_lists_the_pages_by_name_and_each_leads_to_the_next(small):
    files = small.build(WEEKS)
    assert header(files["week-2.html"]) == [
        ("index.html", "Essay"),
        ("week-2.html", "Second"),
        ("week-2-talk.html", "Second: slides"),
        ("week-10.html", "Week 10"),
        ("playground.html", "Playground"),
        ("figures.html", "Figures"),
    ]
    assert turns(files["index.html"]) == {"next": "week-2.html"}
    assert turns(files["week-2-talk.html"]) == {"prev": "week-2.html", "next": "week-10.html"}
    assert turns(files["week-10.html"]) == {"prev": "week-2-talk.html"}
    assert turns(files["_aside.html"]) == {}
    assert links(files["index.html"], "//*[@class='onward']/a") == [("week-2.html", "Next: Second")]
    assert links(files["index.html"], "//footer/nav/a") == [("_aside.html", "Aside")]


def test_a_menu_gives_the_order_and_a_draft_waits_in_it(small):
    menu = 'menu = ["index.md", "./week-10", "week-3.md", "_more/a b.md", "figures.html"]'
    files = small.build(WEEKS | {"content/site.toml": menu, "content/_more/a b.md": ""})
    pages = ["index.html", "week-10.html", "_more/a%20b.html", "figures.html"]
    assert [page for page, _ in header(files["_more/a b.html"])] == [f"../{p}" for p in pages]
    assert turns(files["week-10.html"])["next"] == "_more/a%20b.html"
    assert ("playground.html", "Playground") in links(files["index.html"], "//footer/nav/a")
    assert not [name for name, data in files.items() if b"week-3" in data or b"Secret" in data]
    small.write({"content/week-3.md": "# Third"})
    assert ("week-3.html", "Third") in header(small.build()["figures.html"])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"site.toml": '\nmenu = ["indx.md"]'}, 'site.toml:2: menu: unknown page "indx.md". Did'),
        ({"site.toml": 'menu = ["own.csv"]'}, 'site.toml:1: menu: unknown page "own.csv"'),
        ({"site.toml": 'menu = "index.md"'}, "site.toml:1: menu: give a list"),
        ({"a.md": "---\ntitle: My slides\nslides: ture\n---"}, "a.md:3: in the front matter, slid"),
        ({"a.md": DECK + "# A\n\nNote: b"}, "a.md:5: slide 1: the audience would see"),
    ],
)
def test_a_mistake_is_named(small, files, message):
    assert message in small.errors({f"content/{name}": text for name, text in files.items()})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "---\ntitle: A\nsubtitel: B\n---",
            "3: `subtitel` has no effect here. Write `subtitle: B`",
        ),
        ("---\nshort-title: B\n---", "2: `short-title` has no effect"),
        ("---\nslide: true\n---", "2: `slide` has no effect"),
        ("---\nslides = true\n---", "2: `slides` has no effect"),
        ("slides: true\n\n# A", "1: `slides` has no effect"),
        (DECK + "A\n. . .\nB", "5: slide 1: its dots show"),
        (DECK + "A\n\n...\n\nB", "5: slide 1: its dots show"),
        ("---\ntitle: A\nslides: a.pdf\nsubtitle:\nlayout: post\n---", ""),
        (DECK + "A ...\n\n. . .\n\nB", ""),
    ],
)
def test_what_nearly_works_is_named_and_the_build_goes_on(small, capsys, text, said):
    small.build({"content/a.md": text})
    assert capsys.readouterr().err.startswith(f"content/a.md:{said}" if said else "Built")


@pytest.mark.parametrize("start", ["title: Lines\n---\n", "---\n\n# Lines\n"])
def test_any_page_has_a_masthead_and_contents(small, start):
    text = f"---\nsubtitle: A <b>\nslides: week.pdf\n{start}\nFirst.\n\n## A\n\n## B\n\n## C"
    page = fromstring(small.build({"content/a.md": text})["a.html"])
    assert page.xpath("//h1/text()") == page.xpath("//main/header/h1/text()") == ["Lines"]
    assert page.xpath("//*[@class='standfirst']/text()") == ["A <b>"]
    assert [each.tag for each in page.find(".//article")] == ["p", "nav", "h2", "h2", "h2"]
    assert page.xpath("//nav[@class='contents']//@href") == ["#a", "#b", "#c"]


@pytest.mark.slow
def test_a_deck_in_a_folder_has_its_own_files_and_packs_alone(small, tmp_path):
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    slides = [
        "# Week two\n\n[On](talk.md#3) [Home](../index.md)\n\n. . .\n\nLater",
        "## Ours\n\n" + block("points", "and"),
        "## Mine\n\n![Black](<a b.png>)",
    ]
    files = small.build(
        {
            "content/site.toml": 'base_url = "https://example.org/ml"',
            "content/two/talk.md": DECK + "\n\n---\n\n".join(slides),
            "content/two/a b.png": picture.getvalue(),
            "content/slides.md": "# Week one",
        }
    )
    assert len(Presentation(io.BytesIO(files["slides.pptx"])).slides) == 1
    deck = Presentation(io.BytesIO(files["two/talk.pptx"]))
    assert deck.core_properties.title == "Week two"
    first, *others = deck.slides
    assert [shape.text for shape in first.shapes] == ["Week two", "On Home\nLater"]
    targets = {each.target_ref for each in first.part.rels.values()}
    assert targets >= {"slide3.xml", "https://example.org/ml/index.html"}
    assert all(any(hasattr(shape, "image") for shape in each.shapes) for each in others)
    assert ("../two/talk.pptx", "PowerPoint") in links(files["two/talk.html"], "//a")
    assert b'"two/talk.pptx"' in files["figures.html"]
    packed = oww.pack("two/talk.md", tmp_path / "talk.html").read_text("utf-8")
    assert "https://example.org/ml/two/talk.pptx" in packed
    assert 'src="../' not in packed


@pytest.mark.slow
def test_two_figures_are_drawn_for_their_halves_or_the_slide_is_named(small, capsys):
    one = block("points", "and")
    slides = [f"{one}. . .\n\n{one}Words.", one, f"{one}Between.\n\n{one}", one * 3]
    slides.append(one + block("exercise", "and"))
    files = small.build({"content/slides.md": "\n\n---\n\n".join(f"## A\n\n{s}" for s in slides)})
    assert re.findall(r"slide (\d): .* too small", capsys.readouterr().err) == [*"345"]
    pair = [*Presentation(io.BytesIO(files["slides.pptx"])).slides[0].shapes]
    left, right = (shape for shape in pair if hasattr(shape, "image"))
    assert left.image.size == (870, 750)
    assert left.width.pt > 400
    assert left.left + left.width <= right.left
    assert b"media/and-points.half.frames.js" in files["slides.html"]


@pytest.mark.slow
def test_a_blank_start_builds_with_nothing_to_clear_out(tmp_path):
    command("init", tmp_path, "--blank")
    assert {*tree(tmp_path / "content")} == {"index.md", "scenarios.toml", "site.toml", "slides.md"}
    assert command("build", tmp_path).stderr.startswith("Built")
    assert len(Presentation(tmp_path / "build/site/slides.pptx").slides) == 3
