"""markdown-it's state as it reads a page's blocks, with what our own rules need of it.

Lines count from 0 here, as in markdown-it. Its names: `sCount` is each line's indent, `blkIndent`
the margin of the present container, and `line` the first line that has not been read.
"""

import re
from itertools import takewhile
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from site_builder.markup.parsed import BLOCK, Block, Problem
from site_builder.markup.spans import MATHS, SPAN, is_meant, neighbours, spans

TAB = 4
LEAST_INDENT = 2  # Past a marker, this nests a line. GitHub asks for the marker's width.
LONGEST_INLINE = 6  # In lines, for maths between single dollars.
ITEM = re.compile(r"(?:[-*+]|\d{1,3}[.)])[ \t]+\S")
NESTS_AT_ANY_INDENT = re.compile(rf"{ITEM.pattern}|```|~~~|///")


class Reader(StateBlock):
    def __init__(self, text: str, md: MarkdownIt, is_deck: bool) -> None:
        super().__init__(text.removesuffix("\n") + "\n", md, {}, [])
        self.is_deck = is_deck
        self.length = self.lineMax  # A quote lowers `lineMax` to its own end.
        self.containers: list[Token] = []
        self.code_indent = 0  # While code is read, the indent from which a line is surely code.
        self.elements: list[tuple[str, bool]] = []  # Open HTML, and whether it holds Markdown.
        self.figures: dict[int, Block] = {}  # By line. Any other `///` block is a walk-through.
        self.definitions: dict[str, tuple[str, str, int]] = {}  # A link's address, title, line.
        self.problems: set[Problem] = set()

    def words(self, line: int) -> str:
        """The line without its indent and its containers' markers."""
        return self.src[self.bMarks[line] + self.tShift[line] : self.eMarks[line]]

    def indented(self, line: int) -> str:
        return self.getLines(line, line + 1, self.blkIndent, False)

    def match(self, pattern: re.Pattern[str], line: int) -> re.Match[str] | None:
        found = pattern.match(self.words(line))
        return None if not found or self.is_code_block(line) else found

    def holds(self, line: int) -> bool:
        """Whether the line has words, and lies within the present container."""
        return (
            line < self.lineMax and self.sCount[line] >= self.blkIndent and not self.isEmpty(line)
        )

    def is_in(self, tag: str) -> bool:
        return bool(self.containers) and self.containers[-1].tag == tag

    def is_code_block(self, line: int) -> bool:
        """Every rule asks this. In a caption or in HTML, an indent means nothing."""
        if self.code_indent:
            return self.sCount[line] >= self.code_indent
        if self.sCount[line] < self.blkIndent + TAB or self.is_in(BLOCK):
            return False
        if self.elements and self.elements[-1][0] != "details":
            return False
        return not (self.is_in("li") and NESTS_AT_ANY_INDENT.match(self.words(line)))

    def is_ended_by(self, line: int, parent: str) -> bool:
        """Whether a block starts on this line, and so ends a paragraph or a quote."""
        outer, self.parentType = self.parentType, parent
        rules = self.md.block.ruler.getRules(parent)
        starts = any(rule(self, line, self.lineMax, True) for rule in rules)
        self.parentType = outer
        return starts

    def margin(self, line: int, end: int, marker: int, most: int) -> int:
        """The least indent of what is nested under a marker, which stands at that column."""
        for below in range(line + 1, end):
            if self.isEmpty(below):
                continue
            if self.sCount[below] >= marker + LEAST_INDENT:
                most = min(most, self.sCount[below])
            elif self.isEmpty(below - 1) or self.is_ended_by(below, "paragraph"):
                break  # Otherwise it is a paragraph that goes on without its indent.
        return most

    def open(self, tag: str, line: int, /, **attributes: str) -> Token:
        token = self.push("paragraph_open" if tag == "p" else "open", tag, 1)
        token.map, token.attrs = [line, line], {**attributes}
        return token

    def close(self, tag: str) -> None:
        self.push("close", tag, -1)

    def add(self, tag: str, line: int, content: str | list[Element], /, **attributes: str) -> None:
        """A block that holds no others: only Markdown that is yet to be converted, or elements."""
        self.open(tag, line, **attributes)
        self.push("inline", "", 0).meta["content"] = content
        self.close(tag)

    def report(self, line: int, message: str) -> None:
        self.problems.add(Problem(line + 1, message))

    def take(self, line: int, text: str | None = None, maths: bool = True) -> str:
        """Reads a line, or the rest of it, and on to the end of a comment or formula in it.

        Those may run over lines that would otherwise start blocks of their own.
        """
        text, position, self.line = self.words(line) if text is None else text, 0, line + 1
        kinds = ("unclosed", "opener") if maths else ("unclosed",)
        while opener := next((s for s in spans(text, position) if s.lastgroup in kinds), None):
            count = self.inline_lines(opener) if opener[0] == "$" else self.lines_to_close(opener)
            text = "\n".join([text, *map(self.indented, range(self.line, self.line + count))])
            self.line += count
            closed = count and SPAN.match(text, opener.start())
            position = (closed if closed and is_meant(closed) else opener).end()
        return text

    def lines_to_close(self, opener: re.Match[str]) -> int:
        mark, (before, after) = opener[0], neighbours(opener)
        is_tag = mark[0] == "<" and mark != "<!--"
        if is_tag and self.is_deck:
            return 0
        closer = mark.replace("[", "]").replace("begin", "end").lower()
        closer = f"</{closer[1:]}>" if is_tag else closer.replace("<!--", "-->")
        # What starts a line is surely meant. Elsewhere `$$` may be a price, and `<pre>` a word.
        is_sure = mark == "<!--" or not (before or (mark.endswith("[") and after))
        for line in range(self.line, self.length):
            words = self.words(line)
            if not is_sure and (not words or (not self.holds(line) and ITEM.match(words))):
                break
            if closer in words.lower():
                is_last = words.strip() == "$$" and not self.words(line + 1).strip(" \t>")
                if mark == "$$" and self.isEmpty(line - 1) and not is_last:
                    break  # It opens the next formula.
                return line + 1 - self.line
            if mark[0] == "\\" and any(span[0] == mark for span in spans(words)):
                break  # The next formula opens before this one has closed.
        if is_sure:
            line = self.line - 1 - opener.string.count("\n", opener.start())
            self.report(line, f"this `{mark}{'>' * is_tag}` has no `{closer}` to close it.")
        return 0

    def inline_lines(self, opener: re.Match[str]) -> int:
        """For inline maths that wraps before a `+` or `-`, which would otherwise start a list."""
        text, start = opener.string, opener.start()
        if re.match(r"\$[\s\d]", text[start : start + 2] + " "):
            return 0
        for line in takewhile(self.holds, range(self.line, self.line + LONGEST_INLINE)):
            text += "\n" + self.indented(line)
            span = next(spans(text, start))
            if span.start() == start and span.lastgroup in MATHS:
                return line + 1 - self.line
        return 0
