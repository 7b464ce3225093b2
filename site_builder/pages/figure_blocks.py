"""Reads a figure block into its kind, its runs and the name of its files.

/// figure | trails
    scenario: xor
    passes: 300

The caption.
///
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.content.scenarios import NAME, Scenario, content_option, runs_live
from site_builder.errors import UserError, unknown
from site_builder.jobs.cache import digest, digest_of
from site_builder.jobs.figures import SLIDE_SIZES, FigureSpec, kind_info
from site_builder.markup.parsed import Block
from site_builder.options import (
    CSV_OPTIONS,
    FILE_OPTIONS,
    OPTIONS,
    PICTURE_OPTIONS,
    RunOptions,
    in_effect,
    override,
    parse_option,
)
from site_builder.pages.context import Context
from site_builder.pages.vary import Control, check_controls, read_control
from site_builder.plot.kinds import Kind, kind_file
from site_builder.runs.sources import Snapshot, source_of
from site_builder.values import as_text, split_names, with_boundaries
from site_builder.words.catalogue import spoken

Values = dict[str, Any]  # Of a block's keys.
PICTURE_KEYS = "language", "notation"
LONGEST_NAME = 100


class FigureBlock(NamedTuple):
    place: str
    name: str  # Of its files.
    kind_name: str
    kind: Kind
    scenarios: list[Scenario]
    changes: dict[str, Any]  # Run options that override the scenarios'.
    settings: dict[str, Any]  # Its title, its name, and the kind's own options.
    spec: FigureSpec
    layout: str
    controls: tuple[Control, ...] = ()
    varied: tuple["FigureBlock", ...] = ()  # One for each combination of the controls' values.
    choice: Mapping[str, int] = {}  # Of one of those: its place in each control's list.

    @property
    def runs(self) -> tuple["FigureBlock", ...]:
        return self.varied or (self,)

    @property
    def first_run(self) -> int:
        return [run.name for run in self.runs].index(self.name)

    @property
    def layouts(self) -> tuple[str, ...]:
        """Those in which the page paints it: for a wide screen, then perhaps for a phone."""
        if self.kind.controls in ("playground", "table"):
            return ()
        return (self.layout,) if self.layout in SLIDE_SIZES else (self.layout, "phone")

    @property
    def own_scenario(self) -> str:
        """The playground's name for it, if it picks columns or a file, or alone can run live."""
        picks = {"points", *CSV_OPTIONS} & set(self.changes)
        return f"figure.{self.name}" if picks or not runs_live(self.scenarios[0].options) else ""


class BlockReader:
    """Serves one build, and reads each file that its blocks need only once."""

    def __init__(self, context: Context) -> None:
        self.project, self.scenarios = context.project, context.scenarios
        self.store, self.problems = context.store, context.problems
        self.snapshot = cache(Snapshot)
        self.kind = cache(self.find_kind)

    def find_kind(self, name: str) -> tuple[Snapshot, Kind]:
        file = kind_file(name, self.project.figures)
        return file, self.store.remember(kind_info, file, spoken())

    def read(self, block: Block, file: str) -> FigureBlock | None:
        """None after a mistake, and for an image of the author's own, which needs no drawing."""
        with self.problems.at(place := f"{file}:{block.line}"):
            if not block.kind and not block.value_of("scenario"):
                self.check_image(block, file)
                return None
            before = len(self.problems.found)
            values, controls = self.read_settings(block, file)
            if len(self.problems.found) == before:
                return with_controls(partial(self.figure_of, block, place), values, controls)
        return None

    def check_image(self, block: Block, file: str) -> None:
        for key, text, line in block.settings:
            with self.problems.at(f"{file}:{line}"):
                if key != "name":
                    raise UserError(unknown("key for an image,", key, ["name"]))
                check_name(text)

    def read_settings(self, block: Block, file: str) -> tuple[Values, list[Control]]:
        kind, values, controls = self.kind(block.kind)[1], Values(), []
        read = partial(self.read_value, block.kind, kind)
        for key, text, line in block.settings:
            with self.problems.at(f"{file}:{line}"):
                if key in values:
                    raise UserError(f'"{key}" is given twice.')
                if key != "vary":
                    values[key] = None  # Even if it has a fault, it has been given.
                    values[key] = read(key, text)
                elif kind.controls == "playground":
                    raise UserError("vary: a playground has its own. Name them with `controls:`.")
                else:
                    controls.append(read_control(text, read))
                    check_controls(controls, kind)
        return values, controls

    def read_value(self, kind_name: str, kind: Kind, key: str, text: str) -> Any:
        keys = ["scenario", "title", "name", *PICTURE_KEYS, "vary", *kind.options, *OPTIONS]
        if key not in keys:
            raise UserError(unknown(f'key for "{kind_name}",', key, keys))
        if key == "scenario":
            names, known = split_names(text) or [""], self.scenarios
            if faults := [unknown("scenario", name, known) for name in names if name not in known]:
                raise UserError(*faults)
            if len(names) > 1 and not kind.several:
                raise UserError(f'"{kind_name}" shows one scenario, but {len(names)} are named.')
            return [known[name] for name in names]
        if key == "name":
            check_name(text)
        if key in PICTURE_KEYS and key not in kind.options:
            return parse_option(key, text, PICTURE_OPTIONS)
        if key in kind.options:
            return parse_option(key, text, kind.options)
        return content_option(self.project.content, key, text) if key in OPTIONS else text

    def figure_of(self, block: Block, place: str, values: Values) -> FigureBlock | None:
        if "scenario" not in values:
            raise UserError("name the figure's run on the next line, as in `scenario: gap`.")
        if not all(scenarios := values["scenario"]):
            return None  # Its fault is reported where it stands.
        kind = self.kind(block.kind)[1]
        file, drawn = self.kind(kind.drawn_as or block.kind)
        of_run = OPTIONS.keys() - kind.options.keys()
        changes = {key: value for key, value in values.items() if key in of_run}
        settings = {key: value for key, value in values.items() if key not in changes}
        del settings["scenario"]
        kind = kind.given(settings)
        sources = tuple(
            source_of(override(each.options, changes), each.title * kind.several, self.snapshot)
            for each in scenarios
        )
        if kind.controls == "playground" and not runs_live(sources[0].options):
            raise UserError(
                "the playground runs only a perceptron, until a pass is clean, on points that it "
                "can make or read. Show this as an `animation`."
            )
        if block.layout == "beside" and kind.controls in ("playground", "table"):
            raise UserError("a walk-through's figure cannot be a playground or a table.")
        own = {key: value for key, value in sorted(settings.items()) if key in drawn.options}
        picture = {key: value for key, value in settings.items() if key not in kind.options}
        words = spoken().in_language(picture.get("language")).in_notation(picture.get("notation"))
        options = with_boundaries(own, self.source_named)
        spec = FigureSpec(file, sources, settings.get("title", ""), tuple(options.items()), words)
        word = file.path.stem if drawn.file_word is None else drawn.file_word
        shaping = {k: Path(v).stem if k in FILE_OPTIONS else v for k, v in changes.items()} | own
        shaping |= {key: settings[key] for key in ("title", *PICTURE_KEYS) if key in settings}
        name = settings.get("name") or file_name([*(s.name for s in scenarios), word], shaping)
        return FigureBlock(
            place, name, block.kind, kind, scenarios, changes, settings, spec, block.layout
        )

    def source_named(self, given: object) -> object:
        """A boundary is given by its numbers, or by the name of the scenario that finds it."""
        if not isinstance(given, str):
            return given
        if given not in self.scenarios:
            raise UserError(unknown("scenario", given, self.scenarios))
        if not (scenario := self.scenarios[given]):
            raise UserError(f'mend the scenario "{given}" first.')
        return source_of(scenario.options, read=self.snapshot)


def with_controls(
    made: Callable[[Values], FigureBlock | None], values: Values, controls: list[Control]
) -> FigureBlock | None:
    """The figure as it starts, with a run for each combination of its controls' values."""
    values = {each.key: each.values[0] for each in controls if each.key == "scenario"} | values
    if not (plain := made(values)) or not controls:
        return plain
    options = in_effect(plain.spec.sources[0].options)._asdict()
    usual = {key: options[key] for key in options.keys() - plain.kind.options.keys()} | values
    for each in controls:
        if each.key in values and values[each.key] not in each.values:
            raise UserError(f"vary: the block's own {each.key} is not among the values. Add it.")
    controls = [each.starting_at(usual.get(each.key)) for each in controls]
    runs, first = [], {each.key: each.first for each in controls}
    for places in product(*(range(len(each.values)) for each in controls)):
        choice = dict(zip(first, places, strict=True))
        chosen = {each.key: each.values[choice[each.key]] for each in controls}
        if not (run := made(values | chosen)):
            return None
        if choice == first:
            # If it starts as it would have without the controls, its files keep their names.
            brief = made(values | {k: v for k, v in chosen.items() if v != usual.get(k)})
            plain = run = brief if brief and options_of(brief) == options_of(run) else run
        runs.append((run, choice))
    varied = (
        run._replace(
            name=plain.name if choice == first else f"{plain.name}.{digest_of(run.spec)[:8]}",
            choice=choice,
        )
        for run, choice in runs
    )
    return plain._replace(controls=tuple(controls), varied=tuple(varied))


def options_of(figure: FigureBlock) -> list[RunOptions]:
    return [in_effect(source.options) for source in figure.spec.sources]


def check_name(text: str) -> None:
    if not re.fullmatch(NAME, text):
        raise UserError(f'name: "{text}" will not do. Use letters, digits and hyphens.')


def file_name(words: list[str], options: Mapping[str, Any]) -> str:
    """Made only of what the block says, so that it stays the same as the essay changes."""
    for key, value in sorted(options.items()):
        words = [*words, key, as_text(value)]
    name = re.sub(r"[^\w-]+", "-", "-".join(filter(None, words))).strip("-")
    if len(name.encode()) > LONGEST_NAME:
        return f"{name[:40]}-{digest(name.encode())[:8]}"
    return name
