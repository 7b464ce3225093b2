"""The live playground. On paper and without scripts, the lines that its run tried stand for it."""

from dataclasses import replace

from site_builder.figures.trails import trails
from site_builder.values import Option
from site_builder.words.sentences import say

# Each is a `data-part` in templates/parts/playground.html, but for "play", which always shows.
PARTS = (
    *("play", "back", "correction", "point", "reset", "new", "classes"),
    *("points", "features", "room", "eta", "speed", "order", "count", "seed", "start"),
    *("standardize", "rule", "ties", "bias"),
    *("pass", "checked", "corrections", "mistakes", "wrong", "closest", "bound", "forecast"),
    *("chart", "code", "link", "command", "picture", "csv", "run"),
)
OPTIONS = {"controls": Option("names", "In a page: show only these.", 1, len(PARTS), PARTS)}

playground = replace(
    trails,
    about=say("figures.trails.about"),
    controls="playground",
    drawn_as="trails",
    options=OPTIONS,
    draw=lambda layout, run, controls=(): trails.draw(layout, run),
)
