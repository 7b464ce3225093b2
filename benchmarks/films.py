"""Smooth video, the rules' variants, and a figure from a running Python."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from commands import XOR, animate
from measure import HERE, OURS, Row, faster, once, race, within

SECOND_FIGURE = """import threading, time, only_when_wrong as oww
threading.Thread(target=time.sleep, args=[60], daemon=True).start()  # A kernel has threads.
oww.figure("animation", "and").save("first.gif")
start = time.perf_counter()
oww.figure("animation", "gap").save("second.gif")
print(time.perf_counter() - start)"""

STORED = """import base64, sys, only_when_wrong as oww
film = oww.figure("animation", sys.argv[1], order="file", passes=25)
print(len(film._repr_html_()) + len(base64.b64encode(film._repr_png_())))"""


def smooth() -> Iterator[Row]:
    manim = [os.environ["MANIM_PYTHON"], HERE / "manim_recipe.py", XOR, "manim.mp4"]
    video = animate(XOR, 1, "--smooth", "--fps", 1, "--size", "1920x1080", out="ours.mp4")
    ours, theirs = race(video, manim)
    work = "Smooth MP4, 1920×1080, 38 corrections"
    yield faster(work, ours.seconds, theirs.seconds, "Manim", 3)
    sizes = (Path(name).stat().st_size / 1000 for name in ("ours.mp4", "manim.mp4"))
    yield within("Size of that MP4", *sizes, "Manim's", 1.5, "kB")
    memory = f"{ours.megabytes:.0f} MB (Manim {theirs.megabytes:.0f} MB)"
    yield Row("Memory for it", memory, "under 200 MB", ours.megabytes < 200)


def variants() -> Iterator[Row]:
    def frames_of(command: list[object]) -> int:
        said = subprocess.run([*map(str, command)], capture_output=True, text=True, check=True)
        return int(re.search(r"([\d,]+) frames\.", said.stderr)[1].replace(",", ""))

    birds = "penguins-overlap", "--passes", 100
    works = {
        "plain": birds,
        "pocket": [*birds, "--rule", "pocket"],
        "averaged": [*birds, "--rule", "averaged"],
        "margin": [*birds, "--rule", "margin"],
        "three classes": [*birds, "--classes", "Adelie,Chinstrap,Gentoo", "--passes", 35],
        "ten digits": ["ten-digits", "--passes", 4],
    }
    # Films as long as the plain rule's, so that starting up weighs the same in each.
    relatives = {
        "Adaline": [*birds, "--rule", "adaline", "--every", 32],
        "logistic": [*birds, "--rule", "logistic", "--every", 32],
        "kernel": [*birds, "--rule", "kernel", "--passes", 150],
        "network": [*birds, "--rule", "network", "--every", 32],
    }
    works |= relatives
    commands = [[OURS, "animate", *words, "-o", "ours.gif"] for words in works.values()]
    costs = zip(race(*commands), commands, strict=True)
    plain, *others = (1000 * cost.seconds / frames_of(command) for cost, command in costs)
    for work, milliseconds in zip([*works][1:], others, strict=True):
        most = 2 if work in relatives else 1.5
        yield within(
            f"Time to a frame, {work}", milliseconds, plain, "the plain rule's", most, "ms"
        )


def notebook() -> Iterator[Row]:
    script = [sys.executable, "-c", SECOND_FIGURE]
    seconds = sorted(float(subprocess.check_output(script)) for _ in range(3))[1]
    command = once([OURS, "animate", "gap", "-o", "ours.gif"]).seconds
    yield within("`gap`'s GIF, second in a running Python", seconds, command, "the command", 1)
    stored = int(subprocess.check_output([sys.executable, "-c", STORED, XOR])) / 1e6
    yield Row(
        "997 frames, as a notebook stores them", f"{stored:.1f} MB", "at most 2 MB", stored <= 2
    )
