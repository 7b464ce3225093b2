"""Notices when an author saves a file."""

from collections.abc import Iterator
from contextlib import suppress

from watchfiles import Change, watch

from site_builder import bundled
from site_builder.content.project import Project


def source_changes(project: Project) -> Iterator[bool]:
    """True after a save; False now and then while nothing happens."""

    def folders() -> dict[str, int]:
        sources = project.content, project.templates, project.figures
        return {str(folder): folder.stat().st_ino for folder in sources if folder.is_dir()}

    while True:
        with suppress(FileNotFoundError):
            watched, fresh = folders(), True
            paths = [*watched] or [str(bundled.TEMPLATES)]
            for changes in watch(*paths, step=10, rust_timeout=100, yield_on_timeout=True):
                # A folder that came, went or was replaced needs a new watch.
                if watched != folders() or any((Change.deleted, path) in changes for path in paths):
                    break
                yield fresh or bool(changes)
                fresh = False
