"""`. . .` on a slide."""

import io

import pytest
from pptx import Presentation

from site_builder.markup.tree import tree_of

SLIDE = """## Title

Opening

. . .

First

- one

    . . .

    More

- two

. . .

Last, and . . . so on

```
. . .
```

Notes: Say it.
"""


@pytest.mark.slow
def test_what_follows_is_a_later_step_and_the_dots_never_show(small):
    files = small.build({"content/slides.md": SLIDE})
    [body] = tree_of(files["slides.html"].decode()).find_class("slide-body")
    step_of = "string(ancestor-or-self::*[@data-step][1]/@data-step)"
    steps = {
        text.strip(): int(text.getparent().xpath(step_of) or 0)
        for text in body.xpath(".//text()[normalize-space()]")
    }
    [slide] = Presentation(io.BytesIO(files["slides.pptx"])).slides
    shown = "\n".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)
    last = "Last, and . . . so on"
    assert steps == {"Opening": 0, "First": 1, "one": 1, "More": 2, "two": 2, last: 3, ". . .": 3}
    assert shown.splitlines() == ["Title", *steps]
