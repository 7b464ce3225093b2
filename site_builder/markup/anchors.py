"""Gives each heading the anchor that MkDocs would, and beside it the one that GitHub would."""

import re
from collections import Counter
from copy import deepcopy

from markdown.extensions.toc import slugify_unicode, unique

from site_builder.markup.parsed import MATHS, NUMBER
from site_builder.markup.tree import HEADINGS, Tree, element
from site_builder.words.sentences import say

TYPED = "data-typed"  # Marks a heading in Markdown. One in the author's HTML stays as it is.


def anchor_headings(body: Tree) -> None:
    taken = set(body.xpath(".//@id | .//a/@name"))
    headings = [each for each in body.iter(*HEADINGS) if each.attrib.pop(TYPED, None) is not None]
    for heading in headings:
        if not heading.get("id"):
            words = deepcopy(heading)  # A number may change, and the anchor must not.
            for part in list(words.iter(MATHS, NUMBER)):
                part.drop_tree()
            heading.set("id", unique(slugify_unicode(words.text_content(), "-"), taken))
    seen: Counter[str] = Counter()
    for heading in headings:
        text = heading.text_content().strip().lower()
        # A dash may have been typed as hyphens, which GitHub keeps.
        for typed in dict.fromkeys([text, text.replace("—", "---").replace("–", "--")]):
            slug = re.sub(r"[^\w -]", "", typed).replace(" ", "-")
            alias = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            if alias and alias not in taken:
                taken.add(alias)
                heading.append(element("span", id=alias, class_="alias"))
        title = say("prose.link_to_section")
        link = element("a", "#", class_="headerlink", href=f"#{heading.get('id')}", title=title)
        heading.append(link)
