"""A figure in its place on a page: all that its template is told."""

from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from site_builder.jobs.cache import digest_of
from site_builder.jobs.figures import SLIDE_SIZES, Description
from site_builder.pages.documents import Document, root_of
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.media import Drawn, film_names, layouts_of, tables_of
from site_builder.pages.playground import fragment_for
from site_builder.words.sentences import say


class PlacedFigure(NamedTuple):
    block: FigureBlock
    about: Description
    caption: Markup
    page: str
    number: int
    fragments: list[str]  # Open its runs in the playground. Empty for one that it cannot show.

    @property
    def summary(self) -> object:
        """All that it shows, for a key of the cache. Its line in the file is left out."""
        block = self.block
        written = block.name, block.kind_name, block.scenarios, block.changes, block.settings
        return written, digest_of(block.spec), *self[1:]

    @property
    def heading(self) -> str:
        about, names = self.block.kind.about, [each.heading for each in self.block.scenarios]
        if self.block.spec.title:
            return self.block.spec.title
        if all(names) and "points" not in self.block.changes:
            return say("gallery.heading", runs=", ".join(dict.fromkeys(names)), about=about)
        return about[:1].upper() + about[1:]

    @property
    def fragment(self) -> str:
        return self.fragments[self.block.first_run]

    @property
    def tables(self) -> list[tuple[str, str]]:
        return tables_of(self.block)

    @property
    def half(self) -> tuple[int, int] | None:
        """Its size, if it is drawn for half a slide."""
        return SLIDE_SIZES["half"] if "half" in layouts_of(self.block) else None

    @property
    def films(self) -> list[list[str]]:
        return [[self.address(name) for name in names] for names in film_names(self.block)]

    @property
    def playground_links(self) -> list[str]:
        return [each and f"{self.address('playground.html')}#{each}" for each in self.fragments]

    @property
    def gif_links(self) -> list[str]:
        """Only its first run has a GIF."""
        gif, first = self.address(f"media/{self.block.name}.gif"), self.block.first_run
        return [gif if run == first else "" for run in range(len(self.fragments))]

    def address(self, name: str) -> str:
        return root_of(self.page) + quote(name)


def placed_at(place: int, document: Document, caption: Markup, drawn: Drawn) -> PlacedFigure:
    figure, number = document.figures[place], document.figure_numbers[place]
    fragments = [fragment_for(run, drawn) for run in figure.runs]
    return PlacedFigure(figure, drawn.about, caption, document.page, number, fragments)
