"""`language` and words.toml reach every word and number."""

import io
import re
import tomllib
import zipfile

import pytest
from lxml import html
from support import ROOT, block, command

import only_when_wrong as oww
from site_builder.content.words import read_words
from site_builder.errors import Problems
from site_builder.plot.kinds import BUNDLED as KINDS
from site_builder.plot.kinds import kind_files
from site_builder.plot.marks import Text
from site_builder.words.catalogue import BLANK, BUNDLED, Catalogue, flattened, speaking, whole
from site_builder.words.numbers import bracketed, number, percent, spelling
from site_builder.words.sentences import say

ENGLISH, GERMAN = whole(Catalogue()), whole(Catalogue("de"))


def vocabulary(texts):
    return {word.lower() for text in texts for word in re.findall(r"[^\W\d_]{3,}", text)}


def plain(sentences):
    return (re.sub(r"\{\w+\}|<.*?>", " ", text) for text in sentences.values())


ONLY_ENGLISH = vocabulary(plain(ENGLISH)) - vocabulary(plain(GERMAN))


def words_of(figure):
    drawing = figure.drawing
    frames = [drawing.timeline[0], drawing.timeline[len(drawing.timeline) // 2], drawing.still]
    marks = [mark for frame in frames for mark in drawing.marks(frame)]
    return [drawing.alt, *(mark.text for mark in marks if isinstance(mark, Text))]


@pytest.mark.parametrize("language", sorted(BUNDLED - {"en"}))
def test_a_bundled_language_has_every_sentence_with_its_blanks_and_links(language):
    def form(sentences):
        return {
            key: {*BLANK.findall(text.lower()), *re.findall("<.*?>", text)}
            for key, text in sentences.items()
        }

    assert form(whole(Catalogue(language))) == form(ENGLISH)


@pytest.mark.parametrize("kind", kind_files(KINDS))
@pytest.mark.slow
def test_no_figure_has_english_in_german(kind):
    source = "zero-one" if kind in ("sketch", "weights") else "gap"
    options = {"room": 0.8, "count": 8} if source == "gap" else {}
    figure = oww.figure(kind, source, language="de", **options)
    # A caveat names options as they are typed.
    words = (re.sub(r"\b[a-z]+ = \w+", "", text) for text in words_of(figure))
    said = vocabulary(words) - vocabulary([figure.runs[0].title])
    assert said & ONLY_ENGLISH == set()
    assert said & vocabulary(plain(GERMAN))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de", "2.254 (0,5; −1234) 82\u00a0%"),
        ("de-CH", "2’254 (0.5, −1234) 82%"),
        ("fr", "2\u202f254 (0,5; −1234) 82\u00a0%"),
        ("en-GB", "2,254 (0.5, −1234) 82%"),
        ("xx", "2,254 (0.5, −1234) 82%"),
    ],
)
def test_numbers_follow_the_language(language, expected):
    with speaking(Catalogue(language)):
        spelled = f"{number(2254)} {bracketed([0.5, -1234], spelling([0.5]))} {percent(0.82)}"
    assert spelled.replace("'", "’").replace("82\u202f", "82\u00a0") == expected


def test_a_language_that_is_not_bundled_has_its_dates_and_plural_forms(small, capsys):
    small.write({"content/site.toml": 'language = "pl"\ndate = 2026-11-01'})
    assert "1 listopada 2026" in small.build()["index.html"].decode()
    assert 'No words are bundled for "pl"' in capsys.readouterr().err
    own = [(f"runs.corrections.{form}", f"{{count}} {form}") for form in ("one", "few", "many")]
    with speaking(Catalogue("pl", tuple(own))):
        assert [say("runs.corrections", count=n) for n in (1, 3, 5)] == ["1 one", "3 few", "5 many"]


SCENARIO = '[und]\npoints = "four"\nroom = 0.0625\npasses = 2\norder = "file"'
NOTES = """
Die Schranke ist {{ und.bound }}, der Abstand {{ und.margin }}; fertig: {{ und.converged }}.
Das zeigt @fig-lauf, nach "Minsky" [@buch].[^a] Weiter zur [Übung](uebung.md).

> [!NOTE]
> Achtung.

$$ k \\le (R/\\gamma)^2 \\label{schranke} \\tag{1} $$

## Eins
## Zwei
## Drei

[^a]: Eine Fußnote.

"""


@pytest.mark.slow
def test_notes_in_german_have_no_english(small):
    figure = block("animation", "und", "Der Lauf.", name="lauf", vary="rule = plain, pocket")
    files = small.build(
        {
            "content/site.toml": 'language = "de"\ndate = 2026-03-01\nback_link = "../"',
            "content/scenarios.toml": SCENARIO,
            "content/references.bib": "@book{buch, author = {M. Minsky and S. Papert}, "
            "title = {Perceptrons}, year = 1969}",
            "content/index.md": NOTES + figure,
            "content/uebung.md": block("steps", "und", "") + block("playground", "und", ""),
            "content/slides.md": "## Folie\n\n" + figure + "Notes: Langsam.",
        }
    )
    texts = []
    for name in (name for name in files if name.endswith(".html")):
        page = html.fromstring(files[name])
        texts += page.xpath("//text()[not(ancestor::script or ancestor::style or ancestor::pre)]")
        texts += page.xpath("//@alt | //@title | //@aria-label | //@placeholder")
    deck = zipfile.ZipFile(io.BytesIO(files["slides.pptx"]))
    texts += re.findall('descr="([^"]*)"', deck.read("ppt/slides/slide1.xml").decode())
    file_names = vocabulary(name for name in files if name.startswith("media/"))
    assert vocabulary(texts) & ONLY_ENGLISH - file_names == set()
    essay = html.fromstring(files["index.html"]).text_content()
    for words in (
        "2.049, der Abstand 0,0312; fertig: nein",
        "Abbildung 1",
        "1. März",
        "„Minsky“",
    ):
        assert words in essay.replace("\u00a0", " ")
    command("animate", "und", "-o", "a.gif")
    assert (small.folder / "a.gif").read_bytes() == files["media/lauf.gif"]


@pytest.mark.slow
def test_an_author_renames_the_colours_and_replaces_any_sentence(small):
    own = 'pink = "blue"\nviolet = "<b>red"\n[live]\nfigure = "<i>Plate {number}"\n'
    own += '[figures.points]\nheading = "Dots: {count}"'
    files = small.build({"content/words.toml": own, "content/index.md": block("points", "and")})
    page = files["index.html"].decode()
    assert "&lt;i&gt;Plate 1" in page
    assert "Class &lt;b&gt;red has 3, labelled −1, and class blue has 1" in page
    assert "Dots: 4" in words_of(oww.figure("points", "and"))
    assert "w, pointing to the blue side" in words_of(oww.figure("animation", "and"))
    assert "4 Punkte" in words_of(oww.figure("points", "and", language="de"))


@pytest.mark.slow
def test_a_figure_block_may_have_its_own_language(small):
    files = small.build({"content/index.md": block("points", "and", language="de")})
    assert "4 Punkte" in files["media/and-points-language-de.svg"].decode()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n[live]\nfigur = "x"', 'words.toml:3: .*Did you mean "live.figure"'),
        ('[live]\nfigure = "Bild {nummer}"', 'words.toml:2: .*no blank {nummer}.*"number"'),
        ("pink = 3", "words.toml:1: .*some text"),
        ('pink = "{violet}"', "no blank"),
        ('[common.number]\ndecimal = ","', "thousands another"),
    ],
)
@pytest.mark.slow
def test_a_mistake_in_the_words_names_its_line(small, text, message):
    assert re.search(message, small.errors({"content/words.toml": text}))


@pytest.mark.slow
def test_the_terminal_stays_english_and_the_listed_words_can_be_used_as_they_are(small):
    small.write({"content/site.toml": 'language = "de"', "content/own.csv": "1,2,a\n3,x,b\n5,6,b"})
    assert "is not a finite number" in small.errors()
    assert "Every point is right" in command("animate", "and", "-o", "a.gif").stderr
    listed = command("words").stdout
    assert dict(flattened(tomllib.loads(listed), "")) == GERMAN
    small.write({"content/site.toml": 'language = "nl"', "content/words.toml": listed})
    assert "4 Punkte" in words_of(oww.figure("points", "and"))


@pytest.mark.slow
def test_a_translation_of_the_released_words_is_still_read(capsys):
    """If this fails, add the keys that it names to site_builder/words/retired.txt."""
    words = read_words(ROOT / "tests/released/2", "nl", problems := Problems())
    assert problems.found == []
    assert len(words.own) > 500
    assert re.search(r'words.toml: .*"figures.correction.old_line"', capsys.readouterr().err)
