"""Writes any figure to a file, in the format of its ending."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from site_builder.errors import UserError
from site_builder.export import stills
from site_builder.export.gif import gif_blocks
from site_builder.export.pdf import write_pdf
from site_builder.export.powerpoint.figures import ending_first, write_slides
from site_builder.export.powerpoint.layout import Picture
from site_builder.export.video import write_mp4
from site_builder.files import put_in_place, replacing, scratch_beside
from site_builder.plot.figure import Figure, default_settings
from site_builder.plot.timeline import advice_on_gif
from site_builder.terminal import note, with_progress
from site_builder.theme import Theme

STILLS = ".svg", ".png", ".pdf"
Writer = Callable[[Path, Figure, Theme], object]


def save(figure: Figure, out: Path, theme: Theme, writers: Mapping[str, Writer]) -> None:
    """The file is written whole, or not at all."""
    ending = out.suffix.lower()
    if ending not in writers:
        raise UserError(f'cannot write "{out}". End its name in {" or ".join(writers)}.')
    if out.is_dir():
        raise UserError(f'cannot write "{out}": it is a folder.')
    timeline = figure.drawing.timeline  # Whatever cannot be drawn fails before anything is made.
    if timeline.refusal and ending not in STILLS:
        raise UserError(timeline.refusal)
    if "at" in figure.options and timeline.steps > 1 and (ending not in STILLS or is_numbered(out)):
        note(f'"at" chooses a still, so it does not shorten {out.name}; "every" does.')
    with default_settings():
        if is_numbered(out) and timeline.steps > 1:
            return frame_files(out, figure, theme)
        with replacing(out) as path:
            writers[ending](path, figure, theme)
    if writers[ending] in (gif_file, pptx_file) and figure.kind.moves:
        size, every, passes = out.stat().st_size, figure.drawing.every, figure.runs[0].passes
        for advice in advice_on_gif(timeline.steps, timeline.fps, size, every, passes):
            note(advice)
    return None


def is_numbered(out: Path) -> bool:
    return re.fullmatch(r"[^%]*%(0[1-9])?d[^%]*\.(?i:png)", out.name) is not None


@default_settings()
def as_gif(figure: Figure, theme: Theme) -> bytes:
    return b"".join(gif_blocks(figure, theme))


def gif_file(path: Path, figure: Figure, theme: Theme) -> None:
    with path.open("wb") as file:
        file.writelines(gif_blocks(figure, theme))


def pdf_file(path: Path, figure: Figure, theme: Theme) -> None:
    """A film has a page to a frame, unless `at` asks for one of them."""
    drawing = figure.drawing
    whole = figure.kind.moves and "at" not in figure.options
    frames = [*drawing.timeline] if whole else [drawing.still]
    with path.open("wb") as file:
        write_pdf(file, drawing, with_progress(frames, "pages"), figure.layout, theme)


def pptx_file(path: Path, figure: Figure, theme: Theme) -> None:
    bare, moves = figure.changed(title=""), figure.kind.moves  # The slide has its own.
    data = ending_first(as_gif(bare, theme)) if moves else stills.png(bare, theme, 1.5)
    write_slides(path, figure, theme, [Picture(data, figure.drawing.alt)])


def frame_files(out: Path, figure: Figure, theme: Theme) -> None:
    names = [out.name % frame for frame in range(len(figure.drawing.timeline))]
    with scratch_beside(out) as scratch:
        for data, name in zip(stills.PngEncoder(figure, theme).encoded(), names, strict=True):
            (scratch / name).write_bytes(data)
        for name in names:
            put_in_place(scratch / name, out.with_name(name))
    if (extra := out.with_name(out.name % len(names))).exists():
        note(f"{extra} and any files numbered after it are not from this run. They were left.")


WRITERS: dict[str, Writer] = {
    ".gif": gif_file,
    ".mp4": write_mp4,
    ".pdf": pdf_file,
    ".pptx": pptx_file,
    ".png": lambda path, figure, theme: path.write_bytes(stills.png(figure, theme)),
    ".svg": lambda path, figure, theme: path.write_bytes(stills.svg(figure, theme)),
}
