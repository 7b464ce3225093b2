"""Code, coloured by its language."""

from html import escape
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

# Pygments' kinds of token, the narrower first, and the classes that notation.css colours.
CLASSES = {
    "Token.Comment.Preproc": "keyword",
    "Token.Comment": "comment",
    "Token.Generic.Prompt": "comment",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
    "Token.Name.Tag": "keyword",
    "Token.Literal.String": "string",
    "Token.Generic.Inserted": "string",
    "Token.Literal.Number": "constant",
    "Token.Generic.Deleted": "constant",
    "Token.Name.Function": "name",
    "Token.Name.Class": "name",
    "Token.Name.Builtin": "name",
    "Token.Name.Attribute": "name",
}


def coloured(text: str, language: str) -> Element:
    code = Element("code", {"class": f"language-{language}"} if language else {})
    for name, run in groupby(tokens(text, language), key=lambda token: token[0]):
        words = AtomicString(escape("".join(part for _, part in run), quote=False))
        if name:
            SubElement(code, "span", {"class": name}).text = words
        elif len(code):
            code[-1].tail = words
        else:
            code.text = words
    return code


def tokens(text: str, language: str) -> list[tuple[str, str]]:
    """A language that Pygments does not know stays plain, as on GitHub."""
    if language in ("", "text", "txt", "plain"):
        return [("", text)]
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return [("", text)]
    found = [(class_of(str(kind)), part) for kind, part in lexer.get_tokens(f"{text}\n") if part]
    name, last = found.pop()
    found.append((name, last.removesuffix("\n")))
    # A few lexers, such as those for a console, drop or rewrite what they do not expect.
    return found if "".join(part for _, part in found) == text else [("", text)]


def class_of(kind: str) -> str:
    return next((name for start, name in CLASSES.items() if kind.startswith(start)), "")
