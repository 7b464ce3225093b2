"""Says what matplotlib's SVG says in about half the bytes, with nothing that an editor may lack."""

import re
from collections.abc import Iterable
from itertools import chain, groupby

from lxml import etree

SVG, HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"


def slimmed(svg: str) -> bytes:
    root = etree.fromstring(svg.encode(), etree.XMLParser(remove_blank_text=True, huge_tree=True))
    etree.strip_elements(root, f"{SVG}metadata")  # It only repeats the title.
    first, *others = root.iter(f"{SVG}defs")
    for defs in others:
        first.extend(defs)
        defs.getparent().remove(defs)
    for group in root.iter(f"{SVG}g"):
        group.tag = group.tag if group.attrib else "bare"
    etree.strip_tags(root, "bare")
    names = {each.get("id"): f"m{number}" for number, each in enumerate(first)}
    for node in root.iter():
        for name, value in node.items():
            if name == "id":
                node.set(name, names[value])
            elif name in (HREF, "clip-path"):
                node.set(name, re.sub(r"#(\w+)", lambda found: f"#{names[found[1]]}", value))
            elif name == "d":
                node.set(name, relative(value))
            elif name in ("x", "y"):
                node.set(name, spelled([tenths(value)]))
            elif name == "style":
                node.set(name, re.sub(r"(?<=[:;]) |(?<=\.\d{3})\d+", "", value))
    for parent in [root, *root.iter(f"{SVG}g")]:
        share_styles(parent)
    return bytes(etree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def tenths(text: str) -> int:
    """A tenth of a pixel is as fine as a place need be."""
    return round(float(text) * 10)


def spelled(numbers: Iterable[int]) -> str:
    text = " ".join(str(each / 10).removesuffix(".0") for each in numbers)
    return re.sub(r" (?=-)|\b0(?=\.)", "", text)


def relative(path: str) -> str:
    """Each place as the way from the one before, which takes fewer digits."""
    parts, here, start = [], [0, 0], [0, 0]
    commands = re.findall(r"([MLQCz])([^MLQCz]*)", path)
    for letter, run in groupby(commands, lambda command: command[0]):
        steps = []
        for _, numbers in run:
            places = [*map(tenths, numbers.split())]
            steps.append([place - here[k % 2] for k, place in enumerate(places)])
            here = places[-2:] or start
            start = here if letter == "M" else start
        # Any other command that repeats need be written only once.
        for each in steps if letter == "M" else [[*chain(*steps)]]:
            parts.append(letter.lower() + spelled(each))
    return "".join(parts)


def share_styles(parent: etree._Element) -> None:
    """Neighbours that look alike go into a group that says so once."""
    for look, alike in groupby([*parent], lambda node: (node.get("style"), node.get("clip-path"))):
        # A group's opacity is not that of each of its members.
        if look[0] and ";opacity" not in f";{look[0]}" and len(nodes := [*alike]) > 1:
            nodes[0].addprevious(group := etree.Element(f"{SVG}g"))
            for node in nodes:
                for name in filter(node.get, ("style", "clip-path")):
                    group.set(name, node.attrib.pop(name))
                group.append(node)
