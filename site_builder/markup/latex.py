"""An entry's LaTeX as plain words: its people, its title, and where to find it."""

import html
import re
import unicodedata
from typing import Any
from urllib.parse import quote

from bibtexparser.middlewares import names
from pylatexenc import latex2text, latexwalker, macrospec

from site_builder.markup.bibtex import outside_braces
from site_builder.markup.parsed import Problem
from site_builder.markup.works import SOURCES, Entry, Person, Work

# The commands that pylatexenc lacks or gets wrong. `%s` is an argument.
SIGNS = {
    **{"textless": "<", "textgreater": ">", "textbar": "|", "textunderscore": "_", "slash": "/"},
    **{"textbraceleft": "{", "textbraceright": "}", "textasciicircum": "^", "textquotedbl": '"'},
    **{"hyphen": "-", "endash": "–", "emdash": "—", "addcomma": ",", "adddot": "."},
    **{"glqq": "„", "grqq": "“", "glq": "‚", "grq": "‘", "flqq": "«", "frqq": "»"},
    **{"S": "§", "P": "¶", "ddag": "‡", "copyright": "©", "pounds": "£", "euro": "€"},
    **{"$": r"\$", "textdollar": r"\$", "today": r"\today "},
    **dict.fromkeys(["space", "addspace", "addnbspace", "newblock", "newline"], " "),
}
WRAPPERS = {"mkbibquote": "“%s”", "enquote": "“%s”", "mkbibparens": "(%s)", "url": "%s"}
# Changes of font, hints for breaking lines, and arguments that are not for the reader.
UNSEEN = re.compile(
    r"\\(?:em|it|bf|sc|sl|rm|sf|tt|[a-z]{2}(?:shape|series|family)|normalfont|small|relax|protect"
    r"|unskip|xspace|(?:no|allow|line)break)(?![A-Za-z])\s*|\\[-/@]|\\(?:noopsort|href)\{[^{}]*\}"
)
# Zotero and Crossref leave a publisher's HTML in titles.
TAG = re.compile(r"</?(?:[ibu]|em|strong|su[bp]|scp?|span|italic|bold|tt|mml:\w+)(?: \w+=[^<>]*)?>")
ADDRESS = r"https?://\S+"

SYNTAX = latexwalker.get_default_latex_context_db()
SYNTAX.add_context_category("ours", [macrospec.MacroSpec(n, "{") for n in WRAPPERS], prepend=True)
MEANINGS = latex2text.get_default_latex_context_db()
MEANINGS.add_context_category(
    "ours", [latex2text.MacroTextSpec(*each) for each in (SIGNS | WRAPPERS).items()], prepend=True
)


class Lossless(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """pylatexenc alone drops a command that it does not know, and some with their arguments."""

    def macro_node_to_text(self, node: Any) -> str:
        meaning, name = MEANINGS.get_macro_spec(node.macroname), node.macroname
        if meaning and meaning.simplify_repl and name not in ("href", "input", "include"):
            return str(super().macro_node_to_text(node))
        if arguments := [*filter(None, node.nodeargd.argnlist if node.nodeargd else ())]:
            return str(self.nodelist_to_text(arguments))
        after = node.parsing_state.s[node.pos + node.len :]
        if re.match(r"\{[^}]", after):
            return ""  # It only styles the group that follows.
        if not name.islower():
            return f"{name}{node.macro_post_space}"  # A logo, such as \LaTeX.
        return f"\\{name} " if node.macro_post_space or after[:2] == "{}" else f"\\{name}"

    def math_node_to_text(self, node: Any) -> str:
        return f"${''.join(each.latex_verbatim() for each in node.nodelist)}$"


def plain(latex: str) -> str:
    """Accents become letters, and braces go. Maths stays TeX, between dollars."""
    latex = re.sub(ADDRESS, lambda address: literal(address[0]), UNSEEN.sub("{}", latex))
    # People and programs forget to escape these.
    signs = "%&" + "$" * (len(re.findall(r"(?<!\\)\$", latex)) % 2)
    latex = re.sub(
        rf"(?<!\\)[{signs}]", r"\\\g<0>", re.sub(r"\\~\{\}", r"{\\textasciitilde}", latex)
    )
    words = Lossless(MEANINGS).latex_to_text(latex, latex_context=SYNTAX)
    words = TAG.sub("", re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), words))
    return unicodedata.normalize("NFC", " ".join(words.split()))


def literal(address: str) -> str:
    """As LaTeX in which a tilde is no space, two hyphens are no dash, and a dollar is no maths."""
    address = re.sub(r"\\?~(\{\})?", r"{\\textasciitilde}", address.replace("--", "-{}-{}"))
    return re.sub(r"(?<!\\)\$", r"\\$", address)


def work_of(entry: Entry) -> Work | Problem:
    try:
        return described(entry)
    except RecursionError:
        return Problem(entry.line, "this entry's braces are nested too deeply.")


def described(entry: Entry) -> Work:
    def field(*names: str) -> str:
        return plain(next((entry.fields[name] for name in names if name in entry.fields), ""))

    def titled(title: str, subtitle: str) -> str:
        colon = "" if title.endswith(("?", "!", ":", ".")) else ":"
        return f"{title}{colon} {subtitle}" if title and subtitle else title

    written = " ".join((entry.fields.get("author") or entry.fields.get("editor", "")).split())
    people = [person_of(name) for name in names.split_multiple_persons_names(written)]
    venue = titled(field("journal", "journaltitle"), field("journalsubtitle"))
    venue = venue or titled(field("booktitle"), field("booksubtitle"))
    volume = field("volume") and field("volume") + (field("number") and f"({field('number')})")
    eprint = field("eprint") if field("archiveprefix", "eprinttype").lower() == "arxiv" else ""
    preprint = f"arXiv:{eprint}" if eprint and not venue else ""
    details = volume, re.sub(r"\s*[-–—]+\s*", "–", field("pages")), field(*SOURCES), preprint
    return Work(
        entry.line,
        tuple(person for person in people if person.whole not in ("others", "")),
        any(person.whole == "others" for person in people),
        field("year") or field("date")[:4],
        titled(field("title"), field("subtitle")) or entry.key,
        venue,
        ", ".join(filter(None, details)),
        address_of(entry.fields) or (eprint and f"https://arxiv.org/abs/{eprint}"),
    )


def person_of(name: str) -> Person:
    outer = outside_braces(name)
    # biblatex's own form: `family=Maaten, given=Laurens, prefix=van der`.
    parts = {m[1]: name[slice(*m.span(2))] for m in re.finditer(r"([\w-]+)\s*=([^,]*)", outer)}
    if "family" in parts:
        first, von, last, jr = (parts.get(n, "") for n in ("given", "prefix", "family", "suffix"))
    elif outer.count(",") > 2:  # People who are parted by commas. Which word is whose is unknown.
        first, von, last, jr = "", "", name, ""
    else:
        # BibTeX would end a word at the space in `Erd\H os`.
        name = re.sub(r"(\\[A-Za-z]{1,2}) +(?=[a-z])|(\\[cvuHkrd]) +", r"\1\2" + "\0", name)
        split = names.parse_single_name_into_parts(name, strict=False)
        first, von, last, jr = (
            " ".join(words).replace("\0", " ")
            for words in (split.first, split.von, split.last, split.jr)
        )
    return Person(plain(f"{von}{{}} {last}"), plain("{} ".join([first, von, last, jr])))


def address_of(fields: dict[str, str]) -> str:
    def read(name: str) -> str:
        return plain(literal(fields.get(name, ""))).replace("\\", "")

    if doi := re.search(r"10\.\d+/\S+", read("doi")):
        return f"https://doi.org/{quote(doi[0], safe='/():;')}"
    url = re.search(ADDRESS, f"{read('url')} {read('howpublished')}")
    return url[0] if url else ""
