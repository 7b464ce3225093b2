"""Citations, references to figures, and an author's own images as figures."""
# ruff: noqa: E501  A case reads best on one line.

import io
import re

import pytest
from PIL import Image
from support import block

from site_builder.markup.tree import tree_of

BIB = r"""
% @book{old, title = {Commented out}}
@string{review = "Psychological Review"}
@article{Rosenblatt1958,
  author = {Rosenblatt, Frank},
  title = {The {P}erceptron: 100% of \emph{one} model},
  journal = review, volume = 65, number = {6}, pages = {386--408}, year = 1958, month = nov,
  doi = {10.1037/h0042519},
  annote = {secret}, file = {/home/secret.pdf},
}
@book{minsky:69,
  author = {Marvin Minsky and Seymour Papert}, title = {Perceptrons}, publisher = {MIT Press},
  date = {1969-01-15}, url = {javascript:alert(1)}
}
@misc{a, author = {Sch{\"o}lkopf, B. and van der Maaten, L. and others}, year = 2000,
  title = {<q>$\nu$-machines</q> \& more?}, howpublished = {\url{https://e.org/a_b~c}}}
@misc{b, author = {Schölkopf, B. and X, Y and {The Z and W Group}}, year = 2000, title = {Z}}
@misc{nameless, title = {Notes}}
@misc{uncited, title = {A secret}}
"""


def page_of(small, markdown, **files):
    small.write({"content/references.bib": BIB} | {f"content/{n}.md": t for n, t in files.items()})
    return tree_of(small.article(markdown))


def read(node):
    """What a reader sees before opening anything."""
    return "".join(node.xpath(".//text()[not(ancestor::*[@popover])]")).strip()


@pytest.mark.slow
def test_citations_read_as_in_pandoc(small):
    cases = {
        "[@rosenblatt1958].": "(Rosenblatt, 1958).",
        "[see @minsky:69, ch. 11; @a; @b]": (
            "(see Minsky and Papert, 1969, ch. 11; Schölkopf et al., 2000a; Schölkopf et al., 2000b)"
        ),
        "As @Rosenblatt1958, and he [-@Rosenblatt1958]": "As Rosenblatt (1958), and he (1958)",
        "[@minsky:69, *ch.* $2$, p\\. 3]": "(Minsky and Papert, 1969, ch. 2, p. 3)",
        "[@nameless]": "(Notes, n.d.)",
        "@someone, a@b, `[@c]`, [@d](https://e.org)": "@someone, a@b, [@c], @d",
    }
    body = page_of(small, "\n\n".join(cases))
    assert [read(each) for each in body.findall("p")] == [*cases.values()]


@pytest.mark.slow
def test_the_list_has_only_what_is_cited(small):
    body = page_of(small, "[@Rosenblatt1958; @a; @minsky:69][^1]\n\n## Sources\n\n[^1]: Note")
    assert [read(each) for each in body.find_class("works")[0]] == [
        "Marvin Minsky and Seymour Papert (1969). Perceptrons. MIT Press.",
        "Frank Rosenblatt (1958). The Perceptron: 100% of one model. "
        "Psychological Review, 65(6), 386–408.",
        "B. Schölkopf, L. van der Maaten et al. (2000). <q>ν-machines</q> & more? "
        "https://e.org/a_b~c.",
    ]
    assert body.xpath("//ul//@href") == [
        "https://doi.org/10.1037/h0042519",
        "https://e.org/a_b~c",
    ]
    assert [each.get("class") or each.tag for each in body] == ["p", "h2", "works", "footnote"]
    assert not [name for name, data in small.build().items() if b"secret" in data]


@pytest.mark.slow
def test_a_citation_in_a_caption_or_a_heading_makes_no_id_twice(small):
    figure = block("points", "and", "From [@b].")
    page_of(small, f"## A [@b]\n## B\n## C\n\n{figure}", other=block("points", "own", "[@b]"))
    for name in ("index.html", "figures.html"):
        body = tree_of(small.build()[name].decode())
        ids = body.xpath("//@id")
        assert len(ids) == len(set(ids))
        assert set(body.xpath("//@popovertarget")) <= set(ids)
        assert "From (Schölkopf et al., 2000)." in read(body)


@pytest.mark.slow
def test_a_deck_ends_with_its_works(small):
    page_of(small, "a", slides="## A\n\n[@b]\n\nNotes: n")
    html = small.build()["slides.html"].decode()
    assert re.search(r"\(Schölkopf et al., 2000\).*</section>.*Works cited", html, re.DOTALL)


@pytest.mark.parametrize(
    ("bib", "markdown", "message"),
    [
        (BIB, "a\n[@minsky69]", 'index.md:2: unknown work "minsky69". Did you mean "minsky:69"'),
        ("", "[@a]", "index.md:1: .* not in content/references.bib"),
        ("\n@misc{a, title = {$\\nope$}}", "[@a]", r"references.bib:2: .*\\nope"),
        ("", block("points", "and", name="wine") + "@fig-wien", ':8: .*Did you mean "wine"'),
        ("", "/// figure\n\nWords\n///", "index.md:1: this shows nothing"),
        ("", "/// figure\n  nmae: a\n![a](own.csv)\n///", ':2: .*Did you mean "name"'),
        ("", "/// figure\n![a](lost.png)\n///", ":2: broken link"),
    ],
)
@pytest.mark.slow
def test_mistakes(small, bib, markdown, message):
    errors = small.errors({"content/references.bib": bib, "content/index.md": markdown})
    assert re.search(message, errors)
    assert len(errors.splitlines()) == 1


@pytest.mark.slow
def test_figures_and_images_share_one_count_and_are_referred_to_by_name(small):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "png")
    photo = (
        "/// figure\n    name: photo\n\n![Wires](a.png)\nThe *machine*, unlike @fig-wine.\n///\n\n"
    )
    files = small.build(
        {
            "content/a.png": picture.getvalue(),
            "content/index.md": "See @fig-wine, [@fig-photo; @fig-third] and @eq-a.\n\n$$a$$ {#eq-a}\n\n"
            + photo
            + block("points", "and", name="wine")
            + "![A third](a.png){#fig-third}",
            "content/more/notes.md": "Back in @fig-wine.",
            "content/slides.md": f"## A\n\n{photo}",
        }
    )
    [body] = tree_of(files["index.html"].decode()).iter("article")
    assert read(body[0]) == "See Figure 2, Figure 1; Figure 3 and (1)."
    assert body[0].xpath("a/@href") == ["#figure-2", "#figure-1", "#figure-3", "#eq-a"]
    assert [read(each) for each in body.iter("figcaption")] == [
        "Figure 1 The machine, unlike Figure 2.",
        "Figure 2 A caption.",
        "Figure 3 A third",
    ]
    assert body.xpath("figure[@id='figure-1']/img/@alt") == ["Wires"]
    link = '<a href="../index.html#figure-2">Figure 2 in “Small”</a>'
    assert link in files["more/notes.html"].decode()


@pytest.mark.slow
def test_a_reference_names_another_page_as_its_own_title_does(small):
    heading = "$\\def\\g{\\gamma}$\n\n# {{ and.passes }} passes, and $\\g$\n\n"
    other = heading + block("points", "and", name="it")
    files = small.build({"content/index.md": "@fig-it", "content/other.md": other})
    assert "Figure 1 in “9 passes, and γ”" in files["index.html"].decode()
    assert "<title>9 passes, and γ " in files["other.html"].decode()


@pytest.mark.slow
def test_a_title_names_a_work_as_its_heading_does(small):
    files = {"references.bib": BIB, "index.md": "a", "other.md": "# On @minsky:69\n\nText."}
    built = small.build({f"content/{name}": text for name, text in files.items()})
    assert "<title>On Minsky and Papert (1969) · " in built["other.html"].decode()


@pytest.mark.slow
def test_an_empty_file_is_read_without_a_word(small, caplog):
    small.build({"content/references.bib": "", "content/index.md": "", "content/words.toml": ""})
    assert caplog.messages == []


@pytest.mark.slow
def test_a_key_is_found_however_its_accents_are_stored(small):
    small.write({"content/references.bib": "@book{go\u0308del, author = {K. G}, year = 1931}"})
    assert ">G, 1931<" in small.article("[@g\u00f6del]")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "key"),
    [
        ("Äpfel und Birnen", "Apfel"),
        ("Größe, zuerst", "grosse"),
        ("— Only When", "only"),
        ("感知机", "essay"),
    ],
)
def test_its_key_is_the_titles_first_word_in_plain_letters(small, title, key):
    site = f'title = "{title}"\nauthor = "A"\ndate = 2026-01-02'
    page = small.build({"content/site.toml": site, "content/index.md": "a"})["index.html"]
    assert re.findall(r"@misc\{(.*),", page.decode()) == [f"{key}2026"]


@pytest.mark.slow
def test_a_title_numbers_a_figure_as_its_heading_does(small):
    other = "# Notes on @fig-it\n\n" + block("points", "and", name="it")
    files = small.build({"content/index.md": "a", "content/other.md": other})
    assert re.search(r"<title>Notes on Figure\s1 · ", files["other.html"].decode())
    assert re.search(r'other.html">Notes on Figure\s1<', files["index.html"].decode())
