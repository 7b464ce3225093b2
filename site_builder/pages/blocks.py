"""Reads a figure block.

/// figure | trails
    scenario: xor
    passes: 300

The caption.
///
"""

import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.content.scenarios import NAME, Scenario, content_option
from site_builder.errors import Problems, UserError, unknown
from site_builder.figures.kinds import KINDS
from site_builder.options import OPTIONS, parse_option, split_names
from site_builder.prose.inserts import Insert
from site_builder.render.pace import PACE_OPTIONS

KEYS = ["scenario", "title", "name", *PACE_OPTIONS, *OPTIONS]
# The options: lines of "key: value". After a blank line, only an indented one is not a caption.
HEAD = re.compile(r"(?:(?:\s*\n[ \t]{2,}|[ \t]*)[a-zA-Z][\w-]* *[:=].*\n)*")


class Block(NamedTuple):
    kind: str
    scenarios: list[Scenario]
    changes: dict[str, Any]  # Run options that override the scenarios'.
    settings: dict[str, Any]  # The figure's own: title, name, fps, every.
    caption: str
    caption_line: int


def read_block(
    insert: Insert,
    file: str,
    folder: Path,
    scenarios: Mapping[str, Scenario | None],
    problems: Problems,
) -> Block:
    """A block with a fault has no scenarios, but its caption can still be checked."""
    before, place = len(problems.found), f"{file}:{insert.line}"
    opener, *body, _ = insert.source.split("\n")
    kind = opener.partition("|")[2].strip().lower()
    if kind not in (kinds := [*KINDS, "playground"]):
        problems.add(place, unknown("figure", kind, kinds))
    values: dict[str, Any] = {}
    head = HEAD.match("".join(f"{line}\n" for line in body))
    count = head[0].count("\n") if head else 0
    for offset, line in enumerate(body[:count], 1):
        if not (found := re.fullmatch(r"\s*([\w-]+) *[:=](.*)", line)):
            continue
        key, text = (
            found[1].lower(),
            re.sub(r"^([\"'])(.*)\1$|^\[(.*)\]$", r"\2\3", found[2].strip()),
        )
        with problems.at(f"{file}:{insert.line + offset}"):
            if key in values:
                raise UserError(f'"{key}" is given twice.')
            values[key] = None
            values[key] = read_value(key, text, kind, folder, scenarios)
    if "scenario" not in values and len(problems.found) == before:
        problems.add(place, "name the figure's run on the next line, as in `scenario: gap`.")
    chosen = values.pop("scenario", None) or []
    return Block(
        kind,
        chosen if all(chosen) and len(problems.found) == before else [],
        {key: value for key, value in values.items() if key in OPTIONS},
        {key: value for key, value in values.items() if key not in OPTIONS},
        textwrap.dedent("\n".join(body[count:])),
        insert.line + count + 1,
    )


def read_value(
    key: str, text: str, kind: str, folder: Path, scenarios: Mapping[str, Scenario | None]
) -> Any:
    if key not in KEYS:
        raise UserError(unknown("key", key, KEYS))
    if key == "scenario":
        names = split_names(text) or [""]
        if faults := [unknown("scenario", n, scenarios) for n in names if n not in scenarios]:
            raise UserError(*faults)
        if len(names) > 1 and not (kind in KINDS and KINDS[kind].several):
            raise UserError(f'"{kind}" shows one scenario, but {len(names)} are named.')
        return [scenarios[name] for name in names]
    if key == "name" and not re.fullmatch(NAME, text):
        raise UserError(f'name: "{text}" will not do. Use letters, digits and hyphens.')
    if key in PACE_OPTIONS:
        if kind != "animation":
            raise UserError(f'"{key}" is only for an animation.')
        return parse_option(key, text, PACE_OPTIONS)
    return content_option(folder, key, text) if key in OPTIONS else text
