"""Flags that several commands share, made from the tables that define the options."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from site_builder import limits
from site_builder.errors import UserError
from site_builder.options import OPTIONS, Option, RunOptions, as_text
from site_builder.theme import THEMES

Command = Callable[..., None]
METAVARS = {"text": "NAME", "names": "A,B", "integer": "N", "number": "X"}


def flags_for(vocabulary: Mapping[str, Option]) -> Callable[[Command], Command]:
    def parse(_: click.Context, flag: click.Parameter, value: object) -> Any:
        try:
            return None if value is None else vocabulary[str(flag.name)].parse(value)
        except UserError as error:
            raise UserError(f"--{flag.name}: {error}") from None

    def decorate(command: Command) -> Command:
        for name, option in reversed(list(vocabulary.items())):
            default = RunOptions._field_defaults.get(name)
            command = click.option(
                f"--{name}/--no-{name}" if option.kind == "switch" else f"--{name}",
                default=None,
                metavar=METAVARS.get(option.kind, "|".join(option.choices)),
                callback=parse,
                help=option.help + (f"  [default: {as_text(default)}]" if default else ""),
            )(command)
        return command

    return decorate


run_flags = flags_for(OPTIONS)


def picture_flags(formats: str) -> Callable[[Command], Command]:
    file = click.Path(dir_okay=False, path_type=Path)
    flags = [
        click.option("-o", "--out", "--output", "out", type=file, required=True, help=formats),
        click.option("--size", metavar="WxH", default="1280x720", show_default=True, callback=size),
        click.option("--theme", type=click.Choice(THEMES), default="light", show_default=True),
        click.option("--title", default="", help="A heading above the picture."),
    ]

    def decorate(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


def size(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,20})\s*[xX×]\s*(\d{1,20})\s*", text)
    if not found:
        raise UserError(f'--size: "{text}" will not do. Give width and height, as in 1280x720.')
    width, height = int(found[1]), int(found[2])
    long, short = limits.SMALLEST_SIZE
    if max(width, height) > limits.SIDE:
        raise UserError(f"--size: {text} is past the limit of {limits.SIDE} pixels a side.")
    if max(width, height) < long or min(width, height) < short:
        raise UserError(f"--size: {text} is too small to read. Give at least {long}x{short}.")
    return width, height
