"""Numbers as a reader wants to see them."""

import math
import re
from collections.abc import Callable, Iterable

from site_builder.words.catalogue import spoken

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SHORT = 7  # Digits. A number with no more could have been typed, or worked out by hand.


def mark(name: str) -> str:
    return spoken().section("common")[f"common.number.{name}"]


def number(value: float, digits: int = 3, grouped: bool = True) -> str:
    """Whole numbers in full; others to a few digits, with a power of ten when extreme."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e9:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{number(float(mantissa), digits)} × {power_of_ten(int(exponent))}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:{',' if grouped else ''}.{decimals}f}"
    return with_marks(text.rstrip("0").rstrip(".") if decimals else text)


def is_short(value: float) -> bool:
    """Whether it is printed whole. The error of a float's last bits does not count."""
    if abs(value) < 1e9 and value % 1 == 0:
        return True
    return abs(float(f"{value:.{SHORT}g}") - value) <= 1e-13 * abs(value)


def shared_decimals(largest: float) -> int:
    return max(2, 2 - math.floor(math.log10(largest or 1)))


def spelling(values: Iterable[float]) -> Callable[[float], str]:
    """For numbers that are read together. Short ones are whole; the rest share their decimals."""
    decimals = shared_decimals(max(map(abs, values), default=0))

    def spelled(value: float) -> str:
        if is_short(value):
            return number(value, SHORT, grouped=False)
        if abs(value) * 10.0 ** min(decimals, 300) < 1:  # It keeps its sign, and is not zero.
            return number(value, 1)
        return with_marks(f"{value:.{decimals}f}") if 1e-4 <= abs(value) < 1e9 else number(value)

    return spelled


def equals(*values: float) -> str:
    """The sign to write before these, which marks them if any is rounded."""
    return "=" if all(map(is_short, values)) else "≈"


def fixed(value: float) -> str:
    """To two decimals, for a readout that should hold still as it changes."""
    return with_marks(f"{value:.2f}") if value < 1e6 else number(value)


def with_marks(text: str) -> str:
    """A number as Python spells it, with the reader's marks in place of Python's."""
    return text.translate({ord("-"): "−", ord("."): mark("decimal"), ord(","): mark("thousands")})


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(SUPERSCRIPTS)


def percent(share: float) -> str:
    """Never rounds up to a perfect score."""
    whole = min(round(100 * share), 100 if share == 1 else 99)
    return mark("percent").replace("{value}", str(whole))


def bracketed(values: Iterable[float], spelled: Callable[[float], str]) -> str:
    """A point or a vector, as (1, −2.5)."""
    return f"({mark('separator').join(map(spelled, values))})"


def printable(text: str) -> str:
    """One line, without the control characters that XML cannot hold."""
    return re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def counted(count: int, noun: str) -> str:
    """For the terminal, whose messages are English."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"
