import re

from site_builder import bundled

LAYERS = [
    "learning",
    "tables",
    "content",
    "scenarios",
    "figures",
    "paint",
    "media",
    "pages",
    "slides",
    "output",
    "pipeline",
    "serve",
    "cli",
]


def test_imports_point_one_way():
    backwards = []
    for path in bundled.PACKAGE.rglob("*.py"):
        own = path.relative_to(bundled.PACKAGE).parts[0].removesuffix(".py")
        later = LAYERS[LAYERS.index(own) + 1 :] if own in LAYERS else LAYERS
        imported = re.findall(r"(?:from|import) site_builder\.(\w+)", path.read_text("utf-8"))
        backwards += [(own, name) for name in imported if name in later]
    assert backwards == [("__main__", "cli")]
