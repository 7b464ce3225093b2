"""Other tools' own syntax. It would come out garbled, so the build names it."""

import re

from site_builder.markup.lines import Line
from site_builder.markup.parsed import Problem
from site_builder.markup.reader import Reader
from site_builder.markup.tree import Tree, line_of

FOREIGN = "x-foreign"  # Its text is what was typed. spans.py finds most of them.
WIKI_LINK = r"!\[\[[^\[\]\n]+\]\](?![(\[])|(?<!\w)\[\[[^\W\d][\w ()#'-]*\|\w[\w ()'-]*\]\]"
CALL_OUT = 'A call-out opens with `!!! note "Title"`, and its text is indented.'
DIRECTIVES = "note|tip|warning|important|admonition|dropdown|margin|figure|image|prf:[a-z]+"
# By how a line starts.
LINES = {
    r":{3,} *[{\w]": f"`:::` blocks belong to another tool. {CALL_OUT}",
    rf"`{{3,}}\{{(?:{DIRECTIVES})\}}": f"this block is MyST's own. {CALL_OUT}",
    r"--8<--": "`--8<--` includes a file only in MkDocs. Paste its text here.",
    r"(?:\+:?={3,}:?){2,}\+ *$|-{4,}(?: +-{4,})+ *$": (
        "this table is Pandoc's own. Write `| a | b |`, with `|---|---|` under the first row."
    ),
}
ANY_LINE = re.compile("|".join(f"({start})" for start in LINES))
# By how a span starts.
SPANS = {
    "![[": "is Obsidian's own. Write `![what it shows](file.png)`.",
    "[[": "is Obsidian's own. Write `[the words](page.md)`.",
    "{::": "is Jekyll's own. A comment is written `<!-- so -->`.",
    "{": "is MyST's own. Write `$x$` for maths, `\\eqref{name}` or `[@key]`.",
    "\\": "is LaTeX, outside maths. Write it in Markdown, or put it in backticks to show it.",
}


def check_line(reader: Reader, line: Line) -> None:
    if (found := line.match(ANY_LINE)) and found.lastindex:
        reader.report(line.number, [*LINES.values()][found.lastindex - 1])


def foreign_spans(body: Tree) -> list[Problem]:
    return [Problem(line_of(node), advice_on(node.text)) for node in body.iter(FOREIGN)]


def advice_on(typed: str) -> str:
    return next(f"`{typed}` {advice}" for start, advice in SPANS.items() if typed.startswith(start))
