"""Markdown to HTML, once its inserts are lifted out."""

import re
from functools import cache
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.extensions import (
    admonition,
    attr_list,
    def_list,
    footnotes,
    md_in_html,
    sane_lists,
    smarty,
    tables,
    toc,
)
from markdown.treeprocessors import Treeprocessor

from site_builder.prose.lists import tidy_lists

ASIDE = re.compile(r"^( {0,3})\?\?\?(\+?) *([\w-]*)", re.MULTILINE)


def to_html(text: str, allow_html: bool) -> str:
    if allow_html:
        text = ASIDE.sub(lambda m: f"{m[1]}!!! {m[3] or 'note'} aside{' open' * len(m[2])}", text)
    return converter(allow_html).reset().convert(tidy_lists(text))


class Asides(Treeprocessor):
    """An aside is an admonition that folds. pymdownx has one too, but is slow to import."""

    def run(self, root: Element) -> None:
        for box in root.iter("div"):
            if "aside" in (classes := box.get("class", "").split()) and len(box):
                box.tag, box.attrib = "details", {"open": "open"} if "open" in classes else {}
                box[0].tag, box[0].attrib = "summary", {}


@cache
def converter(allow_html: bool) -> Markdown:
    """Pages may hold their author's HTML. In captions and slides a `<` is only ever text."""
    # Naming extensions by string would make Markdown search every installed package.
    extensions: list[Extension] = [each.makeExtension() for each in (smarty, tables, sane_lists)]
    if allow_html:
        modules = admonition, attr_list, def_list, footnotes, md_in_html
        extensions += [module.makeExtension() for module in modules]
        link = {"permalink": "#", "permalink_title": "Link to this section"}
        extensions.append(toc.TocExtension(slugify=toc.slugify_unicode, **link))
    markdown = Markdown(extensions=extensions, output_format="html")
    markdown.ESCAPED_CHARS.append("$")
    markdown.treeprocessors.register(Asides(markdown), "asides", 30)
    if not allow_html:
        markdown.preprocessors.deregister("html_block")
        markdown.inlinePatterns.deregister("html")
    return markdown
