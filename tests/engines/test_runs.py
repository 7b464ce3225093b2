"""The playground makes the run that Python does, to the last bit."""

import json
from urllib.parse import urlencode

import pytest
from openpyxl import Workbook
from support import record, run

GENERATED = [
    ("gap", {"seed": 7}),
    ("gap", {"rule": "margin", "eta": 0.3, "start": "random"}),
    ("xor", {"rule": "pocket", "order": "mistakes"}),
    ("rings", {"rule": "averaged", "features": "radius", "standardize": True}),
    ("and", {"ties": "pink", "order": "file"}),
]
# In floats the third point of the first scores above zero, and the second's are not in a line.
TABLES = {
    "a tie": ([(0.1, 0.2, 1), (0.3, 0.1, 0), (0.3, 0.6, 1)], True),
    "in a line": ([(0.1, 0.1, 0), (0.2, 0.3, 1), (0.3, 0.5, 0)], False),
}


def saved_run(tab):
    tab.one("[data-do=run]").click()
    return json.loads(tab.until("return window.saved"))


@pytest.mark.parametrize(("points", "options"), GENERATED)
def test_generated_points(tab, on_disk, points, options):
    link = urlencode({"points": points} | options).lower()
    tab.open(f"{on_disk}playground.html#{link}")
    theirs = saved_run(tab)
    assert theirs == record(run(points, passes=theirs["passes"], **options))


@pytest.mark.parametrize(("rows", "separable"), TABLES.values(), ids=TABLES)
def test_a_workbook_of_close_calls(tab, on_disk, tmp_path, rows, separable):
    book, file = Workbook(), tmp_path / "points.xlsx"
    for row in [("größe", "b", "label"), *rows]:
        book.active.append(row)
    book.save(file)
    tab.open(f"{on_disk}playground.html#points=gap&order=file")
    tab.one(".data summary").click()
    tab.one("[name=file]").send_keys(str(file))
    tab.says(".playground", f"Read {len(rows)} points")
    theirs = saved_run(tab)
    assert theirs == record(run(file, order="file", passes=theirs["passes"]))
    assert (theirs["separable"], theirs["mistakes_per_pass"][0]) == (separable, 3)


def test_it_plays_to_the_end(tab, published):
    tab.open(f"{published}playground.html#points=and&order=file")
    tab.one("[data-do=correction]").click()
    tab.says("output[name=corrections]", "1")
    tab.one("[data-do=play]").click()
    tab.says(".verdict", "after 18 corrections")
