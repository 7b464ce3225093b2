"""The code and the catalogue name the same sentences."""

import re

import pytest
from support import ROOT

from site_builder.pages.templates import marked
from site_builder.words.catalogue import FOLDER, bundled_sentences

SECTIONS = sorted(path.stem for path in FOLDER.glob("en/*.toml"))
# A whole key in quotes, or a key's start: up to a dot that a quote, a { or a ${ follows.
START = rf"""["'`]((?:{"|".join(SECTIONS)})\.(?:[\w-]+\.)*)"""
NAMED = re.compile(START + r"""([\w-]+(?=["'`])|(?=["'`{$]))""")
FILE_ENDINGS = {"html", "js", "css", "md", "toml", "json", "csv", "py", "pptx"}


def keys():
    """With the forms for a count as one key."""
    found = {key for section in SECTIONS for key in bundled_sentences("en", section)}
    counted = {key.removesuffix(".one") for key in found if key.endswith(".one")}
    return found - {f"{key}.{form}" for key in counted for form in ("one", "other")} | counted


def named():
    """Keys, and starts of keys, each with a file that names it."""
    sources = [*ROOT.glob("site_builder/**/*.py"), *ROOT.glob("templates/**/*.[hj][ts]*")]
    return {
        start + end: path.name
        for path in sources
        for start, end in NAMED.findall(path.read_text("utf-8"))
        if end not in FILE_ENDINGS or start.count(".") > 1
    }


def covers(name, key):
    return key.startswith(name) if name.endswith(".") else key == name


def test_every_key_that_the_code_names_exists():
    known = keys()
    assert {n: file for n, file in named().items() if not any(covers(n, k) for k in known)} == {}


def test_every_key_is_used():
    # The start of a whole section would hide every unused key in it. "common" is read that way.
    names = [name for name in named() if name == "common." or name[:-1] not in SECTIONS]
    assert {key for key in keys() if not any(covers(name, key) for name in names)} == set()


@pytest.mark.parametrize(
    ("sentence", "html"),
    [
        ("<kbd>S</kbd> & <home>x</home>", '<kbd>S</kbd> &amp; <a href="a&#34;b">x</a>'),
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("<kbd><img src=x></kbd>", "<kbd>&lt;img src=x&gt;</kbd>"),
        ("<home onclick=x>y</home> <kbd>", "&lt;home onclick=x&gt;y&lt;/home&gt; &lt;kbd&gt;"),
    ],
)
def test_a_sentence_can_hold_keys_and_the_links_given_but_no_other_markup(sentence, html):
    assert marked(sentence, home='a"b') == html
