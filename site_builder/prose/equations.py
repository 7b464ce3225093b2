"""Equations' tags and labels, and references to them.

math-core takes only plain ASCII in these, so what the author wrote crosses it in hexadecimal.
"""

import re
from collections.abc import Callable

from site_builder.errors import Problems, unknown
from site_builder.prose.tree import Tree, append, contents_of, line_of

NAMED = re.compile(r"(\\(?:tag\*?|label|eqref)) *(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+))")
ENCODED = re.compile(r"(\(?)hex([0-9a-f]*)(\)?)")
BARE_NUMBER = "!"  # Before a label, asks for the number without its brackets.


def encoded(tex: str) -> str:
    return NAMED.sub(lambda m: f"{m[1]}{{hex{(m[2] or m[3] or '').strip().encode().hex()}}}", tex)


def decoded(name: str) -> str:
    return bytes.fromhex(name.removeprefix("hex")).decode()


def restore_tags(math: Tree, convert: Callable[[str], Tree]) -> None:
    for cell in math.xpath("./mtable[contains(@style, '100%')]/mtr/mtd[last()][mtext]"):
        cell.set("class", "tag")
        if found := ENCODED.fullmatch(cell.text_content()):
            words = decoded(found[2])
            inner = f"${words}$" if re.search(r"\\[a-z]", words) and "$" not in words else words
            cell[:] = []
            append(cell, *contents_of(convert(rf"\text{{{found[1]}{inner}{found[3]}}}")))


def resolve_references(body: Tree, file: str, problems: Problems) -> None:
    numbers: dict[str, str] = {}
    for cell in body.xpath(".//mtd[starts-with(@id, 'hex')]"):
        cell.set("id", label := decoded(cell.get("id")))
        if label in numbers:
            problems.add(f"{file}:{line_of(cell)}", f'the label "{label}" is given twice.')
        numbers[label] = cell.text_content()
    for link in body.xpath("(.//mtext/a | .//a[@class='equation'])[starts-with(@href, '#hex')]"):
        written = decoded(link.attrib.pop("href")[1:])
        if (label := written.removeprefix(BARE_NUMBER)) in numbers:
            number = numbers[label].removeprefix("(").removesuffix(")")
            link.text = f"({number})" if label == written else number
            link.set("href", f"#{label}")
            if link.getparent().tag == "mtext":
                link.drop_tag()  # To a screen reader a formula is one thing, with no links in it.
        else:
            problems.add(f"{file}:{line_of(link)}", unknown("label", label, numbers))
