"""Imports point one way."""

import ast

import pytest

from site_builder import bundled

# Modules directly in the package come before all of these.
LAYERS = [
    "words",
    "data",
    "geometry",
    "tables",
    "content",
    "learners",
    "runs",
    "plot",
    "animation",
    "figures",
    "export",
    "jobs",
    "markup",
    "maths",
    "pages",
    "slides",
    "site",
    "api",
    "cli",
    "__main__",
]


def layers_imported(source, package):
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            names = [[*above, *module, alias.name] for alias in node.names]
        for first, *rest in names:
            if first == "only_when_wrong":
                yield "api"
            elif first == "site_builder" and rest:
                yield rest[0]


def test_imports_point_one_way():
    backwards = []
    for path in bundled.PACKAGE.rglob("*.py"):
        parts = path.relative_to(bundled.PACKAGE).with_suffix("").parts
        assert len(parts) == 1 or parts[0] in LAYERS, path
        later = LAYERS[LAYERS.index(parts[0]) + 1 :] if parts[0] in LAYERS else LAYERS
        imported = layers_imported(path.read_text("utf-8"), ["site_builder", *parts[:-1]])
        backwards += [(parts, name) for name in imported if name in later]
    assert backwards == []


@pytest.mark.parametrize(
    "source",
    [
        "from site_builder import limits, site",
        "import site_builder.site.build as b",
        "from site_builder.site.build import Builder",
        "def late():\n    from ..site import build",
        "from .. import site",
    ],
)
def test_every_form_of_import_is_seen(source):
    assert "site" in layers_imported(source, ["site_builder", "learners"])
