"""The table that a reader brings."""

import random

from gestures import PHONE, address_of, violations
from playing import at, bring, message, press, read, rows, saved_run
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


def test_a_column_may_be_named_like_a_comment(play):
    page = play()
    bring(page, "price,# of rooms,sold\n1,2,yes\n3,5,no\n2,2,yes")
    choose(page, Across="# of rooms")
    page.reload()
    assert chosen(page)[:2] == ["# of rooms", "price"]
    again = play(address_of(page).partition("#")[2])
    assert (read(again), message(again).count()) == (read(page), 0)


def test_a_name_can_be_typed_into_a_menu(play):
    page = play()
    bring(page, PENGUINS.read_text(), "drop")
    expect(message(page)).to_contain_text("68")  # The rows of the third species.
    page.locator(".columns").get_by_label("Pink").focus()
    page.keyboard.type("Chin")
    assert (chosen(page)[4], read(page, "pink")) == ("Chinstrap", ["68"])


def test_the_reader_says_what_a_number_with_a_comma_is(play):
    page = play()
    bring(page, "pay\tage\tloan\n30,000\t20\tno\n55,000\t40\tyes")
    press(page, "30000")
    page.reload()
    choose(page, Across="age")
    assert rows(page) == [(20, 30000, "no"), (40, 55000, "yes")]


def test_a_swap_keeps_the_readers_edits_and_another_choice_says_that_it_does_not(play):
    page = play()
    bring(page, "a,b,c,kind\n0,0,1,u\n4,8,2,v\n1,0,1,u")
    expect(message(page)).to_contain_text("Read 3")
    choose(page, Across="a", Up="b")
    page.mouse.click(*at(page, -1, 1))
    before = rows(page)
    choose(page, Pink="u", Across="b")
    assert (len(before), rows(page)) == (4, [(y, x, kind) for x, y, kind in before])
    assert read(page, "pink", "violet") == ["2", "2"]
    choose(page, Up="c")
    expect(message(page)).to_contain_text("Undo brings them back")


def test_play_and_what_is_said_of_a_table_are_in_view_after_a_drop(play):
    page = play(width=1280, height=800)
    bring(page, incomes(), "drop")
    for part in (".offer", ".play", ".stage .message"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
