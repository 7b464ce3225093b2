"""A stylesheet with its fonts and pictures inside it."""

import re
from collections.abc import Callable

FACE = re.compile(r"@font-face\s*\{[^}]*\}")
ADDRESS = re.compile(r"""url\(\s*(?!["']?data:)["']?([^"')]+)["']?\s*\)""")


def inlined(css: str, address_of: Callable[[str], str], text: str, unused: set[str]) -> str:
    """Leaves out the `unused` families, and each font that has no letter of `text`."""
    letters = set(map(ord, text))

    def is_needed(face: str) -> bool:
        if any(family in face for family in unused):
            return False
        ranges = re.findall(r"(?i)U\+([0-9a-f]+)(?:-([0-9a-f]+))?", face)
        spans = [range(int(low, 16), int(high or low, 16) + 1) for low, high in ranges]
        return not spans or any(letter in span for span in spans for letter in letters)

    css = FACE.sub(lambda face: face[0] if is_needed(face[0]) else "", css)
    css = ADDRESS.sub(lambda found: f"url('{address_of(found[1])}')", css)
    return css.replace("</", "<\\/")
