"""What an author writes, and what the build makes of it."""

import io
import json
import re
import shlex
import zipfile
from html import escape, unescape
from xml.etree import ElementTree

import pytest
from lxml.html import fromstring
from PIL import Image
from support import HOSTILE, block, command


def test_every_error_comes_at_once_with_its_line(small):
    lines = [
        "{{ and.corections }}",
        "{{ adn.passes }}",
        "{{ and }}",
        "$\\fraq{1}{2}$",
        "$\\frac{1}{2$",
        "[a](misssing.md)",
        "[b](#hedding)",
        "[c](playground.html#scenario=nad)",
        "[d](/index.html)",
        "/// figur | points",
    ]
    figures = block("trials", "and") + block("points", "onw") + block("points", "and", pases=3)
    errors = small.errors(
        {
            "content/site.toml": 'titel = "x"\ndate = "1 May"\n[colours.dark]\npnik = "#fff"\n',
            "content/scenarios.toml": '[and]\npoints = "and"\norder = "file"\n'
            "expect = { passes = 5, acuracy = 1, accuracy = { max = 0.6 } }\n"
            '[own]\npoints = "own.cvs"\neta = -1\nsed = 3\n',
            "content/index.md": "\n\n".join([*lines, "## Heading", figures]),
            "content/missing.md": "Here.",
        }
    ).splitlines()
    for place, words in [
        ("site.toml:1", 'Did you mean "title"'),
        ("site.toml:2", "2026-11-01"),
        ("site.toml:4", 'Did you mean "colours.dark.pink"'),
        ("scenarios.toml:4", "passes = 5, but the run gives 9"),
        ("scenarios.toml:4", 'Did you mean "accuracy"'),
        ("scenarios.toml:4", '{"max": 0.6}, but the run gives 1.0'),
        ("scenarios.toml:6", 'Did you mean "own.csv"'),
        ("scenarios.toml:7", 'eta: "-1"'),
        ("scenarios.toml:8", 'Did you mean "seed"'),
        ("index.md:1", 'Did you mean "corrections"'),
        ("index.md:3", 'Did you mean "and"'),
        ("index.md:5", "scenario.number"),
        ("index.md:7", r'Did you mean "\frac"'),
        ("index.md:9", "braces"),
        ("index.md:11", 'Did you mean "missing.html"'),
        ("index.md:13", 'Did you mean "heading"'),
        ("index.md:15", 'Did you mean "and"'),
        ("index.md:17", "sub-path"),
        ("index.md:19", 'Did you mean "figure"'),
        ("index.md:23", 'Did you mean "trails"'),
        ("index.md:30", 'Did you mean "own"'),
        ("index.md:37", 'Did you mean "passes"'),
    ]:
        assert any(line.startswith(f"content/{place}: ") and words in line for line in errors), (
            place
        )
    assert len(errors) == 22


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("content/site.toml", "\ntitle = “Mine”", "site.toml:2: .*straight quotes"),
        ("content/scenarios.toml", '[a]\npoints = "data\\my.csv"', "scenarios.toml:2: .*Write /"),
        (
            "content/own.csv",
            "a,b,c\n1,2,x\n1,oops,y\n2,3,y\n",
            'scenarios.toml:5: .*own.csv: line 3: "oops"',
        ),
        (
            "content/index.md",
            "/// figure | points\n    scenario: and\n",
            "index.md:1: .*no closing line",
        ),
        (
            "content/index.md",
            block("points", "and", "{{ and.x }}"),
            'index.md:4: unknown number "x"',
        ),
        (
            "content/index.md",
            block("points", "and", name="a") + block("trails", "and", name="a"),
            "`name:`",
        ),
        ("content/index.md", "[x](javascript:alert(1))", "broken link"),
        ("content/figures.md", "Mine", "makes its own figures.html"),
        ("content/slides.md", "## Hard\n\n![x](own.csv)", 'slides.md:1: slide 1: .*"own.csv"'),
        ("templates/parts/footer.html", "\n{{ nothing }}", "footer.html:2: 'nothing' is undefined"),
        ("templates/parts/footer.html", "\n\n{% if %}", "footer.html:3: "),
    ],
)
@pytest.mark.slow
def test_other_mistakes(small, name, text, message):
    assert re.search(message, small.errors({name: text}))


@pytest.mark.slow
def test_the_masthead(small):
    assert 'class="back"' not in small.build()["index.html"].decode()
    settings = 'kicker = "Experiment"\nnumber = 107\ndate = 2026-11-01\nback_link = "../"\n'
    html = small.build({"content/site.toml": settings + 'base_url = "https://example.org/e"'})[
        "index.html"
    ]
    for words in (
        b"Experiment 107",
        b"1 November 2026",
        b'class="back" href="../"',
        b"example.org/e/index.html",
    ):
        assert words in html


@pytest.mark.slow
def test_more_pages_and_their_images(small):
    files = small.build(
        {
            "content/index.md": "[Notes](more/notes.md#part)",
            "content/more/notes.md": "# My notes\n\n## Part\n\n![A bird](<a bird.png>) "
            "[Home](../index.md)\n\n" + block("points", "and", "See [above](#part)."),
            "content/more/a bird.png": b"picture",
            "content/unlinked.txt": "private",
            "content/.draft.md": "{{ broken }}",
        }
    )
    assert b'href="more/notes.html#part"' in files["index.html"]
    for words in (
        b"<title>My notes",
        b'href="../assets/essay.css"',
        b'src="../media/and-points-page.svg"',
    ):
        assert words in files["more/notes.html"]
    assert b'href="more/notes.html#part"' in files["figures.html"]
    assert files["more/a bird.png"] == b"picture"
    assert "unlinked.txt" not in files
    assert not [name for name in files if name.endswith(".gif") or "own" in name]


def test_every_way_of_naming_a_picture_publishes_it(small):
    names = ["a.png", "b.png", "c.png", "d.png"]
    small.write(
        {f"content/{name}": b"picture" for name in names} | {"templates/css/bg.png": b"picture"}
    )
    small.write({"templates/css/custom.css": "body { background: url('bg.png') }"})
    html = '<IMG SRC="a.png" srcset="b.png 2x, c.png 3x"> <video poster=d.png></video>'
    assert {*names, "assets/bg.png"} <= small.build(
        {"content/index.md": html, "content/~$index.md": b"\0"}
    ).keys()


def test_a_file_that_no_stylesheet_names_is_not_published(small):
    files = small.build(
        {"templates/css/notes.txt": "private", "templates/css/custom.css~": "private"}
    )
    assert b"private" not in files.values()


@pytest.mark.slow
def test_overriding_one_template_stylesheet_and_colour(small):
    files = small.build(
        {
            "templates/parts/footer.html": "<footer>Mine</footer>",
            "templates/essay.html": '{% extends "bundled/essay.html" %}'
            "{% block head %}<!--x-->{% endblock %}",
            "templates/css/custom.css": "h1 { color: teal }",
            "content/site.toml": '[colours.light]\npink = "#0A0"',
            "content/index.md": block("points", "and"),
        }
    )
    assert b"<footer>Mine</footer>" in files["index.html"]
    assert b"<!--x-->" in files["index.html"]
    assert files["assets/essay.css"].endswith(b"h1{color:teal}")
    assert b"--pink:#00aa00;--pink-text:#00aa00" in files["assets/essay.css"]
    assert b"#00aa00" in files["media/and-points.svg"]


def test_nothing_outside_the_content_folder_is_published(small):
    small.write({"secret.csv": "1,2,a\n3,4,b\n"})
    (small.folder / "content" / "link.csv").symlink_to(small.folder / "secret.csv")
    (small.folder / "content" / "page.md").symlink_to(small.folder / "secret.csv")
    errors = small.errors(
        {
            "content/index.md": "[a](../secret.csv) ![b](link.csv)",
            "content/scenarios.toml": '[a]\npoints = "../secret.csv"\n[b]\npoints = "link.csv"',
        }
    )
    assert errors.count("lies outside") == 5


@pytest.mark.slow
def test_columns_that_no_run_uses_stay_private_unless_the_file_is_linked(small):
    files = {
        "content/own.csv": "pupil,a,b,kind\nSecret Name,0,0,no\nOther,2,2,yes\n",
        "content/scenarios.toml": '[own]\npoints = "own.csv"\nlabel = "kind"',
        "content/index.md": block("points", "own"),
    }
    assert not any(b"Secret Name" in data for data in small.build(files).values())
    assert (
        b"Secret Name"
        in small.build({"content/index.md": "[data](own.csv)"})["assets/scenarios.js"]
    )


@pytest.mark.slow
def test_users_text_stays_text(small):
    cell = '"' + HOSTILE.replace('"', '""') + '"'
    figure = block("animation", "own", "</script><img src=x> & _x", title=HOSTILE)
    files = small.build(
        {
            "content/site.toml": "".join(
                f"{key} = {json.dumps(HOSTILE)}\n" for key in ("title", "author", "description")
            ),
            "content/own.csv": f"{cell},b,kind\n0,0,{cell}\n2,2,=yes\n",
            "content/index.md": figure,
            "content/slides.md": "## <b>Title</b> & é\n\n" + figure + "Notes: <i>x</i>",
        }
    )
    for name in ("index.html", "figures.html", "slides.html", "playground.html"):
        html = files[name].decode()
        assert html.count("</script>") == html.count("<script")
        assert not re.search("<b>[$T]|<img src=x|<i>", html)
        assert HOSTILE in unescape(html)
    assert b"<" not in files["assets/scenarios.js"]
    [svg] = [data for name, data in files.items() if name.endswith("-dark.svg")]
    assert HOSTILE in ElementTree.fromstring(svg)[0].text
    slide = zipfile.ZipFile(io.BytesIO(files["slides.pptx"])).read("ppt/slides/slide1.xml").decode()
    assert escape("<b>Title</b> & é") in slide


@pytest.mark.parametrize(
    ("kind", "options"), [("animation", {"every": 2}), ("trails", {"standardize": "true"})]
)
@pytest.mark.slow
def test_the_figure_pages_command_makes_that_figure(small, kind, options):
    figure = block(
        kind, "and", title=HOSTILE, points="own.csv", classes="yes, no", name="mine", **options
    )
    files = small.build({"content/index.md": figure})
    words = shlex.split(
        unescape(re.findall("<pre>(only-when-wrong.*)</pre>", files["figures.html"].decode())[0])
    )
    ending = "gif" if kind == "animation" else "svg"
    command(*words[1:], "--size", "1280x720", "-o", f"again.{ending}", cwd=small.folder)
    assert (small.folder / f"again.{ending}").read_bytes() == files[f"media/mine.{ending}"]


def test_the_essay_has_what_the_interface_promises(essay):
    with Image.open(essay / "media" / "gap.gif") as gif:
        assert gif.n_frames == 28
    for page in ("index", "how-wrong", "playground", "slides", "figures"):
        html = (essay / f"{page}.html").read_text("utf-8")
        for address in re.findall(r'(?:href|src|srcset|data-film)="(?!https:)([^"#]+)', html):
            assert (essay / address).is_file(), address
    assert "After 26 corrections, pass 5" in (essay / "index.html").read_text("utf-8")


def test_the_command_speaks_the_figures_language(small):
    files = small.build({"content/index.md": block("points", "and", language="de")})
    assert b"only-when-wrong chart points and --language de " in files["figures.html"]


def test_headings_are_for_readers_and_captions_keep_their_paragraphs(small):
    page = block("points", "own", "One.\n\nTwo.") + block("points", "and", title="Mine")
    files = small.build({"content/index.md": page + block("points", "and")})
    tree = fromstring(files["figures.html"])
    assert tree.xpath("//h2/text()") == ["The points alone", "Mine", "AND gate: the points alone"]
    caption = tree.find_class("caption")[0]
    assert (caption.text.strip(), caption.xpath("p/text()")) == ("One.", ["Two."])
    assert caption.getnext().text_content() == "See it in place"


def test_the_essays_front_matter_gives_its_title(small):
    html = small.build({"content/index.md": "---\ntitle: Week <1>\n---\nA."})["index.html"].decode()
    for tag in ("<title>", "<h1>", 'og:title" content="', "title = {"):
        assert re.search(re.escape(tag) + "Week &lt;1&gt;", html), tag


def test_a_number_that_the_learner_lacks_is_not_blamed_on_the_points(small):
    scenario = '[net]\npoints = "parity"\nrule = "network"\npasses = 1\n'
    page = "{{ net.weights }}\n\n{{ net.margin }}"
    errors = small.errors({"content/scenarios.toml": scenario, "content/index.md": page})
    assert errors.splitlines() == [
        "content/index.md:1: net has no weights.",
        "content/index.md:3: net has no margin, since no line separates its points.",
    ]
