"""Each kind of mistake is named with its file and line, whatever has or has not been drawn."""

import re
import shutil

import pytest
from conftest import SMALL
from support import ROOT, block, write

import only_when_wrong as oww
from site_builder.content.project import find_project
from site_builder.plot.kinds import kind_files
from site_builder.site.serve import Preview

pytestmark = pytest.mark.slow

SCENARIOS = SMALL["content/scenarios.toml"] + '[dots]\npoints = "dots.csv"\nshape = "2x2"\n'
RUNS = {"sketch": "dots"}
KINDS = [*kind_files(ROOT / "examples" / "figures")]
# Links into figures that may not have been drawn. None of them is a mistake.
LINKS = (
    "[a](media/film.gif) [b](figures.html#film) [c](#fig-film?at=1&light=pink) @fig-film "
    "[d](#within) [e](#fig-live?at=1) [f](media/film.csv)\n\n"
)
CAPTION = "{{ this.corrections }} *times*{#within}."
SOME = (
    block("animation", "and", CAPTION, name="film", every=9)
    + block("playground", "and", name="live")
    + block("steps", "and", vary="eta = 1, 2")
)
EVERY = "".join(block(kind, RUNS.get(kind, "and")) for kind in KINDS)

PAGE, RUNS_FILE = "content/wrong.md", "content/scenarios.toml"
MISTAKES = {
    "scenario": (PAGE, block("points", "gpa"), 2, 'unknown scenario "gpa"'),
    "kind": (PAGE, block("trials", "and"), 1, 'Did you mean "trails"'),
    "key": (PAGE, block("points", "and", langauge="de"), 3, 'Did you mean "language"'),
    "value": (PAGE, block("points", "and", eta="fast"), 3, '"fast"'),
    "vary": (PAGE, block("points", "and", vary="eta = 1"), 3, "two or more values"),
    "unclosed": (PAGE, "/// figure | points\n    scenario: and\n", 1, "no closing line"),
    "name": (PAGE, block("points", "own", name="film"), 1, "`name:`"),
    "number": (PAGE, "{{ and.corections }}", 1, 'Did you mean "corrections"'),
    "maths": (PAGE, "$\\fraq{1}{2}$", 1, "frac"),
    "citation": (PAGE, "[@nobody]", 1, "nobody"),
    "reference": (PAGE, "@fig-flim", 1, 'Did you mean "film"'),
    "link": (PAGE, "[a](indx.md)", 1, 'Did you mean "index.html"'),
    "anchor": (PAGE, "[a](index.md#withn)", 1, 'Did you mean "within"'),
    "image": (PAGE, "![a](bird.png)", 1, "broken link"),
    "draft": (PAGE, "[a](draft.md)", 1, "is a draft"),
    "playground": (PAGE, "[a](playground.html#scenario=nad)", 1, 'Did you mean "and"'),
    "setting": (PAGE, block("steps", "and", "[a](#?sede=2)"), 4, 'unknown setting "sede"'),
    "refusal": (PAGE, block("sketch", "and"), 1, "shape"),
    "expect": (RUNS_FILE, '[x]\npoints = "and"\nexpect = { points = 5 }\n', 3, "run gives 4"),
    "option": (RUNS_FILE, '[x]\npoints = "and"\nsed = 7\n', 3, 'Did you mean "seed"'),
    "file": (RUNS_FILE, '[x]\npoints = "own.cvs"\n', 2, 'Did you mean "own.csv"'),
    "table": (RUNS_FILE, '[x]\npoints = "own.csv"\nlabel = "knid"\n', 1, 'Did you mean "kind"'),
    "toml": (RUNS_FILE, "[x]\npoints = and\n", 2, "cannot read"),
    "site": ("content/site.toml", 'langauge = "de"\n', 1, 'Did you mean "language"'),
    "menu": ("content/site.toml", 'playground_menu = ["onw"]', 1, 'Did you mean "own"'),
    "pictures": ("content/site.toml", 'playground_menu = ["dots"]', 1, "two columns"),
    "words": ("content/words.toml", 'pnik = "red"\n', 1, 'unknown word "pnik"'),
    "template": ("templates/parts/footer.html", "{{ nothing }}", 1, "'nothing' is undefined"),
}
# These are found before anything is drawn. All but a refusal of the rest are found afterwards.
EARLY = "scenario", "kind", "key", "value", "vary", "unclosed", "name"
EARLY += "expect", "option", "file", "table", "toml", "site", "menu", "pictures", "words"


def project_in(folder, figures, links=LINKS):
    files = {
        RUNS_FILE: SCENARIOS,
        "content/dots.csv": "a,b,c,d,kind\n0,1,1,0,no\n1,0,0,1,yes\n",
        "content/draft.md": "---\ndraft: true\n---\nSoon.",
        "content/references.bib": "@book{key, author={A. Writer}, title={Lines}, year=1962}",
        "content/index.md": links + figures,
        "content/slides.md": "## One\n\n" + block("animation", "and", every=9),
    }
    write(folder, SMALL | files)
    shutil.copytree(ROOT / "examples" / "figures", folder / "figures", dirs_exist_ok=True)


def errors_in(folder, *mistakes):
    files = {}
    for name, text, _, _ in mistakes:
        files[name] = text + SCENARIOS * (name == RUNS_FILE)
    write(folder, files)
    with pytest.raises(oww.UserError) as caught:
        oww.build(folder)
    return caught.value.args


def names(error, mistake):
    name, _, line, words = mistake
    return f"{name}:{line}: " in error and words in error


@pytest.fixture(scope="module")
def warm_cache(tmp_path_factory):
    """One figure for each way in which a page holds them: a film, a playground and a table."""
    project_in(folder := tmp_path_factory.mktemp("warm"), SOME)
    oww.build(folder)
    return folder / "build" / "cache"


@pytest.mark.parametrize("kind", MISTAKES)
def test_with_a_warm_cache(tmp_path, warm_cache, kind):
    project_in(tmp_path, SOME)
    shutil.copytree(warm_cache, tmp_path / "build" / "cache")
    [error] = errors_in(tmp_path, MISTAKES[kind])
    assert names(error, MISTAKES[kind])


@pytest.mark.parametrize("kind", [kind for kind in MISTAKES if kind != "refusal"])
def test_with_an_empty_cache(tmp_path, kind):
    """A second, early mistake goes with each late one, so that no figure is drawn."""
    mistakes = [MISTAKES[kind]] if kind in EARLY else [MISTAKES["site"], MISTAKES[kind]]
    project_in(tmp_path, SOME + EVERY)
    errors = errors_in(tmp_path, *mistakes)
    assert len(errors) == len(mistakes)
    assert all(map(names, errors, mistakes))


def test_a_refusal_beside_figures_that_are_drawn_for_the_first_time(tmp_path):
    project_in(tmp_path, block("animation", "and", CAPTION, name="film", every=9), links="")
    [error] = errors_in(tmp_path, MISTAKES["refusal"])
    assert names(error, MISTAKES["refusal"])


def test_with_every_figure_of_the_essay_in_the_cache(essay, tmp_path):
    shutil.copytree(ROOT / "content", tmp_path / "content")
    shutil.copytree(essay.parent / "cache", tmp_path / "build" / "cache")
    [error] = errors_in(tmp_path, MISTAKES["scenario"])
    assert names(error, MISTAKES["scenario"])


def test_serve_shows_the_mistake_of_a_first_build(tmp_path):
    project_in(tmp_path, block("points", "gpa") + SOME)
    (preview := Preview(find_project(tmp_path))).rebuild()
    assert re.fullmatch(r'.*index.md:4: unknown scenario "gpa".*', preview.state["error"])


def test_serve_shows_a_site_before_it_is_written_and_then_says_if_it_cannot_be(small):
    small.write({"build/site/index.html": "mine"})
    (preview := Preview(find_project(small.folder))).rebuild()
    assert b"It takes 18." in preview.files["index.html"]
    assert "did not write this" in preview.state["error"]


def test_tables_of_one_name_that_swap_their_folders(small):
    tables = ["a,b,c\n0,0,cat\n1,1,dog\n", "a,b,c\n0,0,elm\n1,1,oak\n"]
    paths = ["content/one/d.csv", "content/two/d.csv"]
    small.build(
        {
            RUNS_FILE: '[one]\npoints = "one/d.csv"\n[two]\npoints = "two/d.csv"',
            "content/index.md": block("points", "one") + block("points", "two"),
            **dict(zip(paths, tables, strict=True)),
        }
    )
    page = small.build(dict(zip(paths, tables[::-1], strict=True)))["index.html"]
    assert page.index(b" elm ") < page.index(b" cat ")


@pytest.mark.parametrize(("out", "name"), [("a.svg", "a.svg"), ("%d.png", "1.png")])
def test_a_file_that_is_replaced_keeps_its_mode(tmp_path, out, name):
    (tmp_path / name).touch(0o600)
    oww.figure("animation", "and", every=9, size="640x360").save(tmp_path / out)
    found = (tmp_path / name).stat()
    assert (found.st_mode & 0o777, bool(found.st_size)) == (0o600, True)
