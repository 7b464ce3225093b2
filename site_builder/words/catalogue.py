"""The catalogue: whole sentences with named blanks, under keys such as "figures.points.heading".

A key starts with the name of its file in the language's folder. A sentence that depends on a
count has the forms `one` and `other`. Any sentence may name a colour, as {pink} or {Pink}.
Sentences are written with the essay's letters, x, y, p and t; notations.toml has others for them.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.words import languages

FOLDER = Path(__file__).parent
BLANK = re.compile(r"\{(\w+)\}")
LETTER = re.compile(r"(?<![\w{’'-])[xypt](?=²|\b)(?![}’'-])")
NOTATIONS = tomllib.loads((FOLDER / "notations.toml").read_text("utf-8"))
BUNDLED = {path.parent.name for path in FOLDER.glob("*/common.toml")}
FORMS = "zero", "one", "two", "few", "many", "other"


class Catalogue(NamedTuple):
    """Says only which words to use, so that it is cheap to compare and to send to a worker."""

    language: str = "en"
    own: tuple[tuple[str, str], ...] = ()  # An author's sentences, by key.
    notation: str = "essay"

    @property
    def bundled(self) -> str | None:
        """The folder that has this language, whatever its region."""
        main = self.language.partition("-")[0].lower()
        return main if main in BUNDLED else None

    def in_language(self, language: str | None) -> "Catalogue":
        """An author's own words are in their site's language, and no other."""
        is_ours = language is None or language.lower() == self.language.lower()
        return self if is_ours else Catalogue(str(language), (), self.notation)

    def in_notation(self, notation: str | None) -> "Catalogue":
        return self._replace(notation=notation or self.notation)

    def section(self, name: str) -> Mapping[str, str]:
        """The sentences of one file, by their whole keys."""
        return sentences(self, name)


ENGLISH = Catalogue()
_spoken = ContextVar("catalogue", default=ENGLISH)


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[None]:
    """Sets the words of pages and figures. Outside, as on the terminal, they are English."""
    token = _spoken.set(catalogue)
    try:
        yield
    finally:
        _spoken.reset(token)


def spoken() -> Catalogue:
    return _spoken.get()


def noted(formula: str) -> str:
    """One of the product's own, such as "w·p + b", in the reader's notation."""
    return relettered(formula, formula, spoken().notation)


def relettered(text: str, model: str, notation: str) -> str:
    """Only the letters that the `model` has too, since in a translation "y" may be a word."""
    letters, meant = NOTATIONS[notation].get("letters", {}), LETTER.findall(model)
    return LETTER.sub(lambda m: letters.get(m[0], m[0]) if m[0] in meant else m[0], text)


def in_its_notation(catalogue: Catalogue, section: str) -> dict[str, str]:
    found, language = written(catalogue, section), catalogue.bundled or "en"
    if not (notation := NOTATIONS[catalogue.notation]):
        return found
    usual, own = bundled_sentences(language, section), dict(catalogue.own)
    reworded = {k: text for k, text in flattened(notation[language], "") if k not in own}
    reworded |= flattened(notation["any"], "")
    return {
        key: reworded.get(key) or relettered(text, usual.get(key, ""), catalogue.notation)
        for key, text in found.items()
    }


@cache
def sentences(catalogue: Catalogue, section: str) -> dict[str, str]:
    found = in_its_notation(catalogue, section)
    if section == "common":
        return found
    names = {name: sentences(catalogue, "common")[f"common.{name}"] for name in ("pink", "violet")}
    names |= {name.title(): word[:1].upper() + word[1:] for name, word in names.items()}
    return {key: BLANK.sub(lambda m: names.get(m[1], m[0]), text) for key, text in found.items()}


def written(catalogue: Catalogue, section: str) -> dict[str, str]:
    """The author's, or else the language's, or else English."""
    tag = catalogue.language
    bundled = catalogue.bundled or "en"
    regional = {} if tag in BUNDLED else languages.number_marks(tag)
    regional |= {} if catalogue.bundled else languages.date_words(tag)
    changes = regional | dict(catalogue.own)
    inside = {key: text for key, text in changes.items() if key.startswith(f"{section}.")}
    return bundled_sentences(bundled, section) | inside


def whole(catalogue: Catalogue) -> dict[str, str]:
    """Every sentence, as it is written."""
    sections = sorted(path.stem for path in (FOLDER / "en").glob("*.toml"))
    return {key: text for section in sections for key, text in written(catalogue, section).items()}


def bundled_sentences(language: str, section: str) -> dict[str, str]:
    table = tomllib.loads((FOLDER / language / f"{section}.toml").read_text("utf-8"))
    return dict(flattened(table, section))


def flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        key = f"{prefix}.{name}" if prefix else name
        yield from flattened(value, key) if isinstance(value, dict) else [(key, value)]


def is_retired(key: str) -> bool:
    """Whether a release had this sentence, which has since gone or lost a blank."""
    retired = (FOLDER / "retired.txt").read_text("utf-8").split()
    return key in retired or key.rpartition(".")[0] in retired
