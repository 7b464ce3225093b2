"""A download's script holds raw bytes, which each engine must read as they are."""

from pathlib import Path
from urllib.request import url2pathname

KEEP = """URL.createObjectURL = (blob) => {
  blob.arrayBuffer().then((data) => (window.bytes = new Uint8Array(data).join()));
  return "#";
};
HTMLAnchorElement.prototype.click = () => {};"""


def test_a_gif_saves_whole_from_disk(tab, on_disk):
    tab.open(f"{on_disk}figures.html")
    tab.run(KEEP)
    tab.one(".downloads a[href='media/gap.gif']").click()
    saved = bytes(map(int, tab.until("return window.bytes").split(",")))
    assert (
        saved == Path(url2pathname(on_disk.removeprefix("file://")), "media/gap.gif").read_bytes()
    )
