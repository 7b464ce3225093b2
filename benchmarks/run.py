"""Prints today's figures as a Markdown table. Name some groups to run only those."""

import contextlib
import sys
import tempfile

from commands import gifs, growth, memory, other_inputs, site, traces
from films import notebook, smooth, variants
from models import models
from pages import pages

ALL = gifs, other_inputs, models, smooth, variants, notebook, memory, site, traces, growth, pages
GROUPS = {group.__name__: group for group in ALL}


def main() -> None:
    print("| Work | Measured | Target |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in sys.argv[1:] or GROUPS:
            for work, measured, target, met in GROUPS[name]():
                print(
                    f"| {work} | {measured} | {target}{'' if met else ' **(missed)**'} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
