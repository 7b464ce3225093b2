"""Writes a figure to the file that a command names, in the format of its ending."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from site_builder.cli.source import run_source
from site_builder.content.project import nearby_content
from site_builder.content.settings import read_site
from site_builder.errors import Problems, UserError, unknown
from site_builder.figures.describe import Figure
from site_builder.figures.kinds import KINDS, STILLS
from site_builder.files import replacing, scratch_beside
from site_builder.progress import note, with_progress
from site_builder.render import stills
from site_builder.render.gif import write_gif
from site_builder.render.pace import advice_on_gif, check_length, default_fps
from site_builder.render.vector import write_pdf
from site_builder.render.video import write_mp4
from site_builder.runs.report import verdict
from site_builder.theme import Theme

Size = tuple[int, int]
CHARTS = {".svg": stills.svg, ".png": stills.png, ".pdf": stills.pdf}


def export_chart(
    kind: str, sources: tuple[str, ...], out: Path, size: Size, theme: str, title: str, **flags: Any
) -> Path:
    if kind == "animation":
        raise UserError("an animation is not a still. Use `only-when-wrong animate`.")
    if kind not in STILLS:
        raise UserError(unknown("kind", kind, STILLS))
    if len(sources) > 1 and not KINDS[kind].several:
        raise UserError(f'"{kind}" takes one source, but {len(sources)} were given.')
    paint = CHARTS[ending(out, CHARTS)]
    figure = Figure(kind, [run_source(source, flags) for source in sources], size, title)
    with replacing(out) as path:
        path.write_bytes(paint(figure, figure.describe(), colours(theme)))
    return out


def export_animation(
    source: str,
    out: Path,
    size: Size,
    theme: str,
    title: str,
    fps: float | None,
    every: int | None,
    **flags: Any,
) -> Path:
    write = ANIMATIONS[ending(out, ANIMATIONS)]
    if write is frame_files and not re.fullmatch(r"[^%]*%(0[1-9])?d[^%]*", out.name):
        raise UserError(f'-o: "{out}" has no place for a number. Write it as frames/%03d.png.')
    name, run = run_source(source, flags)
    figure = Figure("animation", [(name, run)], size, title, every or 1)
    check_length(figure.frames, figure.every)
    write(out, figure, colours(theme), fps or default_fps(figure.frames))
    note(f"{figure.frames:,} frames. {': '.join(verdict(run))}.")
    return out


def ending(out: Path, known: Iterable[str]) -> str:
    if out.suffix.lower() not in known:
        raise UserError(f'-o: cannot write "{out}". End its name in {" or ".join(known)}.')
    return out.suffix.lower()


def colours(theme: str) -> Theme:
    """The nearby site's own, so that a command gives the picture on its page."""
    problems = Problems()
    site = read_site(nearby_content(), problems)
    problems.raise_any()
    return site.colours[theme]


def gif_file(out: Path, figure: Figure, theme: Theme, fps: float) -> None:
    with replacing(out) as path, path.open("wb") as file:
        write_gif(file, figure, theme, fps)
    advise(figure, fps, out)


def mp4_file(out: Path, figure: Figure, theme: Theme, fps: float) -> None:
    with replacing(out) as path:
        write_mp4(path, figure, theme, fps)


def pdf_file(out: Path, figure: Figure, theme: Theme, fps: float) -> None:
    frames = with_progress(range(figure.frames), "pages", figure.frames)
    with replacing(out) as path, path.open("wb") as file:
        write_pdf(file, figure.describe(), frames, figure.layout, theme)


def pptx_file(out: Path, figure: Figure, theme: Theme, fps: float) -> None:
    from site_builder.render.powerpoint.outline import Picture, Slide
    from site_builder.render.powerpoint.writer import as_pptx

    gif, alt = io.BytesIO(), figure.describe().alt
    write_gif(gif, figure._replace(title=""), theme, fps)  # The slide's own title can be edited.
    slide = Slide(figure.title, pictures=(Picture(gif.getvalue(), alt),), notes=alt)
    with replacing(out) as path:
        path.write_bytes(as_pptx([slide], theme, figure.title))
    advise(figure, fps, out)


def frame_files(out: Path, figure: Figure, theme: Theme, fps: float) -> None:
    names = [out.name % frame for frame in range(figure.frames)]
    with scratch_beside(out) as scratch:
        for data, name in zip(stills.PngEncoder(figure, theme).encoded(), names, strict=True):
            (scratch / name).write_bytes(data)
        for name in names:
            (scratch / name).replace(out.with_name(name))
    if (extra := out.with_name(out.name % figure.frames)).exists():
        note(f"{extra} and any files numbered after it are not from this run. They were left.")


def advise(figure: Figure, fps: float, out: Path) -> None:
    for advice in advice_on_gif(figure.frames, fps, out.stat().st_size, figure.every):
        note(advice)


ANIMATIONS = {
    ".gif": gif_file,
    ".mp4": mp4_file,
    ".pdf": pdf_file,
    ".pptx": pptx_file,
    ".png": frame_files,
}
