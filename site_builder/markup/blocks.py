"""A page's tree of blocks, each with its line. What is within them is still Markdown.

markdown-it reads them, by CommonMark's rules and by ours, which `RULES` lists. A rule says whether
its block starts on a line and, unless it is asked `silent`ly, reads it.
"""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise, takewhile
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown.util import BLOCK_LEVEL_ELEMENTS
from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import ParserBlock
from markdown_it.ruler import Ruler
from markdown_it.token import Token

from site_builder import limits
from site_builder.errors import unknown
from site_builder.markup.highlight import coloured
from site_builder.markup.parsed import BARE, BLOCK, GAP, LINE, NOTE, Block, Setting
from site_builder.markup.reader import ITEM, TAB, Reader
from site_builder.markup.spans import (
    MATHS,
    NEED_NO_END,
    TAG,
    VERBATIM,
    formula,
    is_closed,
    is_tag,
    spans,
    without_comments,
)
from site_builder.words.sentences import say

RAW = "data-raw"  # Marks a gap that is followed by HTML, with no Markdown in it.
ATTRIBUTES = "x-attributes"  # A line of them. `to` says which neighbour they are for: -1 or 1.


class TooDeepError(Exception):
    """Its argument is the line."""


def read_blocks(text: str, is_deck: bool) -> tuple[Element, Reader]:
    reader = Reader(text, markdown_it(), is_deck)
    ParserBlock.tokenize(reader.md.block, reader, 0, reader.length)
    return elements_of(reader.tokens), reader


@cache
def markdown_it() -> MarkdownIt:
    md = MarkdownIt("zero", {"maxNesting": 4 * limits.NESTING})  # Past it, text is dropped.
    md.block = Parser()
    md.block.ruler = Ruler()
    for rule, ends in RULES.items():
        md.block.ruler.push(rule.__name__, rule, {"alt": ends})
    return md


class Parser(ParserBlock):
    def tokenize(self, reader: Any, line: int, end: int) -> None:
        """Reads what is in the container that has just been opened."""
        box = reader.tokens[-1]
        reader.containers.append(box)
        if len(reader.containers) > limits.NESTING:
            raise TooDeepError(box.map[0] + 1)
        list_indent = reader.listIndent
        if box.tag == "li":
            enter_item(reader, box, line, end)
        elif box.tag == "blockquote":
            line = enter_quote(reader, box, line)
        super().tokenize(reader, line, end)
        reader.listIndent = list_indent
        reader.containers.pop()


def elements_of(tokens: list[Token]) -> Element:
    path = [Element("div")]
    for token in tokens:
        parent = path[-1]
        if token.type == "inline" and parent.tag == GAP:
            parent.tail = token.meta["content"]
        elif token.type == "inline":
            content = token.meta["content"]
            parent.text, parent[:] = (content, []) if isinstance(content, str) else (None, content)
        elif token.nesting < 0:
            finish(path.pop())
        elif token.map:
            place = {LINE: str(token.map[0] + 1)}
            if token.tag in ("dt", "dd"):
                is_open = len(parent) and parent[-1].tag == "dl"
                parent = parent[-1] if is_open else SubElement(parent, "dl", place)
            tag = BARE if token.hidden else token.tag  # A paragraph in a tight list is hidden.
            node = SubElement(parent, tag, place | {k: str(v) for k, v in token.attrs.items()})
            node.extend(token.meta.get("title", []))
            path += [node] * token.nesting
    return path[0]


def finish(node: Element) -> None:
    if node.tag not in ("li", "dd") or not len(node) or node[0].tag not in ("p", BARE):
        return
    if node.tag == "dd" and len(node) == 1:
        node[0].tag = BARE
    if node.tag == "li" and (task := re.match(r"\[([ xX])\][ \t]+(?=\S)", node[0].text or "")):
        node.set("data-task", "open" if task[1] == " " else "done")
        node[0].text = task.string[task.end() :]


# Paragraphs, and what their lines may turn out to be

HEADING = re.compile(r"#{1,6}(?=$|[ \t\u3000]|(?<=##)[^\W_])")  # MkDocs takes `##Title` too.
UNDERLINE = re.compile(r"(=+|-+)[ \t]*$")
DISPLAY = re.compile(r"\$\$(?:(?!\$\$).)+\$\$\s*|\\\[.+\\\]\s*|\\begin.+\}\s*", re.DOTALL)
LINK_DEFINITION = re.compile(
    r"\[(?P<label>[^\[\]^][^\[\]]*)\]:\s*(?:<(?P<within>[^<>\n]*)>|(?P<bare>(?:\{\{.*?\}\}|\S)++))"
    r"""(?:\s+(?P<title>".*"|'.*'|\(.*\)))?[ \t]*$""",
    re.MULTILINE,
)
ATTRIBUTE_LINE = re.compile(r"\{:(?![:/])([^}]+)\}[ \t]*$")
CALL_OUT_ADVICE = 'A call-out opens with `!!! note "Title"`, and its text is indented.'
DIRECTIVES = "note|tip|warning|important|admonition|dropdown|margin|figure|image|prf:[a-z]+"
# Other tools' own syntax, by how a line starts. It would come out garbled.
FOREIGN_LINES = {
    r":{3,} *[{\w]": f"`:::` blocks belong to another tool. {CALL_OUT_ADVICE}",
    rf"`{{3,}}\{{(?:{DIRECTIVES})\}}": f"this block is MyST's own. {CALL_OUT_ADVICE}",
    r"--8<--": "`--8<--` includes a file only in MkDocs. Paste its text here.",
    r"(?:\+:?={3,}:?){2,}\+ *$|-{4,}(?: +-{4,})+ *$": (
        "this table is Pandoc's own. Write `| a | b |`, with `|---|---|` under the first row."
    ),
}
FOREIGN_LINE = re.compile("|".join(f"({start})" for start in FOREIGN_LINES))


def paragraph(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """The last resort. Unlike markdown-it's own, it is not cut within a comment or a formula."""
    refuse_foreign(reader, line)
    lines, tag = {line: reader.take(line)}, "p"
    goes_on = bool(without_comments(lines[line]).strip())
    while goes_on and (below := reader.line) < reader.lineMax and not reader.isEmpty(below):
        refuse_foreign(reader, below)
        above, text = next(reversed(lines.items()))
        mark = reader.holds(below) and reader.match(UNDERLINE, below)
        # `---` is a rule all the same if it ends a slide, or follows a formula.
        if mark and not ("---" in mark[0] and (reader.is_deck or DISPLAY.fullmatch(text))):
            tag, reader.line = "h1" if "=" in mark[0] else "h2", below + 1
            break
        if reader.holds(below) and (alignments := columns_of(reader, below, text)):
            del lines[above]
            if lines:
                reader.add(tag, line, "\n".join(lines.values()).rstrip())
            table(reader, above, text, alignments)
            return True
        if reader.sCount[below] >= 0 and reader.is_ended_by(below, "paragraph"):
            break
        lines[below] = reader.take(below)
    text, after = "\n".join(lines.values()).rstrip(), reader.skipEmptyLines(reader.line)
    is_defined = after < end and reader.holds(after) and reader.match(COLON, after)
    if tag == "p" and is_defined and not reader.is_deck:
        for number, term in lines.items():
            reader.add("dt", number, term)
    elif tag == "p" and (image := IMAGE_FIGURE.fullmatch(text)) and not open_figure(reader):
        image_figure(reader, line, image)
    else:
        reader.add(tag, line, text)
    return True


def refuse_foreign(reader: Reader, line: int) -> None:
    if (found := FOREIGN_LINE.match(reader.words(line))) and found.lastindex:
        reader.report(line, [*FOREIGN_LINES.values()][found.lastindex - 1])
    elif (found := reader.match(OPENER, line)) and found["name"].lower() not in BLOCK_NAMES:
        advice = "An aside opens with ??? or !!!."
        reader.report(line, f"{unknown('block', found['name'], BLOCK_NAMES)} {advice}")


def heading(reader: Reader, line: int, end: int, silent: bool) -> bool:
    if (found := reader.match(HEADING, line)) and not silent:
        text = reader.take(line, found.string[found.end() :], maths=False)
        text = re.sub(r"[ \t](?:#+|\{-\})[ \t]*$|#{2,}$", "", text)
        reader.add(f"h{found.end()}", line, text.strip())
    return bool(found)


def link_definition(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """Unlike markdown-it's own, it takes an address that holds a computed number."""
    if not reader.words(line).startswith("[") or reader.is_code_block(line):
        return False
    lines = line, *takewhile(reader.holds, (line + 1, line + 2))
    if not (found := LINK_DEFINITION.match("\n".join(map(reader.words, lines)))):
        return False
    address = found["within"] or found["bare"] or ""
    if silent:  # Right under a line of text GitHub would print it, and MkDocs would not.
        return bool(re.search(r"[/#]|\.\w", address))
    label, title = " ".join(found["label"].lower().split()), (found["title"] or "")[1:-1]
    reader.definitions.setdefault(label, (address, title, line + 1))
    reader.line = line + 1 + found[0].count("\n")
    return True


def attribute_line(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """As in Jekyll, they are for the block just above or, after a blank line, the one below."""
    if (found := reader.match(ATTRIBUTE_LINE, line)) and not silent:
        follows = reader.tokens and reader.tokens[-1].nesting < 1 and not reader.isEmpty(line - 1)
        reader.add(ATTRIBUTES, line, "", given=found[1], to="-1" if follows else "1")
        reader.line = line + 1
    return bool(found)


# Tables. markdown-it's own would cut a cell at a bar in maths, and drop a row's spare cells.

RULER = re.compile(r"(?=.*\|)(?!- )\|?(\s*:?-+:?\s*\|)*\s*:?-+:?\s*\|?\s*$")
ALIGNMENTS = {(True, True): "center", (True, False): "left", (False, True): "right"}


def columns_of(reader: Reader, line: int, header: str) -> list[str | None]:
    """Each one's alignment, if this line makes a table's header of the one above."""
    if not reader.match(RULER, line):
        return []
    ruler = split_row(reader.words(line), ())
    if (named := len(cells_of(header, len(ruler)))) == len(ruler):
        return [ALIGNMENTS.get((cell[0] == ":", cell[-1] == ":")) for cell in ruler]
    if header.startswith("|"):
        message = f"this line marks {len(ruler)} columns, but the one above names {named}."
        reader.report(line, message)
    return []


def table(reader: Reader, first: int, header: str, alignments: list[str | None]) -> None:
    def add_row(part: Element, tag: str, line: int, text: str) -> None:
        row, cells = SubElement(part, "tr"), cells_of(text, width)
        for place, alignment in enumerate(alignments):
            style = {"style": f"text-align: {alignment};"} if alignment else {}
            cell = SubElement(row, tag, {LINE: str(line + 1), **style})
            cell.text = "".join(cells[place : place + 1])
        if without_comments("".join(cells[width:])).strip():
            message = f"this row has {len(cells)} cells, but the table has {width} columns."
            reader.report(line, f"{message} Write `\\|` for a bar inside a cell.")

    head, body, width = Element("thead"), Element("tbody"), len(alignments)
    add_row(head, "th", first, header)
    reader.line += 1
    while reader.holds(line := reader.line) and not reader.is_code_block(line):
        if reader.is_ended_by(line, "blockquote"):
            break
        if without_comments(text := reader.take(line, maths=False)).strip():
            add_row(body, "td", line, text)
    reader.add("table", first, [part for part in (head, body) if len(part)])


def cells_of(row: str, width: int) -> list[str]:
    """Two dollars in different cells may look like maths. The table's width settles it."""
    whole = ("code", "comment", "number", "escape")
    readings = split_row(row, (*whole, *MATHS)), split_row(row, whole)
    return next((cells for cells in readings if len(cells) == width), readings[0])


def split_row(row: str, whole: tuple[str, ...]) -> list[str]:
    row = row.strip()
    bars = {bar.start() for bar in re.finditer(r"(?<!\\)\|", row)}
    for span in spans(row):
        if span.lastgroup in whole:
            bars -= set(range(*span.span()))
    edges = [-1, *sorted(bars), len(row)]
    cells = [row[start + 1 : end].strip() for start, end in pairwise(edges)]
    cells = cells[0 in bars : len(cells) - (len(row) - 1 in bars)]
    return [re.sub(r"`[^`]+`", lambda code: code[0].replace("\\|", "|"), cell) for cell in cells]


# Code and lists, which markdown-it reads

YEAR = re.compile(r"\d{4}")


def indented_code(reader: Reader, line: int, end: int, silent: bool) -> bool:
    if not reader.is_code_block(line):
        return False
    code = read_code(rules_block.code, reader, line, end, reader.blkIndent)
    reader.add("pre", line, [coloured(code.content.rstrip(), "")])
    return True


def fence(reader: Reader, line: int, end: int, silent: bool) -> bool:
    if not (starts := rules_block.fence(reader, line, end, True)) or silent:
        return starts
    refuse_foreign(reader, line)
    margin = (
        reader.blkIndent if reader.sCount[line] < reader.blkIndent + TAB else reader.sCount[line]
    )
    code = read_code(rules_block.fence, reader, line, end, margin)
    # A fence within it that names a language was meant to open the next block.
    holds_opener = re.search(rf"(?m)^ {{0,3}}{code.markup}+[ \t]*\w+[ \t]*$", code.content)
    if holds_opener or reader.line < line + code.content.count("\n") + 2:
        reader.report(line, f"this code has no closing line of {code.markup}.")
    text = code.content.removesuffix("\n")
    language = re.findall(r"^[{. \t]*([\w+#-]*)", code.info)[0].lower()
    if language == "math":
        text = re.sub(r"\A:label: *(\S+)", r"\\label{\1}", text)  # As MyST writes it.
        reader.add("p", line, [formula(f"\n{text}", display=True)])
    else:
        title = re.search(r"""\btitle=(["'])(.*?)\1""", code.info)
        attributes = {"data-title": title[2]} if title else {}
        reader.add("pre", line, [coloured(text, language)], **attributes)
    return True


def read_code(rule: Callable[..., bool], reader: Reader, line: int, end: int, margin: int) -> Token:
    reader.code_indent = margin + TAB
    rule(reader, line, end, False)
    reader.code_indent = 0
    return reader.tokens.pop()


def any_list(reader: Reader, line: int, end: int, silent: bool) -> bool:
    is_nested = reader.is_in("li") and reader.sCount[line] > reader.blkIndent
    if silent and is_nested and ITEM.match(reader.words(line)):
        return True  # Even one that does not start at 1.
    return not year(reader, line, end, True) and rules_block.list_block(reader, line, end, silent)


def year(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """No block, but the end of a list: a sentence may start with "1958."."""
    return silent and bool(YEAR.match(reader.words(line)))


def enter_item(reader: Reader, item: Token, line: int, end: int) -> None:
    """Lowers its margin to the least indent that the author gave its lines."""
    start = reader.bMarks[line] + reader.tShift[line]
    lead = reader.src[reader.src.rfind("\n", 0, start) + 1 : start].expandtabs(TAB)
    gap = len(lead) - len(lead.rstrip())
    marker, is_code = reader.sCount[line] - gap - len(item.info + item.markup), gap > TAB
    reader.blkIndent = reader.margin(line, end, marker, reader.blkIndent)
    if not is_code:
        reader.sCount[line] = min(reader.sCount[line], reader.blkIndent + TAB - 1)
    if marker >= reader.listIndent + TAB:  # Or markdown-it would take the next item for text.
        reader.listIndent = marker


# Asides: call-outs, tabs, footnotes and definitions

ALERT = re.compile(r"\[!(?P<kind>[A-Za-z]+)\](?![(\[])(?P<fold>[-+]?)")
CALL_OUT = re.compile(
    r"(?P<mark>!!!(?= *[\w\"-])|\?\?\?\+?)(?![!?]) *"
    r"(?:(?P<kind>[\w-]+)(?P<more>(?:(?!<!--)[^\"])*))?"
    r'(?:"(?P<title>.*?)")?[ \t]*(?=$|<!--)'
)
TAB_TITLE = re.compile(r'===[!+]* +"(?P<title>.*)"[ \t]*$')
FOOTNOTE = re.compile(r"\[\^(?P<label>[^\]]+)\]:[ \t]*")
COLON = re.compile(r":[ \t]+(?=\S)")
NAMED = "note", "tip", "important", "warning", "caution", "example", "question", "info", "try"


def enter_quote(reader: Reader, box: Token, line: int) -> int:
    """Makes a call-out of GitHub's `> [!NOTE]`. Returns the first line of its text."""
    box.meta["floor"] = 0
    if not (alert := ALERT.match(reader.words(line))):
        return line
    mark = {"": "!!!", "-": "???", "+": "???+"}["" if reader.is_deck else alert["fold"]]
    title = reader.take(line, alert.string[alert.end() :], maths=False).strip()
    entitle(box, line, mark, alert["kind"].lower(), title or None)
    return reader.line


def call_out(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """MkDocs' tabs too. They stand one under another, as asides that start open."""
    found = not reader.is_deck and (reader.match(CALL_OUT, line) or reader.match(TAB_TITLE, line))
    if found and not silent:
        parts = found.groupdict()
        kind, more = parts.get("kind") or "note", (parts.get("more") or "").strip()
        if (title := found["title"]) is None and more not in ("", "inline", "inline end"):
            title, more = more, ""  # A title without its quotes.
        rest = reader.take(line, found.string[found.end() :], maths=False)
        box = reader.open("div", line)
        entitle(box, line, parts.get("mark", "???+"), f"{kind} {more}".strip().lower(), title, rest)
        read_indented(reader, line, end)
    return bool(found)


def entitle(
    box: Token, line: int, mark: str, classes: str, title: str | None, rest: str = ""
) -> None:
    folds, kind = mark != "!!!", classes.split()[0]
    box.tag = "details" if folds else "div"
    box.attrs = (
        {"open": "open"} if mark == "???+" else {} if folds else {"class": f"admonition {classes}"}
    )
    if title is None or (folds and not title):
        title = say(f"prose.call_out.{kind}") if kind in NAMED else kind.capitalize()
    if title or rest:
        name = Element("summary") if folds else Element("p", {"class": "admonition-title"})
        name.text, name.attrib[LINE] = title + rest, str(line + 1)
        box.meta["title"] = [name]


def outdent(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """No block, but the end of a call-out, whose text may not go on without its indent."""
    floors = (box.meta["floor"] for box in reversed(reader.containers) if "floor" in box.meta)
    return silent and 0 <= reader.sCount[line] < next(floors, 0)


def footnote(reader: Reader, line: int, end: int, silent: bool) -> bool:
    if (found := reader.match(FOOTNOTE, line)) and not silent:
        reader.open(NOTE, line, label=found["label"])
        read_indented(reader, line, end, found.end())
    return bool(found)


def definition(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """`: text`, under lines that `paragraph` has made terms."""
    if silent and not reader.holds(line):  # The next definition, or the next term.
        is_next = any(reader.match(COLON, each) for each in (line, line + 1))
        return is_next and any(box.tag == "dd" for box in reader.containers)
    if reader.is_deck or not (found := reader.match(COLON, line)):
        return False
    if silent or not reader.tokens or reader.tokens[-1].tag not in ("dt", "dd"):
        return silent
    reader.open("dd", line)
    read_indented(reader, line, end, found.end())
    return True


def read_indented(reader: Reader, line: int, end: int, marker_length: int = 0) -> None:
    """Fills the block just opened, from after its marker or else from the line under its title."""
    box, outer, marker = reader.tokens[-1], reader.blkIndent, reader.sCount[line]
    reader.blkIndent = reader.margin(line, end, marker, marker + TAB)
    if marker_length:
        reader.line, reader.sCount[line] = line, reader.blkIndent
        reader.tShift[line] += marker_length
    else:
        box.meta["floor"] = reader.blkIndent
    reader.md.block.tokenize(reader, reader.line, end)
    reader.blkIndent = outer
    reader.close(box.tag)


# Blocks between two lines of slashes: settings first, and then any Markdown

BLOCK_NAMES = "figure", "walkthrough"
OPENER = re.compile(r"(?P<slashes>/{3,}) *(?P<name>\w+)")
SETTING = re.compile(r"(?P<key>[A-Za-z][\w-]*) *[:=](?P<value>.*)", re.DOTALL)
WRAPPED = re.compile(r""""([^"]*)"|'([^']*)'|\[([^\[\]]*)\]""")
IMAGE_FIGURE = re.compile(
    r"(?s)!\[(?P<caption>(?:(?!!\[).)*)\](?:\(.*\)|\[[^\[\]]*\])"
    r"\{[^{}]*#fig[-:](?P<name>[^\s}]+)[^{}]*\}"
)


def opening_slashes(reader: Reader, line: int, end: int, silent: bool) -> bool:
    found = reader.match(OPENER, line)
    if not found or (name := found["name"].lower()) not in BLOCK_NAMES:
        return False
    if silent:
        return True
    if unclosed := open_figure(reader):
        return leave(reader, unclosed, line)
    box = reader.open(BLOCK, line)
    box.markup, box.info = found["slashes"], name
    argument = without_comments(reader.take(line, found.string[found.end() :], maths=False))
    kind = argument.strip().lstrip("|").strip().lower()
    if name == "figure":
        reader.figures[line + 1] = Block(kind, (*read_settings(reader),), line + 1)
    elif kind:
        reader.report(line, "a walk-through's line holds no more. Its figure starts on the next.")
    reader.md.block.tokenize(reader, reader.line, end)
    reader.line = box.meta.get("left", reader.line)
    if reader.words(reader.line).rstrip() == box.markup:
        reader.line += 1
    else:
        reader.report(line, f"this {name} block has no closing line of as many slashes.")
    reader.close(BLOCK)
    return True


def closing_slashes(reader: Reader, line: int, end: int, silent: bool) -> bool:
    for box in reversed(reader.containers):
        if box.tag == BLOCK and box.markup == reader.words(line).rstrip():
            return silent or leave(reader, box, line)
    return False


def leave(reader: Reader, box: Token, line: int) -> bool:
    """Ends every container within that block, as the page's end would. It resumes at the line."""
    box.meta["left"], reader.line = line, reader.length
    return True


def open_figure(reader: Reader) -> Token | None:
    return next((box for box in reader.containers if box.info == "figure"), None)


def read_settings(reader: Reader) -> list[Setting]:
    """After a blank line, only an indented `key: value` is a setting."""
    found: list[Setting] = []
    while (line := reader.skipEmptyLines(start := reader.line)) < reader.lineMax:
        words, is_flush = reader.words(line), reader.sCount[line] < reader.blkIndent + 2
        if not (SETTING.match(words) or words.startswith("<!--")) or (line > start and is_flush):
            break
        text = without_comments(reader.take(line, maths=False)).strip()
        if setting := SETTING.match(text):
            value = setting["value"].strip()
            if wrapped := WRAPPED.fullmatch(value):
                value = wrapped[wrapped.lastindex or 0]
            found.append(Setting(setting["key"].lower(), value, line + 1))
        elif text:
            reader.line = start
            break
    return found


def image_figure(reader: Reader, line: int, image: re.Match[str]) -> None:
    """Pandoc's `![The caption](photo.jpg){#fig-name}`."""
    reader.figures[line + 1] = Block("", (Setting("name", image["name"], line + 1),), line + 1)
    reader.open(BLOCK, line)
    reader.add("p", line, image[0])
    reader.add("p", line, image["caption"])
    reader.close(BLOCK)


# An author's own HTML

BLOCK_TAGS = {*BLOCK_LEVEL_ELEMENTS, "svg", "picture", "audio", "dialog", "link", "template"}
TAG_START = re.compile(r"</?([A-Za-z][\w-]*)(?=[\s>]|/>|$)")
HOLDS_MARKDOWN = re.compile(r"""<(?:details|summary)\b|<[^<>]*\smarkdown\b(?!=["']?0)""")


def html(reader: Reader, line: int, end: int, silent: bool) -> bool:
    """It ends at a blank line, as on GitHub, or with its element, as in MkDocs, or at a fence."""
    if reader.is_deck or not (found := reader.match(TAG_START, line)) or open_figure(reader):
        return False
    name, tag = found[1].lower(), re.match(TAG, found.string)
    if name not in BLOCK_TAGS and (silent or not is_in_raw_html(reader)):
        return False
    if tag and not is_tag(tag, reader.src) and name not in (*VERBATIM.split("|"), "div", "center"):
        return False
    if not silent:
        lines = [reader.take(line)]
        unread = follow_tags(reader, lines[0])
        while (unread or is_in_raw_html(reader)) and reader.holds(below := reader.line):
            if fence(reader, below, end, True):
                break
            lines.append(reader.take(below, reader.indented(below)))
            unread = follow_tags(reader, f"{unread}\n{lines[-1]}")
        is_raw = len(lines) > 1 or not HOLDS_MARKDOWN.match(lines[0])
        # No element may stand around it, since its own may end in a later block.
        reader.add(GAP, line, "\n".join(lines).strip() + "\n", **{RAW: ""} if is_raw else {})
    return True


def is_in_raw_html(reader: Reader) -> bool:
    return bool(reader.elements) and not reader.elements[-1][1]


def follow_tags(reader: Reader, text: str) -> str:
    """Notes which elements are open. Returns the start of a tag that goes on in the next line."""
    for tag in (span for span in spans(text) if span.lastgroup == "tag"):
        name, names = tag["name"].lower(), [name for name, _ in reader.elements]
        if tag["closes"] and name in names:
            del reader.elements[len(names) - 1 - names[::-1].index(name) :]
        elif not tag["closes"] and name in BLOCK_TAGS and is_closed(name, reader.src):
            if name in NEED_NO_END and names[-1:] == [name]:
                reader.elements.pop()
            reader.elements.append((name, bool(HOLDS_MARKDOWN.match(tag[0]))))
    return "".join(re.findall(r"<[A-Za-z][^<>]*\Z", text))


# In the order in which they are tried, with what each may end when no blank line comes first.
TEXT = ["paragraph", "blockquote"]
RULES: dict[Callable[..., bool], list[str]] = {
    closing_slashes: TEXT,
    opening_slashes: TEXT,
    indented_code: [],
    fence: TEXT,
    rules_block.blockquote: TEXT,
    rules_block.hr: [*TEXT, "list"],
    any_list: TEXT,
    year: ["list"],
    call_out: TEXT,
    outdent: TEXT,
    footnote: TEXT,
    definition: ["paragraph"],
    heading: TEXT,
    html: TEXT,
    link_definition: TEXT,
    attribute_line: TEXT,
    paragraph: [],
}
