"""The table that a reader brings."""

import random

from gestures import PHONE, violations
from playing import at, bring, message, press, read, saved_run
from playwright.sync_api import expect
from support import PENGUINS, record, run


def chosen(page):
    return [menu.input_value() for menu in page.locator(".columns select").all()]


def choose(page, **values):
    for label, value in values.items():
        page.locator(".columns").get_by_label(label).select_option(value)


def incomes():
    rng = random.Random(1)
    people = [(rng.randrange(20, 90), rng.randrange(20, 70)) for _ in range(40)]
    return "income\tage\tloan\n" + "".join(
        f"${income},000\t{age}\t{'yes' if income + age > 100 else 'no'}\n"
        for income, age in people
        if abs(income + age - 100) > 5
    )


def test_the_penguins_load_at_once_and_the_menus_choose_among_them(play):
    page = play()
    assert not [url for url in page.requested if "reader" in url]
    bring(page, PENGUINS.read_text(), "drop")
    expect(message(page)).to_contain_text("Read ")
    assert chosen(page)[2] == "species"
    assert violations(page) == []
    choose(page, Across="bill_length_mm", Up="bill_depth_mm", Violet="Adelie", Pink="Gentoo")
    columns = ("bill_length_mm", "bill_depth_mm")
    birds = run(PENGUINS, columns=columns, label="species", classes=("Adelie", "Gentoo"))
    assert saved_run(page) == record(birds)
    choose(page, Across="bill_depth_mm", Pink="Adelie")
    swapped = ["bill_depth_mm", "bill_length_mm", "species", "Gentoo", "Adelie"]
    assert (chosen(page), read(page, "pink")) == (swapped, ["151"])
    page.mouse.click(*at(page, -2, -2))
    page.reload()
    assert (chosen(page), read(page, "pink")) == (swapped, ["152"])
    choose(page, Label="sex")
    assert chosen(page) == [*swapped[:2], "sex", "female", "male"]
    press(page, "Undo")
    assert chosen(page) == swapped


def test_it_offers_to_standardize_with_both_counts_and_remembers(play):
    page = play(**PHONE)
    bring(page, incomes())
    offer = page.locator(".offer")
    expect(offer).to_be_in_viewport(ratio=1)
    raw = page.locator(".forecast").text_content().split()[-2]
    said = offer.text_content()
    press(page, "Standardize them")
    expect(offer).to_be_hidden()
    count = saved_run(page)["corrections"]
    assert f"over {raw} corrections. Standardized, it takes {count}." in said
    bring(page, "a,b,c\n50%,1,u\n75%,2,v")
    expect(message(page)).to_contain_text("Read 2 points")
    expect(page.get_by_role("checkbox", name="Standardize")).to_be_checked()


def test_it_offers_nothing_where_nothing_is_gained(play):
    for link in ("scenario=penguins", "scenario=four-narrow&room=0.03125"):
        expect(play(link).locator(".offer")).to_be_hidden()
