"""slides.md as PowerPoint sees it."""

import io
import re
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import GifImagePlugin, Image
from pptx import Presentation
from support import block, command

import only_when_wrong as oww
from site_builder.markup.tree import tree_of
from site_builder.slides.deck import split_deck
from site_builder.theme import THEMES

pytestmark = pytest.mark.slow


@pytest.fixture
def slides_of(small):
    def build(markdown, more=None):
        files = small.build({"content/slides.md": markdown} | (more or {}))
        return [*Presentation(io.BytesIO(files["slides.pptx"])).slides]

    return build


def words_on(slide):
    return [shape.text for shape in slide.shapes if shape.has_text_frame]


def notes_of(slide):
    return slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else ""


def pictures_on(slide):
    return [shape for shape in slide.shapes if hasattr(shape, "image")]


def test_only_a_paragraph_that_starts_notes_begins_them(slides_of):
    shown, noted = slides_of(
        "## A\n\n**Note:** for all.\n\n- Note: this too.\n\n```\nNotes: code\n```\n\n---\n\n"
        "## B\n\nShown.\n\nNotes: **Mine**.\n\n1. one\n2. two\n\nNote: mine too."
    )
    assert words_on(shown) == ["A", "Note: for all.\nNote: this too.\nNotes: code"]
    assert (notes_of(shown), words_on(noted)) == ("", ["B", "Shown."])
    assert notes_of(noted) == "Mine.\n1. one\n2. two\nNote: mine too."


def test_the_word_of_the_sites_language_begins_the_notes_too(slides_of):
    slides = slides_of(
        "## A\n\nNotizen: Eins.\n\n---\n\n## B\n\nNotes: Zwei.",
        {"content/site.toml": 'title = "Klein"\nlanguage = "de"'},
    )
    assert [(words_on(s), notes_of(s)) for s in slides] == [(["A"], "Eins."), (["B"], "Zwei.")]


@pytest.mark.parametrize(
    ("language", "word", "near_misses"),
    [
        ("en", "Notes:", ["Note: a", "A\nNotes: a", "- a\nNotes: a", "- a\nNote: a", "notes: a"]),
        ("en", "Notes:", ["**Notes:** a", "Speaker notes: a", "Notes : a", "### Notes:\n\na"]),
        ("en", "Notes:", ["*A*\nNOTE: a", "> Notes: a", "| a |\n|-|\n| b |\nNotes: a"]),
        ("de", "Notizen:", ["Notiz: a", "notizen: a", "A\nNotizen: a", "Note: a", "- Notes: a"]),
    ],
)
def test_what_looks_like_notes_is_never_shown_to_the_audience(small, language, word, near_misses):
    errors = small.errors(
        {
            "content/site.toml": f'title = "A"\nlanguage = "{language}"',
            "content/slides.md": "\n\n---\n\n".join(f"## A\n\n{each}" for each in near_misses),
        }
    )
    named = re.findall(rf'slides.md:\d+: slide (\d): the audience would see .*"{word}"', errors)
    assert named == [str(n + 1) for n in range(len(near_misses))]


def test_only_a_top_level_rule_ends_a_slide():
    first, second = split_deck("<h2>A</h2><blockquote><hr><p>b</p></blockquote><hr><p>c</p><hr>")
    assert (first.title, first.body) == ("A", "<blockquote><hr><p>b</p></blockquote>")
    assert (second.title, second.body) == ("", "<p>c</p>")


def test_a_table_is_a_table(slides_of):
    (slide,) = slides_of(
        "| Step | | $w$ |\n|---|---|--:|\n| 1 | a longer text | (3, 3) |\n| 2 | | 4 |"
    )
    (table,) = (shape.table for shape in slide.shapes)
    cells = [[cell.text for cell in row.cells] for row in table.rows]
    assert cells == [["Step", "", "w"], ["1", "a longer text", "(3, 3)"], ["2", "", "4"]]
    assert table.cell(1, 2).text_frame.paragraphs[0].alignment.name == "RIGHT"
    assert table.columns[1].width > table.columns[2].width


def bands(ink):
    """How many separate stretches of ink there are."""
    return int(np.sum(np.diff(ink.astype(int), prepend=0) == 1))


@pytest.mark.parametrize(
    ("tex", "rows", "columns"),
    [
        (r"\begin{matrix} 1 & 2 & 3 \\ 4 & 5 & 6 \end{matrix}", 2, 3),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", 1, 4),  # The brackets span both rows.
        (r"\begin{cases} 1 & x \\ 0 & y \end{cases}", 1, 3),
        (r"\frac{1}{2}", 3, 1),
    ],
)
def test_displayed_maths_keeps_its_layout(slides_of, tex, rows, columns):
    (picture,) = pictures_on(slides_of(f"## A\n\n$${tex}$$")[0])
    ink = np.asarray(Image.open(io.BytesIO(picture.image.blob)))[..., 3] > 128
    assert (bands(ink.any(1)), bands(ink.any(0))) == (rows, columns)
    assert picture.height > 50 * 12700
    assert picture.element.nvPicPr.cNvPr.get("descr") == tex


def test_a_tall_matrix_has_its_brackets_and_a_box_its_colour(slides_of):
    def picture_of(gap):
        rows = rf"\frac12 \\[{gap}] \frac12 \\ \frac12 \\ \bbox[#00ff00]{{1}}"
        [picture] = pictures_on(slides_of(rf"$$\begin{{bmatrix}} {rows} \end{{bmatrix}}$$")[0])
        return np.asarray(Image.open(io.BytesIO(picture.image.blob)))

    close, apart = picture_of("0pt"), picture_of("2em")
    assert len(apart) > 1.2 * len(close)
    assert ((apart[..., 3] > 0).mean(axis=0) > 0.9).any()
    assert (apart == (0, 255, 0, 255)).all(axis=2).any()


def test_maths_keeps_the_classes_colours(slides_of):
    (picture,) = pictures_on(slides_of(r"$${\color{pink} x} + y$$")[0])
    pixels = np.asarray(Image.open(io.BytesIO(picture.image.blob)))
    solid = {f"#{bytes(pixel[:3]).hex()}" for pixel in pixels[pixels[..., 3] == 255]}
    assert {THEMES["light"]["pink-text"], THEMES["light"]["ink"]} <= solid


def test_maths_that_cannot_be_set_is_text_and_is_named(slides_of, capsys):
    assert words_on(slides_of("$$x = \\text{点}$$")[0]) == ["x = 点"]
    assert "slide 1: PowerPoint gets" in capsys.readouterr().err


def test_maths_in_a_line_keeps_its_meaning(slides_of):
    maths = (
        r"$\hat{y}$ $\sqrt[3]{x}$ $\sqrt{a+b}$ $\binom{n}{k}$ $\mathbb{R}$ $\frac{a+b}{c}$ $\hat{}$"
    )
    assert words_on(slides_of(f"## A\x0bB\n\n{maths}")[0]) == [
        "A B",
        "y\u0302 3√x √(a + b) (n choose k) ℝ (a+b)/c \u0302",
    ]


def test_numbering_goes_on_past_whatever_an_item_holds(slides_of):
    (slide,) = slides_of(
        "3. a\n\n    ```\n    x = 1\n    ```\n\n4. b\n\n5. c\n\n    more\n\n    $$x$$\n\n6. d\n"
    )
    starts = [
        (line.text, *line._p.xpath(".//a:buAutoNum/@startAt"))
        for shape in slide.shapes
        if shape.has_text_frame
        for line in shape.text_frame.paragraphs
    ]
    assert starts == [("a", "3"), ("x = 1",), ("b", "4"), ("c", "4"), ("more",), ("d", "6")]
    above, formula, below = slide.shapes
    assert above.top + above.height <= formula.top < formula.top + formula.height <= below.top


@pytest.mark.parametrize("base", ["", "https://example.org/our course/"])
def test_links_work_once_the_file_has_moved(slides_of, base):
    first, second = slides_of(
        "[a](index.md) [b](<https://example.org/é x?q=1>) [c](#2)\n\n---\n\n## Two",
        {"content/site.toml": f'title = "T"\nbase_url = "{base.replace(" ", "%20")}"\n'}
        if base
        else {},
    )
    links = [link for link in first.part.rels.values() if link.is_external]
    assert {link.target_ref for link in links} == {
        "https://example.org/%C3%A9%20x?q=1",
        *(["https://example.org/our%20course/index.html"] if base else []),
    }
    assert all(urlsplit(link.target_ref).scheme for link in links)
    (jump,) = first.element.xpath(".//a:hlinkClick[@action]/@r:id")
    assert first.part.related_part(jump) is second.part


def test_a_full_slide_shrinks_and_one_too_full_is_named_at_every_build(slides_of, capsys):
    lists = ("".join(f"- item {n}\n" for n in range(count)) for count in (3, 12, 40))
    markdown = "\n---\n\n".join(f"## List\n\n{items}" for items in lists)
    for _ in range(2):
        bodies = [slide.placeholders[1] for slide in slides_of(markdown)]
        assert re.findall(r"slide (\d+): it is too full", capsys.readouterr().err) == ["3"]
    for body in bodies:
        lines = body.text_frame.paragraphs
        assert (
            sum(1.2 * line.runs[0].font.size + line.space_before for line in lines)
            <= 1.01 * body.height
        )
        assert body.top + body.height <= 6858000
    assert [body.text_frame.paragraphs[0].runs[0].font.size.pt for body in bodies] == [28, 20, 6]


def test_a_photo_is_turned_upright(slides_of):
    photo, sideways = io.BytesIO(), Image.Exif()
    sideways[0x0112] = 6
    Image.new("RGB", (40, 20)).save(photo, "webp", exif=sideways)
    (slide,) = slides_of("![x](a.webp)", {"content/a.webp": photo.getvalue()})
    assert pictures_on(slide)[0].image.size == (20, 40)


@pytest.mark.parametrize("reading", GifImagePlugin.LoadingStrategy)
def test_an_animation_prints_as_its_ending_and_still_plays_whole(
    slides_of, small, monkeypatch, reading
):
    monkeypatch.setattr(GifImagePlugin, "LOADING_STRATEGY", reading)  # As imageio does.
    (picture,) = pictures_on(slides_of(block("animation", "and"))[0])
    films = [Image.open(io.BytesIO(picture.image.blob)), Image.open(small.out / "media/and.gif")]

    def frame(film, index):
        film.seek(index)
        return np.asarray(film.convert("RGB"), float)

    count = films[1].n_frames
    assert films[0].n_frames == count + 1
    assert np.array_equal(frame(films[0], 0), frame(films[1], count - 1))
    assert np.array_equal(frame(films[0], 4), frame(films[1], 3))


@pytest.mark.parametrize("more", [(), ("--smooth", "--fps", 10)])
def test_a_slide_to_a_frame_with_its_arithmetic_in_the_notes(tmp_path, more):
    (tmp_path / "p.csv").write_text("x,y,t\n1,2,1\n3,3,-1\n-1,3,1\n1,-2,-1\n")
    words = "animate", "p.csv", "--order", "file", "--title", "By hand", *more
    assert "5 slides" in command(*words, "--slides", "-o", "a.pptx", cwd=tmp_path).stderr
    slides = [*Presentation(tmp_path / "a.pptx").slides]
    assert [words_on(slide) for slide in slides] == [["By hand"]] * 5
    assert len({pictures_on(slide)[0].image.sha1 for slide in slides}) == 5
    assert all(part in notes_of(slides[2]) for part in ("(3, 3)", "10", "(−2, −1)"))
    assert "(−3, 2)" in notes_of(slides[4])


def test_too_many_slides_are_refused_with_advice_that_works(tmp_path):
    run = oww.train("xor", passes=20)
    with pytest.raises(oww.UserError, match="the limit is 300") as refusal:
        run.figure("animation").save(tmp_path / "a.pptx", slides=True)
    every = int(re.search(r"every=(\d+)", str(refusal.value))[1])
    assert 150 < run.figure("animation", every=every).drawing.timeline.steps <= 300
    with pytest.raises(oww.UserError, match=r"End its name in \.pptx"):
        run.figure("animation").save(tmp_path / "a.gif", slides=True)
    assert not [*tmp_path.iterdir()]


SLIDE = """## Title

Opening

. . .

First

- one

    . . .

    More

- two

. . .

Last, and . . . so on

```
. . .
```

Notes: Say it.
"""


@pytest.mark.slow
def test_what_follows_is_a_later_step_and_the_dots_never_show(small):
    files = small.build({"content/slides.md": SLIDE})
    [body] = tree_of(files["slides.html"].decode()).find_class("slide-body")
    step_of = "string(ancestor-or-self::*[@data-step][1]/@data-step)"
    steps = {
        text.strip(): int(text.getparent().xpath(step_of) or 0)
        for text in body.xpath(".//text()[normalize-space()]")
    }
    [slide] = Presentation(io.BytesIO(files["slides.pptx"])).slides
    shown = "\n".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)
    last = "Last, and . . . so on"
    assert steps == {"Opening": 0, "First": 1, "one": 1, "More": 2, "two": 2, last: 3, ". . .": 3}
    assert shown.splitlines() == ["Title", *steps]
