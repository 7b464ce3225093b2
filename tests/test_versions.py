"""The lowest versions that pyproject.toml allows work, and so do our short cuts into libraries."""

import os
import re
import subprocess
import sys
import tomllib

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from support import ROOT, block, write
from xlsxwriter import Workbook

pytestmark = pytest.mark.slow

SITE = {
    "content/site.toml": 'title = "Klein"\nlanguage = "de"\n',
    "content/scenarios.toml": '[and]\npoints = "and"\npasses = 1\n\n[own]\npoints = "own.xlsx"\n',
    "content/references.bib": '@book{b, author={Sch{\\"o}n, A}, title={T}, year=1969}\n',
    "content/index.md": "---\ntitle: Eins\n---\n\n# Eins\n\n*Es* $x^2$ [@b] {{ own.points }}[^n]"
    "\n\n[^n]: Note\n\n- ```python\n  x = 1\n  ```\n\n| a |\n| - |\n| b |\n\n"
    + block("animation", "and")
    + block("points", "own", features="quadratic"),
    "content/slides.md": "## Zwei\n\n$$\\frac{a}{b}$$\n\n- drei\n\nNotes: vier\n",
}
FILMS = """
import only_when_wrong as oww
film = oww.figure("animation", "and", passes=1, size=(640, 360), title="$x_1$")
for name in "a.gif", "a.mp4", "a.pdf", "a.pptx", "a.html", "a.svg", "a.png", "f/%d.png":
    film.save(name)
film.save("slides.pptx", slides=True)
"""


def call(*words, cwd):
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([*map(str, words)], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def lowest(tmp_path_factory):
    """The Python of an environment that has them."""
    folder, uv = tmp_path_factory.mktemp("lowest"), [sys.executable, "-m", "uv"]
    call(*uv, "venv", "--python", sys.executable, folder, cwd=ROOT)
    wanted = "--requirements", "pyproject.toml", "--extra", "mp4", "--editable", "."
    choice = "--resolution", "lowest-direct", "--only-binary", ":all:"
    call(*uv, "pip", "install", "--python", folder, *choice, *wanted, cwd=ROOT)
    return folder / "bin" / "python"


def test_every_dependency_has_a_lower_bound():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["mp4"]
    assert [each for each in needed if ">=" not in each] == []


def test_a_site_builds_on_the_lowest(lowest, tmp_path):
    write(tmp_path, SITE)
    with Workbook(tmp_path / "content/own.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([("a", "b", "y"), (0, 0, "no"), (1, 2, "yes"), (2, 1, "yes")]):
            sheet.write_row(row, 0, cells)
    call(lowest, "-m", "site_builder", "build", cwd=tmp_path)
    call(lowest, "-m", "site_builder", "pack", "index", "-o", "one.html", cwd=tmp_path)
    call(lowest, "-c", "import site_builder.site.serve", cwd=tmp_path)
    for page in ("build/site/index.html", "one.html"):
        assert all(word in (tmp_path / page).read_text("utf-8") for word in ("Schön", "<msup>"))
    assert (tmp_path / "build/site/slides.pptx").is_file()


def test_every_format_is_written_on_the_lowest_and_looks_the_same(lowest, tmp_path):
    assert call(lowest, "-c", "import matplotlib as m; print(m.__version__)", cwd=ROOT) < "3.11"
    call(lowest, "-c", FILMS, cwd=tmp_path)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == len(PdfReader(tmp_path / "a.pdf").pages) > 2
    newest = re.sub("for name(?s:.*)", "film.save('newest.png')", FILMS)
    call(sys.executable, "-c", newest, cwd=tmp_path)
    old, new = (Image.open(tmp_path / f"{name}.png").reduce(8) for name in ("a", "newest"))
    assert np.abs(np.subtract(old, new, dtype=int)).mean() < 1  # Letters are not kerned.


SPARED = """
import sys
from site_builder import cli
sys.argv[1:] = "chart", "points", "and", "-o", "quick.png"
try:
    cli.main()
except SystemExit:
    import bs4
print(*(n for n in cli.SELDOM_USED if type(sys.modules.get(n)) is type(sys)))
"""
PLAIN = """
import only_when_wrong as oww
from site_builder.export import raster
raster.Agg = raster.RendererAgg
oww.figure("points", "and").save("plain.png")
"""


@pytest.mark.parametrize("versions", ["lowest", "newest"])
def test_the_imports_that_a_command_puts_off_are_spared_and_not_missed(request, tmp_path, versions):
    python = request.getfixturevalue("lowest") if versions == "lowest" else sys.executable
    assert call(python, "-c", SPARED, cwd=tmp_path).split() == ["quick.png"]
    call(python, "-c", PLAIN, cwd=tmp_path)
    assert (tmp_path / "quick.png").read_bytes() == (tmp_path / "plain.png").read_bytes()
