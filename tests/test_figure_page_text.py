"""The words of the figure page, and the essay's own title."""

import re

import pytest
from lxml.html import fromstring
from support import block

pytestmark = pytest.mark.slow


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
