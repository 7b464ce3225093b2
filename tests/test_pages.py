"""What GitHub shows rightly comes out rightly here, and a page has one true list of contents."""

import pytest
from support import flat

from site_builder.markup.page import parse
from site_builder.markup.tree import tree_of


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        (
            "<center>\n```\na  *b*\n```\n</center>",
            "<center><pre><code>a  *b*</code></pre></center>",
        ),
        ("#hashtag", "<p>#hashtag</p>"),
        ("[foo] [bar]\n\n[bar]: b.html", '<p>[foo] <a href="b.html">bar</a></p>'),
        ('<script\n  id="a">\n$b$ *c*\n\n*d*\n</script>', '<script id="a">$b$ *c*\n\n*d*</script>'),
    ],
)
def test_as_on_github(markdown, html):
    prose = parse(markdown)
    assert (flat(prose.html), prose.problems) == (html, [])


@pytest.mark.parametrize(
    "marks", [("\\(", "\\)"), ("\\\\(", "\\\\)"), ("\\[", "\\]"), ("\\\\[", "\\\\]")]
)
def test_the_search_for_a_formulas_end_stops_at_the_next_opener(marks):
    """Otherwise each of many unclosed ones would search all the rest."""
    html = parse("a {0} b {0}x^2{1} c".format(*marks)).html
    assert [each.text for each in tree_of(html).iter("x-maths")] == ["x^2"]


def test_an_unclosed_formula_does_not_end_with_the_next():
    [problem] = parse("\\[\na \\\\[2pt]\n\nText\n\n\\[\nb\n\\]").problems
    assert problem == (1, "this `\\[` has no `\\]` to close it.")


@pytest.mark.parametrize("shortcode", ['{{< figure src="a.png" >}}', "{{% notice %}}"])
def test_a_shortcode_is_named(shortcode):
    [problem] = parse(f"a\n{shortcode}").problems
    assert (problem.line, "shortcode of Hugo's" in problem.message) == (2, True)


@pytest.mark.slow
def test_an_untitled_call_out_speaks_the_sites_language(small):
    small.write({"content/site.toml": 'title = "A"\nlanguage = "de"\n'})
    assert ">Zum Ausprobieren</p>" in small.article("!!! try\n    Los.")


def listed(html):
    """Each list of contents, as the words and the class of each item."""
    lists = tree_of(html).xpath("//nav[@class='contents']/ol | //ul[@class='toc']")
    return [[(item.text_content(), item.get("class")) for item in each] for each in lists]


@pytest.mark.parametrize(
    ("markdown", "items"),
    [
        ("[TOC]\n## A\n## B\n## C", [("A", "h2"), ("B", "h2"), ("C", "h2")]),
        ("# Title\n## A\n## B\n## C", [("A", None), ("B", None), ("C", None)]),
        ("# A\n# B\n# C", [("A", None), ("B", None), ("C", None)]),
        ("# A\n## B\n# C", [("A", None), ("B", "subsection"), ("C", None)]),
        ("## A\n## B\n# C", [("A", None), ("B", None), ("C", None)]),
    ],
)
@pytest.mark.slow
def test_one_true_list_of_contents(small, markdown, items):
    html = small.article(f"An opening.\n\n{markdown}")
    assert listed(html) == [items]
    assert html.index("An opening.") < html.index('href="#a"') < html.index('id="a"')


@pytest.mark.parametrize(
    ("markdown", "is_counted"),
    [
        ("## 1. The model\n## 2. The rule\n## Notes", False),
        ("## 2.1 Lines\n## 2.2 Planes\n## 2.3 More", False),
        ("## I. Lines\n## II. Planes\n## III. More", False),
        ("## 1958: the start\n## 1969: the end\n## 3 ways on", True),
    ],
)
@pytest.mark.slow
def test_headings_numbered_by_hand_are_not_counted_again(small, markdown, is_counted):
    [items] = tree_of(small.article(markdown)).xpath("//nav/ol")
    assert ("unnumbered" not in items.classes) == is_counted


def test_punctuation_is_held_to_its_formula():
    html = parse("a ($x$), $y$。b $z$ c, $u$,$v$.\n\n$$d$$.").html
    held = tree_of(html).xpath("//span[@class='unbroken']")
    assert [each.text_content() for each in held] == ["(x),", "y。", "u,", "v."]
    assert tree_of(html).text_content().split() == ["a", "(x),", "y。b", "z", "c,", "u,v.", "d."]
