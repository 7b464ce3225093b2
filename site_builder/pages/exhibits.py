"""A figure as the site shows it: what to draw, and what its files are called."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.figures.kinds import KINDS, Kind
from site_builder.jobs.cache import Files, digest
from site_builder.jobs.orders import DataOrder, Order, PictureOrder, RunOrder, Subject
from site_builder.jobs.supply import Supply
from site_builder.options import as_text, override
from site_builder.pages.blocks import Block
from site_builder.theme import Theme

SHADES = {"light": "", "dark": "-dark"}
LONGEST_NAME = 100


class Exhibit(NamedTuple):
    name: str
    subject: Subject
    block: Block
    place: str

    @property
    def kind(self) -> Kind:
        return KINDS[self.subject.kind]

    @property
    def animated(self) -> bool:
        return self.subject.kind == "animation"

    @property
    def tables(self) -> list[tuple[str, str]]:
        """The title and CSV file of each of its runs."""
        if len(self.subject.runs) == 1:
            return [("CSV", f"media/{self.name}.csv")]
        pairs = zip(self.block.scenarios, self.subject.runs, strict=True)
        return [(title, f"media/{self.name}.{each.name}.csv") for each, (title, _) in pairs]

    def orders(self, themes: dict[str, Theme]) -> list[Order]:
        pictures = [PictureOrder(self.subject, theme) for theme in themes.values()]
        return [*pictures, DataOrder(self.subject), *(RunOrder(o) for _, o in self.subject.runs)]

    def about(self, supply: Supply) -> dict[str, Any]:
        """Its alt text, frame count and pace. Blank for a figure that could not be drawn."""
        made = supply.get(DataOrder(self.subject)).get("about.json")
        return dict(json.loads(made)) if made else {"alt": "", "frames": 0, "fps": 0}

    def files(self, supply: Supply, themes: dict[str, Theme]) -> Files:
        """Every file that it has. One that could not be made is empty."""
        files: Files = {}
        endings = [".png", ".svg", "-tall.svg", *([".gif", "-tall.gif"] if self.animated else [])]
        for shade, theme in themes.items():
            made = supply.get(PictureOrder(self.subject, theme))
            files |= {f"media/{self.name}{SHADES[shade]}{e}": made.get(e, b"") for e in endings}
        if self.kind.alive:
            # A script, because a page opened from file:// may not fetch.
            frames = supply.get(DataOrder(self.subject)).get("frames.json", b"")
            files[f"media/{self.name}.frames.js"] = b"document.currentScript.film=%s;" % frames
        for (_, path), (_, options) in zip(self.tables, self.subject.runs, strict=True):
            files[path] = supply.get(RunOrder(options)).get("points.csv", b"")
        return files


def exhibit_of(block: Block, place: str) -> Exhibit:
    kind = "trails" if block.kind == "playground" else block.kind  # What shows without scripts.
    settings = {key: value for key, value in block.settings.items() if key != "name"}
    several = KINDS[kind].several
    runs = tuple((s.title * several, override(s.options, block.changes)) for s in block.scenarios)
    name = block.settings.get("name") or file_name(kind, block)
    return Exhibit(name, Subject(kind, runs, **settings), block, place)


def file_name(kind: str, block: Block) -> str:
    """Made only of what the block says, so that it stays the same as the essay changes."""
    words = [scenario.name for scenario in block.scenarios]
    words += [] if kind == "animation" else [kind]
    for key, value in sorted((block.changes | block.settings).items()):
        words += [key, Path(value).stem if key == "points" else as_text(value)]
    name = re.sub(r"[^\w-]+", "-", "-".join(words)).strip("-")
    if len(name.encode()) > LONGEST_NAME:
        return f"{name[:40]}-{digest(name.encode())[:8]}"
    return name
