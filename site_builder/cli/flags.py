"""Flags that several commands share, made from the tables that define the options."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from site_builder.errors import UserError
from site_builder.options import OPTIONS, PICTURE_OPTIONS, RunOptions
from site_builder.values import Option, as_text

METAVARS = {
    "text": "NAME",
    "title": "TEXT",
    "names": "A,B",
    "integer": "N",
    "number": "X",
    "numbers": "X,X,X",
    "size": "WxH",
    "language": "TAG",
    "view": "X0,X1,Y0,Y1",
}


def flags_of(vocabulary: Mapping[str, Option]) -> Iterator[click.Option]:
    def parse(_: click.Context, flag: click.Parameter, value: object) -> Any:
        try:
            return None if value is None else vocabulary[str(flag.name)].parse(value)
        except UserError as error:
            raise UserError(f"--{flag.name}: {error}") from None

    for name, option in vocabulary.items():
        default = RunOptions._field_defaults.get(name)
        yield click.Option(
            [f"--{name}/--no-{name}" if option.kind == "switch" else f"--{name}"],
            default=None,
            metavar=METAVARS.get(option.kind, "|".join(option.choices)),
            callback=parse,
            help=option.help + (f"  [default: {as_text(default)}]" if default else ""),
        )


def run_flags() -> list[click.Parameter]:
    return [*flags_of(OPTIONS)]


def picture_flags(formats: str) -> list[click.Parameter]:
    file = click.Path(dir_okay=False, path_type=Path)
    out = click.Option(["-o", "--out", "--output", "out"], type=file, required=True, help=formats)
    return [out, *flags_of(PICTURE_OPTIONS), *flags_of(OPTIONS)]
