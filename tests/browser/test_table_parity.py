"""The page reads a table as Python does, and refuses it in the same words."""

import json
import random
import re

import pytest
from support import write
from table_cases import DOUBTFUL, HANDED_OUT, PENGUINS, REFUSED, SAME

from site_builder.errors import UserError
from site_builder.jobs.cache import Cache
from site_builder.options import RunOptions
from site_builder.pages.assets import script
from site_builder.pages.script_data import page_data
from site_builder.pages.templates import Templates
from site_builder.tables.messages import Question
from site_builder.tables.reading import read_table

PROBE = """
import { UserError } from "./site.js";
import { offerFor } from "./tables/choices.js";
import { readFile } from "./tables/file.js";
import { readGrid } from "./tables/grid.js";
import { pointsIn } from "./tables/reading.js";
window.probe = async (bytes) => {
  try {
    const { text, notes } = await readFile(new Uint8Array(bytes));
    const grid = readGrid(text), offer = offerFor(grid);
    return { ...pointsIn(grid, offer.choice), offer, notes: [...notes, ...grid.notes] };
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
};
"""


@pytest.fixture(scope="module")
def in_page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    write(folder, {"js/probe.js": PROBE})
    templates = Templates(folder, Cache(folder))
    files = {
        "page.html": '<meta charset="utf-8"><script src="assets/probe.js"></script>',
        "assets/probe.js": f"window.onlyWhenWrong = {json.dumps(page_data(Cache(folder)))};"
        + script(templates, "js/probe.js"),
        "assets/workbook.js": script(templates, "js/workbook.js"),
    }
    write(folder, files)
    page = browser.new_page()
    page.goto((folder / "page.html").as_uri())
    yield lambda data: page.evaluate("(bytes) => probe(bytes)", [*data])
    page.close()


def as_on_terminal(sentence):
    return (sentence[0].lower() + sentence[1:]).replace("“", '"').replace("”", '"')


def in_python(data):
    """With any advice for a picture followed, since the page guesses where the commands ask."""
    try:
        return read_table(data, RunOptions("t"))
    except Question as question:
        fix = dict(question.advice[0][1])
        fix |= {"columns": question.pair} if "columns" in fix else {}
        return read_table(data, RunOptions("t", **fix))


READABLE = SAME | HANDED_OUT | {name: case[0] for name, case in DOUBTFUL.items()}
del READABLE["tiny.libsvm"], READABLE["years as names"]


@pytest.mark.parametrize("name", READABLE)
def test_a_table_gives_the_same_points_and_notes(in_page, name):
    (points, left_out, notes), theirs = in_python(READABLE[name]), in_page(READABLE[name])
    assert theirs["points"] == {
        "values": points.values.tolist(),
        "labels": points.labels.tolist(),
        "columns": [*points.columns],
        "classes": [*points.classes],
        "labelColumn": points.label_column,
    }
    assert (theirs["leftOut"], [*map(as_on_terminal, theirs["notes"])]) == (left_out, [*notes])


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_is_the_same_sentence(in_page, name):
    with pytest.raises(UserError) as caught:
        in_python(REFUSED[name][0])
    assert as_on_terminal(in_page(REFUSED[name][0])) == str(caught.value)


def test_the_menus_offer_what_could_serve(in_page):
    offer = in_page(PENGUINS)["offer"]
    assert offer["labels"] == ["species", "sex", "year", "island"]
    assert offer["classes"] == ["Adelie", "Gentoo", "Chinstrap"]
    assert len(offer["numbers"]) == 5


def random_table(rng):
    kinds = [
        lambda _: f"{rng.uniform(-9, 9):.2f}",
        lambda _: f"{rng.uniform(-9, 9):.3f}",
        lambda _: str(rng.randint(0, 9)),
        lambda _: rng.choice("01"),
        lambda _: rng.choice("uv"),
        lambda _: rng.choice("abc"),
        lambda _: "1",
        str,
    ]
    columns = rng.choices(kinds, [4, 2, 2, 3, 1, 1, 1, 1], k=rng.choice([3, 3, 4, 5]))
    rows = [
        [cell(row) if rng.random() > 0.02 else "NA" for cell in columns]
        for row in range(rng.choice([4, 6, 12, 30]))
    ]
    names = rng.sample(["x", "y", "a", "b", "age", "label", "target", "id"], len(columns))
    delimiter = rng.choice(",,\t; ")
    return "".join(
        delimiter.join(row) + "\n" for row in [names] * rng.randint(0, 1) + rows
    ).encode()


def test_on_random_tables_advice_is_whole_and_the_page_guesses_the_same(in_page):
    rng, read = random.Random(1), 0
    for data in (random_table(rng) for _ in range(1200)):
        if re.match(rb"[a-c]?(\W?\d)+\W?[a-c]?\n", data):
            continue  # It may be a header, which only the commands ask about.
        theirs = in_page(data)
        try:
            points = in_python(data).points
        except Question as question:
            pytest.fail(f"The advice on {data} led to another question: {question}")
        except UserError:
            assert isinstance(theirs, str), data
        else:
            read += 1
            assert theirs["points"]["values"] == points.values.tolist(), data
            assert theirs["points"]["labels"] == points.labels.tolist(), data
    assert read > 300
