import gc
import re
import shutil

import pytest
from filelock import FileLock
from hypothesis import settings
from support import ROOT, command, write

from site_builder.content.project import find_project
from site_builder.errors import UserError
from site_builder.site.build import Builder

gc.set_threshold(100_000)  # Imports make many objects and little garbage.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SMALL = {
    "content/site.toml": 'title = "Small"\n',
    "content/scenarios.toml": '[and]\npoints = "and"\norder = "file"\n\n'
    '[own]\npoints = "own.csv"\n',
    "content/own.csv": "a,b,kind\n0,0,no\n0,1,no\n2,2,yes\n3,2,yes\n",
    "content/index.md": "It takes {{ and.corrections }}.\n",
}


def pytest_collection_modifyitems(items):
    for item in items:
        in_a_browser = item.nodeid.startswith(("tests/browser/", "tests/engines/"))
        if in_a_browser or {"small", "essay", "released_essay"} & {*item.fixturenames}:
            item.add_marker("slow")


class SmallSite:
    """A project to change and build."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "build" / "site"
        self.write(SMALL)

    def write(self, files):
        write(self.folder, files)

    def build(self, files=None):
        self.write(files or {})
        return Builder(find_project(self.folder), lambda built: built.files).build().files

    def article(self, markdown):
        html = self.build({"content/index.md": markdown})["index.html"].decode()
        return re.search(r'<article>(.*)<section class="cite"', html, re.DOTALL)[1].strip()

    def errors(self, files=None):
        with pytest.raises(UserError) as caught:
            self.build(files)
        return str(caught.value)


@pytest.fixture
def small(tmp_path, monkeypatch):
    site = SmallSite(tmp_path / "project")
    monkeypatch.chdir(site.folder)
    return site


@pytest.fixture(scope="session")
def kept_site(pytestconfig, tmp_path_factory):
    """Builds in a folder that is kept, to make one test quick. Each worker then gets a copy."""

    def copy_of(name, build):
        folder = pytestconfig.cache.mkdir(name)
        with FileLock(folder.with_suffix(".lock")):
            build(folder)
            return shutil.copytree(folder, tmp_path_factory.mktemp(name) / name) / "build" / "site"

    return copy_of


@pytest.fixture(scope="session")
def essay(kept_site):
    """The bundled essay, built by the real command."""

    def build(folder):
        assert "bundled essay" in command("build", cwd=folder).stderr

    return kept_site("essay", build)


@pytest.fixture(scope="session")
def released_essay(kept_site):
    """The essay as it was released, for tests that name particular figures and words."""

    def build(folder):
        shutil.copytree(ROOT / "tests/released/2/content", folder / "content", dirs_exist_ok=True)
        command("build", cwd=folder)

    return kept_site("released-essay", build)
