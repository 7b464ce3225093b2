"""The page spells numbers and fills sentences as Python does."""

import json
import random

import pytest

from site_builder.words.catalogue import Catalogue
from site_builder.words.numbers import equals, number, spelling
from site_builder.words.sentences import say

PROBE = """
import { equals, number, say, spelling } from "./wording.js";
window.wording = { equals, number, say, spelled: (...all) => all.map(spelling(all)) };
"""
TIES = [0.125, 0.375, 0.5, 2.5, 3.5, 12.25, 100.5, 101.5, 1234.5, 1.125e10, 1.375e10, 2.5e21]
NEAR_TIES = [2.675, 1.005, 0.285, 999.5, 999.4999, 9.995, 0.99951, 9.9996e9, 99_999.5]
EXTREMES = [0.0, -0.0, 1e-4, 9.9999e-5, 1e9, 999_999_999.5, 2.5e10, 5e-324, 1.797e308, 1e-30]
MARKS = {"decimal": ",", "thousands": ".", "separator": "; "}
SENTENCES = {"took.one": "One for {who}.", "took.other": "{count} for {who}.", "it": "{a}, {a}"}


@pytest.fixture(params=[{}, MARKS], ids=["English", "other marks"])
def agree(request, visit, probed, monkeypatch):
    """Checks that a function of the page gives what one of Python's does."""
    added = {f"common.number.{name}": mark for name, mark in request.param.items()}
    added |= {f"common.{name}": text for name, text in SENTENCES.items()}
    section = Catalogue.section
    monkeypatch.setattr(Catalogue, "section", lambda *given: {**section(*given), **added})
    page = visit(probed(PROBE))

    def check(name, ours, cases):
        code = f"(json) => JSON.parse(json).map((given) => wording.{name}(...given))"
        assert page.evaluate(code, json.dumps(cases)) == [ours(*case) for case in cases]

    return check


def test_numbers(agree):
    rng = random.Random(4)
    values = [*TIES, *NEAR_TIES, *EXTREMES, *(10.0**power for power in range(-12, 24))]
    values += [rng.uniform(1, 10) * 10.0 ** rng.randint(-8, 12) for _ in range(300)]
    values += [rng.randrange(4096) / 2 ** rng.randint(0, 12) for _ in range(300)]
    values += [-value for value in values]
    agree("number", number, [[value, digits] for value in values for digits in (1, 2, 3, 6)])
    groups = [rng.sample(values, size) for size in (1, 2, 3) for _ in range(500)]
    agree("spelled", lambda *group: [*map(spelling(group), group)], groups)
    agree("equals", equals, groups)


def test_sentences(agree):
    cases = [["common.took", {"count": count, "who": "$& {count}"}] for count in (0, 1, 2, 2254)]
    agree("say", lambda key, blanks: say(key, **blanks), [*cases, ["common.it", {"a": -0.5}]])
