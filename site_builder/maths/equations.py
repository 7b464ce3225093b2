"""Equations' numbers, tags and labels, and references to them.

math-core takes only plain ASCII in these, so what the author wrote crosses it in hexadecimal.
"""

import re
from collections.abc import Callable, Iterator
from itertools import count
from string import ascii_lowercase

from site_builder.errors import Problems, unknown
from site_builder.markup.tree import Tree, append, contents_of, element, line_of
from site_builder.maths.macros import GROUP

NAMED = re.compile(rf"(\\(?:tag\*?|label|eqref)) *(?:{GROUP}|(\d+(?:\.\d+)*))")
ENCODED = re.compile(r"(\(?)hex([0-9a-f]*)(\)?)")
SUBEQUATIONS = re.compile(r"(?s)(\s*)\\begin\{subequations\}(.*)\\end\{subequations\}\s*")
OUTER_LABEL = re.compile(r"\A(\s*)\\label\{(\w+)\}|\\label\{(\w+)\}\s*\Z")
NUMBER = "data-number"  # Of whatever has a label, until references to it are resolved.
BARE_NUMBER = "!"  # Before a label, asks for the number without its brackets.


def encoded(tex: str) -> str:
    return NAMED.sub(lambda m: f"{m[1]}{{hex{(m[2] or m[3] or '').strip().encode().hex()}}}", tex)


def decoded(name: str) -> str:
    return bytes.fromhex(name.removeprefix("hex")).decode()


def ungrouped(tex: str) -> tuple[str, str] | None:
    """What `subequations` holds, and its own label, if any."""
    if not (group := SUBEQUATIONS.fullmatch(tex)):
        return None
    inner = group[1] + group[2]
    label = OUTER_LABEL.search(inner)
    return OUTER_LABEL.sub(r"\1", inner, count=1), label[2] or label[3] if label else ""


def lettered(number: str) -> Iterator[str]:
    return (number + letter * times for times in count(1) for letter in ascii_lowercase)


def set_tags(math: Tree, numbers: Iterator[str], convert: Callable[[str], Tree]) -> None:
    """Each numbered line gets the author's own tag, or else the next of `numbers`."""
    ends = math.xpath("./mtable[contains(@style, '100%')]/mtr/mtd[last()]")
    widest = max((len(cell.getparent()) for cell in ends), default=0)
    for cell in ends:
        while len(cell.getparent()) < widest:  # Or a short line's number would stand further in.
            cell.addprevious(element("mtd"))
        if not len(cell):
            continue
        cell.set("class", "tag")
        if found := ENCODED.fullmatch(cell.text_content()):
            words = decoded(found[2])
            inner = f"${words}$" if re.search(r"\\[a-z]", words) and "$" not in words else words
            cell[:] = []
            append(cell, *contents_of(convert(rf"\text{{{found[1]}{inner}{found[3]}}}")))
        else:
            cell[0].text = f"({next(numbers)})"
        if cell.get("id"):
            cell.set(NUMBER, cell.text_content())


def resolve_references(body: Tree, file: str, problems: Problems) -> None:
    numbers: dict[str, str] = {}
    for named in body.xpath(f"(.//math | .//mtd)[@{NUMBER}]"):
        named.set("id", label := decoded(named.get("id")))
        if label in numbers:
            problems.add(f"{file}:{line_of(named)}", f'the label "{label}" is given twice.')
        numbers[label] = named.attrib.pop(NUMBER)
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
