"""Links and keys inside a sentence. Anyone may have written the sentence, so the rest is text."""

import re

from markupsafe import Markup, escape

ESCAPED_PAIR = re.compile(r"&lt;(\w+)&gt;(.*?)&lt;/\1&gt;", re.DOTALL)


def marked(sentence: str, **links: str) -> Markup:
    """Makes a key of <kbd>…</kbd>, and a link of <name>…</name> for each address given."""

    def element(pair: re.Match[str]) -> str:
        name, text = pair.groups()
        if name in links:
            return f'<a href="{escape(links[name])}">{text}</a>'
        return f"<kbd>{text}</kbd>" if name == "kbd" else pair[0]

    return Markup(ESCAPED_PAIR.sub(element, str(escape(sentence))))
