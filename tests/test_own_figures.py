"""An author's own kind of figure: one file in figures/."""

import io
import re
import zipfile

import pytest
from support import ROOT, block, command

import only_when_wrong as oww

EXAMPLE = (ROOT / "examples" / "figures" / "lengths.py").read_text("utf-8")


@pytest.mark.slow
def test_it_reaches_the_essay_the_deck_the_figure_page_and_chart(small):
    figure = block("lengths", "and", width=6)
    files = small.build(
        {
            "figures/lengths.py": EXAMPLE,
            "figures/my_script.py": "raise SystemExit('Only a kind that is used is run.')",
            "content/index.md": figure,
            "content/slides.md": "## Length\n\n" + figure,
        }
    )
    for page in ("index.html", "slides.html", "figures.html"):
        assert b"After 18 corrections, w has length 3.61." in files[page]
    assert b"the length of w, correction by correction" in files["figures.html"]
    assert b"media/and-lengths-width-6-page.frames.js" in files["index.html"]
    deck = zipfile.ZipFile(io.BytesIO(files["slides.pptx"]))
    assert files["media/and-lengths-width-6.png"] in map(deck.read, deck.namelist())
    command("chart", "--title", "", "lengths", "and", "--width", 6, "-o", "a.svg")
    assert (small.folder / "a.svg").read_bytes() == files["media/and-lengths-width-6.svg"]
    assert "figures/lengths.py" in command("chart", "--help").stdout

    edited = small.build({"figures/lengths.py": EXAMPLE.replace('"line", width', '"ink", width')})
    assert edited["media/and-lengths-width-6.svg"] != files["media/and-lengths-width-6.svg"]


@pytest.mark.slow
def test_its_option_stays_its_own_beside_a_newer_run_option(small):
    own = EXAMPLE.replace('"width"', '"hidden"').replace("width=4):", "hidden=4):")
    own = own.replace('"line", width', '"line", hidden')
    page = block("lengths", "and", hidden=7.5)  # No network has seven and a half units.
    files = small.build({"figures/lengths.py": own, "content/index.md": page})
    command("chart", "--title", "", "lengths", "and", "--hidden", 7.5, "-o", "a.svg")
    drawn = (small.folder / "a.svg").read_bytes()
    assert b'stroke-width="7.5"' in drawn
    assert drawn in files.values()
    assert oww.figure("lengths", "and", hidden=7.5).save("b.svg").read_bytes() == drawn


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("import math", "import maths", "ModuleNotFoundError"),
        ("width=4):", "width=4)", "expected ':'"),
        ("state.weights", "state.wieghts", "AttributeError.*wieghts"),
        ("min(count, 50))", "0)", "ZeroDivisionError"),
        ('"line", width', '"oragne", width', 'unknown colour "oragne"'),
        ("[spots[: so_far(frame, len(values))]]", "spots", "a list of paths"),
    ],
)
@pytest.mark.slow
def test_a_mistake_names_its_line(small, right, wrong, message):
    small.write({"figures/lengths.py": EXAMPLE.replace(right, wrong)})
    line = EXAMPLE[: EXAMPLE.index(right)].count("\n") + 1
    with pytest.raises(oww.UserError, match=f"^figures/lengths.py:{line}: .*{message}"):
        oww.figure("lengths", "and").save("a.svg")
    errors = small.errors({"content/index.md": block("lengths", "and")})
    assert re.match(f"content/index.md:1: figures/lengths.py:{line}: .*{message}", errors)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("@kind(", "kind(", "makes no kind"),
        ("return Drawing(", "Drawing(", "must return Drawing"),
        ("chart.frame(),", "[chart.frame()],", "one flat list"),
        ('"player"', '"playr"', 'Did you mean "player"'),
        ('"player"', '["player"]', "unknown control"),
        ('{"width"', '{"seed"', '"seed" is taken'),
        ("steps=min(len(values), 50)", "steps=0", "1 to 20,000 frames"),
    ],
)
def test_other_mistakes(small, right, wrong, message):
    small.write({"figures/lengths.py": EXAMPLE.replace(right, wrong)})
    with pytest.raises(oww.UserError, match=rf"^figures/lengths.py:\d+: .*{message}"):
        oww.figure("lengths", "and")


def test_a_script_named_like_a_bundled_kind_is_not_run(small, capsys):
    small.write({"figures/points.py": "raise SystemExit"})
    assert "Class violet has 3" in oww.figure("points", "and").alt
    assert "figures/points.py is not used" in capsys.readouterr().err


@pytest.mark.slow
def test_a_scenario_that_is_neither_quoted_nor_run_by_a_figure_is_not_run(small):
    endless = "year,price,sold\n2019,250000,no\n2021,310000,yes\n2020,300000,no\n2022,280000,yes\n"
    page = "{{ own.points }} houses.\n\n" + block("points", "own")
    assert (
        b"4 houses"
        in small.build({"content/own.csv": endless, "content/index.md": page})["index.html"]
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hidden", "test"])
def test_a_control_varies_its_option_and_not_the_run_option_of_that_name(small, name):
    own = EXAMPLE.replace('"width"', f'"{name}"').replace("width=4):", f"{name}=4):")
    own = own.replace('"line", width', f'"line", {name}')
    page = block("lengths", "and", vary=f"{name} = 7.5, 8")
    files = small.build({"figures/lengths.py": own, "content/index.md": page})
    assert b'stroke-width="7.5"' in files[f"media/and-lengths-{name}-7-5.svg"]
    assert f"--{name} 7.5".encode() in files["figures.html"]
