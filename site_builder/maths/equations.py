"""A display's lines, their numbers, tags and labels, and references to them.

math-core takes only plain ASCII in tags and labels, so the author's cross it in hexadecimal.
"""

import re
from collections.abc import Callable, Iterator
from itertools import count
from string import ascii_lowercase

from site_builder.errors import Problems, unknown
from site_builder.markup.tree import Tree, append, contents_of, element, line_of
from site_builder.maths.macros import GROUP, TOKEN

# Those that number their lines, and what each is called where it cannot.
NUMBERING = {
    "align": "aligned",
    "gather": "gathered",
    "multline": "gathered",
    "equation": "gathered",
}
NUMBERED = re.compile(rf"\\(begin|end)\{{({'|'.join(NUMBERING)})(\*?)\}}")
NUMBER_COMMAND = re.compile(rf"\\(?:tag\*?|label) *{GROUP}|\\no(?:number|tag)\b")
DEPTH = {"\\begin": 1, "\\end": -1}
NAMED = re.compile(rf"(\\(?:tag\*?|label|eqref)) *(?:{GROUP}|(\d+(?:\.\d+)*))")
ENCODED = re.compile(r"(\(?)hex([0-9a-f]*)(\)?)")
SUBEQUATIONS = re.compile(r"(?s)(\s*)\\begin\{subequations\}(.*)\\end\{subequations\}\s*")
OUTER_LABEL = re.compile(r"\A(\s*)\\label\{(\w+)\}|\\label\{(\w+)\}\s*\Z")
NUMBER = "data-number"  # Of whatever has a label, until references to it are resolved.
BARE_NUMBER = "!"  # Before a label, asks for the number without its brackets.


def displays_in(tex: str) -> list[str]:
    """The environments that number their lines, if it is made of nothing else."""
    display = (
        r"\s*\\begin\{((?:align|alignat|gather|multline|equation|eqnarray)\*?)\}.*?\\end\{\1\}"
    )
    found = [each[0] for each in re.finditer(display, tex, re.DOTALL)]
    return found if "".join(found) == tex.rstrip() else []


def laid_out(tex: str, display: bool) -> str:
    """Lines and numbers need an environment around them, which `$$` alone is not."""
    tex = with_lines_in_groups(tex) if "\\\\" in tex else tex
    whole = re.fullmatch(r"(?s)(\s*)\\begin\{([a-z]+)(\*?)\}(.*)\\end\{\2\3\}\s*([.,]?)\s*", tex)
    name, star = (whole[2], whole[3]) if whole else ("", "")
    inner = whole[1] + whole[4] + whole[5] if whole else tex
    if f"\\end{{{name}{star}}}" in inner.partition(f"\\begin{{{name}{star}}}")[0]:
        name = ""  # Two of a kind, side by side.
    marks = [mark[0] for mark in NUMBER_COMMAND.finditer(tex)]
    has_several = sum(mark.startswith("\\tag") for mark in marks) > 1
    if display and name in NUMBERING and name != "equation":
        return within(name + star, unnumbered(inner))
    if display and has_several:
        inner = inner if name in ("aligned", "gathered", "equation") else tex
        return within("align*" if "&" in outermost(inner) else "gather*", inner)
    body = unnumbered(NUMBER_COMMAND.sub("", inner if name == "equation" else tex))
    if re.search(r"&|\\\\|\\newline", outer := outermost(body)):
        body = within("aligned" if "&" in outer else "gathered", body)
    is_counted = (name == "equation" and not star) or any("\\label" in mark for mark in marks)
    if any(mark.startswith("\\tag") for mark in marks) or (display and is_counted):
        return within("equation", body + " ".join(marks))
    return body


def within(environment: str, tex: str) -> str:
    return f"\\begin{{{environment}}}{tex}\\end{{{environment}}}"


def with_lines_in_groups(tex: str) -> str:
    """MathJax and KaTeX break a line within braces, or between `\\left` and `\\right`."""
    groups: list[list[str]] = [[]]
    for token in re.findall(rf"(?s)\\left\b\s*(?:{TOKEN.pattern})|{TOKEN.pattern}", tex):
        if token in ("}", "\\right", "\\end") and len(groups) > 1:
            opener, *inner = groups.pop()
            has_lines = "\\\\" in inner and "&" not in inner and opener != "\\begin"
            lines = "".join(inner)
            if has_lines:
                is_script = groups[-1][-1:] in (["_"], ["^"])
                lines = (
                    within("subarray", f"{{c}}{lines}") if is_script else within("gathered", lines)
                )
            groups[-1].append(opener + lines + token)
        elif re.match(r"\{|\\(?:left|begin)\b", token):
            groups.append([token])
        else:
            groups[-1].append(token)
    return "".join(token for group in groups for token in group)


def unnumbered(tex: str) -> str:
    return NUMBERED.sub(lambda found: f"\\{found[1]}{{{NUMBERING[found[2]]}}}", tex)


def outermost(tex: str) -> str:
    """What lies in no environment."""
    depth, kept = 0, []
    for token in TOKEN.findall(tex):
        depth += DEPTH.get(token, 0)
        kept.append(token if not depth and token != "\\&" else "")
    return "".join(kept)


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
