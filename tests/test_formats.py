"""Each format, read back by a reader that did not write it."""

import io
import re
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader
from support import BILLS, HOSTILE, PENGUINS, command, figure_of, run

import only_when_wrong as oww
from site_builder import workers
from site_builder.errors import UserError
from site_builder.export.formats import as_gif
from site_builder.export.frames import Projector
from site_builder.export.raster import Canvas, picture
from site_builder.export.video import write_mp4
from site_builder.plot.marks import Area, Tint
from site_builder.plot.timeline import advice_on_gif, default_fps
from site_builder.plot.typeface import shape
from site_builder.theme import THEMES

pytestmark = pytest.mark.slow

AND_FRAMES = 20


def ffmpeg(path, *options):
    words = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, "-fps_mode", "passthrough", *options, "-"]
    return subprocess.run(words, capture_output=True, check=True)


def decoded(path, size):
    raw = ffmpeg(
        path, "-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgb24"
    ).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 3).astype(int)


def rgb(theme, name):
    return tuple(bytes.fromhex(THEMES[theme][name][1:]))


def redrawn(figure, frame, theme="light"):
    marks = figure.drawing.marks(figure.drawing.timeline[frame])
    return picture(marks, figure.size, figure.layout.scale, THEMES[theme]).rgb.astype(int)


def gif_of(figure):
    return as_gif(figure, THEMES["light"])


def test_the_penguin_gif(tmp_path):
    flags = ["--label", "species", "--classes", "Adelie,Gentoo", "--order", "file"]
    done = command(
        "animate", PENGUINS, "--columns", ",".join(BILLS), *flags, "-o", tmp_path / "p.gif"
    )
    assert "left out 2 rows" in done.stderr
    with Image.open(tmp_path / "p.gif") as gif:
        assert (gif.size, gif.info["loop"]) == ((1280, 720), 0)
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        assert delays == [330, 340, 330] * 8 + [3000]


@pytest.mark.parametrize(("theme", "size"), [("light", (820, 461)), ("dark", (333, 777))])
def test_two_decoders_agree_on_a_gif_with_exact_colours(tmp_path, theme, size):
    command(
        "animate",
        "and",
        "--theme",
        theme,
        "--size",
        "{}x{}".format(*size),
        "-o",
        tmp_path / "a.gif",
    )
    frames = decoded(tmp_path / "a.gif", size)
    assert len(frames) == AND_FRAMES
    with Image.open(tmp_path / "a.gif") as gif:
        for ours, theirs in zip(ImageSequence.Iterator(gif), frames, strict=True):
            assert (np.asarray(ours.convert("RGB")) == theirs).all()
    colours = set(map(tuple, frames[9].reshape(-1, 3).tolist()))
    assert {rgb(theme, name) for name in ("paper", "pink", "violet", "line", "ring")} <= colours


@pytest.mark.parametrize("features", ["plain", "radius"])
def test_fast_frames_match_a_full_redraw(tmp_path, features):
    figure = figure_of("animation", [run("xor", passes=2, features=features)], (640, 360))
    (tmp_path / "x.gif").write_bytes(gif_of(figure))
    frames, projector = decoded(tmp_path / "x.gif", figure.size), Projector(figure, THEMES["light"])
    for frame in (0, 1, 16, 17, 40, len(frames) - 1):
        slow = redrawn(figure, frame)
        # They may differ only where a trail meets the soft rim of a point.
        off = np.abs(projector.show(frame).rgba[..., :3] - slow).max(axis=2)
        assert off.max() < 70
        assert (off > 8).mean() < 0.002
        assert np.abs(frames[frame] - slow).max() < 80
        assert np.abs(frames[frame] - slow).mean() < 1.5


@pytest.mark.parametrize(
    ("kind", "source", "options"),
    [
        ("animation", "or", {"smooth": True, "fps": 4, "title": "Ångström", "rule": "pocket"}),
        ("animation", "or", {"rule": "margin", "features": "radius", "show": "regions"}),
        ("animation", "or", {"show": "regions"}),
        ("animation", "zero-one", {"smooth": True, "fps": 9}),
        ("animation", "ten-digits", {"passes": 1}),
        ("animation", "three-species", {"passes": 2}),
        *((kind, "or", {}) for kind in ("ledger", "proof", "lift", "layers", "loss")),
    ],
)
def test_repainting_only_what_changes_misses_nothing(kind, source, options):
    figure = oww.figure(kind, source, size=(480, 270), **options)
    projector = Projector(figure, THEMES["light"])
    pixels = projector.show(0).grid.copy()
    for index in range(1, min(30, len(figure.drawing.timeline))):
        places, before, after = projector.changes(index)
        assert (pixels.flat[places] == before).all()
        pixels.flat[places] = after
        whole = Canvas(figure.size, figure.layout.scale, THEMES["light"])
        np.copyto(whole.grid, projector.base.grid)
        whole.paint(figure.drawing.shown(figure.drawing.timeline[index]))
        assert (pixels == whole.grid).all(), index


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_give_the_same_bytes_as_one_process(monkeypatch, method):
    figure = figure_of("animation", [run("xor", passes=2)], (480, 270))
    monkeypatch.setattr(workers, "cores", lambda: 1)
    alone = gif_of(figure)
    monkeypatch.setattr(workers, "cores", lambda: 3)
    monkeypatch.setattr(workers, "start_method", lambda: method)
    monkeypatch.setitem(workers.WORTH_IT, method, 0)
    assert gif_of(figure) == alone


def test_every_and_fps(tmp_path):
    command("animate", "and", "--every", 4, "--fps", 10, "-o", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [100] * 5 + [
            3000
        ]
    assert [default_fps(frames) for frames in (25, 200, 5000)] == [3, 10, 25]


def test_a_long_or_large_gif_comes_with_advice():
    assert advice_on_gif(997, 25, 6_000_000, 1) == []
    long, large = advice_on_gif(5000, 25, 6_000_000, 1)
    assert re.search("200 seconds.*every=10", long)
    assert "Google Slides" in large
    assert "`size`" in advice_on_gif(100, 5, 60_000_000, 1)[0]


@pytest.mark.parametrize("theme", THEMES)
def test_mp4(tmp_path, theme):
    path, size = tmp_path / "a.mp4", (642, 362)
    command("animate", "and", "--size", "642x362", "--theme", theme, "--fps", 5, "-o", path)
    about = ffmpeg(path, "-f", "null").stderr.decode()
    assert re.search(r"h264.*yuv420p\(tv, bt709.*642x362", about)
    assert "Duration: 00:00:06.80" in about  # 19 frames, then three seconds of the verdict.
    frames = decoded(path, size)
    figure = figure_of("animation", [run("and", order="file")], size, fps=5)
    assert len(frames) == AND_FRAMES
    assert np.abs(frames[0, 2, 2] - rgb(theme, "paper")).max() <= 2
    for frame in (0, 9, 19):
        assert np.abs(frames[frame] - redrawn(figure, frame, theme)).mean() < 2.5


def test_mp4_explains_what_it_cannot_do(tmp_path, monkeypatch):
    assert (
        "642x362"
        in command("animate", "and", "--size", "641x361", "-o", tmp_path / "a.mp4", ok=False).stderr
    )
    assert not any(tmp_path.iterdir())
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(UserError, match="pip install"):
        write_mp4(tmp_path / "a.mp4", figure_of("animation", [run("and")], (640, 360)), {})


def test_pdf_has_a_vector_page_to_a_frame(tmp_path):
    command("animate", "and", "--size", "800x600", "-o", tmp_path / "a.pdf")
    pages = PdfReader(tmp_path / "a.pdf", strict=True).pages
    assert [(*page.mediabox,) for page in pages] == [(0, 0, 800, 600)] * AND_FRAMES
    assert not pages[5].images
    trail = b" ".join(f"{part / 255:.10f}".rstrip("0").encode() for part in rgb("light", "trail"))
    contents = [page.get_contents().get_data() for page in pages]
    assert trail not in contents[0]
    assert trail in contents[-1]
    assert len(set(contents)) == AND_FRAMES


def test_numbered_frames(tmp_path):
    command("animate", "and", "--size", "401x301", "-o", tmp_path / "frames" / "f%03d.png")
    names = sorted(path.name for path in (tmp_path / "frames").iterdir())
    assert names == [f"f{frame:03}.png" for frame in range(AND_FRAMES)]
    frames = decoded(tmp_path / "frames" / "f%03d.png", (401, 301))
    figure = figure_of("animation", [run("and", order="file")], (401, 301))
    assert np.abs(frames[7] - redrawn(figure, 7)).mean() < 0.05


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def text_of(xml):
    return "".join(ElementTree.fromstring(xml).itertext())


def test_one_slide(tmp_path):
    command("animate", "and", "--title", HOSTILE, "-o", tmp_path / "a.pptx")
    parts = parts_of(tmp_path / "a.pptx")
    assert text_of(parts["ppt/slides/slide1.xml"]) == HOSTILE
    assert "ppt/slides/slide2.xml" not in parts
    assert Image.open(io.BytesIO(parts["ppt/media/image1.gif"])).n_frames == 1 + AND_FRAMES


@pytest.mark.parametrize(
    "words", [("animate", "and", "-o", "a.pptx"), ("chart", "mistakes", "t\x1b.csv", "-o", "a.svg")]
)
def test_control_characters_do_not_break_xml(tmp_path, words):
    (tmp_path / "t\x1b.csv").write_text("1,2,a\n3,1,b\n")
    command(*words, "--title", "a\x1bb\nc", cwd=tmp_path)
    path = tmp_path / words[-1]
    xml = path.read_bytes() if path.suffix == ".svg" else parts_of(path)["docProps/core.xml"]
    assert re.search("t : |a b c", text_of(xml))


def test_the_deck(essay):
    parts = parts_of(essay / "slides.pptx")
    presentation = parts["ppt/presentation.xml"].decode()
    assert '<p:sldSz cx="12192000" cy="6858000"/>' in presentation
    assert "</p:sldMasterIdLst><p:notesMasterIdLst>" in presentation
    count = (essay / "slides.html").read_text("utf-8").count('<section class="slide')
    assert count >= 15
    for number in range(1, count + 1):
        xml = parts[f"ppt/slides/slide{number}.xml"].decode()
        assert re.search('<p:ph type="(title|ctrTitle)"', xml)
        assert all(len(alt) > 20 for alt in re.findall('descr="([^"]*)"', xml))
        assert len(text_of(parts[f"ppt/notesSlides/notesSlide{number}.xml"])) > 40
    slides = [text_of(parts[f"ppt/slides/slide{n + 1}.xml"]) for n in range(count)]
    assert any("26 corrections, 5 passes" in text for text in slides)
    gifs = [data for name, data in parts.items() if name.endswith(".gif")]
    assert any(gif.endswith((essay / "media" / "gap.gif").read_bytes()[1000:]) for gif in gifs)


def test_charts_meet_their_size_and_repeat_their_bytes(tmp_path):
    (tmp_path / "matplotlibrc").write_text(
        "path.sketch: 5, 9, 9\npdf.compression: 0\nsvg.id: mine\n"
    )
    for ending in ("svg", "png", "pdf"):
        words = "chart", "mistakes", "gap", "xor", "--size", "820x333", "--title", HOSTILE, "-o"
        command(*words, tmp_path / f"a.{ending}", cwd=tmp_path)
        command(*words, tmp_path / f"b.{ending}")
        assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert (root.get("width"), root.get("height")) == ("820", "333")
    assert not [element for element in root.iter() if element.tag.endswith(("}text", "}script"))]
    assert Image.open(tmp_path / "a.png").size == (820, 333)
    assert [(*page.mediabox,) for page in PdfReader(tmp_path / "a.pdf").pages] == [(0, 0, 820, 333)]


@pytest.mark.parametrize(
    "text", ["Adélie", "Пингвин", "πιγκουίνος", "פינגווין", "بطريق", "‖v‖≤R√k𝛾"]
)
def test_other_scripts_get_real_letters(text):
    glyphs, width = shape(text, bold=False)
    assert len(glyphs) == len(text)
    assert len({glyph.name for glyph in glyphs}) >= len(set(text))
    assert width > max(glyph.x for glyph in glyphs)


EXTREMES = {"pink": "#ff00ff", "teal": "#00ff00", "violet": "#000000", "violet-wash": "#0000ff"}


@pytest.mark.parametrize("paper", ["#fdfbf7", "#000000", "#ffffff", "#7f8081"])
def test_tints_look_as_they_would_if_each_pixel_were_blended(paper):
    theme = THEMES["light"] | EXTREMES | {"paper": paper}
    figure = oww.figure("animation", "three-species", at=9, show="trails", size=(640, 360))
    marks = [*figure.drawing.marks(figure.drawing.still)]
    blended = [Area(*mark) if isinstance(mark, Tint) else mark for mark in marks]
    quick, true = (
        picture(m, figure.size, figure.layout.scale, theme).rgb for m in (marks, blended)
    )
    assert sum(isinstance(mark, Tint) for mark in marks) > 1
    off = np.abs(quick.astype(int) - true).max(axis=2)
    assert off.max() < 30  # On a region's very edge.
    assert (off > 2).mean() < 0.001


def frames_at(fps):
    figure = oww.figure("animation", "xor", passes=2, count=40, fps=fps, size=(960, 540))
    with Image.open(io.BytesIO(as_gif(figure, figure.theme))) as gif:
        return np.array([each.convert("RGB") for each in ImageSequence.Iterator(gif)])


def test_only_the_bars_lag_and_they_catch_up_three_times_a_second():
    differs = (frames_at(10) != frames_at(12)).any(axis=3)
    behind = differs.any(axis=(1, 2))
    assert behind[1:4].all()
    assert not behind[::4].any()
    assert not behind[-1]
    rows, columns = np.nonzero(differs.any(axis=0))
    assert rows.min() > 270
    assert columns.min() > 540
