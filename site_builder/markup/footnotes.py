"""Footnotes, numbered as they are cited. One that is never cited is left out."""

from site_builder.markup.parsed import LINE, MARK, NOTE, Problem
from site_builder.markup.tree import Tree, append, contents_of, element, line_of, replace
from site_builder.words.sentences import say


def gather_footnotes(body: Tree, is_deck: bool) -> list[Problem]:
    notes: dict[str, Tree] = {}
    problems = []
    for place, note in enumerate(body.xpath(f".//{NOTE}[not(@label)]"), 1):
        note.addprevious(element(MARK, f"[^inline:{place}]"))  # It was written where it is cited.
        note.text, note[:] = "", [element("p", *contents_of(note))]
        note.set("label", f"inline:{place}")
    for note in list(body.iter(NOTE)):
        first = notes.setdefault(note.get("label").lower(), note)
        if first is not note:
            message = f"the footnote [^{note.get('label')}] is already on line {line_of(first)}."
            problems.append(Problem(line_of(note), message))
        note.drop_tree()
        note.tail = None
    cited: dict[Tree, list[str]] = {}  # The ids of each note's marks.
    marks = list(body.iter(MARK))
    for mark in marks:  # It grows, since a note may cite another.
        if (note := notes.get(mark.text[2:-1].lower())) is None:
            mark.drop_tag()
            continue
        if is_deck:
            problems.append(Problem(line_of(mark), "a slide cannot hold a footnote."))
        if note not in cited:
            marks += note.iter(MARK)
        ids, label = cited.setdefault(note, []), note.get("label")
        ids.append(f"fnref{len(ids) + 1 if ids else ''}:{label}")
        link = element(
            "a", str([*cited].index(note) + 1), class_="footnote-ref", href=f"#fn:{label}"
        )
        replace(mark, element("sup", link, id=ids[-1]))
    if cited:
        items = (item_of(note, n, ids) for n, (note, ids) in enumerate(cited.items(), 1))
        body.append(element("div", element("hr"), element("ol", *items), class_="footnote"))
    return problems


def item_of(note: Tree, number: int, marks: list[str]) -> Tree:
    item = element("li", *contents_of(note), id=f"fn:{note.get('label')}", data_line=note.get(LINE))
    if not len(item) or item[-1].tag != "p":
        item.append(element("p"))
    title = say("prose.back_from_footnote", number=number)
    for mark in marks:
        # The selector after the arrow keeps it from being drawn as an emoji.
        back = element("a", "↩\ufe0e", class_="footnote-backref", href=f"#{mark}", title=title)
        append(item[-1], "\xa0", back)
    return item
