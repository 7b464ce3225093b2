"""The runs behind a figure's controls."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from site_builder.errors import UserError
from site_builder.jobs.cache import digest_of
from site_builder.options import GENERATORS
from site_builder.pages.vary import Control, combinations

if TYPE_CHECKING:
    from site_builder.pages.blocks import FigureBlock

Values = dict[str, Any]  # Of a block's keys.


def with_controls(
    made: Callable[[Values], "FigureBlock | None"], values: Values, controls: list[Control]
) -> "FigureBlock | None":
    """The figure as it starts, with a run for each combination of its controls' values."""
    values = {each.key: each.values[0] for each in controls if each.key == "scenario"} | values
    if not (plain := made(values)) or not controls:
        return plain
    options = plain.spec.sources[0].options
    usual = options._asdict() | values
    if options.room is None and options.points in GENERATORS:
        usual["room"] = GENERATORS[options.points].room
    for each in controls:
        if each.key in values and values[each.key] not in each.values:
            raise UserError(f"vary: the block's own {each.key} is not among the values. Add it.")
    controls = [each.starting_at(usual.get(each.key)) for each in controls]
    runs = []
    for places in combinations(controls):
        chosen = {each.key: each.values[n] for each, n in zip(controls, places, strict=True)}
        if is_first := places == tuple(each.first for each in controls):
            # If it starts as it would have without the controls, its files keep their names.
            chosen = {key: value for key, value in chosen.items() if value != usual.get(key)}
        if not (run := made(values | chosen)):
            return None
        if is_first:
            plain = run
        runs.append(run)
    varied = tuple(
        run._replace(name=f"{plain.name}.{digest_of(run.spec)[:8]}") if run is not plain else run
        for run in runs
    )
    return plain._replace(controls=tuple(controls), varied=varied)
