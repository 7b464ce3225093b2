"""The manual: its examples run, its links lead somewhere, and it names all that there is."""

import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image
from sklearn.datasets import load_wine, make_moons
from sklearn.neural_network import MLPClassifier
from support import ROOT, write

import only_when_wrong as oww
from site_builder import limits, options
from site_builder.advice import advising
from site_builder.cli import commands
from site_builder.plot.kinds import kind_files
from site_builder.runs import facts

DOCS = sorted((ROOT / "docs").glob("*.md"))
MANUAL = [page for page in DOCS if page.stem not in {"architecture", "speed"}]
TEXT = "\n".join(page.read_text("utf-8") for page in MANUAL)
# A block belongs in a file if the sentence before it ends with that file's name.
BLOCK = re.compile(r"(?:`([\w./-]+\.\w+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run(line):
    """In this process, which spares each command its imports."""
    program, *words = shlex.split(line, comments=True)
    assert program == "only-when-wrong"
    given = Path(words.pop()).read_bytes() if "<" in words else None
    words = ["build" if word == "serve" else word for word in words if word != "<"]
    with advising(spelling="flags"):
        done = CliRunner().invoke(commands, words, given, catch_exceptions=False)
    assert done.exit_code == ("is not this run" in done.stdout), done.output
    assert "-o" not in words or Path(words[words.index("-o") + 1]).stat().st_size
    return done.stdout


def bring_files(page):
    """Those that a page takes its reader to have."""
    write(Path(), {"points.csv": "a,b,kind\n0,0,no\n0,1,no\n2,2,yes\n3,1,yes\n1,0,no\n"})
    wine = load_wine(as_frame=True)
    wines = wine.data.assign(cultivar=wine.target_names[wine.target])
    if "content/data/wine.csv" in page and Path("content").exists():
        write(Path(), {"content/data/wine.csv": wines.to_csv(index=False)})
    if "wine.xlsx" in page:
        with pd.ExcelWriter("wine.xlsx") as workbook:
            wines.to_excel(workbook, sheet_name="Week 2", index=False)
    if " drawings " in page:
        for name, turn in ("down", 0), ("across", 90):
            Path("drawings", name).mkdir(parents=True)
            Image.linear_gradient("L").rotate(turn).save(f"drawings/{name}/1.png")


@pytest.mark.slow
@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.stem)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    """In order, in an empty folder; or in a blank site, where the page writes to one."""
    text, names = page.read_text("utf-8"), {}
    blocks = BLOCK.findall(text)
    assert blocks
    monkeypatch.chdir(tmp_path)
    if " init " not in text and {kind for _, kind, _ in blocks} & {"markdown", "toml", "yaml"}:
        run("only-when-wrong init . --blank")
        Path("content/slides.md").unlink()  # Its film would be drawn for every page.
        Path("content/index.md").write_text("")
    bring_files(text)
    for path, kind, code in blocks:
        if path or kind == "markdown":
            file = Path(path or "content/index.md")
            before = file.read_text("utf-8") if file.exists() else ""
            write(Path(), {file: before + "\n" * bool(before) + code})
        elif kind == "python":
            exec(code, names)
        elif kind == "console":
            line, printed = code.removeprefix("$ ").split("\n", 1)
            assert run(line) == printed
        else:
            assert kind == "sh", f"Nothing runs this block:\n{code}"
            for line in code.splitlines():
                if line.startswith("cd "):
                    monkeypatch.chdir(line[3:])
                    bring_files(text)
                else:
                    run(line)
    if Path("content").exists():
        run("only-when-wrong build .")


@pytest.mark.slow
def test_the_readmes_examples_run(tmp_path, monkeypatch):
    readme = (ROOT / "README.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    bring_files(readme)
    write(Path(), {"answer.csv": "w1,w2,b\n0,0,-1\n"})
    lines = re.findall(r"(?m)^only-when-wrong .*", readme)
    assert len([*map(run, lines)]) == 5
    [code] = (code for _, kind, code in BLOCK.findall(readme) if kind == "python")
    points, labels = make_moons(100, random_state=0)
    exec(code, {"oww": oww, "MLPClassifier": MLPClassifier, "X": points, "y": labels})
    with Image.open("network.gif") as film:
        assert film.n_frames == 61


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize(
    "page", [*DOCS, ROOT / "README.md", ROOT / "CHANGELOG.md"], ids=lambda page: page.stem
)
def test_its_links_lead_somewhere(page):
    prose = re.sub(r"(`+)[^\n]*?\1", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS if f"(docs/{page.name}" not in readme] == []


def test_every_name_is_in_the_manual():
    names = {
        *commands.commands,
        *options.OPTIONS,
        *options.PICTURE_OPTIONS,
        *(choice for option in options.OPTIONS.values() for choice in option.choices),
        *options.GENERATORS,
        *kind_files(ROOT / "figures"),
        *(name for name in facts.FACTS if name not in facts.REPEATED),
        *(name for name in oww.__all__ if name.islower()),
    }
    assert names - {*re.findall(r"`(\w+)", BLOCK.sub("", TEXT))} == set()


def test_help_says_what_each_flag_takes():
    listed = run("only-when-wrong animate --help")
    assert re.findall(r"(?m)^  (--[\w-]+)(?:  |$)", listed) == ["--slides"]


def test_every_limit_is_in_its_table():
    table = (ROOT / "docs/commands.md").read_text("utf-8").partition("## Limits")[2]
    table = re.sub(r"(?<=\d),", "", table).replace(" MB", "000000")
    table = table.replace("10⁻³⁰", "1e-30").replace("10³⁰", "1e30")
    stated = {*map(float, re.findall(r"\d+(?:e-?\d+)?", table))}
    for name in filter(str.isupper, vars(limits)):
        most = getattr(limits, name)
        assert {*(most if isinstance(most, tuple) else [most])} <= stated, name
