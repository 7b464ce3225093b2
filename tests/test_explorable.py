"""What an author writes to let the reader explore: vary, links that drive, and walk-throughs."""

import io
import json

import pytest
from lxml.html import fromstring
from pptx import Presentation

import only_when_wrong as oww
from site_builder import limits
from site_builder.content.project import find_project
from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.cache import Cache
from site_builder.pages.vary import read_control
from site_builder.site.build import Build

SCENARIOS = '[gap]\npoints = "gap"\ncount = 12\n\n[and]\ntitle = "AND"\npoints = "and"\n'


@pytest.fixture
def site(small):
    small.write({"content/scenarios.toml": SCENARIOS})
    return small


def block(*keys, kind="points", caption=""):
    return "\n".join(
        [f"/// figure | {kind}", *(f"    {key}" for key in keys), "", caption, "///\n"]
    )


def built(site, markdown):
    files = site.build({"content/index.md": markdown})
    return fromstring(files["index.html"].decode()), files


def attribute(page, name):
    return [json.loads(value) for value in page.xpath(f"//@{name}")]


@pytest.mark.slow
def test_each_value_is_a_run_and_the_caption_follows(site):
    varied = "vary: room = 1, 0.35, 0.1", "vary: order = file, shuffled"
    caption = "{{ this.corrections }} at {{ this.room }}, of {{ this.points }}."
    page, files = built(site, block("scenario: gap", *varied, kind="trails", caption=caption))
    wanted = [
        str(oww.train("gap", count=12, room=room, order=order).corrections)
        for room in (0.1, 0.35, 1)  # More is to the right.
        for order in ("file", "shuffled")
    ]
    assert len(set(wanted)) > 2
    assert attribute(page, "data-follows") == [wanted, ["0.1", "0.1", "0.35", "0.35", "1", "1"]]
    # It starts as it would have without the controls, and under the same name.
    assert page.xpath("string(//figcaption)") == f"Figure 1 {wanted[3]} at 0.35, of 12."
    [films] = attribute(page, "data-film")
    assert films[3] == ["media/gap-trails-page.frames.js", "media/gap-trails-tall.frames.js"]
    assert len({files[name] for names in films for name in names}) == 12
    assert sum(name.endswith(".png") for name in files) == 2


@pytest.mark.parametrize(
    ("keys", "option", "wanted"),
    [
        (["rule: logistic", "vary: eta = 1, 2"], "eta", [1, 2]),
        (["vary: rule = adaline, logistic", "vary: eta = 1, 2"], "eta", [1, 2, 1, 2]),
        (["vary: points = xor, rings", "vary: room = 0.35, 0.5"], "room", [0.35, 0.5] * 2),
    ],
)
def test_the_first_run_has_the_values_that_its_controls_show(site, keys, option, wanted):
    site.write({"content/index.md": block("scenario: gap", *keys, kind="trails")})
    project = find_project(site.folder)
    project.cache.mkdir(parents=True)
    [figure] = Build(project, Site(), Cache(project.cache), Problems(), False).figures
    assert [getattr(run.spec.sources[0].options, option) for run in figure.block.runs] == wanted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("room (Width) = 1 (wide, very), 0.25", "Width 0.25 wide, very"),
        ("ROOM: [1, 0.25,]", "Room 0.25 1"),
        ('start = zero, "0,0,-1" (low)', "Start Zero low"),
        ("standardize = false, true", "Standardized No Yes"),
        ("scenario = and, gap (Two groups)", "Points AND Two groups"),
    ],
)
def test_a_controls_words(site, line, words):
    page, _ = built(site, block("scenario: gap", f"vary: {line}"))
    assert " ".join(page.xpath("string(//*[@data-vary])").split()) == words


@pytest.mark.slow
def test_a_kinds_own_option_varies_and_a_long_list_of_numbers_is_a_slider(site):
    page, files = built(site, block("scenario: and", "vary: every = 1, 2, 4, 8", kind="animation"))
    assert page.xpath("//*[@data-vary='every']/input/@max") == ["3"]
    assert len({files[wide] for wide, _ in attribute(page, "data-film")[0]}) == 4


@pytest.mark.slow
def test_one_figure_may_stand_twice_with_other_controls(site):
    both = [block("scenario: gap", f"vary: seed = 1, {seed}") for seed in (2, 3)]
    page, files = built(site, "\n".join(both))
    first, second = attribute(page, "data-film")
    assert first[0] == second[0]
    assert files[first[1][0]] != files[second[1][0]]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["vary: room"], ':3: vary: "room" will not do'),
        (["vary: rom = 1, 2"], 'Did you mean "room"?'),
        (["vary: room = 1, wide"], ':3: room: "wide" will not do'),
        (["vary: room = 1"], "two or more values"),
        (["vary: room = 1, 1.0"], "each once"),
        (["vary: title = a, b"], '"title" is not an option'),
        (["vary: seed = 1, 2", "vary: seed = 3, 4"], ':4: vary: "seed" is given twice'),
        (["seed: 5", "vary: seed = 1, 2"], "own seed is not among the values"),
        (["vary: scenario = gap, nope"], 'unknown scenario "nope"'),
        (
            [f"vary: seed = {', '.join(map(str, range(limits.VARIED_RUNS + 1)))}"],
            "37 runs are past the limit of 36",
        ),
    ],
)
@pytest.mark.slow
def test_a_mistake_in_vary_is_named(site, lines, message):
    assert message in site.errors({"content/index.md": block("scenario: gap", *lines)})


@pytest.mark.slow
def test_a_number_that_one_run_lacks_names_that_run(site):
    text = block("scenario: gap", "vary: points = gap, xor", caption="{{ this.bound }}")
    assert "no line separates its points. That is with points at xor." in site.errors(
        {"content/index.md": text}
    )


def test_this_outside_a_caption(site):
    errors = site.errors({"content/index.md": "Words.\n\n{{ this.corrections }}"})
    assert ":3: `this` stands for a figure's run" in errors


FILM = block("scenario: and", "name: run", "vary: seed = 1, 2", kind="animation")


@pytest.mark.slow
def test_links_lead_to_the_figure_and_carry_their_settings(site):
    links = "[a](#fig-run?seed=2&at=3&play) [b](#fig-run?light=pink,line) [c](#fig-run)"
    live = block("scenario: gap", "name: live", "seed: 4", kind="playground")
    links += " [d](#fig-live?eta=2&at=1) [e](#fig-live?scenario=and&play)"
    page, _ = built(site, f"{FILM}\n{live}\n{links}")
    assert page.xpath("//article/p/a/@href") == ["#figure-1"] * 3 + ["#figure-2"] * 2
    assert attribute(page, "data-set") == [
        {"values": {"seed": 1}, "at": [3], "play": True},
        {"light": ["pink", "line"]},
        {"fragment": "scenario=gap&seed=4&eta=2&step=1", "play": False},
        {"fragment": "scenario=and", "play": True},
    ]
    assert "color:var(--pink-text)" in page.xpath("string(//a[.='b']/@style)")


@pytest.mark.slow
def test_every_faulty_link_is_reported_at_its_line(site):
    faults = {
        "#fig-rn?play": 'Did you mean "run"?',
        "#fig-run?seed=3": 'no run for "3"',
        "#fig-run?eta=3": "give the figure a `vary:`",
        "#fig-run?at=999": "past the figure's end",
        "#fig-run?at=-1": "will not do",
        "#fig-run?at=5..2": "runs backwards",
        "#fig-run?light=pnk": 'unknown mark "pnk". Did you mean "pink"?',
        "#fig-run?add=pink": "serves in a walk-through",
        "#fig-run?play=no": "takes no value",
        "#fig-run?at=1&at=2": "given twice",
        "#fig-still?play": "has no player",
        "#fig-live?room=wide": 'room: "wide" will not do',
        "#?play": "serves in a caption",
    }
    others = block("scenario: and", "name: still") + block(
        "scenario: and", "name: live", kind="playground"
    )
    text = "".join(f"[link]({address})\n" for address in faults) + f"\n{FILM}{others}"
    errors = site.errors({"content/index.md": text}).splitlines()
    assert len(errors) == len(faults)
    for line, message in enumerate(faults.values(), 1):
        assert any(f"index.md:{line}: " in each and message in each for each in errors), message


@pytest.mark.slow
def test_each_stop_of_a_walkthrough_has_its_whole_state(site):
    paragraphs = [
        "Nothing yet.",
        "[Pink](#?add=pink&seed=2), then [violet](#?add=violet).",
        "This goes with the one before.",
        "[Play](#?at=1..3&light=line).",
        "[The ring](#?add=ring).",
    ]
    page, files = built(site, f"//// walkthrough\n{FILM}\n" + "\n\n".join(paragraphs) + "\n////\n")
    assert attribute(page, "data-stop") == [
        {"values": {"seed": 0}, "light": [], "hide": ["pink", "violet", "ring"], "at": [0]},
        {"values": {"seed": 1}, "light": [], "hide": ["ring"], "at": [0]},
        {"values": {"seed": 1}, "light": ["line"], "hide": ["ring"], "at": [1, 3]},
        {"values": {"seed": 1}, "light": [], "hide": [], "at": [3]},
    ]
    assert "media/run-beside.svg" in files
    assert "media/run-page.svg" not in files


@pytest.mark.parametrize("inside", ["Only words.", "Words first.\n\n" + FILM, "[a](#?play)"])
@pytest.mark.slow
def test_a_walkthrough_needs_a_figure_and_then_words(site, inside):
    text = f"{{{{ nope.x }}}}\n\n//// walkthrough\n{inside}\n////\n"
    assert ":3: a walk-through is one drawn figure" in site.errors({"content/index.md": text})


@pytest.mark.parametrize("kind", ["playground", "steps"])
def test_a_walkthrough_cannot_set_what_is_no_picture(site, kind):
    text = f"//// walkthrough\n{block('scenario: and', kind=kind)}\nWords.\n////\n"
    assert ":2: a walk-through's figure cannot be" in site.errors({"content/index.md": text})


@pytest.mark.slow
def test_powerpoint_gets_no_words_that_ask_for_a_control(site):
    figure = block("scenario: and", "vary: seed = 1, 2", caption="[Press.]{.live} [Look.]{.still}")
    files = site.build({"content/slides.md": f"## A slide\n\n{figure}"})
    [slide] = Presentation(io.BytesIO(files["slides.pptx"])).slides
    assert slide.notes_slide.notes_text_frame.text == "Look."


def test_numbers_run_from_small_to_large_and_start_at_the_first_that_is_listed():
    control = read_control("eta = 2, 8 (most), 0.5", lambda _, text: float(text)).starting_at(1.0)
    assert (control.labels, control.first) == (("0.5", "2", "most"), 1)
