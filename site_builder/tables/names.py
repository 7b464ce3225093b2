"""Finds columns by name, or by a range of names such as p1..p64."""

import re
from itertools import groupby

from site_builder.errors import UserError, unknown
from site_builder.tables.cells import loose, unquoted
from site_builder.tables.complaints import complaint

SHORTEST_RANGE = 6


def find(names: list[str], option: str, name: str) -> int:
    places = places_of(names, name)
    if not places:
        raise UserError(f"{option}: {unknown('column', name, names)}")
    if len(places) > 1:
        raise complaint("tables.columns.twice", count=len(places), name=name)
    return places[0]


def places_of(names: list[str], name: str) -> list[int]:
    def bare(text: str) -> str:
        return unquoted(loose(text)).removeprefix("# ")

    return [place for place, found in enumerate(names) if found == name] or [
        place for place, found in enumerate(names) if bare(found) == bare(name)
    ]


def find_all(names: list[str], text: str, label: int | None) -> list[int]:
    """The column of that name, or those of that range, without the label."""
    if ".." not in text or places_of(names, text):
        return [find(names, "columns", text)]
    # A name may hold dots of its own, as R's do.
    splits = [
        (text[: dots.start()], text[dots.start() + 2 :]) for dots in re.finditer(r"(?=\.\.)", text)
    ]
    ends = next((pair for pair in splits if all(places_of(names, end) for end in pair)), splits[0])
    first, last = (find(names, "columns", end) for end in ends)
    places = numbered_range(names, first, last) or between(first, last)
    return [place for place in places if place != label]


def numbered_range(names: list[str], first: int, last: int) -> list[int] | None:
    """x1..x3 means x1, x2 and x3, wherever they stand."""
    start, end = (re.fullmatch(r"(.*?)([0-9]{1,4})", names[place]) for place in (first, last))
    if not (start and end and start[1] == end[1]):
        return None
    places = {name: place for place, name in enumerate(names)}
    wanted = [f"{start[1]}{number}" for number in between(int(start[2]), int(end[2]))]
    return [places[name] for name in wanted] if places.keys() >= set(wanted) else None


def between(first: int, last: int) -> list[int]:
    step = 1 if first <= last else -1
    return list(range(first, last + step, step))


def abridged(names: list[str], places: list[int]) -> tuple[str, ...]:
    """The names of these columns, with ranges for long runs of neighbours."""
    short: list[str] = []
    for _, pairs in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0]):
        run = [place for _, place in pairs]
        span = f"{names[run[0]]}..{names[run[-1]]}"
        fits = len(run) >= SHORTEST_RANGE and find_all(names, span, None) == run
        short += [span] if fits else [names[place] for place in run]
    return tuple(short)
