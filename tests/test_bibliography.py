"""references.bib, as reference managers, publishers and people write it."""
# ruff: noqa: E501  A case reads best on one line.

import re

import pytest

from site_builder.markup.tree import tree_of

TITLES = {
    r"Garc\'{\i}a, Pawe\l, Erd\H os, Ko{\v{c}}isk{\`y}, Mart{\'\i}n": "García, Paweł, Erdős, Kočiskỳ, Martín",
    r"p {\textless} 0.05 \textgreater{} q \textbar{} r": "p < 0.05 > q | r",
    r"Don\textquotesingle t, data\hyphen free": "Don't, data-free",
    r"\mkbibquote{margin}, \enquote{b}, ``c''": "“margin”, “b”, “c”",
    r"{\textless}i{\textgreater}Iris{\textless}/i{\textgreater} data": "Iris data",
    r"<i>Iris</i> &amp; CO<sub>2</sub> \&amp; <span class='a'>b</span>": "Iris & CO2 & b",
    r"List<float>, R&D, 5% of a_b #1, US$ 5": "List<float>, R&D, 5% of a_b #1, US$ 5",
    r"\texttt{a} \textsf{b} \mbox{c} {\em d} {\bfseries e} \mkbibemph{f} \href{x}{g}": "a b c d e f g",
    r"\LaTeX{} and {\TeX}, \noopsort{z}hy\-phen": "LaTeX and TeX, hyphen",
    r"An \ourmodel for \today": r"An \ourmodel for \today",
    r"\emph{On $\nu$} and \(k\), \$5 or \$6": "On ν and k, $5 or $6",
    r"A\emdash{}B\ourdash{}C": r"A—B\ourdash C",
    r"\S 2 \glqq a\grqq{} \pounds 5 \textbraceleft": "§2 „a“ £5 {",
    r"Fuzz\~{}y \href": r"Fuzz~y \href",
}
PEOPLE = {
    "family=Maaten, given=Laurens, prefix=van der, useprefix=true": ("van der Maaten", "Laurens van der Maaten"),
    "given={Jo, Ann}, family=King, suffix=Jr. and Li, B.": ("King and Li", "Jo, Ann King Jr. and B. Li"),
    r"Pawe\l{} Erd\H os AND {Barnes and Noble}": ("Erdős and Barnes and Noble", "Paweł Erdős and Barnes and Noble"),
    r"Fran\c cois {\'E}mile \v Sm\'\i d": ("Šmíd", "François Émile Šmíd"),
    "King, Jr., M.~L. and others": ("King et al.", "M. L. King Jr. et al."),
    "Li, A.\u00a0and\u00a0Wu, B.": ("Li and Wu", "A. Li and B. Wu"),
    "A One, B Two, C Three, D Four": ("A One, B Two, C Three, D Four",) * 2,
}  # fmt: skip
ENTRIES = {
    "title={A}, year=2000, month=sept": "A (2000).",
    "title={A}, Title={B}, year=2000, year=2001": "A (2000).",
    "abstract={Up by 5\n% in all}, title={A},\n% note={it's {open,\nyear=2000 % sure\n": "A (2000).",
    'title=Short # { and } # "{"}B{"}", year="2000"': 'Sh and "B" (2000).',
    "title={A}, subtitle={B}, booktitle={C?}, booksubtitle={D}": "A: B (n.d.). C? D.",
    "title={A}, crossref={Book}, pages={1-2}": "E. Ditor (1999). A. The Book: Two, 1–2, Press.",
    "title={A}, crossref={absent}, year=2000": "A (2000).",
    r"title={A}, howpublished={\url{https://e.org/a\_b~c--d%20e}}": "A (n.d.). https://e.org/a_b~c--d%20e.",
}
ADDRESSES = {
    r"url={https://e.org/a{\_}b\_c\%20\~{}d?e=1\&f=$2&copy=$3}": "https://e.org/a_b_c%20~d?e=1&f=$2&copy=$3",
    r"doi={10.1/a\textunderscore b--c{\textless}1{\textgreater}}": "https://doi.org/10.1/a_b--c%3C1%3E",
}
SHARED = """@string{short = "S" # {h}}
@proceedings{book, editor={E. Ditor}, title={The Book}, subtitle={Two}, crossref={series}, doi={10.1/b}}
@mvbook{series, title={All}, publisher={Press}, year=1999, crossref={book}}
"""
BROKEN = {
    "@misc{bad,\n title = {A}\n year = 1}": ":3: .*comma",
    "@misc{bad,\n note = {A}\n year = 1}": ":3: .*comma",
    "@misc{bad,\n title = {A {B},\n}": ":1: .*braces",
    '@misc{bad, title = "A}': ":1: .*braces",
    "@misc{bad, // mine\n title = {A}}": ":2: .*commas",
    "@misc{bad title = {A}}": ":1: .*commas",
    "@misc{bad,\n journal = nope}": ':2: .*"nope"',
    "@misc{bad, title={A}}\n@misc{BAD, title={B}}": ":2: .*twice",
    "@misc{bad, crossref={nope}}": ':1: .*"nope"',
    "@misc{bad, crossref={worse}}\n@misc{worse, title}": ":2: .*commas",
    "@misc{bad, title={" + "{" * 2000 + "}" * 2000 + "}}": ":1: .*nested",
}

pytestmark = pytest.mark.slow


def cite_each(small, fields):
    """Each one's citation, and its item in the list of works."""
    bib = SHARED + "".join(f"@misc{{k{n}, {each}}}\n" for n, each in enumerate(fields))
    small.write({"content/references.bib": bib})
    body = tree_of(small.article("\n\n".join(f"[@k{n}]" for n in range(len(fields)))))
    items = [body.get_element_by_id(f"ref-k{n}") for n in range(len(fields))]
    return zip(body.xpath(".//button/text()"), items, strict=True)


def words(node):
    return " ".join(node.text_content().split())


def test_no_part_of_a_title_is_lost_or_garbled(small):
    cited = cite_each(small, [f"author={{A}}, title={{{title}}}" for title in TITLES])
    assert [words(item.find("cite")) for _, item in cited] == [*TITLES.values()]


def test_names(small):
    cited = cite_each(small, [f"author={{{names}}}, year=1" for names in PEOPLE])
    found = [(label.removesuffix(", 1"), words(item).partition(" (")[0]) for label, item in cited]
    assert found == [*PEOPLE.values()]


def test_fields(small):
    found = [re.sub(r"-?[a-z]\)", ")", words(item)) for _, item in cite_each(small, ENTRIES)]
    assert found == [*ENTRIES.values()]


def test_addresses(small):
    cited = cite_each(small, [*ADDRESSES, "title={A}, crossref={book}"])
    assert [item.xpath("string(a/@href)") for _, item in cited] == [*ADDRESSES.values(), ""]


def test_works_of_the_same_people_and_year_are_told_apart(small):
    fields = ["author={Li}, title={A}", "author={Li}, title={B}", *["author={Wu}, year=2000"] * 2]
    labels = [label for label, _ in cite_each(small, fields)]
    assert labels == ["Li, n.d.-a", "Li, n.d.-b", "Wu, 2000a", "Wu, 2000b"]


def test_an_entry_that_is_not_cited_never_stops_a_build(small, capsys, caplog):
    good = "\n@misc{good, author={Li}, year=2000}\n% @misc{good, year=1}\n"  # The same each time.
    small.write({"content/references.bib": good.join(["@string{a}", *BROKEN, "@misc{"])})
    assert ">Li, 2000<" in small.article("[@good]")
    assert caplog.messages == []


@pytest.mark.parametrize(("bib", "message"), BROKEN.items(), ids=range(len(BROKEN)))
def test_a_cited_entry_that_cannot_be_read_is_named_once(small, bib, message):
    errors = small.errors({"content/references.bib": bib, "content/index.md": "[@bad]\n\n@bad"})
    assert re.fullmatch(rf"content/references.bib{message}.*", errors)


def test_forms_that_bibtex_takes(small):
    bib = (
        "@Commentary{A1, year=1}\n@book\n(\n B2\n , note={a\\\\\n b\\\\}, year=2)\n@misc{c, year=x}"
    )
    small.write({"content/references.bib": bib})
    assert re.findall(r">(\w+, \d)<", small.article("[@a1; @b2]")) == ["A1, 1", "B2, 2"]
    assert "references.bib:7:" in small.errors({"content/index.md": "[@c]"})


def test_any_key_can_be_cited(small):
    keys = "a_deep--net_2015", "b&c's", "d"
    small.write(
        {
            "content/references.bib": "".join(
                f"@misc{{{k}, author={{{k[0]}}}, year=1}}\n" for k in keys
            )
        }
    )
    body = tree_of(
        small.article("[@a_deep--net_2015; @{b&c's}], @a_deep--net_2015, [-@{d}], @d--who @e--f")
    )
    for card in body.xpath(".//*[@popover]"):
        card.drop_tree()
    assert words(body[0]) == "(a, 1; b, 1), a (1), (1), d (1)–who @e–f"
