"""A project's folders: where it reads, and where it may write."""

import shutil
from pathlib import Path
from typing import NamedTuple

from site_builder import bundled
from site_builder.advice import option
from site_builder.errors import UserError
from site_builder.files import scratch_beside, shown
from site_builder.terminal import note


class Project(NamedTuple):
    content: Path
    templates: Path  # The user's overrides. It need not exist.
    figures: Path  # The user's own kinds of figure. Nor need this.
    out: Path
    cache: Path


def nearby_content() -> Path:
    return Path("content") if Path("content").is_dir() else bundled.CONTENT


def find_project(folder: Path | None, out: Path | None = None) -> Project:
    root = (folder or Path()).absolute()
    content = root / "content"
    if not content.is_dir():
        if folder is not None:
            raise UserError(
                f"{folder} has no content/ folder. Make one with `only-when-wrong init {folder}`."
            )
        note("There is no content/ folder here, so this builds the bundled essay.")
        content = bundled.CONTENT
    out = (out or root / "build" / "site").absolute()
    project = Project(content, root / "templates", root / "figures", out, root / "build" / "cache")
    sources = [content, project.templates, bundled.CONTENT, bundled.TEMPLATES, bundled.PACKAGE]
    for written, others in ((out, [*sources, project.cache]), (project.cache, sources)):
        for other in others:
            if holds(written, other) or holds(other, written):
                raise UserError(
                    f"cannot write to {shown(written)}: it is, holds or lies inside "
                    f"{shown(other)}. Choose a folder apart from the sources with {option('out')}."
                )
    return project


def holds(outer: Path, inner: Path) -> bool:
    """By name and by identity, as a disk may ignore the case of letters."""
    outer, inner = outer.resolve(), inner.resolve()
    around = (folder for folder in (inner, *inner.parents) if folder.exists())
    return inner.is_relative_to(outer) or (outer.exists() and any(map(outer.samefile, around)))


def start_project(folder: Path, blank: bool) -> Path:
    content, model = folder / "content", bundled.BLANK if blank else bundled.CONTENT
    if content.is_symlink() or content.is_file() or any(content.glob("*")):
        raise UserError(f"{content} already exists, and was left alone. Name another folder.")
    with scratch_beside(content) as scratch:
        # Contents only: an installed package may be read-only, and the copy must not be.
        for file in filter(Path.is_file, model.rglob("*")):
            copy = scratch / "content" / file.relative_to(model)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        (scratch / "content").rename(content)
    note(f"Edit {content / 'index.md'}, and see it with `only-when-wrong serve {folder}`.")
    return content
