"""Every two-class option reaches the controls, the link, the words, the picture and the command."""

import io
import json
import re

import pytest
from gestures import address_of, violations
from PIL import Image
from playing import CLIPBOARD, command_words, message, press, read, saved_run
from playwright.sync_api import expect
from support import block, command, record, run

INK = (36, 31, 46)


def code(page):
    return page.locator(".rule li:visible").all_inner_texts()


def test_the_controls_make_the_run_that_the_link_and_the_command_make(play, tmp_path):
    page = play("scenario=gap", **CLIPBOARD)
    expect(page.get_by_label("A score of zero")).to_be_hidden()
    page.get_by_text("Other rules").click()
    page.locator("[name=rule]").select_option("pocket")
    page.get_by_label("A score of zero").select_option("violet")
    page.get_by_label("Order").select_option("mistakes")
    page.get_by_label("Start from").select_option("given")
    page.get_by_label("Weights, then").fill("(−1, 0.5); 2")
    page.keyboard.press("Enter")
    page.get_by_label("With a bias").uncheck()
    page.get_by_label("It sees").select_option("product")
    expect(page.get_by_label("Weights, then")).to_have_value("-1, 0.5, 0")
    assert violations(page) == []
    options = {"rule": "pocket", "ties": "violet", "order": "mistakes", "bias": False}
    ours = record(run("gap", seed=8386, start=(-1, 0.5, 0), features="product", **options))
    assert saved_run(page) == ours
    again = play(address_of(page).partition("#")[2])
    assert saved_run(again) == ours
    expect(again.locator("[name=rule]")).to_be_visible()
    words = command_words(page, tmp_path)
    assert json.loads(command("trace", *words, "--json", cwd=tmp_path).stdout) == ours


@pytest.mark.parametrize(
    ("link", "verdict", "line"),
    [
        ("ties=pink", "right, after 11 corrections", "w = (2, 1), b = −3"),
        ("ties=violet", "right, after 10 corrections", "sign(0) = −1"),
        ("rule=averaged", "A clean pass", "answer = mean"),
        ("rule=margin", "clears the band, after 35 corrections", "if t·z ≤ 1:"),
        ("bias=false", "No line through the origin", "z = w·p\n"),
        ("order=restart", "A clean pass", "from the top"),
    ],
)
def test_the_and_gate_as_the_courses_work_it(play, link, verdict, line):
    page = play(f"scenario=and&{link}&step=99")
    expect(page.locator(".verdict")).to_contain_text(verdict)
    assert line in "\n".join(code(page))


def test_a_start_is_typed_with_the_languages_decimal_mark(visit, small):
    small.build({"content/site.toml": 'language = "de"'})
    page = visit(f"{small.out.as_uri()}/playground.html#start=1.5,0,0")
    weights = page.locator("[name=weights]")
    expect(weights).to_have_value("1,5; 0; 0")
    weights.fill("0,25; -1; 2")
    weights.press("Enter")
    assert "start=0.25,-1,2" in address_of(page)


def test_the_margin_rules_bound_and_its_ties(play):
    page = play("scenario=and&ties=pink")
    page.locator("[name=rule]").select_option("margin")
    expect(page.get_by_label("A score of zero")).to_have_value("wrong")
    assert read(page, "bound") == [f"{run('and', rule='margin').bound:g}"]


def test_a_run_that_ties_can_end_is_not_called_endless(play):
    page = play("data=2;0,0,p;1,1,v&bias=false&ties=pink")
    expect(page.locator(".forecast")).to_have_text("This run takes 1 correction.")


def test_the_pockets_line_stands_beside_the_restless_one(play):
    def inked(rule):
        page = play(f"scenario=penguins-overlap&rule={rule}&step=150")
        picture = Image.open(io.BytesIO(page.locator(".plane").screenshot())).convert("RGB")
        return {colour: count for count, colour in picture.getcolors(1 << 24)}[INK]

    expect(
        play("scenario=penguins-overlap&rule=pocket&step=150").locator(".rule-key")
    ).to_contain_text("the pocket: 216 of 219 right")
    assert inked("pocket") > inked("plain") + 800


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("scenario=penguins&classes=Adelie,Gentoo,Chinstrap", "cannot honour “classes”"),
        ("shape=8x8", "cannot honour “shape”"),
        ("rule=margin&ties=pink", "a tie cannot be a guess"),
        ("start=1,2", "needs 2 weights, then the bias"),
        ("start=1,,2", "Give numbers"),
        ("passes=3", "“passes” has no effect"),
        ("scenario=and&room=1", "“room” has no effect"),
    ],
)
def test_a_link_with_an_option_that_it_cannot_honour_says_so(play, link, cause):
    expect(message(play(link))).to_contain_text(cause)


def test_steps_and_passes_under_an_order_that_restarts(play):
    page, ours = play("scenario=gap&order=restart"), run("gap", seed=8386, order="restart")
    for _ in range(3):
        press(page, "Next correction")
    assert read(page, "checked") == [str(ours.looks_before[2] + 1)]


def test_many_classes_offer_no_playground(small):
    files = {
        "content/own.csv": "a,b,kind\n0,0,u\n0,1,v\n2,2,w\n",
        "content/scenarios.toml": '[own]\npoints = "own.csv"\nclasses = ["u", "v", "w"]\n',
        "content/index.md": block("animation", "own"),
    }
    built = small.build(files)
    assert b"playground.html#" not in built["index.html"]
    assert b'"scenarios":{}' in built["assets/scenarios.js"]


@pytest.mark.parametrize("options", [{"count": 30, "seed": 3}, {"count": 5, "seed": 8}])
def test_a_target_in_a_cycle_is_the_run_of_its_link_and_its_command(play, tmp_path, options):
    """The second draw has only one class."""
    page = play(
        "points=target&order=cycle&count={count}&seed={seed}".format(**options), **CLIPBOARD
    )
    ours = record(run("target", order="cycle", **options))
    expect(message(page)).to_have_count(0)
    assert saved_run(page) == ours
    expect(page.get_by_label("Order")).to_have_value("cycle")
    words = command_words(page, tmp_path)
    assert json.loads(command("trace", *words, "--json", cwd=tmp_path).stdout) == ours


def test_the_playground_speaks_the_sites_notation(small, visit):
    small.build({"content/site.toml": 'notation = "textbook"\n'})
    page = visit(f"{small.out.as_uri()}/playground.html#points=and&order=file&step=2")
    assert code(page)[:2] == [
        "for each point x, with label y:\nx = (1, 1), y = +1",
        "z = w·x + b\n(0, 0)·x − 1 = −1",
    ]
    text = page.locator("main").evaluate("main => main.textContent")
    assert not re.search(r"(?i:pink|violet)|\b[pt]\b(?!>)|x·y", text)


def test_the_menu_is_the_authors_list(small, visit):
    small.build({"content/site.toml": 'playground_menu = ["own", "target"]'})
    page = visit((small.out / "playground.html").as_uri())
    menu = page.locator("select[name=points]")
    offered = menu.locator("option:not([hidden])")
    expect(offered).to_have_text(["own", "A random line", "An empty plane"])
    menu.select_option("own")
    expect(page.locator(".brush")).to_contain_text("yes")
