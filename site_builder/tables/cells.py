"""The spellings of a name, a label or a gap that all mean the same."""

import re
import unicodedata
from functools import lru_cache

MISSING = frozenset(
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."]
)
LABEL_NAME = "labels?|class|target|y|outcome|output|category|species|diagnosis|survived|digit"
NUMERIC_LABEL = r"[-+]?[0-9]{1,15}([.,][0-9]+)?(e[-+]?[0-9]{1,2})?"
Key = str | float


def loose(text: str) -> str:
    """Equal for spellings that differ only in case, spaces or how an accent is stored."""
    return unicodedata.normalize("NFC", " ".join(text.split())).lower()


def unquoted(cell: str) -> str:
    """Drops the single quotes of Weka, Matlab and Python."""
    return re.sub(r"^b?'(.*)'$", r"\1", cell)


def unguarded(cell: str) -> str:
    """Drops the apostrophe that keeps a spreadsheet from reading text as a formula."""
    return re.sub(r"^'(?=[-+=@])", "", cell)


@lru_cache(4096)
def key_of(cell: str) -> Key:
    """Equal for the spellings of one label: Adelie and adelie; 1, +1 and 1.0."""
    text = loose(unguarded(unquoted(cell))).replace("−", "-")
    return float(text.replace(",", ".")) if re.fullmatch(NUMERIC_LABEL, text) else text


def is_label_name(name: str) -> bool:
    return re.fullmatch(LABEL_NAME, loose(name)) is not None
