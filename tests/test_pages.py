"""What GitHub shows rightly comes out rightly here, and a page has one true list of contents."""

import re

import pytest

from site_builder.markup.page import parse
from site_builder.markup.tree import tree_of


def flat(html):
    return re.sub(r'\n(?=<)|(?<=>)\n| data-line="\d+"| tabindex="0"', "", html)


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


@pytest.mark.parametrize("shortcode", ['{{< figure src="a.png" >}}', "{{% notice %}}"])
def test_a_shortcode_is_named(shortcode):
    [problem] = parse(f"a\n{shortcode}").problems
    assert (problem.line, "shortcode of Hugo's" in problem.message) == (2, True)


@pytest.mark.slow
def test_an_untitled_call_out_speaks_the_sites_language(small):
    small.write({"content/site.toml": 'title = "A"\nlanguage = "de"\n'})
    assert ">Zum Ausprobieren</p>" in small.article("!!! try\n    Los.")
