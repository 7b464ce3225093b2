"""A build that fails, races with a save, or follows a withdrawal never leaves a wrong site."""

import errno
import json
import re
import resource
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from support import block, command, publish, tree, write
from table_cases import WORKBOOKS

from site_builder.errors import UserError
from site_builder.jobs.job import Job
from site_builder.site.output import RECORD

OLD = {"index.html": b"old", "assets/a.js": b"old", "media/old.gif": b"gif", "b": b"file"}
NEW = {"index.html": b"new", "assets/a.js": b"new", "new/page.html": b"new", "b/c": b"folder"}


def everything(folder):
    return tree(folder), sorted(folder.rglob("*"))


@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "Denied"), KeyboardInterrupt()])
def test_a_build_that_fails_at_any_move_has_changed_nothing(tmp_path, monkeypatch, failure):
    publish(OLD, tmp_path)
    good, replace, named = everything(tmp_path), Path.replace, []
    for failing in range(8):
        moves = count()

        def flaky(path, target, moves=moves, failing=failing):
            if next(moves) == failing:
                raise failure
            return replace(path, target)

        monkeypatch.setattr(Path, "replace", flaky)
        with pytest.raises(type(failure)) as caught:
            publish(NEW, tmp_path)
        assert everything(tmp_path) == good
        named.append(getattr(caught.value, "filename", ""))
    assert isinstance(failure, KeyboardInterrupt) or str(tmp_path / "assets/a.js") in named
    publish(NEW, tmp_path)
    assert {name: data for name, data in tree(tmp_path).items() if name[0] != "."} == NEW


def test_a_file_in_the_way_stops_a_build_before_it_has_removed_anything(tmp_path):
    publish(OLD, tmp_path)
    write(tmp_path, {"new/page.html": "mine"})
    good = everything(tmp_path)
    with pytest.raises(UserError, match="did not write this"):
        publish(NEW, tmp_path)
    assert everything(tmp_path) == good


@pytest.mark.parametrize("accident", [{RECORD: "damaged"}, {"draft.html": "edited"}])
def test_a_withdrawn_page_that_stays_is_named_by_every_build(tmp_path, capsys, accident):
    publish({"index.html": b"hi", "draft.html": b"private"}, tmp_path)
    assert capsys.readouterr().err == ""
    write(tmp_path, accident | {f"a/{number}.png": "mine" for number in range(40)})
    for _ in range(2):
        publish({"index.html": b"hi"}, tmp_path)
        assert re.search('41 files that this site does not: "draft.html"', capsys.readouterr().err)


@pytest.mark.slow
def test_a_save_during_a_build_does_not_poison_the_cache(small, monkeypatch):
    table, run = small.folder / "content" / "own.csv", Job.run
    original = table.read_text()

    def after_a_save(job):
        table.write_text(original + "9,9,yes\n")
        return run(job)

    page = "{{ own.points }} points\n\n" + block("points", "own")
    with monkeypatch.context() as patch:
        patch.setattr("site_builder.workers.cores", lambda: 1)
        patch.setattr(Job, "run", after_a_save)
        small.build({"content/index.md": page})
    assert "9,9" in table.read_text()
    site = small.build({"content/own.csv": original})
    assert b"4 points" in site["index.html"]
    assert b"class yes has 2," in site["index.html"]
    assert b"9,9" not in site["assets/scenarios.js"]


def test_a_scenario_named_like_a_published_table_keeps_its_own_points(small):
    files = {
        "content/scenarios.toml": '[own]\npoints = "new.csv"\n[old]\npoints = "own.csv"\n',
        "content/new.csv": "x,y,l\n-7,1,a\n9,5,b\n",
        "content/index.md": "[a](own.csv) [b](playground.html#scenario=own) {{ old.passes }}",
    }
    script = small.build(files)["assets/scenarios.js"].decode()
    given = json.loads(script.partition("=")[2].rstrip(";"))
    own, old = (given["tables"][given["scenarios"][n]["options"]["points"]] for n in ("own", "old"))
    assert (own, old) == (files["content/new.csv"], (small.folder / "content/own.csv").read_text())


def test_a_published_workbook_reaches_the_playground_as_text(small):
    files = {
        "content/scenarios.toml": '[own]\npoints = "t.xlsx"\n',
        "content/t.xlsx": WORKBOOKS["a workbook"],
        "content/index.md": "[a](t.xlsx)",
    }
    assert rb"\"1250.5\",\"-2.25\"" in small.build(files)["assets/scenarios.js"]


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 2000 + "]" * 2000, "a." * 2000 + "a = 1"], ids="ld"
)
@pytest.mark.parametrize("name", ["site.toml", "scenarios.toml"])
@pytest.mark.slow
def test_deep_nesting_in_toml_is_refused(small, name, text):
    assert re.search(f"{name}: .* limit of 30 deep", small.errors({f"content/{name}": text}))


@pytest.mark.parametrize("top", ["content", "templates"])
def test_deep_folders_are_refused(small, top):
    assert f"{top}/d: its folders go past" in small.errors({top + "/d" * 31 + "/a.txt": ""})


@pytest.mark.slow
@pytest.mark.parametrize("out", ["a.gif", "a.mp4", "a.pdf", "a.pptx", "%d.png"])
def test_a_full_disk_gives_one_line_that_names_the_file(tmp_path, out):
    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    words = "animate", "and", "--size", "640x480", "-o", out
    done = command(*words, cwd=tmp_path, ok=False, preexec_fn=shrink_disk)
    assert re.fullmatch(f"Error: {out}: [^\n]{{5,99}}\n", done.stderr)
    assert not [*tmp_path.iterdir()]


EARLY = """
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                {reaction}
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from site_builder.__main__ import main
main()
"""


@pytest.mark.parametrize(
    ("module", "reaction"), [("click", "raise"), ("numpy", "raise ImportError from None")]
)
def test_ctrl_c_while_a_library_loads_shows_no_traceback(module, reaction):
    script = EARLY.format(module=module, reaction=reaction)
    words = [sys.executable, "-c", script, "trace", "and"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")
