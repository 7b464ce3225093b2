"""Building a site, and packing one of its pages into one file."""

from os import PathLike
from pathlib import Path

from site_builder.content.project import find_project, holds
from site_builder.errors import UserError, unknown
from site_builder.files import replacing, shown
from site_builder.terminal import note

Folder = str | PathLike[str] | None


def build(folder: Folder = None, out: Folder = None) -> Path:
    """Builds `folder`/content into `out`, or into `folder`/build/site. Returns the first page."""
    from site_builder.site.build import Builder  # Slow to import, and no figure needs it.

    project = find_project(*(None if each is None else Path(each) for each in (folder, out)))
    Builder(project).build()
    return project.out.resolve() / "index.html"


def pack(page: str, out: str | PathLike[str], folder: str | PathLike[str] | None = None) -> Path:
    """Builds `folder`/content, and writes one of its pages as a file that works by itself.

    `page` is "index", "playground", "slides", "figures", or a Markdown file's name, even a draft's.
    """
    from site_builder.site.build import Builder
    from site_builder.site.pack import Packer

    out, project = Path(out).expanduser(), find_project(None if folder is None else Path(folder))
    if out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f'cannot write "{out}". End its name in .html.')
    for kept in (project.out, project.templates):
        if holds(kept, out):
            raise UserError(f'cannot write "{out}" inside {shown(kept)}. Choose another folder.')
    name = page.replace("\\", "/").removeprefix("./").removesuffix(".md").removesuffix(".html")
    meant = {f"{name}.html", f"{name.removeprefix('content/')}.html"}
    files: dict[str, bytes] = {}
    builder = Builder(project, show=lambda built: files.update(built.files))
    playground = builder.build(meant.__contains__).playground
    pages = [name.removesuffix(".html") for name in files if name.endswith(".html")]
    name = name if name in pages else name.removeprefix("content/")
    if name not in pages:
        raise UserError(unknown("page", name, pages))
    context = playground.context
    packer = Packer(files, f"{name}.html", context.templates, context.site.base_url, playground)
    with replacing(out) as path:
        path.write_bytes(packer.packed())
    for sentence in packer.left_out():
        note(sentence)
    if any(each.prose.front.draft for each in playground.documents if each.page == packer.page):
        note(f'"{name}" is a draft. It is still not published, but whoever has {out} can read it.')
    return out
