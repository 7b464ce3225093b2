"""What a link asks of a figure, as in `room=0.25&at=3&light=w&play`, checked against its runs."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from site_builder.errors import UserError, unknown
from site_builder.jobs.figures import Films
from site_builder.pages.blocks import FigureBlock
from site_builder.pages.vary import Control, combinations
from site_builder.values import split_names

Setting = dict[str, Any]  # templates/js/types.d.ts gives its shape.
PLAYERS = "player", "turntable", "arrow"


def pairs_in(query: str) -> dict[str, str]:
    pairs = [(key.strip().lower(), text) for key, text in parse_qsl(query, keep_blank_values=True)]
    keys = [key for key, _ in pairs]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise UserError(f'"{twice[0]}" is given twice.')
    if dict(pairs).get("play", "") not in ("", "true"):
        raise UserError('"play" takes no value. Write it alone, or leave it out.')
    return dict(pairs)


def setting_of(query: str, figure: FigureBlock, films: Sequence[Films]) -> Setting:
    """`films` has one for each of the figure's runs, or none if they were not made."""
    controls = {control.key: control for control in figure.controls}
    pairs, setting = pairs_in(query), Setting()
    for key, text in [*pairs.items()]:
        if key in controls:  # A kind's own option may be called `at`.
            setting.setdefault("values", {})[key] = place_of(pairs.pop(key), controls[key])
        elif key in ("light", "add"):
            setting[key] = marks_named(text, colours_in(films))
        elif key not in ("at", "play"):
            advice = unknown("setting", key, [*controls, "at", "play", "light", "add"])
            raise UserError(f"{advice} To set an option, give the figure a `vary:` for it.")
    chosen = setting.get("values", {})
    ends = [
        film.last
        for film, places in zip(films, combinations(figure.controls), strict=False)
        if all(chosen.get(key, place) == place for key, place in zip(controls, places, strict=True))
    ]
    if "at" in pairs:
        setting["at"] = moments(pairs["at"], max(ends, default=None))
    if "play" in pairs:
        setting["play"] = True
    if figure.kind.controls not in PLAYERS and ("play" in pairs or ".." in pairs.get("at", "")):
        raise UserError(f'"{figure.kind_name}" has no player, so a link cannot play it.')
    return setting


def place_of(text: str, control: Control) -> int:
    if (value := control.read(text)) not in control.values:
        raise UserError(
            f'{control.key}: the figure has no run for "{text}". Add it to its `vary:` line.'
        )
    return control.values.index(value)


def colours_in(films: Sequence[Films]) -> dict[str, str]:
    return {name: colour for film in films for name, colour in film.colours.items() if name}


def marks_named(text: str, known: Mapping[str, str]) -> list[str]:
    names = [name.strip() for name in split_names(text)] or [""]
    faults = [unknown("mark", name, sorted(known)) for name in names if name not in known]
    if faults and known:  # With none known, the figure was not drawn.
        raise UserError(*faults)
    return names


def moments(text: str, last: int | None) -> list[int | None]:
    """One, or the two ends of a stretch to play. None is the end."""
    if not re.fullmatch(r"end|[0-9]{1,9}(\.\.([0-9]{1,9}|end))?", text):
        raise UserError(
            f'at: "{text}" will not do. Give a whole number, "end", or a range as 2..5.'
        )
    found = [None if each == "end" else int(each) for each in text.split("..")]
    counts = [each for each in found if each is not None]
    if counts != sorted(counts):
        raise UserError(f'at: "{text}" runs backwards. Give the earlier one first.')
    if last is not None and max(counts, default=0) > last:
        raise UserError(f"at: {max(counts):,} is past the figure's end, at {last:,}.")
    return found


def playground_setting(query: str, own: str) -> Setting:
    """The link's keys go on top of the block's `own`, unless they name other points."""
    pairs = {"step" if key == "at" else key: text for key, text in pairs_in(query).items()}
    play = pairs.pop("play", None) is not None
    kept = {} if {"scenario", "points", "data"} & {*pairs} else dict(parse_qsl(own))
    return {"fragment": urlencode(kept | pairs, quote_via=quote), "play": play}
