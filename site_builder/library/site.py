"""Building a site."""

from os import PathLike
from pathlib import Path

from site_builder.content.project import find_project
from site_builder.site.build import Builder

Folder = str | PathLike[str] | None


def build(folder: Folder = None, out: Folder = None) -> Path:
    """Builds `folder`/content into `out`, or into `folder`/build/site. Returns the first page."""
    project = find_project(*(None if each is None else Path(each) for each in (folder, out)))
    Builder(project).publish()
    return project.out.resolve() / "index.html"
