"""The textbook's notation leaves nothing of the essay's, and touches no one else's words."""

import re

import pytest
from support import ROOT, block, command, write

import only_when_wrong as oww
from site_builder.plot.kinds import kind_files
from site_builder.plot.marks import Text
from site_builder.words.catalogue import NOTATIONS, Catalogue, flattened, speaking, whole

# A lone y may be the label, and a lone x a point, but not where they are used as two columns.
LEFTOVER = re.compile(
    r"(?i:pink|violet|\brosa|\blila)|(?<![\w{’'])[pt](?![\w}…])|x·y|[xy]²|\bx(,| and| und) y\b"
)
PICTURES = [(1, 0, 0, 1, "violet"), (0, 1, 1, 0, "pink")], {"shape": "2x2", "label": "x5"}
FLAT = "and", {"order": "file"}
CURVED = "parity", {"features": "quadratic", "eta": 0.5, "ties": "pink"}
SOURCES = {
    "argument": [("four", {})],
    "sketch": [PICTURES],
    "animation": [FLAT, CURVED, PICTURES, *(("and", {"rule": r}) for r in ("kernel", "adaline"))],
    "weights": [CURVED, PICTURES],
    "room": [("four", {})],
}


def texts_of(drawing):
    frames = [*drawing.timeline]
    marks = [m for frame in {*frames[:3], drawing.still, frames[-1]} for m in drawing.marks(frame)]
    cells = [cell for row in drawing.table.rows for cell in row] if drawing.table else []
    told = map(drawing.told, range(min(3, drawing.timeline.steps)))
    return {drawing.alt, *cells, *told, *(mark.text for mark in marks if isinstance(mark, Text))}


def strings_in(value):
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return {text for part in parts for text in strings_in(part)}
    return {value} if isinstance(value, str) and " " in value else set()


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(kind_files(ROOT / "nowhere")))
def test_no_kind_has_a_leftover(kind):
    for source, options in SOURCES.get(kind, [FLAT, CURVED]):
        run = oww.train(source, notation="textbook", repeat=2, title="Run", **options)
        for language in "en", "de":
            figure = run.figure(kind, language=language)
            with speaking(figure.words):
                texts = texts_of(figure.drawing) | strings_in(figure.drawing.live)
            assert [text for text in texts if LEFTOVER.search(text)] == []
            # These name a point x, or its label y. Anywhere else, a lone letter is an axis.
            assert kind in ("steps", "exercise", "shadow") or not texts & {"x", "y"}


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_sentence_has_a_leftover_and_each_rewording_is_of_a_sentence(language):
    words, usual = Catalogue(language, (), "textbook"), whole(Catalogue(language))
    sentences = {key: words.section(key.partition(".")[0])[key] for key in usual}
    assert [text for text in sentences.values() if LEFTOVER.search(text)] == []
    for key, text in flattened(NOTATIONS["textbook"]["any"], ""):
        assert sentences[key] == text
    for key, text in flattened(NOTATIONS["textbook"][language], ""):
        blanks = [{*re.findall(r"{\w+}", each)} for each in (text, usual[key])]
        assert blanks[0] == blanks[1] - {"{pink}", "{violet}", "{Pink}", "{Violet}"}


def test_only_the_letters_of_a_formula_change_in_an_authors_words():
    own = (("playground.code.order.shuffled", "il y a un point p, classe t"),)
    found = Catalogue("fr", own, "textbook").section("playground")
    assert found["playground.code.order.shuffled"] == "il y a un point x, classe y"
    table = {"p": [0, 1], "t": [1, 0], "kind": ["y", "pink"]}
    alt = oww.figure("points", [table], notation="textbook").alt
    assert "by p and t. Class pink has 1, labelled −1, and class y has 1" in alt


def test_a_run_prints_in_its_notation_and_the_essay_keeps_its_own():
    text = str(oww.train("or", features="product", notation="textbook"))
    assert re.search(r"w\(x₁\) +w\(x₂\) +w\(x₁·x₂\)", text)
    assert not LEFTOVER.search(text)
    assert "w(x·y)" in str(oww.train("or", features="product"))
    assert "by x₁ and x₂" in oww.figure("trails", "or", notation="textbook").alt


@pytest.mark.slow
def test_a_sites_notation_reaches_its_pages_its_deck_and_its_commands(small):
    figures = block("steps", "and") + block("gate", "and") + block("exercise", "and")
    files = small.build(
        {
            "content/site.toml": 'notation = "textbook"\n',
            "content/index.md": figures,
            "content/slides.md": "## One\n\n" + block("trails", "and"),
            "content/old.md": block("points", "and", notation="essay"),
        }
    )
    for name in "index.html", "slides.html", "playground.html":
        page = re.sub(r"(?s)<(script|style).*?</\1>", "", files[name].decode())
        text = " ".join([re.sub(r"<[^>]*>", " ", page), *re.findall(r'alt="([^"]*)"', page)])
        assert LEFTOVER.findall(text) == []
    assert b"by x and y" in files["old.html"]
    write(small.folder, {"answer.csv": "9,9,9\n"})
    assert "w(x₁)" in command("trace", "and", cwd=small.folder).stdout
    assert "w(x)" in command("trace", "and", "--notation", "essay", cwd=small.folder).stdout
    assert not LEFTOVER.search(
        command("check", "and", "answer.csv", cwd=small.folder, ok=False).stdout
    )
    assert "notation:" in small.errors({"content/site.toml": 'notation = "book"\n'})


@pytest.mark.parametrize(
    ("notation", "names"),
    [("essay", {"−1", "1", "x1", "x2"}), ("textbook", {"−1", "+1", "x₁", "x₂"})],
)
def test_a_table_typed_from_a_textbook_is_drawn_as_one(tmp_path, notation, names):
    write(tmp_path, {"book.csv": "x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n"})
    run = oww.train(tmp_path / "book.csv", notation=notation)
    marks = run.figure("animation", at="0,1").drawing.backdrop
    texts = {m.text for m in marks if isinstance(m, Text) and m.colour != "muted"}
    assert texts >= names
