"""The Markdown that authors really write: it comes out right, or the build names its line."""
# ruff: noqa: E501  A case reads best on one line.

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, block, flat

from site_builder.errors import Problems
from site_builder.markup.page import parse
from site_builder.markup.tree import tree_of
from site_builder.maths.mathml import set_maths


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("{% if x %} {# y #}", "{% if x %} {# y #}"),
        ("{% raw %}a{% endraw %}\n\n\\newpage\n\nb", "<p>a</p><p>b</p>"),
        ("[[1, 2]] x[[i|j]] [[a]]", "[[1, 2]] x[[i|j]] [[a]]"),
        ("A ==b *c*== d, if e==1 or f==2", "A <mark>b <em>c</em></mark> d, if e==1 or f==2"),
        (
            "a^[See *b* now.] W^[l]",
            '1</a></sup> W^[l]</p><div class="footnote"><hr><ol><li id="fn:inline:1"><p>See <em>b</em> now.',
        ),
        ("##\u3000一\n###2 b", '</h2><h3 id="2-b">2 b'),
        ("[a [b]{.c} d]{.e}", '<span class="e">a <span class="c">b</span> d</span>'),
        ("# A [b]{.c}", '<h1 id="a-b">A <span class="c">b</span>'),
        ("# Fu\u0308r @mu\u0308ller", '<h1 id="für-müller">Für <x-citation><x-cited>@müller<'),
        ("# A {-}", '<h1 id="a">A<a'),
        ("a\n$$\nb\n$$\n---", "</x-maths></p><hr>"),
        ("$$w$$ and $$b$$\n---", "</h2>"),
        ("a $x\n+ y\n- z$ b", "<x-maths>x\n+ y\n- z</x-maths>"),
        (
            "![The $w_1$, *drawn*](a.png){#fig-a}",
            "<x-maths>w_1</x-maths>,</span> <em>drawn</em></p></x-block>",
        ),
        # Jekyll's attributes
        ("> a\n{: .b }\nc", '<blockquote class="b"><p>a</p></blockquote><p>c</p>'),
        ("a\n\n{: #b}\n## C\n{:.d}", '<p>a</p><h2 class="d" id="b">C'),
        ("a\n{: .b}\n*c*", '<p class="b">a</p><p><em>c</em></p>'),
        ("a\n\n* Here\n{:toc}", "<p>a</p><x-contents></x-contents>"),
        ("```py\n{{ x }} $a$\n/// figure\n```", "{{ x }} $a$\n/// figure</code>"),
        ("Code:\n\n    {{ and.passes }} $a<b$", "<code>{{ and.passes }} $a&lt;b$"),
        ("```\na\n    ```\n\tb &amp;\n```", "<code>a\n    ```\n\tb &amp;amp;</code>"),
        (
            "```python\nif 1:\n```",
            '<span class="keyword">if</span> <span class="constant">1</span>:',
        ),
        ("```nonesuch\na < b\n```", ">a &lt; b</code>"),
        ('``` {.py title="a.py"}\nx\n```', '<pre data-title="a.py"><code class="language-py">'),
        ("\\[1\\] cite \\[2\\], \\<b\\>, a\\\nb", "[1] cite [2], &lt;b&gt;, a<br>b"),
        ("[l](https://e.org/?$a=1&$b=2)", '?$a=1&amp;$b=2">l</a>'),
        ("<https://e.org/a$b$c>", '<a href="https://e.org/a$b$c">https://e.org/a$b$c'),
        ("(see https://e.org/a_b_c$d$e).", '<a href="https://e.org/a_b_c$d$e">'),
        ("[a][B c]\n\n[b  C]:\n  <x.png>\n  'T'", '<p><a href="x.png" title="T">a</a></p>'),
        ("[1] [2]\n\n[1]: a\n[2]: b", '<a href="a">1</a> <a href="b">2</a>'),
        ("3$\\times$3", "3<x-maths>\\times</x-maths>3"),
        ("<div><w, x> <!y></div>", "&lt;w, x&gt; &lt;!y&gt;"),
        (
            "**www.e.org/a_(b)**, me@e.org.",
            '<a href="http://www.e.org/a_(b)">www.e.org/a_(b)</a></strong>, <a href="mailto:me@e.org">',
        ),
        ('<a href="b">see https://e.org</a>.', '<a href="b">see https://e.org</a>.'),
        ("Text [a]\n[a]: b.html", '<a href="b.html">a</a>'),
        ("---\ndate created: today\n---\n+++", "<p>+++</p>"),
        ("---\ntitle: Mine\n\ntags: a\n---\nText", "<p>Text</p>"),
        ("\ufeff## First\r\n\r\nText", '<h2 id="first">First'),
        ("##Glued\nA\n#tag", '<h2 id="glued">'),
        ("## The set {0, 1}", "The set {0, 1}<"),
        ("## A {#b}", '<h2 id="b">A<'),
        (
            "[a] [*b* $c$]{.d} [e]{1}",
            '[a] <span class="d"><em>b</em> <x-maths>c</x-maths></span> [e]{1}',
        ),
        ("![c](d){ width=30 }", 'width="30"'),
        ("- a\n  {: .b }", '<li class="b">a</li>'),
        ("about ~5 or ~6, not ~~7~~", "about ~5 or ~6, not <del>7</del>"),
        # Lists
        ("1958. A year.", "<p>1958. A year.</p>"),
        ("> 1958. Year\n>\n> - a\n>   - b", "<p>1958. Year</p><ul><li>a<ul>"),
        ("Up to\n12. Then", "<p>Up to\n12. Then</p>"),
        ("1. a\n  - b\n2. c", "<li>a<ul><li>b</li></ul></li><li>c</li>"),
        ("- a\n        - b\n- c", "<li>a<ul><li>b</li></ul></li><li>c</li>"),
        ("10. a\n\n  more\n11. b", '<ol start="10"><li><p>a</p><p>more</p></li><li>'),
        ("-\xa0a\xa0b\n\xa0\xa01.\xa0c", "<li>a\xa0b<ol><li>c</li>"),
        ("1. a\nb\n  - c\n    - d", "<li>a\nb<ul><li>c<ul><li>d</li>"),
        ("1. a\n\n1958. b", "</ol><p>1958. b</p>"),
        ("> a\n\n: b", "<p>a</p></blockquote><p>: b</p>"),
        ("<div></div>\n{: .a}\nb", "<div></div><p>b</p>"),
        ("/// figure | k\n\n    - a\n    - b\n    ///\nc", "<li>b</li></ul></x-block><p>c</p>"),
        ("- a\n\n      b\n      - c", "<code>b\n- c</code>"),
        ("-\ta\n\t-\tb", "<li>a<ul><li>b</li>"),
        ("- a $x\n  + y$ b", "<x-maths>x\n+ y</x-maths> b"),
        ("- a $$\n- b $$$", "<li>a $$</li><li>b $$$</li>"),
        ("a\n: b\n\nc\n: d\ne\n: f", "<dl><dt>a</dt><dd>b</dd><dt>c</dt><dd>d</dd><dt>e</dt><dd>f"),
        ("a\n\n:   b\n\n    c", "<dt>a</dt><dd><p>b</p><p>c</p></dd>"),
        # Asides
        ("!!! try\n    Do:\n    - a\n      - b\nAfter", "<li>b</li></ul></li></ul></div><p>After"),
        ("!!! tip Mind this\n    a", '<p class="admonition-title">Mind this</p><p>a</p>'),
        ('!!! note ""\n    a', '<div class="admonition note"><p>a</p>'),
        ('- a\n\n  ???+ "B"\n      > c', "<details open><summary>B</summary><blockquote><p>c"),
        ('=== "A"\n\n    b', "<details open><summary>A</summary><p>b</p></details>"),
        ("> [!warning]- Why\n> a", "<details><summary>Why</summary><p>a</p></details>"),
        ("a[^n] b[^N]\n\n[^n]: c\n\n    - d[^m]\n[^m]: e", '<sup id="fnref2:n">'),
        ("a[^n]\n\n[^m]: e\n[^n]: c[^m]", 'href="#fn:m">2</a>'),
        # Tables
        (
            "|a|b|\n|-|-:|\n|$|x|$|`c|d`|",
            '<x-maths>|x|</x-maths></td><td style="text-align: right;">',
        ),
        ("a ($) | b ($)\n-|-\n$5 | 6$", "<td>$5</td><td>6$</td>"),
        ("|a|\n|-|\n|b \\| `c\\|d` {{ e.f | whole }}|", "b | <code>c|d</code> <x-number>"),
        # HTML
        (
            "<div>\n  <b>*a*</b>\n\n    <i>$x<y$</i>\n</div>\n*b*",
            "<i><x-maths>x&lt;y</x-maths></i>",
        ),
        ("<div>\n*a*\n</div>\n*b*", "<div>*a*</div><p><em>b</em></p>"),
        ('<div markdown="1">\n    *a*\n</div>', "<div><p><em>a</em></p></div>"),
        ("<details><summary>*a* $x$</summary>\nb\n</details>", "<em>a</em> <x-maths>x</x-maths>"),
        ("<script>\nif (a<b) $x$\n\n  *c* `d`\n</script>", "if (a<b) $x$\n\n  *c* `d`</script>"),
        ("<pre>\n1958. $x$\n</pre>", "1958. $x$</pre>"),
        ('<div\n  title="a">\n*b*\n</div>', '<div title="a">*b*</div>'),
        ("Use <title>, <a> and H<sub>2</sub>O", "&lt;title&gt;, &lt;a&gt; and H<sub>2</sub>O"),
        ("<html><body>\n\na\n\n</body></html>\n\n</div>\n\nb", "<p>b</p>"),
        ("/// figure | k\n    a: b\n\n    <b>c</b>\n///", "<p>&lt;b&gt;c&lt;/b&gt;</p>"),
    ],
)
@pytest.mark.slow
def test_markdown(markdown, html):
    prose = parse(markdown)
    assert html in flat(prose.html)
    assert prose.problems == []


@pytest.mark.parametrize(
    "text",
    [
        "From $5-$10, or $3 to $4.",
        "$5, or US$ 6",
        "5$-10$ or 5 $ or 6 $, or $ 5 - $ 6",
        "Price ($) and cost ($)",
        "$HOME and $PATH_A, or $MY_B",
        "It is $$ or $.",
        "In $ or $ a day",
    ],
)
def test_money_stays_money(text):
    assert flat(parse(text).html) == f"<p>{text}</p>"


def test_money_beside_maths():
    html = parse("Pay $5 for $x$, or \\$3 for $ 2 $ of 10$^{-3}$ and $1$ 2.").html
    assert [each.text for each in tree_of(html).iter("x-maths")] == ["x", " 2 ", "^{-3}", "1"]


@pytest.mark.parametrize(
    ("markdown", "line", "words"),
    [
        ("a\n\n```py\nx\n\nb", 3, "no closing line of ```"),
        ("```py\nx\n\nb\n\n```py\ny\n```", 1, "no closing line"),
        ("- a\n  ```\n  x\n- b", 2, "no closing line"),
        ("a\nb <!-- c\n\nd", 2, "no `-->`"),
        ("a\n\n$$\nx\n\nText\n\n$$\ny\n$$", 3, "no `$$`"),
        ("\\begin{align}\nx", 1, "no `\\end{align}`"),
        ("a\n\n<script>\nb", 3, "no `</script>`"),
        ("|a|\n|-|\n|b|\n|c|d|", 4, "2 cells"),
        ('a\n\n--8<-- "b.md"', 3, "only in MkDocs"),
        ("a\n\n{::comment}\nb\n{:/}", 3, "Jekyll's own"),
        ("a\n[[Page|words]]", 2, "Obsidian's own"),
        ("a\n\n```{note}\nb\n```", 3, "MyST's own"),
        ("a\n{cite}`b`", 2, "MyST's own"),
        ("$\\textbf{a}$\n\\section{b}", 2, "LaTeX, outside maths"),
        ("a     b\n----  ----\n1     2", 2, "Pandoc's own"),
        ("+---+---+\n| a | b |\n+===+===+", 3, "Pandoc's own"),
        ("|a|b|\n|-|", 2, "1 columns"),
        ("a[^1]\n\n[^1]: b\n[^1]: c", 4, "already on line 3"),
        ("/// figure | a\n\nb\n\n/// figure | c\n///", 1, "no closing line"),
        ("---\ntitle: a\ntags: [b\n---", 4, "front matter"),
        ("---\ntitle: a\ndraft: perhaps\n---", 3, "true or false"),
        ("---\ndraft: true\n\nText", 1, "no closing line"),
        ("+++\na = 1\ntitle = b\n+++", 3, "front matter"),
        ("a\n\n" + ">" * 31 + " b", 3, "limit is 30"),
        ("a\n\n" + "- " * 5000 + "b", 3, "limit is 30"),
        ("".join(" " * 4 * n + "!!! a\n" for n in range(200)), 31, "limit is 30"),
        ("a\n\n" + "<div>" * 5000 + "b" + "</div>" * 5000, 3, "limit is 30"),
        ("a\n\n" + "*a _b " * 600 + "c_ d* " * 600, 3, "limit is 30"),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.slow
def test_a_mistake_names_its_line(markdown, line, words):
    [problem] = parse(markdown).problems
    assert (problem.line, words in problem.message) == (line, True), problem


def test_the_deepest_nesting_that_is_allowed():
    assert parse("1. " * 30 + "*a*").problems == parse(">" * 30 + "a").problems == []


@pytest.mark.parametrize(
    ("markdown", "title"),
    [
        ('---\ntitle: "\\"A\\" or \'b\'"\n---', "\"A\" or 'b'"),
        (
            "\n---\n# Made by hand\nTitle:\t1958: the start\ndate: 2020-13-45\n---",
            "1958: the start",
        ),
        ("---\ntitle: >\n  Two\n  lines\n...", "Two lines"),
        ("---\n## A slide\nNotes: a\n---", ""),
    ],
)
def test_a_title_in_front_matter(markdown, title):
    prose = parse(markdown)
    assert (prose.front.title, prose.problems, bool(prose.html)) == (title, [], not title)


def test_a_deck_has_rules_and_no_html():
    html = flat(parse("a\n---\n<b>c</b>\n\n!!! d\n\n> ---", is_deck=True).html)
    assert (
        html == "<p>a</p><hr><p>&lt;b&gt;c&lt;/b&gt;</p><p>!!! d</p><blockquote><hr></blockquote>"
    )


def test_a_heading_has_both_anchors():
    html = parse("## A & b\n## A & b\n## C -- d\n## {{ e.f }} Größe $x$\n## g {#h}").html
    assert set(tree_of(html).xpath("//@id")) >= {
        *("a-b", "a-b_1", "c-d", "größe", "h"),
        *("a--b", "a--b-1", "c----d", "g"),
    }


PAGES = {
    "anchor-by-name": '<a href="#proof">it</a>',
    "anchor-github-slug": '<span id="pros--cons"',
    "angle-brackets-lost": "&lt;w, x&gt; is positive, and List&lt;float&gt; holds it. If a&lt;b and c&gt;d",
    "details-markdown": "<summary>Proof</summary><p>Some <strong>bold</strong> and <span",
    "fence-in-list": "</code></pre>more</li><li>B</li>",
    "footnote-definition-order": '#fn:a">2</a></sup> and C[^gone].',
    "front-matter-comment": "<p>Text.</p>",
    "front-matter-toml": "<p>Text.</p>",
    "github-extras": '<p>Mind the bias.</p></div><p><del>old</del> new, see <a href="https://example.org/a_b_c">',
    "heading-maths": '<a href="#step_1"><span>Step <math><mi>α</mi></math></span></a>',
    "inline-double-dollars": "<p>The weight <math><mi>w</mi></math> grows.</p>",
    "label-eqref": '<a class="equation" href="#eq:one">(1)</a>',
    "list-item-after-display": "</math></span></li><li><p>Second point",
    "list-item-after-paragraph": "<p>More on it.</p></li><li><p>Second</p></li><li><p>Third",
    "maths-in-quote-in-list": "<mi>a</mi><mo>=</mo><mi>b</mi></math></span></p></blockquote></li>",
    "table-after-text": "<p>The gate:</p><table><thead><tr><th>a</th>",
}


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.slow
def test_pages_that_once_came_out_wrong(small, name):
    html = flat(small.article((ROOT / "tests" / "pages" / f"{name}.md").read_text("utf-8")))
    assert PAGES[name] in html
    assert "title" not in tree_of(html).text_content()


@pytest.mark.parametrize("name", ["obsidian-embed", "quarto-div"])
def test_another_tools_syntax_is_refused(name):
    [problem] = parse((ROOT / "tests" / "pages" / f"{name}.md").read_text("utf-8")).problems
    assert problem.line == 1


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("{{ and.corrections }} in {{and.passes}}", "<p>18 in 9</p>"),
        ("{{ and.accuracy | percent }}, {{ and.margin }}, {{ and.weights }}", "100%, 0.243, 3, 2"),
        ("`{{ and.nope }}` and `$a` or `$b`", "<code>{{ and.nope }}</code> and <code>$a</code>"),
        ("$x^{{2}} = {{ and.accuracy | percent }}$", "<mtext>100%</mtext>"),
        ("[TOC]\n### *A*", '<ul class="toc"><li class="h3"><a href="#a"><em>A</em></a>'),
        ("[top](#top) [home](./)", 'href="./index.html"'),
        (
            "/// figure | points\n    scenario: and\n\n    seed: 3\n\nNote: a\n///",
            "media/and-points-seed-3",
        ),
        ('??? note "Why {{ and.passes }}?"\n    Because.', "<details><summary>Why 9?</summary>"),
        ("[go](playground.html#scenario=and&step={{ and.corrections }})", "step=18"),
        ("[go]\n\n[go]: playground.html#step={{ and.corrections }}", "step=18"),
        ('<p title="{{ and.passes }}">{{ and.passes }}</p>', '<p title="9">9</p>'),
        (
            "1. > " + block("points", "and").replace("\n", "\n   > ").rstrip("> \n"),
            "</figure></blockquote></li>",
        ),
        ("a[^1]\n\n[^1]:\n    " + block("points", "and").replace("\n", "\n    "), "</figure><p>"),
    ],
)
@pytest.mark.slow
def test_numbers_links_and_figures(small, markdown, html):
    assert html in flat(small.article(markdown))


def test_an_error_is_on_the_line_of_its_cause(small):
    lines = [
        "The word gone, and `a",
        "b` <!-- c",
        "d --> $x",
        "y$  ",
        "*e [gone] and",
        "[f](lost.png)* {{ and.nope }}",
        "",
        "[gone]: gone",
        "",
        "> - $$",
        ">   a \\\\ % b",
        ">   \\nope",
        ">   $$",
        "",
        "<table>",
        '<tr><td><img src="away.png">',
        "</table>",
    ]
    errors = small.errors({"content/index.md": "\n".join(lines)}).splitlines()
    found = {(re.findall("gone|lost|nope|away", e)[0], int(e.split(":")[1])) for e in errors}
    assert found == {("lost", 6), ("nope", 6), ("gone", 8), ("nope", 12), ("away", 16)}


PIECES = [
    *("\n", "\n", "\n\n", " ", "    ", "\t", "a", "1", "é", "> ", "- ", "1. ", ": ", "# ", "---", "="),
    *("`", "```", "$", "$$", "\\", "\\\\", "\\(", "\\)", "\\[", "\\]", "{", "}", "%", "&", "_", "^", "*"),
    *("[", "]", "(", ")", "![", "[^a]", "[^a]: ", "[a]: ", "@a", "{{", "}}", "{#a}", "{: .a b}", "~~"),
    *("|", "|-|", "!!! a", "??? ", "[!a]", "/// figure", "///", '"', "<", ">", "<!--", "-->", "&#2;"),
    *("<div>", "</div>", "<p a=b", "<script>", "</script>", "</body>", "<details>", "\x02"),
    *("\\begin{align}", "\\end{align}", "\\bbox", "\\color", "\\\\[1pt]", "\\left", "^[", "{:toc}", "\\text", "\\tag", "\\label", "\\ref{a}", "\\def", "\\let", "#1"),
]  # fmt: skip


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=20), st.booleans())
@pytest.mark.slow
def test_any_text_converts_or_is_refused_in_words(pieces, is_deck):
    prose = parse(text := "".join(pieces), is_deck)
    set_maths(body := tree_of(prose.html), {}, "page", Problems())
    assert not re.search("[\x02\x03]|wzxhzdk|klzzwxh", prose.html)  # Python-Markdown's own marks.
    assert len(body.xpath("//x-block")) == len(prose.blocks)
    assert all(1 <= line <= text.count("\n") + 1 for line, _ in prose.problems)
