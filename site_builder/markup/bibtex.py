"""The entries of references.bib. An entry's mistake is kept in its place, until it is cited."""

import calendar
import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from site_builder.markup.parsed import Problem
from site_builder.markup.works import FIELDS, Entry

MONTHS = {name[:3].lower(): name for name in calendar.month_name[1:]}
OPENING = r"@\w+[ \t]*[{(]\s*([^\s,={}]*)"  # Of an entry, with its key.
# A value is one of these, or several joined by `#`: braced, quoted, a number, or a @string's name.
PIECE = re.compile(r'\s*(?:\{(_*)\}|"((?:\\"|[^"])*)"|(\d[^\s#=]*)|([^\s#={}"]+))\s*(#|\Z)?')
NOT_INHERITED = "title", "subtitle", "doi", "url", "eprint", "pages"
CHECK = "Check its commas, braces and quotes."

logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # It warns of entries that nobody cites.


def read_entries(text: str) -> dict[str, Entry | Problem]:
    """By key, in small letters."""
    entries: dict[str, Entry | Problem] = {}
    strings = dict(MONTHS)
    for block in parse_string(tidied(text), parse_stack=[]).blocks:
        if isinstance(block, model.ParsingFailedBlock):  # Perhaps only for a repeated key or field.
            block = block.ignore_error_block or block
        line = (block.start_line or 0) + 1
        if isinstance(block, model.String):
            if isinstance(value := value_of(block.value, line, strings), str):
                strings[block.key.lower()] = value
        elif isinstance(block, model.Entry):
            key, entry = block.key.lower(), entry_of(block, line, strings)
            # Files that were joined often hold an entry twice, which does no harm.
            is_other = key in entries and entries[key][-1] != entry[-1]
            entries[key] = Problem(line, f'the key "{key}" is given twice.') if is_other else entry
        elif isinstance(block, model.ParsingFailedBlock):
            for key in re.findall(f"^{OPENING}", block.raw or ""):
                entries[key.lower()] = Problem(line, f'the entry "{key}" cannot be read. {CHECK}')
    return {key: inheriting(key, entries) for key in entries}


def tidied(text: str) -> str:
    """bibtexparser misreads `@commentary`, a line's end before an entry's brace, and `\\\\}`."""
    text = re.sub(r"(?mi)^([ \t]*@)(?:comment(?=\w))?(\w+)(\s*)([{(])", r"\1\2\4\3", text)
    text = re.sub(r"\\\\|\\(?=\n)", r"\g<0> ", unicodedata.normalize("NFC", text))
    return "".join(uncommented(text))


def uncommented(text: str) -> Iterator[str]:
    """Outside a value, `%` starts a comment. bibtexparser would read on, as BibTeX does."""
    depth, is_quoted, in_comment = 0, False, False
    for token in re.findall(r'(?m)^[ \t]*@\w+[ \t]*[{(][^\s,{}"]*|\\.|[^\\{}"%\n]+|[\s\S]', text):
        in_comment = token != "\n" and (
            in_comment or (token == "%" and depth < 2 and not is_quoted)
        )
        if in_comment:
            continue
        if re.match(rf"\s*{OPENING}", token):  # Afresh, whatever the last entry left open.
            depth, is_quoted = 1, False
        depth += (token == "{") - (token == "}")
        is_quoted ^= token == '"' and depth == 1
        yield token


def entry_of(block: model.Entry, line: int, strings: Mapping[str, str]) -> Entry | Problem:
    fields: dict[str, str] = {}
    for field in block.fields:
        if FIELDS.intersection(field.key.lower().split()[1:][-1:]):  # Words before a field's name.
            return Problem(field.start_line + 1, f"this entry cannot be read. {CHECK}")
        is_used = (name := field.key.lower()) in FIELDS and not fields.get(name)
        value = value_of(field.value, field.start_line + 1, strings if is_used else None)
        if isinstance(value, Problem):
            return value
        if is_used:
            fields[name] = value
    return Entry(line, block.key, {name: value for name, value in fields.items() if value.strip()})


def value_of(written: str, line: int, strings: Mapping[str, str] | None) -> str | Problem:
    """Without `strings`, only its form is checked: a missing comma would swallow the next field."""
    value, end, outer = "", 0, outside_braces(written)
    while end < len(written):
        piece = PIECE.match(outer, end)
        if not piece or piece[5] is None:
            line += written.count("\n", 0, piece.end() if piece else end)
            return Problem(line, f"this entry cannot be read. {CHECK}")
        if (name := piece[4]) and strings and name.lower() not in strings:
            return Problem(line, f'no @string defines "{name}". For the word itself, add braces.')
        value += "".join(written[slice(*piece.span(group))] for group in (1, 2, 3))
        value += strings[name.lower()] if name and strings else ""
        end = piece.end()
    return re.sub(r"\n[ \t]*%.*", "", value)


def outside_braces(text: str) -> str:
    """As long as the text, with `_` for all that lies within braces."""
    depth, kept = 0, []
    for part in re.split(r"(?<!\\)([{}])", text):
        depth -= part == "}"
        kept.append("_" * len(part) if depth > 0 else part)
        depth += part == "{"
    return "".join(kept)


def inheriting(key: str, entries: dict[str, Entry | Problem]) -> Entry | Problem:
    """With what it lacks from its `crossref`, whose title is that of the book that it is in."""
    if isinstance(entry := entries[key], Problem):
        return entry
    fields, seen, parent = entry.fields, {key}, entry
    while (name := parent.fields.get("crossref", key).strip().lower()) not in seen:
        seen.add(name)
        if name not in entries and fields.keys() & {"year", "date"}:
            break  # An entry copied from DBLP names its proceedings, but is whole without them.
        found = entries.get(
            name, Problem(entry.line, f'its crossref "{name}" is not in this file.')
        )
        if isinstance(found, Problem):
            return found
        parent, prefix = found, "book" if "title" in fields else ""
        titles = {prefix + n: v for n, v in parent.fields.items() if n in ("title", "subtitle")}
        others = {n: v for n, v in parent.fields.items() if n not in NOT_INHERITED}
        fields = titles | others | fields
    return entry._replace(fields=fields)
