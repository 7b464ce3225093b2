"""Reads Markdown's blocks a line at a time, by CommonMark's rules, and notes each one's line.

Python-Markdown cuts its input at blank lines, which loses both the nesting and the lines. So
this builds the tree, and Python-Markdown does what lies within each block.
"""

from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element

from site_builder import limits
from site_builder.markup.lines import TAB, Line
from site_builder.markup.parsed import LINE, Block, Problem


class TooDeepError(Exception):
    """Its argument is the line."""


class Node:
    """A block of the page. As it is, one that holds other blocks and is never left."""

    holds_blocks = True
    has_indented_code = True
    is_lazy = True  # A paragraph in it may go on without its marker or indent.
    is_marked = False  # Even its blank lines carry its marker.

    def __init__(self, tag: str, line: int, **attributes: str) -> None:
        self.element = Element(tag, {LINE: str(line), **attributes})
        self.first = self.last = line
        self.children: list[Node] = []

    def continues(self, line: Line) -> bool:
        """Whether the line lies in this block. If so, takes the block's marker from it."""
        return self.holds_blocks

    def accepts(self, child: "Node") -> bool:
        return self.holds_blocks

    def claims(self, line: Line, reader: "Reader") -> bool:
        """Takes a line as it is, before any other block can start on it."""
        return False

    def adds(self, line: Line, reader: "Reader") -> bool:
        """Takes a line on which no block starts."""
        return False

    def close(self, reader: "Reader") -> None:
        self.element.extend(child.element for child in self.children)


# Opens a block if the line starts one, and says whether it did.
Start = Callable[["Reader", Line], bool]


class Reader:
    def __init__(self, text: str, is_deck: bool, starts: Sequence[Start]) -> None:
        self.text, self.is_deck, self.starts = text, is_deck, starts
        self.lines = text.removesuffix("\n").split("\n")
        self.position = 0  # How many lines have been read.
        self.open = [Node("div", 1)]
        self.depth = 1  # How many of the open blocks the present line lies in.
        self.elements: list[tuple[str, bool]] = []  # Open HTML, and whether it holds Markdown.
        self.blocks: list[Block] = []
        self.definitions: dict[str, tuple[str, str, int]] = {}  # A link's address, title, line.
        self.problems: list[Problem] = []

    def read(self) -> Element:
        root = self.open[0]
        while self.position < len(self.lines):
            line, self.depth = self.entered(self.position)
            self.position += 1
            self.feed(line)
        self.close_to(0)
        return root.element

    def entered(self, position: int) -> tuple[Line, int]:
        line = Line(self.lines[position], position + 1)
        depth = next((i for i, node in enumerate(self.open) if not node.continues(line)), None)
        return line, len(self.open) if depth is None else depth

    def ahead(self) -> Iterator[tuple[Line, bool]]:
        """The lines to come without their markers, and whether each lies in every container."""
        containers = sum(node.holds_blocks for node in self.open)
        for position in range(self.position, len(self.lines)):
            line, depth = self.entered(position)
            yield line, depth >= containers

    def feed(self, line: Line) -> None:
        is_blank = not line.words
        if self.depth == len(self.open) and self.tip.claims(line, self):
            is_blank = is_blank and self.tip.last < line.number
        elif is_blank:
            self.close_to(self.depth)
        else:
            while line.words and any(start(self, line) for start in self.starts):
                pass
        # Blank lines between a list's items make it loose, so each block knows where it ends.
        marked = max((i for i, node in enumerate(self.open) if node.is_marked), default=0)
        for node in self.open[: marked + 1] if is_blank else self.open:
            node.last = self.position

    @property
    def tip(self) -> Node:
        return self.open[-1]

    @property
    def within(self) -> Node:
        """The innermost block that the present line lies in."""
        return self.open[self.depth - 1]

    @property
    def container(self) -> Node:
        return next(node for node in reversed(self.open[: self.depth]) if node.holds_blocks)

    def is_indented(self, line: Line) -> bool:
        """Whether the line is too far in to start a block."""
        in_html = bool(self.elements) and self.elements[-1][0] != "details"
        return line.indent >= TAB and self.container.has_indented_code and not in_html

    def add(self, node: Node) -> None:
        self.close_to(self.depth)
        while not self.tip.accepts(node):
            self.close_to(len(self.open) - 1)
        if sum(each.element.tag not in ("ul", "ol") for each in self.open) > limits.NESTING + 1:
            raise TooDeepError(node.first)
        self.tip.children.append(node)
        self.open.append(node)
        self.depth = len(self.open)

    def close_to(self, depth: int) -> None:
        while len(self.open) > depth:
            self.open.pop().close(self)
        self.depth = min(self.depth, depth)

    def report(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message))
