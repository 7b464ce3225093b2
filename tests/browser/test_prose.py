"""How an author's text is laid out."""

MARKDOWN = """<div>A box.</div>

After it.

The weights that we call $w_1$, and those ($w_2$) 和权重$w_3$。和

# 1. One
## 1.1 Within
# 2. Two
"""
# At every width, whether each formula is on the line of the marks that touch it.
STRANDED = """(p) => {
  const box = (node, at) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const stranded = new Set();
  for (let width = 80; width < 500; width += 2) {
    p.style.width = `${width}px`;
    for (const math of p.querySelectorAll("math")) {
      if (box(math.nextSibling, 0).top > math.getBoundingClientRect().bottom - 4) {
        stranded.add(math.nextSibling.data[0]);
      }
    }
  }
  return [...stranded];
}"""


def test_gaps_marks_and_numbers(small, visit):
    small.build({"content/index.md": MARKDOWN})
    page = visit((small.out / "index.html").as_uri())
    box, after = (page.get_by_text(words).bounding_box() for words in ("A box.", "After it."))
    assert after["y"] - box["y"] - box["height"] > 15
    assert page.locator("article > p", has_text="weights").evaluate(STRANDED) == []
    numbers = "(links) => links.map((a) => getComputedStyle(a, '::before').content)"
    assert page.locator(".contents a").evaluate_all(numbers) == ["none", '""', "none"]
