"""The cache is right, and no file of the user's is ever lost."""

import json
import os
import re
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, block, command, tree

import only_when_wrong as oww
from site_builder.jobs import cache
from site_builder.site.output import RECORD

pytestmark = pytest.mark.slow

FIGURES = block("points", "and") + block("points", "own")


@pytest.fixture
def drawn(small, capsys):
    def build(files=None):
        small.build(files)
        return int(re.findall(r"drew (\d+)", capsys.readouterr().err)[-1])

    assert build({"content/index.md": FIGURES}) == 2
    return build


def test_only_what_changed_is_redrawn(small, drawn, monkeypatch):
    assert drawn() == 0
    assert (
        drawn({"content/index.md": "New words.\n\n" + FIGURES.replace("A caption", "Another")}) == 0
    )
    assert drawn({"content/site.toml": 'title = "Renamed"'}) == 0
    assert drawn({"content/own.csv": "a,b,kind\n0,0,no\n5,2,yes\n"}) == 1
    scenarios = (small.folder / "content" / "scenarios.toml").read_text()
    assert drawn({"content/scenarios.toml": scenarios.replace('"and"', '"or"')}) == 1
    assert drawn({"content/site.toml": '[colours.dark]\nline = "#fff"'}) == 2
    monkeypatch.setattr(cache, "maker", lambda: "another release")
    assert drawn() == 2


@pytest.mark.parametrize("damage", ["cut", "flip", "swap", "empty"])
def test_a_damaged_cache_is_not_trusted(small, drawn, damage):
    good, entries = tree(small.out), sorted(small.folder.glob("build/cache/*.entry"))
    contents = [entry.read_bytes() for entry in entries]
    for entry, data, other in zip(entries, contents, contents[1:] + contents[:1], strict=True):
        flipped = data[:-1] + bytes([data[-1] ^ 1])
        entry.write_bytes({"cut": data[:-1], "flip": flipped, "swap": other, "empty": b""}[damage])
    (small.out / "media" / "and-points.svg").write_text("damaged too")
    assert drawn() == 2
    assert tree(small.out) == good


def test_a_rebuild_equals_a_clean_build_anywhere(small, tmp_path):
    small.build({"content/index.md": block("trails", "own"), "content/old.md": "Old"})
    (small.folder / "content" / "old.md").unlink()
    deck = "# Deck\n\n---\n\n$$x^2$$\n\n" + block("animation", "own")
    small.build(
        {
            "content/index.md": FIGURES,
            "content/slides.md": deck,
            "content/site.toml": 'title = "é"\ndate = 2026-03-01',
        }
    )
    elsewhere = tmp_path / "élse where"
    shutil.copytree(small.folder / "content", elsewhere / "content")
    env = {"LC_ALL": "C", "TZ": "Pacific/Kiritimati", "PYTHONUTF8": "0", "PYTHONHASHSEED": "7"}
    command("build", elsewhere, cwd=tmp_path, env=env)
    assert tree(elsewhere / "build" / "site") == tree(small.out)


@pytest.mark.parametrize(
    "out", [".", "..", "content", "content/site", "build/../templates/x", "build", "link/x"]
)
def test_an_output_folder_among_the_sources_is_refused(small, out):
    (small.folder / "link").symlink_to("content")
    before = tree(small.folder)
    assert "--out" in command("build", "--out", out, cwd=small.folder, ok=False).stderr
    assert tree(small.folder) == before


def test_stale_files_go_and_the_users_own_stay(small):
    small.build({"content/a/old.md": "Old", "content/edited.md": "Old"})
    own = {
        "CNAME": b"example.org",
        ".git/HEAD": b"ref",
        "assets/mine.css": b"a{}",
        "edited.html": b"mine now",
    }
    small.write({f"build/site/{name}": data for name, data in own.items()})
    shutil.rmtree(small.folder / "content" / "a")
    (small.folder / "content" / "edited.md").unlink()
    shutil.rmtree(small.folder / "build" / "cache")
    small.build()
    assert own.items() <= tree(small.out).items()
    assert not (small.out / "a").exists()


def test_a_file_that_the_build_did_not_write_is_not_replaced(small):
    small.write({"build/site/index.html": "mine"})
    assert "index.html: the build did not write this" in small.errors()
    assert (small.out / "index.html").read_text() == "mine"


def test_the_build_neither_writes_nor_removes_outside_its_folder(small, tmp_path):
    small.build()
    (tmp_path / "victim").write_bytes(b"x")
    names = ["../../../victim", str(tmp_path / "victim")]
    record = json.loads((small.out / RECORD).read_text())["files"] | {
        n: [cache.digest(b"x")] for n in names
    }
    (small.out / RECORD).write_text(json.dumps({"files": record}))
    small.build()
    assert (tmp_path / "victim").exists()
    (small.out / "media").symlink_to(tmp_path)
    assert "media: the build did not write this" in small.errors({"content/index.md": FIGURES})


def test_a_failed_build_or_a_full_disk_leaves_the_last_good_site(small):
    small.build({"content/big.bin": b"x" * 300_000})
    good = tree(small.out)
    small.errors({"content/index.md": "{{ no.such }}"})
    assert tree(small.out) == good
    small.write({"content/index.md": "New [file](big.bin)"})

    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    command("build", cwd=small.folder, ok=False, preexec_fn=shrink_disk)
    assert tree(small.out) == good


@pytest.mark.parametrize("moves", range(5))
def test_after_dying_at_any_move_the_next_build_is_right(small, monkeypatch, moves):
    small.build()
    good, replace, allowed = tree(small.out), Path.replace, iter(range(moves))

    def mortal(path, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", mortal)
        with pytest.raises(KeyboardInterrupt):
            small.build({"content/a.md": "A", "content/b.md": "B"})
    for name in ("a.md", "b.md"):
        (small.folder / "content" / name).unlink()
    small.build()
    assert tree(small.out) == good


def test_two_builds_at_once(small):
    small.write({"content/index.md": FIGURES})
    builds = [subprocess.Popen([*COMMAND, "build"], cwd=small.folder) for _ in range(3)]
    assert [build.wait(timeout=120) for build in builds] == [0, 0, 0]
    together = tree(small.out)
    shutil.rmtree(small.folder / "build")
    small.build()
    assert tree(small.out) == together


COURSE = {
    "content/index.md": block("points", "and") + "\n## Start\n",
    "content/one.md": "# One\n\n" + block("points", "own").replace("own", "own\nname: mine", 1),
    "content/two.md": "{{ own.points }}, @fig-mine, [@key], $\\w$, [up](index.md#start)\n\n"
    + block("trails", "own"),
    "content/references.bib": "@book{key, author={A. Writer}, title={Lines}, year=1962}",
    "content/site.toml": "[macros]\nw = 'w'",
}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("content/one.md", "# One", "# First"),
        ("content/one.md", "///", block("points", "and") + "\n///"),
        ("content/one.md", "A caption", "Another"),
        ("content/one.md", "name: mine", "name: mine\nseed: 1"),
        ("content/references.bib", "1962", "1958"),
        ("content/site.toml", "'w'", "'v'"),
        ("content/site.toml", "[macros]", 'base_url = "https://example.org"\n[macros]'),
        ("content/own.csv", "\n", "\n7,7,yes\n"),
        ("content/scenarios.toml", "[own]", '[own]\ntitle = "Mine"'),
        ("content/words.toml", "", '[live]\nfigure = "Fig. {number}"'),
        ("templates/parts/figure.html", "", "<p id='figure-{{ figure.number }}'>Gone</p>"),
    ],
)
def test_a_page_that_was_not_edited_follows_all_that_it_depends_on(small, name, old, new):
    before, path = small.build(COURSE), small.folder / name
    rebuilt = small.build({name: path.read_text().replace(old, new, 1) if old else new})
    shutil.rmtree(small.folder / "build")
    assert before != rebuilt == small.build()


def test_a_mistake_on_a_page_that_was_not_edited_is_reported_each_time(small):
    small.build(COURSE)
    assert 'unknown anchor "start"' in small.errors({"content/index.md": "No heading"})
    small.write(COURSE | {"content/site.toml": ""})
    assert "two.md:1" in small.errors() == small.errors()


def test_a_rebuild_reads_no_picture_and_still_mends_one_that_was_changed(small, monkeypatch):
    picture = small.out / "media/and-points.png"
    good, dates = small.build(COURSE)["media/and-points.png"], picture.stat()
    with monkeypatch.context() as patch:
        patch.setattr(cache.UnreadBlob, "data", property(lambda _: pytest.fail("it read")))
        patch.setattr("site_builder.site.output.digest", None)
        oww.build(small.folder)
    picture.write_bytes(good[::-1])
    os.utime(picture, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    oww.build(small.folder)
    assert picture.read_bytes() == good


def test_the_key_changes_with_any_library(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    before = cache.maker.__wrapped__()
    assert cache.maker.__wrapped__() == before
    (tmp_path / "fonttools-99.dist-info").mkdir()
    assert cache.maker.__wrapped__() != before
