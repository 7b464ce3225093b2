"""The package works away from its checkout."""

import shutil
import subprocess
import sys

import pytest
from PIL import Image
from support import ROOT

pytestmark = pytest.mark.slow


def call(*words, cwd):
    return subprocess.run(
        [*map(str, words)], cwd=cwd, check=True, capture_output=True, text=True
    ).stdout


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """A git repository of the package as it stands, and an empty environment."""
    folder = tmp_path_factory.mktemp("install")
    source = folder / "source"
    for name in ("only_when_wrong", "site_builder", "content", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    call("git", "init", cwd=source)
    call("git", "add", ".", cwd=source)
    call(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-m",
        "All",
        cwd=source,
    )
    call(sys.executable, "-m", "venv", "env", cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed(workshop, tmp_path, way):
    pip, program = workshop / "env/bin/pip", workshop / "env/bin/only-when-wrong"
    call(pip, "uninstall", "--yes", "only-when-wrong", cwd=tmp_path)
    if way == "wheel":
        call(pip, "wheel", "--no-deps", workshop / "source", cwd=tmp_path)
    target = (
        next(tmp_path.glob("*.whl")) if way == "wheel" else f"git+{(workshop / 'source').as_uri()}"
    )
    call(pip, "install", target, cwd=tmp_path)
    page = call(program, "build", cwd=tmp_path).strip()
    assert page == str(tmp_path / "build" / "site" / "index.html")
    assert "After 26 corrections" in (tmp_path / page).read_text("utf-8")
    call(program, "animate", "penguins", "-o", "p.gif", cwd=tmp_path)
    with Image.open(tmp_path / "p.gif") as gif:
        assert gif.n_frames == 25
    script = "import only_when_wrong as oww; print(oww.train('and').corrections)"
    assert call(workshop / "env/bin/python", "-c", script, cwd=tmp_path) == "18\n"
