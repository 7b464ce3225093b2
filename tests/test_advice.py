"""Advice is spelled for whoever gets it: flags, keywords, or keys of a site's files."""

import pytest
from support import PENGUINS, command

import only_when_wrong as oww
from site_builder import limits
from site_builder.advice import advising, setting
from site_builder.errors import UserError

FAR = [(100, 0, -1), (101, 0, 1)]


@pytest.mark.parametrize(
    ("spelling", "spelled"),
    [
        ("flags", '--passes 3 --standardize --no-bias --columns "a,b" --every 2'),
        ("keywords", 'passes=3, standardize=True, bias=False, columns=["a", "b"], every=2'),
        (
            "keys",
            'passes = 3 and standardize = true and bias = false and columns = ["a", "b"] '
            "and every: 2",
        ),
    ],
)
def test_options_are_spelled_as_they_are_typed(spelling, spelled):
    with advising(spelling=spelling):
        assert (
            setting(passes=3, standardize=True, bias=False, columns=("a", "b"), every=2) == spelled
        )


def film(**options):
    return oww.figure("animation", "and", **options)


def foreign_folder(folder):
    (folder / "content").mkdir()
    (folder / "content/index.md").write_text("# A page\n")
    (folder / "mine").mkdir()
    (folder / "mine/index.html").write_text("Mine.")
    oww.build(folder, folder / "mine")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "mistake", "advice"),
    [
        ({"CORRECTIONS": 50}, lambda _: oww.train(FAR), "passes=34.*standardize=True"),
        ({"CHECKS": 10}, lambda _: oww.train("xor", passes=9), "fewer points"),
        ({"CHECKS": 80}, lambda _: oww.train("xor", rule="pocket", passes=1), 'rule="pocket"'),
        ({"CHECKS": 80}, lambda _: oww.train("xor", order="restart", passes=1), 'order="restart"'),
        ({"CHECKS": 80}, lambda _: oww.figure("rules", "xor", passes=1), r'compare=\["plain", '),
        (
            {"FRAMES": 5},
            lambda at: film(smooth=True).save(at / "a.gif"),
            "every=2, or raise `fps`.*fewer `passes`",
        ),
        ({}, lambda at: film(size="641x361").save(at / "a.mp4"), "^`size`: "),
        (
            {},
            lambda at: (
                oww.train("xor", passes=20).figure("animation").save(at / "a.pptx", slides=True)
            ),
            "every=",
        ),
        ({}, lambda _: oww.train(PENGUINS), r"columns=\["),
        ({}, lambda _: oww.figure("points", PENGUINS), r"columns=\["),
        ({}, foreign_folder, "with `out`"),
    ],
)
def test_python_is_advised_keywords(limit, mistake, advice, monkeypatch, tmp_path):
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    with pytest.raises(UserError, match=advice) as caught:
        mistake(tmp_path)
    assert "--" not in str(caught.value)


@pytest.mark.slow
def test_a_note_in_python_advises_keywords(tmp_path, capsys):
    film(fps=0.1, size="320x240").save(tmp_path / "a.gif")
    assert "Try fewer `passes` or a higher `fps`." in capsys.readouterr().err


def test_a_table_in_python_names_no_flag():
    wide = [[k, *[row] * 101] for row, k in enumerate((1, -1))]
    assert "--" not in str(oww.train(wide, [1, -1])).replace("---", "")


@pytest.mark.slow
def test_the_command_advises_flags_and_a_build_keys(tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "content/scenarios.toml").write_text(
        '[long]\npoints = "xor"\npasses = 900000\ncount = 400\n'
    )
    (tmp_path / "content/index.md").write_text("# A\n\n{{ long.corrections }}\n")
    assert "with --passes 250000" in command("trace", "long", cwd=tmp_path, ok=False).stderr
    assert "with passes = 250000" in command("build", cwd=tmp_path, ok=False).stderr
