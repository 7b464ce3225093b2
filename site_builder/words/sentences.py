"""Fills the blanks of a sentence from the catalogue."""

import re
from collections.abc import Iterable

from site_builder.words.catalogue import BLANK, NOTATIONS, spoken
from site_builder.words.languages import locale_of
from site_builder.words.numbers import number

NUMERAL = re.compile(r"[-+−]?[\d.,]+")


def say(key: str, /, **blanks: str | float) -> str:
    """A blank named `count` chooses the sentence's form. Numbers are spelled for the reader."""
    section = spoken().section(key.partition(".")[0])
    if key not in section:
        counted = f"{key}.{form_for(blanks.get('count'))}"
        key = counted if counted in section else f"{key}.other"

    def filled(name: str) -> str:
        value = blanks[name]
        return value if isinstance(value, str) else number(value)

    return BLANK.sub(lambda blank: filled(blank[1]), section[key])


def as_read(names: Iterable[str]) -> list[str]:
    """A table's classes or columns, with a true minus sign and in the reader's notation."""
    spelled = [name.replace("-", "−") if NUMERAL.fullmatch(name) else name for name in names]
    return [*NOTATIONS[spoken().notation].get("names", {}).get(" ".join(spelled), spelled)]


def class_name(name: str) -> str:
    """Alone, a name that is a number would pass for a point's number, or a score."""
    return say("plane.class", name=name.removesuffix(".0")) if NUMERAL.fullmatch(name) else name


def form_for(count: object) -> str:
    if not spoken().bundled and isinstance(count, int) and (locale := locale_of(spoken().language)):
        return locale.plural_form(count)
    return "one" if count == 1 else "other"
