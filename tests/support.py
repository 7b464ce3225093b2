"""Shared by the tests."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from site_builder.jobs.cache import as_blobs
from site_builder.learners.run import run_of
from site_builder.learners.task import Task
from site_builder.options import RunOptions
from site_builder.plot.figure import Figure
from site_builder.plot.kinds import kind_file
from site_builder.runs import loading
from site_builder.runs.sources import source_of
from site_builder.runs.trace import as_json
from site_builder.site import output

ROOT = Path(__file__).resolve().parent.parent
PENGUINS = ROOT / "content" / "data" / "penguins.csv"
XOR_80 = ROOT / "benchmarks" / "xor-80.csv"
COMMAND = [sys.executable, "-m", "site_builder"]
BIRDS = {"label": "species", "classes": ("Adelie", "Gentoo"), "order": "file"}
BILLS = ("bill_length_mm", "bill_depth_mm")
HOSTILE = "</script><b>$x$ & \"q\" 'r' _x é Ж"


def publish(files, out):
    return output.publish(as_blobs(files), out)


def run(points, **options):
    source = source_of(RunOptions(str(points), **options), Path(points).stem)
    return run_of(loading.load(source)).learned()


def run_on(options, points):
    return run_of(Task(options, points, "A run")).learned()


def load(options):
    task = loading.load(source_of(options))
    return task.data, task.left_out


def figure_of(kind, runs, size=(1280, 720), title="", **options):
    runs = [getattr(each, "core", each) for each in runs]
    return Figure(kind_file(kind, ROOT / "figures"), runs, size, title, options)


def record(finished):
    return json.loads("".join(as_json(finished)))


def command(*words, cwd=None, env=None, ok=True, **more):
    """Runs the real command, which must never show a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **more,
    )
    assert "Traceback" not in done.stderr
    assert "Warning" not in done.stderr
    assert (done.returncode == 0) == ok, done.stderr
    return done


def write(folder, files):
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def flat(html):
    return re.sub(r'\n(?=<)|(?<=>)\n| data-line="\d+"| tabindex="0"', "", html)


def block(kind, scenario, caption="A caption.", **options):
    keys = "".join(f"    {key}: {value}\n" for key, value in options.items())
    return f"/// figure | {kind}\n    scenario: {scenario}\n{keys}\n{caption}\n///\n\n"
