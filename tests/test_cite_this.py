"""The BibTeX entry that a page offers for itself."""

import re

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "key"),
    [
        ("Äpfel und Birnen", "Apfel"),
        ("Größe, zuerst", "grosse"),
        ("— Only When", "only"),
        ("感知机", "essay"),
    ],
)
def test_its_key_is_the_titles_first_word_in_plain_letters(small, title, key):
    site = f'title = "{title}"\nauthor = "A"\ndate = 2026-01-02'
    page = small.build({"content/site.toml": site, "content/index.md": "a"})["index.html"]
    assert re.findall(r"@misc\{(.*),", page.decode()) == [f"{key}2026"]
