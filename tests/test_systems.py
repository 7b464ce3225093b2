"""What macOS and Windows do differently, as far as Linux can act it out."""

import builtins
import io
import mimetypes
import os
import shlex
import shutil
import socket
import stat
import subprocess
import sys
import threading
import unicodedata
import urllib.request
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import ROOT, publish, tree, write

from site_builder.advice import as_flag
from site_builder.files import scratch_beside
from site_builder.site import serve
from site_builder.terminal import command_line

COMPOSED, DECOMPOSED = (unicodedata.normalize(form, "café") for form in ("NFC", "NFD"))


@pytest.fixture
def forgiving_disk(tmp_path, monkeypatch):
    """A folder that keeps a name's first spelling, and finds it by any case or form of accent."""

    def fold(name):
        return unicodedata.normalize("NFC", name).casefold()

    def stored(path):
        if not isinstance(path, str | Path) or not Path(path).is_relative_to(tmp_path):
            return path
        found = tmp_path
        for part in Path(path).relative_to(tmp_path).parts:
            try:
                found /= {fold(name): name for name in os.listdir(found)}.get(fold(part), part)  # noqa: PTH208
            except OSError:
                found /= part
        return found

    def forgiving(real):
        return lambda *given, **more: real(*map(stored, given), **more)

    for name in ("stat", "lstat", "replace", "mkdir", "rmdir", "unlink", "utime", "chmod"):
        monkeypatch.setattr(os, name, forgiving(getattr(os, name)))
    for module in (io, builtins):
        monkeypatch.setattr(module, "open", forgiving(module.open))
    monkeypatch.setattr(shutil, "copy2", forgiving(shutil.copy2))
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("data", [b"same", b"changed"])
@pytest.mark.parametrize(
    ("old", "new"),
    [("Photo.png", "photo.png"), ("Notes/a.html", "notes/b.html"), (DECOMPOSED, COMPOSED)],
)
def test_renaming_by_case_or_accent_loses_nothing(forgiving_disk, capsys, old, new, data):
    publish({old: b"same"}, forgiving_disk)
    assert (forgiving_disk / old.upper()).is_file()
    for _ in range(2):
        publish({new: data}, forgiving_disk)
        assert {n: held for n, held in tree(forgiving_disk).items() if n[0] != "."} == {new: data}
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("stored", "typed"), [(DECOMPOSED, COMPOSED), (COMPOSED, DECOMPOSED)])
def test_a_name_is_found_however_its_accent_is_stored(small, stored, typed):
    site = small.build(
        {
            f"content/{stored}/{stored}.txt": "words",
            f"content/{stored}.md": "# A page",
            f"content/{stored}.csv": "1,2,a\n3,4,b\n",
            "content/scenarios.toml": f'[own]\npoints = "{typed}.csv"',
            "content/index.md": f"[a]({typed}/{typed}.txt) [b]({typed}.md) {{{{ own.points }}}}",
        }
    )
    page = urllib.request.unquote(site["index.html"].decode())
    for name in (f"{COMPOSED}/{COMPOSED}.txt", f"{COMPOSED}.html"):
        assert name in site
        assert f'href="{name}"' in page


def test_a_scratch_folder_is_as_open_as_any_other(tmp_path):
    """On Windows, what is made in a private folder stays private when it is moved out."""
    (tmp_path / "plain").mkdir()
    with scratch_beside(tmp_path / "a.gif") as scratch:
        assert scratch.stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_the_server_on_windows(monkeypatch):
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    preview = SimpleNamespace(state={"build": "", "error": ""}, files={"a.js": b""})
    with serve.Server(("127.0.0.1", 0), partial(serve.Handler, preview)) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with urllib.request.urlopen(f"http://127.0.0.1:{server.server_port}/a.js") as answer:
            assert "javascript" in answer.headers["Content-Type"]
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def test_commands_are_quoted_for_cmd_too(monkeypatch):
    words = ["chart", "--title", "It's a <b> & c", "-o", "a/b.svg"]
    assert command_line(words) == """chart --title "It's a <b> & c" -o a/b.svg"""
    assert shlex.split(command_line(['$x "y"'])) == ['$x "y"']
    monkeypatch.setattr(sys, "platform", "win32")
    assert as_flag("columns", ("$", "a,b")) == r'--columns "$,\"a,b\""'


STARTING = """
import os, signal
from site_builder import workers
workers.cores, workers.start_method, kill = lambda: 2, lambda: "spawn", os.kill
os.kill = lambda pid, how: kill(pid, how) if how == signal.SIGTERM else print("Windows cannot")
class Pressing:
    "Presses Ctrl-C in each new process, before that has set itself up."
    def __reduce__(self):
        return eval, ("__import__('signal').raise_signal(2) or __import__('time').sleep",)
signal.signal(signal.SIGINT, signal.default_int_handler)
results = workers.in_parallel(Pressing(), [0, 600, 600, 600], seconds=9)
next(results)
results.close()
"""


@pytest.mark.slow
def test_spawned_workers_start_through_ctrl_c_and_stop_without_a_signal():
    done = subprocess.run([sys.executable, "-c", STARTING], capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.slow
def test_make_names_a_python_that_is_too_old_and_recovers(tmp_path):
    old = '#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.6\n'
    write(tmp_path, dict.fromkeys(["old", ".venv/bin/python", ".venv/bin/pip"], old))
    for name in tree(tmp_path):
        (tmp_path / name).chmod(stat.S_IRWXU)

    def make(target, python):
        words = ["make", "-f", ROOT / "Makefile", target, f"PYTHON={python}"]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "pyproject.toml").touch()
    assert "3.11 or newer, but ./old is Python 3.9.6" in make("site", "./old").stderr
    assert make(".venv/.made", sys.executable).returncode == 0
    assert subprocess.run([tmp_path / ".venv/bin/python", "-c", "import pip"]).returncode == 0
