"""The page reads a table as Python does, and refuses it in the same words."""

import csv
import io
import random

import pytest
import xlsxwriter
from table_cases import (
    AWKWARD,
    DOUBTFUL,
    HANDED_OUT,
    PENGUINS,
    REFUSED,
    SAME,
    TRICKY,
    following_advice,
)

from site_builder.errors import UserError
from site_builder.tables.messages import Question
from site_builder.tables.reading import text_of

PROBE = """
import { UserError } from "./site.js";
import { offerFor } from "./tables/columns.js";
import { readGrid } from "./tables/grid.js";
import { pointsIn, readFile } from "./tables/reading.js";
window.probe = async ([bytes, { decimal, asText }]) => {
  try {
    const { text, notes } = await readFile(new Uint8Array(bytes));
    if (asText) return text;
    const grid = readGrid(text, null, decimal?.replace("ask", "")), offer = offerFor(grid);
    const table = pointsIn(grid, offer.choice);
    return { ...table, offer, notes: [...notes, ...table.notes] };
  } catch (error) {
    if (error.cause?.readings && decimal === "ask") return error.cause;
    if (error instanceof UserError) return error.message;
    throw error;
  }
};
"""


@pytest.fixture(scope="module")
def in_page(browser, probed):
    page = browser.new_page()
    page.goto(probed(PROBE))
    yield lambda data, **given: page.evaluate("(given) => probe(given)", [[*data], given])
    page.close()


def as_on_terminal(sentence):
    return (sentence[0].lower() + sentence[1:]).replace("“", '"').replace("”", '"')


def in_python(data, **options):
    """With any advice for a picture followed, since the page guesses where the commands ask."""
    return following_advice(data, drawing=True, **options)


READABLE = SAME | HANDED_OUT | {name: case[0] for name, case in DOUBTFUL.items()}
READABLE |= {name: case[0] for name, case in TRICKY.items()}
READABLE |= {
    name: (AWKWARD / f"{name}.xlsx").read_bytes() for name in ("zip64", "case", "crlf", "d1904")
}
del READABLE["tiny.libsvm"]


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
    assert offer["numbers"][3:] == ["body_mass_g", "sex", "year"]


def test_the_reader_may_say_what_a_comma_means(in_page):
    data = b"pay\tage\tt\n30,000\t25\ta\n4,500\t31\tb\n"
    readings = [{"decimal": ".", "value": 30_000}, {"decimal": ",", "value": 30}]
    assert in_page(data, decimal="ask") == {"cell": "30,000", "readings": readings}
    assert in_page(data, decimal=".")["points"]["values"] == [[30_000, 25], [4500, 31]]
    assert in_page(data, decimal=",")["points"]["values"] == [[30, 25], [4.5, 31]]


def in_every_format(from_1904):
    formats = ["[h]", "[mm]:ss", 46, 14, 21, "h:mm AM/PM", "[$-409]d mmm", '[Red]0 "days"', "0;d"]
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"date_1904": from_1904}) as book:
        sheet = book.add_worksheet()
        for row, code in enumerate(formats):
            values = [0, 0.25, 0.5000001, 1, 2.75, 59, 61, 43831.123456, -1.5, 5e6]
            sheet.write_row(row, 0, values, book.add_format({"num_format": code}))
        sheet.write_row(len(formats), 0, ["a\rb", "_x000D_", "\x01c", True])
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [(AWKWARD / "fmt-elapsed.xlsx").read_bytes(), in_every_format(False), in_every_format(True)],
    ids=["durations", "from 1900", "from 1904"],
)
def test_a_workbook_has_the_same_cells(in_page, data):
    ours, theirs = text_of(data)[0], in_page(data, asText=True)
    assert [*csv.reader(io.StringIO(theirs))] == [*csv.reader(io.StringIO(ours))]


def random_table(rng):
    kinds = [
        lambda _: f"{rng.uniform(-9, 9):.2f}",
        lambda _: f"{rng.uniform(-9, 9):.3f}",
        lambda _: str(rng.randint(0, 9)),
        lambda _: rng.choice("01"),
        lambda _: rng.choice("uv"),
        lambda _: rng.choice("abc"),
        lambda _: "1",
        lambda _: rng.choice("yn"),
        lambda _: rng.choice(["u", "v", "None"]),
        str,
    ]
    columns = rng.choices(kinds, [4, 2, 2, 3, 1, 1, 1, 1, 1, 1], k=rng.choice([3, 3, 4, 5]))
    rows = [
        [cell(row) if rng.random() > 0.02 else "NA" for cell in columns]
        for row in range(rng.choice([4, 6, 12, 30]))
    ]
    names = rng.sample(["x", "y", "a", "b", "age", "label", "target", "id", "error"], len(columns))
    delimiter = rng.choice(",,\t; ")
    return "".join(
        delimiter.join(row) + "\n" for row in [names] * rng.randint(0, 1) + rows
    ).encode()


def test_on_random_tables_advice_is_whole_and_the_page_guesses_the_same(in_page):
    rng, read = random.Random(1), 0
    for data in (random_table(rng) for _ in range(1200)):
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
