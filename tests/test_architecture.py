"""Imports point one way."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter

import pytest

from site_builder import bundled
from site_builder.options import RULES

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


@cache
def imports_in(source):
    return [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]


def layers_imported(source, package):
    for node in imports_in(source):
        if isinstance(node, ast.Import):
            names = [alias.name.split(".") for alias in node.names]
        else:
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


def test_no_modules_import_each_other_in_a_circle():
    graph = {}
    for path in bundled.PACKAGE.rglob("*.py"):
        name = ".".join(path.relative_to(bundled.PACKAGE.parent).with_suffix("").parts)
        nodes = imports_in(path.read_text("utf-8"))
        imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        graph[name] = {n.module for n in imports} | {
            f"{n.module}.{alias.name}" for n in imports for alias in n.names
        }
    assert set(graph) <= set(TopologicalSorter(graph).static_order())


def test_only_its_own_file_names_a_rule():
    """A few rules' names are also ordinary words here."""
    names = "|".join(RULES.keys() - {"plain", "margin", "kernel"})
    own = {rule.module.rpartition(".")[2] for rule in RULES.values()}
    own.add("scenarios")  # It lists those that the playground has.
    for path in bundled.PACKAGE.rglob("*.py"):
        assert path.stem in own or not re.search(rf'"({names})"', path.read_text("utf-8")), path


def test_no_learner_but_the_perceptron_is_imported_outside_its_folder():
    """A run or a state says what it has."""
    own = {rule.module for name, rule in RULES.items() if name != "plain"}
    for path in bundled.PACKAGE.rglob("*.py"):
        if path.parent.name != "learners":
            modules = {getattr(node, "module", "") for node in imports_in(path.read_text("utf-8"))}
            assert not modules & {*own, "site_builder.learners.descent"}, path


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
