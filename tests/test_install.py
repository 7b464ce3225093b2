"""The package works away from its checkout."""

import shutil
import subprocess
import sys

import pytest
from PIL import Image
from support import ROOT

pytestmark = pytest.mark.slow

PACKAGES = "only_when_wrong", "site_builder"


def call(*words, cwd):
    return subprocess.run(
        [*map(str, words)], cwd=cwd, check=True, capture_output=True, text=True
    ).stdout


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """A git repository of the package as it stands, and an empty environment."""
    folder = tmp_path_factory.mktemp("install")
    source = folder / "source"
    for name in (*PACKAGES, "content", "templates"):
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


def install(workshop, target):
    """Returns the package's files as they are installed."""
    pip = workshop / "env/bin/pip"
    call(pip, "uninstall", "--yes", "only-when-wrong", cwd=workshop)
    call(pip, "install", target, cwd=workshop)
    [packages] = workshop.glob("env/lib/*/site-packages")
    files = (path for name in PACKAGES for path in (packages / name).rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.suffix != ".pyc"}


def test_a_wheel_and_a_git_address_install_the_same_and_it_works(workshop, tmp_path):
    from_git = install(workshop, f"git+{(workshop / 'source').as_uri()}")
    call(workshop / "env/bin/pip", "wheel", "--no-deps", workshop / "source", cwd=tmp_path)
    assert install(workshop, next(tmp_path.glob("*.whl"))) == from_git
    program = workshop / "env/bin/only-when-wrong"
    page = call(program, "build", cwd=tmp_path).strip()
    assert page == str(tmp_path / "build" / "site" / "index.html")
    assert "After 26 corrections" in (tmp_path / page).read_text("utf-8")
    call(program, "animate", "penguins", "-o", "p.gif", cwd=tmp_path)
    with Image.open(tmp_path / "p.gif") as gif:
        assert gif.n_frames == 25
    script = "import only_when_wrong as oww; print(oww.train('and').corrections)"
    assert call(workshop / "env/bin/python", "-c", script, cwd=tmp_path) == "18\n"
