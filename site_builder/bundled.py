"""Where the essay and the templates that ship with the package lie."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries them inside the package; a checkout has them beside it.
ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
CONTENT = ROOT / "content"
BLANK = PACKAGE / "content" / "blank"  # What `init --blank` copies.
TEMPLATES = ROOT / "templates"
