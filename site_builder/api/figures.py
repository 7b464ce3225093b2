"""A figure that can save itself, and show itself in a notebook."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from site_builder.api.sources import run_for, split_options
from site_builder.content.settings import nearby_site
from site_builder.content.words import advise_on
from site_builder.errors import UserError
from site_builder.export import formats, notebook
from site_builder.export.powerpoint.figures import slide_to_a_frame
from site_builder.learners.run import Run
from site_builder.options import OPTIONS, PICTURE_OPTIONS, SOURCE_OPTIONS, USUAL_SIZE
from site_builder.plot import figure as core
from site_builder.plot.kinds import kind_file, load_kind
from site_builder.theme import Theme
from site_builder.values import with_boundaries
from site_builder.words.catalogue import ENGLISH


class Figure(core.Figure):
    """Made by `figure()` or `Run.figure()`."""

    def __init__(
        self, kind: str, sources: Sequence[object], notation: str | None = None, /, **options: Any
    ) -> None:
        file = kind_file(kind, Path("figures"))
        own_options = load_kind(file, ENGLISH).options
        changes, picture, own = split_options(options, OPTIONS, PICTURE_OPTIONS, own_options)
        own = with_boundaries(
            own,
            lambda each: (
                run_for(each, None, {}) if isinstance(each, str) else getattr(each, "core", each)
            ),
        )
        site = nearby_site()
        self.theme = site.colours[picture.get("theme", "light")]
        words = site.words.in_language(picture.get("language"))
        words = words.in_notation(picture.get("notation") or notation)
        advise_on(words)
        size, title = picture.get("size", USUAL_SIZE), picture.get("title", "")
        super().__init__(
            file, [changed(each, changes) for each in sources], size, title, own, words
        )
        self.alt: str = self.drawing.alt

    def save(self, path: str | PathLike[str], *, slides: bool = False) -> Path:
        """Writes .svg, .png, .pdf, .gif, .mp4, .pptx or .html, or frames, as in "%03d.png".

        With `slides`, a .pptx file has a slide to a frame.
        """
        if slides and Path(path).suffix.lower() != ".pptx":
            raise UserError(f'slides: "{path}" cannot hold slides. End its name in .pptx.')
        writers = formats.WRITERS | {".html": html_file}
        if slides:
            writers[".pptx"] = slide_to_a_frame
        formats.save(self, Path(path).expanduser(), self.theme, writers)
        return Path(path).expanduser()

    def _repr_html_(self) -> str:
        return notebook.as_html(self, self.theme)

    def _repr_png_(self) -> bytes:
        return notebook.as_png(self, self.theme)

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"


def html_file(path: Path, figure: core.Figure, theme: Theme) -> None:
    from site_builder.site.player import write_player  # No other format needs templates.

    write_player(path, figure, theme)


def changed(source: object, changes: dict[str, Any]) -> Run:
    """A run that comes with run options is made again on the same points, as those say."""
    if not isinstance(source, Run):
        return run_for(source, None, changes)
    for name in changes.keys() & {"points", "count", "history", *SOURCE_OPTIONS}:
        raise UserError(f"{name}: a run's points are settled. Pass this option to train().")
    return source.changed(**changes) if changes else source
