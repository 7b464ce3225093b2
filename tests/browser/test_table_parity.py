"""The page reads a table as Python does, and refuses it in the same words."""

import json

import pytest
from support import load, write
from table_cases import LABELS, REFUSED, SAME, VALUES

from site_builder.errors import UserError
from site_builder.jobs.cache import Cache
from site_builder.options import RunOptions
from site_builder.pages.assets import script
from site_builder.pages.constants import page_data
from site_builder.pages.templates import Templates

PROBE = """
import { mistakeIn } from "./site.js";
import { decode, readTable } from "./tables/reading.js";
window.probe = (bytes) => {
  let points;
  const text = decode(new Uint8Array(bytes));
  return mistakeIn(() => ({ points } = readTable(text, SITE.defaults))) || points;
};
"""


@pytest.fixture(scope="module")
def in_page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    write(folder, {"js/probe.js": PROBE})
    page = browser.new_page()
    page.add_script_tag(content=f"window.onlyWhenWrong = {json.dumps(page_data(Cache(folder)))}")
    page.add_script_tag(content=script(Templates(folder, Cache(folder)), "js/probe.js"))
    yield lambda data: page.evaluate("(bytes) => probe(bytes)", [*data])
    page.close()


@pytest.mark.parametrize("name", SAME)
def test_every_form_gives_the_same_points(in_page, name):
    points = in_page(SAME[name])
    assert (points["values"], points["labels"]) == (VALUES, LABELS)


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_is_the_same_sentence(in_page, tmp_path, name):
    data = REFUSED[name][0].encode()
    write(tmp_path, {"t.csv": data})
    with pytest.raises(UserError) as caught:
        load(RunOptions(str(tmp_path / "t.csv")))
    said = in_page(data).replace("“", '"').replace("”", '"')
    _, cause, advice = str(caught.value).partition(f"t.csv: {said[0].lower()}{said[1:]}")
    assert cause, (said, caught.value)
    assert not advice or "--" in advice
