"""The controls that `vary:` gives a figure, as in `vary: room = 1, 0.5, 0.25`."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from site_builder import limits
from site_builder.errors import UserError
from site_builder.options import FILE_OPTIONS
from site_builder.plot.kinds import Kind
from site_builder.values import as_text, split_names
from site_builder.words.catalogue import spoken
from site_builder.words.numbers import number
from site_builder.words.sentences import say

FORM = re.compile(r"([\w-]+)\s*(?:\((.+?)\))?\s*[=:]\s*(?:\[(.*)\]|(.*))", re.DOTALL)
# A comma in a label's brackets parts nothing.
VALUE = re.compile(r"""\s*("[^"]*"|'[^']*'|[^,]*?)\s*(?:\(((?:[^()]|\([^()]*\))+)\))?\s*(?:,|$)""")
EXAMPLE = "Write it as in `vary: room = 1, 0.5, 0.25`."
FEWEST_ON_A_SLIDER = 4


class Control(NamedTuple):
    key: str
    label: str
    values: tuple[Any, ...]
    labels: tuple[str, ...]
    read: Callable[[str], Any]  # Makes a value of what an author wrote.
    first: int = 0  # The value at which it starts.

    @property
    def is_slider(self) -> bool:
        return are_numbers(self.values) and len(self.values) >= FEWEST_ON_A_SLIDER

    def starting_at(self, value: object) -> "Control":
        return self._replace(first=self.values.index(value)) if value in self.values else self


def are_numbers(values: Sequence[object]) -> bool:
    return all(type(value) in (int, float) for value in values)


def read_control(text: str, read: Callable[[str, str], Any]) -> Control:
    """`read` checks a key and one value of it."""
    if not (found := FORM.fullmatch(text)):
        raise UserError(f'vary: "{text}" will not do. {EXAMPLE}')
    key, listed = found[1].lower(), (found[3] or found[4] or "").strip().removesuffix(",")
    if key in ("name", "title"):
        raise UserError(f'vary: "{key}" is not an option of the run or the figure. {EXAMPLE}')
    parts = VALUE.findall(listed)[:-1]  # The last match is the empty end.
    values = tuple(read(key, written.strip("\"'")) for written, _ in parts)
    if len(values) < 2 or any(value in values[:place] for place, value in enumerate(values)):
        raise UserError(f"vary: give {key} two or more values, each once. {EXAMPLE}")
    labels = tuple(own or label_of(key, v) for (_, own), v in zip(parts, values, strict=True))
    label = found[2] or worded(f"vary.key.{key}", key.replace("_", " "))
    first = values[0]
    if are_numbers(values):  # More is always to the right.
        values, labels = zip(*sorted(zip(values, labels, strict=True)), strict=True)
    return Control(key, label, values, labels, partial(read, key), values.index(first))


def label_of(key: str, value: Any) -> str:
    if key == "scenario":
        return ", ".join(each.title if each else "" for each in value)
    if isinstance(value, bool):
        return say("vary.yes" if value else "vary.no")
    if isinstance(value, int | float) and key != "seed":
        return number(value)
    is_file = key in FILE_OPTIONS and isinstance(value, str)  # A kind may have its own `test`.
    plain = Path(value).stem if is_file else ", ".join(split_names(as_text(value)))
    return worded(f"vary.value.{key}.{plain}", plain)


def worded(key: str, otherwise: str) -> str:
    return say(key) if key in spoken().section("vary") else otherwise


def check_controls(controls: Sequence[Control], kind: Kind) -> None:
    keys = [control.key for control in controls]
    if kind.controls == "exercise" and keys[-1] == "answers":
        raise UserError("vary: that would publish the answers. Give `answers:` one value.")
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise UserError(f'vary: "{twice[0]}" is given twice.')
    if (runs := math.prod(len(control.values) for control in controls)) > limits.VARIED_RUNS:
        raise UserError(
            f"vary: {runs:,} runs are past the limit of {limits.VARIED_RUNS} to a figure. "
            "Give fewer values."
        )
