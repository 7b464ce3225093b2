"""Remarks and drafts stay private. Where a draft is in doubt, the build stops."""
# ruff: noqa: E501  A case reads best on one line.

import io
import zipfile

import pytest
from support import block, tree

from site_builder.content.project import find_project
from site_builder.errors import UserError
from site_builder.markup.page import parse
from site_builder.site.build import Builder

DRAFT = "---\ndraft: true\n---\n# Secret\n\n![a](secret.png)\n\n" + block("points", "own")


def previewed(small):
    return Builder(find_project(small.folder)).build(wants_draft=lambda _: True).files


def leaks(files):
    parts = dict(files)
    if "slides.pptx" in files:
        archive = zipfile.ZipFile(io.BytesIO(files["slides.pptx"]))
        parts |= {name: archive.read(name) for name in archive.namelist()}
    return [name for name, data in parts.items() if b"secret" in (name.encode() + data).lower()]


@pytest.mark.slow
@pytest.mark.parametrize("is_deck", [False, True])
@pytest.mark.parametrize(
    "markdown",
    [
        "<!-- {{ and.nope }} secret -->ok",
        "a <!-- b\n\n# secret\n\n```\n--> ok",
        "- a <!--\n\nsecret\n--> ok",
        "> <!--\nsecret\n-->\nok",
        "## ok <!--\nsecret -->",
        "a\n<!-- secret -->\nok",
        "| ok |\n|-|\n<!-- | secret |\n| secret | -->\n| <!-- secret | --> |",
        "<div>\n<!-- a\n\nsecret -->\nok</div>",
        "<pre>ok <!-- secret --></pre>",
        "ok <code>a <!-- secret --></code>",
        '![ok <!-- secret -->](a "<!-- secret -->") <b title="<!-- secret -->">b</b>',
        '!!! note "ok <!-- secret -->" <!-- secret -->\n    a',
        "/// figure | a <!-- secret -->\n  <!-- b: secret -->\n  c: d <!-- secret -->\nok <!-- secret -->\n///",
        "ok ` a\nb <!-- secret `c` secret -->",
        "ok ` a\n<!-- secret --> *and* `b`",
        "ok, it`s <!-- secret `a` secret -->",
        "- ok `` a\n  <!-- ``secret``\n\nsecret -->",
        "| ok ` | <!-- secret `a` secret --> |\n|-|-|",
        "ok $a <!-- b$ secret -->",
        "ok\n$$\na <!-- b\n$$\n\nsecret -->",
        "ok \\(a <!-- b\\)\n\nsecret -->",
        "ok <code>a <!-- b</code> secret -->",
        "ok $a <!-- secret --> b$",
        "ok $a % secret$",
        "ok $$ a = b % secret $$",
        "ok\n$$\na = 2% secret remark, $5\n\\\\% secret\n$$",
        "ok\n```math\na % secret\n```",
        "ok ![$a % secret$](b)",
        "ok\n\n[^a]: secret [b](secret.png)[^c]\n\n    more secret\n[^c]: secret",
        "ok\n[^a]: secret",
        "ok\n\n[//]: # (secret)\n[unused]: secret.png",
        "---\nremark: secret\n# secret\n---\nok",
        "---\ntitle: a <!-- secret -->\n---\nok",
    ],
)
def test_remarks_are_dropped(markdown, is_deck):
    prose = parse(markdown, is_deck)
    assert "secret" not in repr(prose)
    assert "ok" in prose.html
    assert prose.problems == []


def test_code_may_show_a_comments_marks():
    html = parse("`<!--` opens, `` <!-- ``, `a <!-- b\nc -->` and `-->`s").html
    assert (html.count("</code>"), html.count("&lt;!--")) == (4, 3)


def test_a_comment_in_code_or_a_script_is_no_remark(small):
    script = '<script>\n<!--\nlet a = "<!-- b -->";\n//-->\n</script>'
    html = small.article(f"`<!-- c -->`\n\n    <!-- d -->\n\n{script}\n\ne {script}")
    assert html.count(script) == 2
    assert "&lt;!-- c --&gt;" in html
    assert "&lt;!-- d --&gt;" in html


@pytest.mark.slow
def test_what_is_not_published(small):
    names = ["README.md", "notes/readme.de.md", "_plan.md", "_old/a.md", "secret.png"]
    files = {f"content/{name}": "Secret {{ nope }}" for name in names} | {
        "content/wip.md": DRAFT,
        "content/hugo.md": "+++\ndraft = true\n+++\nSecret",
        "content/obsidian.md": "---\nDate of birth: 1958\nDraft: true\n---\nSecret",
        "content/jekyll.md": "---\npublished: False\n---\nSecret",
        "content/own.csv": "secret,b,kind\n0,0,no\n2,2,yes\n",
        "content/index.md": "<!-- [a](_plan.md) -->\n\n[^old]: "
        + block("points", "own").replace("\n", "\n    "),
        "content/slides.md": "## A\n\n$$a % secret\n$$ <!-- secret -->\n\n[^a]: secret",
    }
    assert leaks(small.build(files)) == []


def test_a_link_publishes_a_readme_and_what_that_links_to(small):
    files = small.build(
        {
            "content/index.md": "[a](README.md)",
            "content/README.md": "[b](_more/b.md) ![c](_c.png)",
            "content/_more/b.md": "[home](../index.md)",
            "content/_more/secret.md": "Secret",
            "content/_c.png": b"picture",
        }
    )
    assert {"README.html", "_more/b.html", "_c.png"} <= files.keys()
    assert leaks(files) == []


@pytest.mark.parametrize(
    ("address", "words"),
    [("wip.md#secret", "is a draft"), ("wip.html", "is a draft"), ("wip%2Emd", "source")],
)
@pytest.mark.slow
def test_a_link_to_a_draft_is_an_error(small, address, words):
    files = {"content/wip.md": DRAFT, "content/index.md": f"a\n[b]({address})"}
    [error] = small.errors(files).splitlines()
    assert error.startswith("content/index.md:2: ")
    assert words in error


@pytest.mark.slow
def test_a_preview_marks_drafts_and_writes_none(small):
    small.write({"content/secret.png": b"picture"})
    small.build({"content/wip.md": DRAFT.replace("true", "false")})
    assert leaks(tree(small.out))
    small.write({"content/wip.md": DRAFT})
    served = previewed(small)
    assert b"Draft. This page is not published." in served["wip.html"]
    assert b"Draft." not in served["index.html"]
    assert leaks(tree(small.out)) == []


def test_an_essay_that_is_a_draft_is_only_previewed(small):
    assert "essay is a draft" in small.errors({"content/index.md": "---\ndraft: yes\n---\nSecret"})
    assert b"Secret" in previewed(small)["index.html"]
    assert not small.out.exists()
    small.write({"content/site.toml": 'titel = "A"'})
    with pytest.raises(UserError, match='unknown key "titel"'):
        previewed(small)


def test_a_title_keeps_its_quotes():
    [figure] = parse(
        '/// figure | a\n  title: "Good" versus "bad"\n  name: "b"\n///'
    ).blocks.values()
    assert [each.value for each in figure.settings] == ['"Good" versus "bad"', "b"]


@pytest.mark.parametrize(
    "top",
    [
        "<!-- markdownlint-disable -->\n---\ndraft: true\n---",
        "\n<!-- a\n\nb --> <!-- c -->\n\n+++\ndraft = true\n+++",
        "\u200b\ufeff---\ndraft: true\n---",
        "---\ndraft: true # for now\n---",
    ],
)
def test_a_plain_draft_is_private(top):
    prose = parse(f"{top}\nSecret")
    assert (prose.front.draft, prose.problems) == (True, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("---\ndraft = true\n---", 2),
        ('---\ntitle = "A"\npublished = false\n---', 3),
        ("# A title\n\n---\ndraft: true\n---", 4),
        ("---\ntitle: A\n---\n---\ndraft: true\n---", 5),
        ("----\ndraft: true\n----", 2),
        ("—\ndraft: yes\n—", 2),
        ("    ---\n    draft: true\n    ---", 2),
        ("--- draft: true ---", 1),
        ("Title: A\nStatus: draft", 2),
        ('{\n  "title": "A",\n  "draft": true\n}', 3),
        ('{"title": "A", "draft": true}', 1),
        ("<!-- draft: true -->", 1),
        ("---\ndraft: true\ndraft: false\n---", 2),
        ("---\ntitle: A\n\nparams:\n    draft: true\n---", 5),
        ("+++\n[extra]\ndraft = true\n+++", 3),
        ("---\ndarft: true\n---", 2),
        ("---\nisDraft: true\n---", 2),
        ("---\npublish: false\n---", 2),
        ("---\nprivate: true\n---", 2),
        ("---\nEntwurf: ja\n---", 2),
    ],
)
def test_a_doubtful_draft_is_an_error(top, line):
    [problem] = parse(f"{top}\n\nSecret").problems
    assert (problem.line, "`draft: true`" in problem.message) == (line, True)


@pytest.mark.parametrize(
    "text",
    [
        "---\ndraft: false\nunpublished: false\nstatus: final\n---",
        "---\ntitle: A\n# draft: true\n---",
        "---\ntitle: Draft\n---",
        "Write\n```yaml\n---\ndraft: true\n---\n```",
        "Write\n\n    draft: true",
        "`draft: true`\n\nDraft: true stories, told again.",
    ],
)
def test_a_page_may_speak_of_drafts(text):
    prose = parse(text)
    assert (prose.front.draft, prose.problems) == (False, [])


def test_a_doubtful_draft_stops_the_build(small):
    errors = small.errors({"content/wip.md": "---\ndraft = true\n---\nSecret"})
    assert errors.startswith("content/wip.md:2: ")
    assert not small.out.exists()
