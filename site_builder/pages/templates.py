"""The templates folder: the user's own files first, then the bundled ones."""

import traceback
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket, BytecodeCache

from site_builder import bundled
from site_builder.errors import UserError
from site_builder.files import inside, read_text, shown


class Compiled(BytecodeCache):
    """Lets `serve` skip compiling a template whose text has not changed."""

    def __init__(self) -> None:
        self.code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self.code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.code[bucket.key] = bucket.bytecode_to_string()


COMPILED = Compiled()


class Templates:
    def __init__(self, own: Path, **shared: Any) -> None:
        self.folders = [own, bundled.TEMPLATES]
        self.jinja = jinja2.Environment(
            loader=jinja2.FunctionLoader(self.read),
            bytecode_cache=COMPILED,
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.jinja.globals |= shared

    def find(self, name: str) -> Path:
        for folder in self.folders:
            if (folder / name).is_file():
                return inside(folder, name)
        raise UserError(f'templates/ has no file "{name}".')

    def names(self, pattern: str) -> list[str]:
        found = ((folder, path) for folder in self.folders for path in folder.glob(pattern))
        return sorted({path.relative_to(folder).as_posix() for folder, path in found})

    def read(self, name: str) -> tuple[str, str, None]:
        """`bundled/NAME` skips the user's folder, so an override can extend the original."""
        original = name.removeprefix("bundled/")
        path = self.find(name) if original == name else bundled.TEMPLATES / original
        ours = path.is_relative_to(bundled.TEMPLATES)
        return path.read_text("utf-8") if ours else read_text(path), str(path), None

    def render(self, name: str, **values: Any) -> str:
        try:
            return self.jinja.get_template(name).render(**values)
        except Exception as error:  # A user's template can raise anything.
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if frame.filename.endswith((".html", ".svg"))]
            if not ours:
                raise
            raise UserError(f"{shown(Path(ours[-1].filename))}:{ours[-1].lineno}: {error}") from None
