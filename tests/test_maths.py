"""TeX as LaTeX, MathJax and KaTeX take it."""
# ruff: noqa: E501  A case reads best on one line.

import re

import pytest
from fontTools.ttLib import TTFont
from support import ROOT

from site_builder.errors import Problems
from site_builder.markup.page import parse
from site_builder.markup.tree import tree_of
from site_builder.maths.mathml import set_maths
from site_builder.maths.styles import BASIC, INVISIBLE

SHAPES = {"msub": "_", "msup": "^", "munder": "↓", "mover": "↑", "menclose": "□", "mtr": "/"}


def typeset(markdown):
    prose, problems = parse(markdown), Problems()
    assert prose.problems == []
    set_maths(body := tree_of(prose.html), {}, "page", problems)
    return body, problems.found


def sketch(node):
    """Its text, with a sign before each script, row and enclosure, and «» around a display."""
    inner = (node.text or "") + "".join(sketch(child) + (child.tail or "") for child in node)
    inner = re.sub(rf"[\s{INVISIBLE}]", "", inner)
    return f"«{inner}»" if node.get("display") else SHAPES.get(node.tag, "") + inner


PAGES = {
    "arg-refused": "arg_maxwL",
    "bare-align": "«/a=b(1)/c=d(2)»",
    "bold-lost": "𝐰+_𝐰𝐢+𝐰+𝟙",
    "bracket-display-in-list": "Thesumis«z=_w1_x1+b»Inaline«_a1=b»too.",
    "decorations-lost": "«↓↓_w1_x1+_w2_x2+b⏟z↑x+y+z\u0332□w=0□xa≠b»«/a=1/b=2»",
    "display-linebreak-lost": "«/a=1/b=2»",
    "doubled-backslash-delimiters": "Let_w1=0hold.",
    "equation-env": "«/a=b(1)»",
    "escaped-star": "^w∗⋅_xi",
    "gather-env": "«/a=b(1)/c=d(2)»",
    "katex-aliases": "a⇒ba→bx∈ℝargmina<b",
    "math-fence": "«z=_w1x»Inline_a1form.",
    "maths-inside-text": "«y=1ifz>0»After.«y=0ifz<0»",
    "newcommand-later-formula": "Take𝐰.",
    "sign-after-brace": "y∈{−1,+1},[−1,1],w:=w+x,«f={/1z>0/−1else»",
    "spaced-dollars": "Let_w1=ηxhold,and_b1too.",
    "tag-glued": "«/a≥kγ(1)»«/a=b(2)/≤k^R2(3)»",
}
CASES = {
    (ROOT / "tests" / "pages" / f"{name}.md").read_text("utf-8"): want
    for name, want in PAGES.items()
} | {
    "$a_1 * b_2 * c$": "_a1∗_b2∗c",
    r"$\text{<b> a_b} < 1$": "<b>a_b<1",
    r"$n\_iter$ $\mathrm{a\_b}$": "n_itera_b",
    "$50% + 1$ $$p = 5% % a remark$$": "50%+1«p=5%»",
    "$$\n\\begin{aligned} a &= b \\\\\n- c &= d \\\\\n\n\\end{aligned}\n$$": "«/a=b/−c=d»",
    "> $$\n> a\n> =\n> b\n> $$": "«a=b»",
    r"\\[ a \\\\ \\{b\\} = c \\]": "«/a/{b}=c»",
    r"$$\large a \\\\ b$$": "«/a/b»",
    r"So: $$a = b$$": "So:«a=b»",
    r"\begin{eqnarray} a &=& b \nonumber \\ c &=& d \end{eqnarray}": "«/a=b/c=d(1)»",
    r"$$\begin{split} a \tag{Ü*} \\ b \end{split}$$": "«//a/b(Ü*)»",
    r"$$\begin{aligned} a &= b \tag{x} \\ &= c \tag*{$\ast$} \end{aligned}$$": "«/a=b(x)/=c∗»",
    r"$$\begin{align} a \end{align} \tag 7$$": "«//a(7)»",
    "\\ref{größe}, \\eqref{b}\n\n$$a \\label{größe}$$\n\n$$b$$ {#eq-c}\n\n$$c \\tag{A}\\label{b}$$": (
        "1,(A)«/a(1)»«/b(2)»«/c(A)»"
    ),
    r"$$\mathop{\rm am}\limits_w \DeclareMathOperator*{\E}{\mathbb{E}} \E_x$$": "«↓amw↓𝔼x»",
    "\\newcommand{\\R}[2][n]{\n  #2^#1\n}\n\n$\\R x \\R[m]{y}$": "^xn^ym",
    r"$\let\old\phi \renewcommand\phi{\old'} \def\p#1#2{#2#1} \p a\phi$": "^ϕ′a",
    "$$$a_1$$$ $ dx $ \\\\(dx, dy\\\\)": "_a1dxdx,dy",
    '<script type="math/tex; mode=display">a<b</script>': "«a<b»",
    "\\(2\\) $a$, \\(3\\)": "(2)a,3",
    "```{math}\n:label: b\na\n```\n\\eqref{b}": "«/a(1)»(1)",
    r"$\\{a\\}$ $\left\\{b\right.$ $\\|c\\|\\,d$ $\\frac12$": "{a}{b‖c‖d12",
    r"$$a\\max$$ $\begin{matrix}b\\|c|\\{d}\end{matrix}$": "«/a/max»/b/|c|/d",
    "$$a \\\\\\\nb\\\nc$$": "«/a/bc»",
    r"$$\boxed{a \\ b} \left( c \\ d \right) e_{f \\ g}$$": "«□/a/b(/c/d)_e/f/g»",
    r"$\left< a \right> \big{(} \big. \not\!\in \smash[b]{c}$": "⟨a⟩(∉c",
    r"$\mbox{\boldmath $a$} \boldsymbol{\mathrm{b}} \text{\rm c}$": "𝒂𝐛c",
    r"$$\mathop{\rm a}\nolimits_b \hspace{9px} \dotsb$$": "«_ab⋯»",
    r"$\begin{aligned}[t] a \end{aligned} \begin{pmatrix*}[r] b \end{pmatrix*}$": "/a(/b)",
    r"$\begin{array}{*{2}{c}@{\,}p{1cm}} a \end{array} \begin{array}\\ b \end{array}$": "/a/b",
    r"$$\begin{align} a \end{align} \begin{equation} b \end{equation}$$": "«/a(1)»«/b(2)»",
    r"$$\begin{align} a \\ b \end{align}.$$ $$c \tag 1.2$$": "«/a(1)/b.(2)»«/c(1.2)»",
    r"$$a \label{a}$$ \begin{subequations}\label{all} \begin{align} b \\ c \label{c} \end{align} \begin{equation} d \end{equation} \end{subequations} $$e \label{e}$$ \eqref{all} \eqref{c}": (
        "«/a(1)»«/b(2a)/c(2b)»«/d(2c)»«/e(3)»(2)(2b)"
    ),
    r"$\colorbox{red}{if $a_{1}$} \bbox[1pt]{b}$": "if_a1b",
}


@pytest.mark.parametrize("markdown", CASES)
def test_maths(markdown):
    body, problems = typeset(markdown)
    assert (sketch(body), problems) == (CASES[markdown], [])


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("$$\n\\newcommand{\\a}{\nb}\n\\a \\\\\n\\fraq12\n$$", r'page:5: .*Did you mean "\\frac"'),
        (r"$\nonesuch$", r"page:1: .*Define it with \\newcommand"),
        (r"$\frac{1}{2$", "page:1: .*braces"),
        (r"$\def\a{\a\a}\a$", "page:1: .*never ends"),
        (r"$\def\a#1{#1}\a$", "page:1: .*lacks an argument"),
        ("$$a \\label{one}$$\n\nSee\n\\eqref{onw}", 'page:4: .*Did you mean "one"'),
        ("$$a \\label{x}$$\n\n$$b \\label{x}$$", "page:3: .*given twice"),
        ("\\begin{itemize}\n\\end{itemize}", 'page:1: .*unknown environment "itemize"'),
        ("\\begin{subequations}\na\n\\end{subequations}", "page:1: .*only numbered environments"),
        ("$$\\begin{align}a\n\\end{align}\n\\begin{align}\n\\no\\end{align}$$", "page:4: "),
        (r"$\color{reddish} a$", 'unknown colour "reddish"'),
        (r"$\bbox[position:fixed]{a}$", "not `position`"),
        ("$a" + "{" * 3000 + "}" * 3000 + "$", "limit is 30"),
        ("$" + r"\sqrt" * 20_000 + " x$", "limit is 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_maths(markdown, message):
    [problem] = typeset(markdown)[1]
    assert re.search(message, problem)


@pytest.mark.parametrize("sign", ["%", r"\%", "&", r"\_", "#", r"\$", r"\{", r"\}"])
def test_text_keeps_the_space_after_a_sign(sign):
    body, problems = typeset(rf"$\text{{50{sign} of points}}$")
    assert (body.text_content().split(), problems) == ([f"50{sign[-1]}", "of", "points"], [])


@pytest.mark.parametrize(
    ("tex", "css"),
    [
        (r"\color{darkgreen} a", "color:#006400"),
        (r"\textcolor{#0f0}{a}", "color:#00FF00"),
        (r"\colorbox{red!20}{a}", "padding:0.3em;background:#ffcccc;color:#000"),
        (r"\fcolorbox{blue}{white}{a}", "border-style:solid;border-color:#0000FF"),
        (r"\bbox[#abc, 8px]{a}", "padding:0.5em;background:#aabbcc"),
        (
            r"\bbox[border: 1pt dashed rgb(1, 2, 3)]{a}",
            "0.1em;border-style:dashed;border-color:#010203",
        ),
    ],
)
def test_a_colour_or_a_box_reaches_what_it_holds_and_no_more(tex, css):
    body, problems = typeset(f"${{{tex}}} b$")
    [styled] = body.xpath("//*[@style]")
    assert (styled.text_content(), problems) == ("a", [])
    assert css in styled.get("style")


def test_a_length_after_a_line_break_makes_room_under_that_row():
    body, problems = typeset(r"$$a & b \\[5pt] c \\ [-1cm] d \\ [1, 2] \\[1em]$$")
    rows = [
        [re.findall("padding-bottom:(.*?);", c.get("style")) for c in row]
        for row in body.iter("mtr")
    ]
    assert (rows, problems) == ([[["0.75em"]] * 2, [["0em"]], [[]], [[]]], [])
    assert sketch(body) == "«/ab/c/d/[1,2]»"


@pytest.mark.slow
def test_macros_of_the_site_reach_every_page_and_a_pages_own_do_not(small):
    files = {
        "content/site.toml": "[macros]\nw = '\\mathbf{w}'\n'\\twice' = '#1#1'",
        "content/index.md": "$\\def\\own{1} \\twice\\w$",
        "content/slides.md": "## A\n\n$$\\w$$",
    }
    built = small.build(files)
    assert "𝐰𝐰" in tree_of(built["index.html"].decode()).getparent().text_content()
    assert 'alttext="\\mathbf{w}"' in built["slides.html"].decode()
    assert "other.md:1" in small.errors({"content/other.md": "$\\own$"})
    quoted = {"content/site.toml": '[macros]\nw = "\\beta"'}
    assert re.search("site.toml:2: .*single quotes", small.errors(quoted))


def characters_of(name):
    font = TTFont(ROOT / "templates" / "fonts" / f"stix-two-math{name}.woff2")
    return set(map(chr, font.getBestCmap()))


def test_each_formula_of_a_course_is_whole_in_one_font_file():
    body, problems = typeset((ROOT / "tests" / "formulas.md").read_text("utf-8"))
    small, rich = characters_of(""), characters_of("-rich")
    assert problems == []
    formulas = list(body.iter("math"))
    assert len(formulas) > 55
    assert set(BASIC) <= small
    for math in formulas:
        needed = set(math.text_content()) - set(INVISIBLE + "\ufe00\ufe01")
        assert needed <= (rich if "rich" in math.classes else small)


def test_an_array_in_an_eqnarray_keeps_its_columns():
    array = r"\left\{\begin{array}{lll} 0 & \mbox{if } & x \end{array}\right."
    body, problems = typeset(rf"$$\begin{{eqnarray}} y & = & {array} \tag{{1}}\end{{eqnarray}}$$")
    # The outer row also has its number, and a cell to balance that.
    assert ([len(row) for row in body.iter("mtr")], problems) == ([4, 3], [])


def test_numbers_stand_in_one_column_however_many_a_line_has():
    body, _ = typeset(r"\begin{align} a &= b && c \\ d \\ e &= f \nonumber \end{align}")
    assert [len(row) for row in body.iter("mtr")] == [6, 6, 6]
    assert [row[-1].text_content() for row in body.iter("mtr")] == ["(1)", "(2)", ""]


def test_a_remark_beside_an_aligned_line_stands_off():
    body, _ = typeset(r"$$a &= b && \text{why}$$")
    room = ["padding-left:1.5em" in cell.get("style") for cell in body.iter("mtd")]
    assert room == [False, False, True, False]


@pytest.mark.parametrize("markdown", ["$n % 2 = 0$", r"\(i % k\)", "$$n % 2 = 0$$"])
def test_a_percent_sign_that_would_hide_the_rest_of_a_formula_is_named(markdown):
    [problem] = typeset(markdown)[1]
    assert r"Write `\%`" in problem
