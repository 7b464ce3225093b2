"""A page that was meant as a draft is private. Where that is in doubt, the build stops."""

import pytest

from site_builder.markup.page import parse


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
