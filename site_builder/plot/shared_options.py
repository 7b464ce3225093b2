"""The options that several kinds of figure take."""

from collections.abc import Collection, Iterable

from site_builder import limits
from site_builder.errors import UserError, listing
from site_builder.values import Option

ON_POINTS = "wrong", "numbered", "support", "fresh"
PARTS = (
    *("numbers", "regions", "widest", "key", "bars", "trails", "arrow"),
    *ON_POINTS,
    *("units", "hidden"),
)
VIEW = {"view": Option("view", "What the plane shows, in the data's units.")}
ALSO = {"also": Option("boundaries", "One more boundary: its weights and bias, or a scenario.")}
AT = {"at": Option("integer", "A still shows the run at this correction.", 0, limits.CORRECTIONS)}
MOMENTS = {
    "at": AT["at"]._replace(kind="moments", help=f"{AT['at'].help} Several make a strip of panels.")
}


def part_options(*parts: str) -> dict[str, Option]:
    return {
        "show": Option("names", f"Parts to add: {', '.join(parts)}.", 1, len(PARTS), parts),
        "hide": Option("names", "Parts to leave out.", 1, len(PARTS), (*parts, "target")),
    }


def chosen(usual: Iterable[str], show: Collection[str], hide: Collection[str]) -> set[str]:
    if both := sorted({*show} & {*hide}):
        raise UserError(f"show and hide both name {listing(both)}. Keep one.")
    return {*usual, *show} - {*hide}


def check_moment(at: int | None, corrections: int) -> int:
    """The correction that a still shows: the last, unless `at` says otherwise."""
    if at is not None and at > corrections:
        raise UserError(f"at: the run makes only {corrections:,} corrections. Give at most that.")
    return corrections if at is None else at
