"""Reads references.bib. Pybtex is slow to import, so the build caches the result."""

import codecs
import re
import unicodedata
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import latexcodec  # noqa: F401  It registers the codec "ulatex".
from pybtex.database import parse_string
from pybtex.exceptions import PybtexError

from site_builder.markup.parsed import Problem
from site_builder.markup.works import Person, Work

VENUES = "journal", "journaltitle", "booktitle"
SOURCES = "publisher", "school", "institution", "organization", "howpublished"


def read_works(text: str) -> dict[str, Work] | Problem:
    """By key, in small letters."""
    # BibTeX itself would read an entry that is commented out.
    text = re.sub(r"(?m)^[ \t]*%.*", "", unicodedata.normalize("NFC", text))
    try:
        entries = parse_string(text, "bibtex").entries
    except PybtexError as error:
        cause = str(error.args[0])
        line = getattr(error, "lineno", None) or line_of(cause.split()[-1], text)
        if cause.startswith("repeated"):
            return Problem(line, f'the key "{cause.split()[-1]}" is given twice.')
        return Problem(line, f"{cause}. Check this entry's commas and braces.")
    return {key.lower(): work_of(each, line_of(key, text)) for key, each in entries.items()}


def line_of(key: str, text: str) -> int:
    """Where its last entry starts."""
    starts = [m.start() for m in re.finditer(rf"@\w+\s*[{{(]\s*{re.escape(key)}\s*,", text, re.I)]
    return text.count("\n", 0, starts[-1] if starts else max(text.find(key), 0)) + 1


def work_of(entry: Any, line: int) -> Work:
    raw = {name.lower(): value for name, value in entry.fields.items()}

    def field(*names: str) -> str:
        return plain(next((raw[name] for name in names if raw.get(name)), ""))

    people = [person_of(p) for p in entry.persons.get("author") or entry.persons.get("editor", [])]
    volume = field("volume") and field("volume") + (field("number") and f"({field('number')})")
    preprint = f"arXiv:{field('eprint')}" if is_on_arxiv(raw) and not field(*VENUES) else ""
    details = volume, re.sub(r"\s*[-–]+\s*", "–", field("pages")), field(*SOURCES), preprint
    return Work(
        line,
        tuple(person for person in people if person.whole != "others"),
        any(person.whole == "others" for person in people),
        field("year") or field("date")[:4],
        field("title") or entry.key,
        field(*VENUES),
        ", ".join(filter(None, details)),
        address_of(raw),
    )


def person_of(person: Any) -> Person:
    surname = [*person.prelast_names, *person.last_names]
    whole = [*person.first_names, *person.middle_names, *surname, *person.lineage_names]
    return Person(plain(" ".join(surname)), plain(" ".join(whole)))


def is_on_arxiv(fields: dict[str, str]) -> bool:
    archive = fields.get("archiveprefix") or fields.get("eprinttype", "")
    return "eprint" in fields and archive.lower() == "arxiv"


def address_of(fields: dict[str, str]) -> str:
    if doi := re.search(r"10\.\d+/\S+", re.sub(r"[\\{}]", "", fields.get("doi", ""))):
        return f"https://doi.org/{quote(doi[0], safe='/():;')}"
    written = f"{fields.get('url', '')} {fields.get('howpublished', '')}".replace("\\", "")
    if url := re.search(r"https?://[^\s{}]+", written):
        return url[0]
    return f"https://arxiv.org/abs/{fields['eprint']}" if is_on_arxiv(fields) else ""


def plain(value: str) -> str:
    """Accents become letters, and braces go. Maths stays TeX, between dollars."""
    parts = re.split(r"((?<!\\)\$[^$]+\$|\\\$|https?://[^\s{}]+)", value)
    parts[::2] = map(unmarked, parts[::2])
    return " ".join("".join(parts).split())


def unmarked(words: str) -> str:
    decode: Any = codecs.getdecoder("ulatex")
    with suppress(ValueError):
        # The dots keep spaces at the ends, which the codec would drop.
        words = decode(re.sub(r"(?<!\\)%", r"\\%", f".{words}."))[0][1:-1]
    return re.sub(r"\\(La)?TeX|\\[A-Za-z]+ ?|[{}]", lambda m: m[0][1:] * ("TeX" in m[0]), words)
