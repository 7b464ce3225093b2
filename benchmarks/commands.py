"""The commands, against the recipes and tools that people would use instead."""

import random
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from measure import HERE, OURS, Row, faster, once, race, within

XOR = HERE / "xor-80.csv"
SKLEARN = """import sys, numpy
from sklearn.linear_model import Perceptron
table = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
Perceptron(max_iter=20, tol=None).fit(table[:, :-1], table[:, -1])"""


def animate(points: Path, passes: int, *more: object, out: str = "ours.gif") -> list[object]:
    return [OURS, "animate", points, "--order", "file", "--passes", passes, *more, "-o", out]


def recipe(name: str, points: Path, passes: int, *more: object) -> list[object]:
    return [
        sys.executable,
        HERE / "gif_recipes.py",
        name,
        points,
        f"{name}.gif",
        "--passes",
        passes,
        *more,
    ]


def noisy_points(count: int, noise: float) -> Path:
    rng, path = random.Random(count), Path(f"noisy-{count}.csv")
    spots = [(rng.gauss(0, 1), rng.gauss(0, 1)) for _ in range(count)]
    rows = [
        f"{x:.5f},{y:.5f},{1 if x + 2 * y + rng.gauss(0, noise) > 0.3 else -1}\n" for x, y in spots
    ]
    path.write_text("x,y,label\n" + "".join(rows))
    return path


@cache
def funcanimation_seconds() -> float:
    return once(recipe("funcanimation", XOR, 5)).seconds


def gifs() -> Iterator[Row]:
    for passes, frames, least in ((25, 997, 5), (5, 203, 3), (1, 40, 2)):
        ours, blit = race(animate(XOR, passes), recipe("blit", XOR, passes), rounds=5)
        work = f"GIF, {frames} frames"
        yield faster(work, ours.seconds, blit.seconds, "`blit`", least)
        if frames == 203:
            yield faster(work, ours.seconds, funcanimation_seconds(), "`funcanimation`", 20)
        sizes = (Path(name).stat().st_size / 1000 for name in ("ours.gif", "blit.gif"))
        # The shortest film shows its arithmetic, which the recipe has nothing of.
        yield within(f"Size of the {work}", *sizes, "`blit`'s", 1.25 if passes > 1 else None, "kB")
    bare, blit = race(animate(XOR, 1, "--hide", "numbers"), recipe("blit", XOR, 1))
    yield faster("GIF, 40 frames, `--hide numbers`", bare.seconds, blit.seconds, "`blit`")
    sizes = (Path(name).stat().st_size / 1000 for name in ("ours.gif", "blit.gif"))
    yield within("Size of that", *sizes, "`blit`'s", 1.3, "kB")
    straight, curved, video = race(
        animate(XOR, 25), animate(XOR, 25, "--features", "radius"), animate(XOR, 25, out="ours.mp4")
    )
    yield within(
        "GIF with a curved boundary, 25 passes",
        curved.seconds,
        straight.seconds,
        "the straight one",
        1.5,
    )
    yield within("MP4, 997 frames", video.seconds, straight.seconds, "the GIF", 2)


def other_inputs() -> Iterator[Row]:
    birds = [
        line.split(",")
        for line in (HERE.parent / "content/data/penguins.csv").read_text().splitlines()
    ]
    signs = {"Adelie": -1, "Gentoo": 1}
    rows = [f"{b[3]},{b[4]},{signs[b[0]]}\n" for b in birds if b[0] in signs and b[3] != "NA"]
    Path("birds.csv").write_text("depth,flipper,label\n" + "".join(rows))
    for work, points, passes, size, theme in (
        ("penguins, 861 frames", Path("birds.csv"), 400, "1280x720", "light"),
        ("5,000 points, one pass", noisy_points(5000, 0.6), 1, "1280x720", "light"),
        ("dark, 1920×1080, 203 frames", XOR, 5, "1920x1080", "dark"),
    ):
        ours = animate(points, passes, "--size", size, "--theme", theme)
        costs = race(ours, recipe("blit", points, passes, "--size", size), rounds=1)
        yield faster(f"GIF, {work}", costs[0].seconds, costs[1].seconds, "`blit`")


def memory() -> Iterator[Row]:
    for name, out in (("GIF", "ours.gif"), ("MP4", "ours.mp4"), ("PNG frames", "frames/%d.png")):
        long, short = (once(animate(XOR, passes, out=out)).megabytes for passes in (50, 5))
        row = within(f"Memory, {name}: 2,000 frames", long, short, "200 frames", 1.2, "MB")
        yield row._replace(target=f"{row.target}; under 200 MB", met=row.met and long < 200)


def site() -> Iterator[Row]:
    once([OURS, "init", "essay"])
    build, prose = [OURS, "build", "essay"], Path("essay/content/index.md")
    [clean] = race(build, before=lambda: shutil.rmtree("essay/build", ignore_errors=True))
    yield within(
        "The whole site from nothing",
        clean.seconds,
        funcanimation_seconds(),
        "`funcanimation`'s one GIF",
        1 / 3,
    )
    yield Row("The built site", size_of("essay/build/site"))
    settings = shutil.copytree("essay", Path("hosted")) / "content/site.toml"
    settings.write_text(f'base_url = "https://example.org/"\n{settings.read_text()}')
    once([OURS, "build", "hosted"])
    yield Row("The built site, with a `base_url`", size_of("hosted/build/site"))

    def edit() -> None:
        prose.write_text(f"{prose.read_text()}\nEdit {time.time_ns()}.\n")

    extensions = ["admonition", "attr_list", "def_list", "footnotes", "md_in_html", "smarty"]
    added = "arithmatex", "details", "highlight", "magiclink", "superfences", "tasklist", "tilde"
    extensions += [f"pymdownx.{name}" for name in added]
    Path("mkdocs.yml").write_text(
        f"site_name: Essay\ndocs_dir: essay/content\nmarkdown_extensions: {extensions}"
    )
    mkdocs = [OURS.with_name("mkdocs"), "build"]
    changed, same, theirs = race(build, build, mkdocs, rounds=9, before=edit)
    yield within("Rebuild, no change", same.seconds, theirs.seconds, "MkDocs", 1)
    yield within("Rebuild, changed prose", changed.seconds, theirs.seconds, "MkDocs", 1)
    yield within(
        "`serve`, from save to new page", reload_seconds(edit), changed.seconds, "that rebuild", 0.5
    )


def size_of(folder: str) -> str:
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return f"{sum(path.stat().st_size for path in files) / 1e6:.0f} MB"


def reload_seconds(edit) -> float:
    """Until an open page has been told, and has fetched the new HTML."""
    words = [OURS, "serve", "essay", "--port", "0"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        address, waits = server.stdout.readline().strip(), []
        with urllib.request.urlopen(f"{address}.events") as events:
            events.readline(), events.readline()
            for _ in range(9):
                time.sleep(0.3)
                start = time.perf_counter()
                edit()
                events.readline(), events.readline()
                urllib.request.urlopen(address).read()
                waits.append(time.perf_counter() - start)
        server.terminate()
    return statistics.median(waits)


def traces() -> Iterator[Row]:
    numpy = [sys.executable, "-c", "import numpy"]
    usage, birds, bare = race([OURS, "--help"], [OURS, "trace", "penguins"], numpy, rounds=9)
    yield within("`--help`", usage.seconds, bare.seconds, "`import numpy`", 1)
    yield within("`trace` on the penguins", birds.seconds, bare.seconds, "`import numpy`", 3)
    homework = "target", "--count", 100, "--order", "mistakes", "--repeat", 2000, "--json"
    loop = [sys.executable, HERE / "numpy_repeats.py", 2000, 100]
    ours, theirs = race([OURS, "trace", *homework], loop, rounds=5)
    yield within("2,000 runs of `target`", ours.seconds, theirs.seconds, "a NumPy loop", 1)
    many = noisy_points(100_000, 1)
    ours, theirs = race(
        [OURS, "trace", many, "--passes", 20], [sys.executable, "-c", SKLEARN, many], rounds=5
    )
    yield within(
        "`trace`, 100,000 points, 20 passes", ours.seconds, theirs.seconds, "scikit-learn", 1
    )
    wide = wide_table()
    columns = "--columns", "p0..p783", "--label", "label"
    ours, theirs = race(
        [OURS, "trace", wide, *columns, "--passes", 20], [sys.executable, "-c", SKLEARN, wide]
    )
    work = "`trace`, 1,797 rows of 784 columns, 20 passes"
    yield within(work, ours.seconds, theirs.seconds, "scikit-learn", 1.5)


def wide_table() -> Path:
    """The digits, each pixel spread over 3 or 4 a side and roughened, as 28×28 scans are."""
    rng, path = random.Random(784), Path("wide.csv")
    header, *rows = (HERE.parent / "content/data/digits.csv").read_text().split()
    label = header.split(",").index("digit")
    lines = [",".join([*(f"p{n}" for n in range(784)), "label"])]
    for cells in (row.split(",") for row in rows):
        digit, pixels = int(cells.pop(label)), [*map(int, cells)]
        inks = (pixels[y * 8 // 28 * 8 + x * 8 // 28] for y in range(28) for x in range(28))
        scan = [ink * 14 + rng.randrange(30) if ink else 0 for ink in inks]
        lines.append(",".join(map(str, [*scan, digit % 2])))
    path.write_text("\n".join(lines))
    return path


def growth() -> Iterator[Row]:
    """Ten times the job should cost at most ten times the time and the memory."""

    def project(scenarios: int, pages: int) -> list[object]:
        content = Path(f"grown-{scenarios}-{pages}/content")
        content.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(content.with_name("build"), ignore_errors=True)
        names = [f"s{n}" for n in range(scenarios)]
        (content / "scenarios.toml").write_text(
            "".join(f'[{s}]\npoints = "gap"\nseed = {s[1:]}\n' for s in names)
        )
        (content / "index.md").write_text(
            "".join(f"/// figure | animation\nscenario: {s}\n///\n\n" for s in names)
        )
        for page in range(pages):
            (content / f"p{page}.md").write_text(
                f"## Page {page}\n\n{{{{ s0.passes }}}} $x_{page}$ [up](index.md)\n\n" * 50
            )
        return [OURS, "build", content.parent]

    for work, small, large in (
        (
            "points: 10,000 to 100,000",
            *(
                [OURS, "chart", "trails", noisy_points(n, 1), "-o", "a.png"]
                for n in (10_000, 100_000)
            ),
        ),
        ("frames: 200 to 2,000", animate(XOR, 5), animate(XOR, 50)),
        ("PDF pages: 200 to 2,000", animate(XOR, 5, out="a.pdf"), animate(XOR, 50, out="a.pdf")),
        ("scenarios: 10 to 100", project(10, 0), project(100, 0)),
        ("pages: 20 to 200", project(1, 20), project(1, 200)),
    ):
        seconds, megabytes = (b / a for a, b in zip(once(small), once(large), strict=True))
        measured = f"{seconds:.1f}× the time, {megabytes:.1f}× the memory"
        yield Row(f"Ten times the {work}", measured, "at most 10×", max(seconds, megabytes) <= 10)
