"""What Babel knows of a language: how it writes numbers and dates."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale


@cache
def locale_of(language: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    for tag in (language, language.partition("-")[0]):
        try:
            return Locale.parse(tag, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def number_marks(language: str) -> dict[str, str]:
    if not (locale := locale_of(language)):
        return {}
    symbols = locale.number_symbols["latn"]
    return {
        "common.number.decimal": symbols["decimal"],
        "common.number.thousands": symbols["group"],
        "common.number.percent": re.sub(r"[#,]*0", "{value}", locale.percent_formats[None].pattern),
        "common.number.separator": "; " if symbols["decimal"] == "," else ", ",
    }


def date_words(language: str) -> dict[str, str]:
    if not (locale := locale_of(language)):
        return {}
    pattern = locale.date_formats["long"].format
    blanks = {"d": "{day}", "M": "{month}", "y": "{year}"}
    date = re.sub(r"%\((\w)\w*\)s", lambda field: blanks.get(field[1], ""), pattern)
    names = locale.months["format"]["wide"] if "MMM" in pattern else {}
    return {"page.date": date} | {f"page.month.{n}": names.get(n, str(n)) for n in range(1, 13)}
