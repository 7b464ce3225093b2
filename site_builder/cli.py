"""The commands. Each imports its work only when it runs, so that --help stays quick."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from pathlib import Path
from typing import Any, cast

import click

from site_builder.advice import advising, dashed
from site_builder.errors import UserError, about
from site_builder.options import NOTATION, OPTIONS, PICTURE_OPTIONS, RunOptions
from site_builder.terminal import note
from site_builder.values import Option, as_text

SELDOM_USED = {
    *("soupsieve", "charset_normalizer"),  # Beautiful Soup's selectors, and its guesses: 0.05 s.
    *("matplotlib.patches", "matplotlib.text", "matplotlib.widgets", "fontTools.agl"),  # 0.07 s.
}


class LazyFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in SELDOM_USED else None
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
        return spec


def put_off_imports() -> None:
    """For the command alone. A library should leave its caller's imports as they are."""
    sys.meta_path.insert(0, LazyFinder())


OWN_KINDS = Path("figures")
FILMS = ".gif", ".mp4", ".pdf", ".pptx", ".html"
FOLDER = click.Path(file_okay=False, path_type=Path)
METAVARS = {
    "text": "NAME",
    "title": "TEXT",
    "names": "A,B",
    "integer": "N",
    "number": "X",
    "numbers": "X,X,X",
    "size": "WxH",
    "shape": "WxH",
    "moments": "N,N",
    "language": "TAG",
    "boundaries": "NAME=X,X,X",
    "view": "X0,X1,Y0,Y1",
}


def flags_of(vocabulary: Mapping[str, Option]) -> Iterator[click.Option]:
    def parse(_: click.Context, flag: click.Parameter, value: object) -> Any:
        with about(flag.opts[0]):
            return None if value in (None, ()) else vocabulary[str(flag.name)].parse(value)

    for name, option in vocabulary.items():
        word = dashed(name)
        default = RunOptions._field_defaults.get(name) if vocabulary is OPTIONS else None
        yield click.Option(
            [f"--{word}/--no-{word}" if option.kind == "switch" else f"--{word}"],
            default=None,
            multiple=option.kind == "boundaries",
            metavar=METAVARS.get(option.kind, "|".join(option.choices)),
            callback=parse,
            help=option.help + (f"  [default: {as_text(default)}]" if default else ""),
        )


def run_flags() -> list[click.Parameter]:
    return [*flags_of(OPTIONS), *flags_of(NOTATION)]


def out_flag(formats: str) -> click.Option:
    file = click.Path(dir_okay=False, path_type=Path)
    return click.Option(["-o", "--out", "--output", "out"], type=file, required=True, help=formats)


def picture_flags(formats: str) -> list[click.Parameter]:
    return [out_flag(formats), *flags_of(PICTURE_OPTIONS), *flags_of(OPTIONS)]


class DrawingCommand(click.Command):
    @cached_property
    def shared_params(self) -> list[click.Parameter]:
        """So that one call's kind leaves no flags behind for the next."""
        return self.params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        from site_builder.plot.kinds import kind_files, load_kind
        from site_builder.runs.sources import Snapshot
        from site_builder.words.catalogue import ENGLISH

        files, self.params = kind_files(OWN_KINDS), self.shared_params
        if (name := self.kind_named(args)) in files:
            kind = load_kind(Snapshot(files[name].absolute()), ENGLISH)
            shared = (each for each in self.params if each.name not in kind.options)
            self.params = [*shared, *flags_of(kind.options)]
        return super().parse_args(ctx, args)

    def kind_named(self, args: list[str]) -> str:
        from site_builder.plot.kinds import FILM

        return FILM


class ChartCommand(DrawingCommand):
    def kind_named(self, args: list[str]) -> str:
        """The first word that is neither a flag nor a flag's value."""
        valued = {o for p in self.params if not getattr(p, "is_flag", True) for o in p.opts}
        pairs = zip(["", *args], args, strict=False)
        return next((b for a, b in pairs if a not in valued and b[:1] != "-"), "").lower()

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from site_builder.plot.kinds import is_own, kind_files, load_kind
        from site_builder.runs.sources import Snapshot
        from site_builder.words.catalogue import ENGLISH

        rows = []
        for name, path in kind_files(OWN_KINDS).items():
            if is_own(file := Snapshot(path.absolute())):  # Asking for help runs nobody's code.
                rows.append((name, f"your own, in {path}"))
            elif not (kind := load_kind(file, ENGLISH)).drawn_as:
                rows.append((name, kind.about))
        with formatter.section("Kinds"):
            formatter.write_dl(rows)


@click.group(
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "token_normalize_func": dashed,
    }
)
@click.version_option(package_name="only-when-wrong")
def commands() -> None:
    """Run a perceptron on some points, animate it, and build an essay from the runs.

    A SOURCE is a table (text, .xlsx or .arff; - for standard input), a folder of pictures, a
    scenario's name or a generator's.
    """


@commands.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
@click.option("--out", type=FOLDER, help="Where the site goes.  [default: DIR/build/site]")
def build(folder: Path | None, out: Path | None) -> None:
    """Build DIR/content into a static site."""
    from site_builder.api import sites

    click.echo(sites.build(folder, out))


@commands.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(folder: Path | None, port: int) -> None:
    """Build, serve on this machine, and reload on every save."""
    from site_builder.content.project import find_project
    from site_builder.site.serve import serve_project

    serve_project(find_project(folder), port)


@commands.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--blank", is_flag=True, help="One short page, one scenario and three slides.")
def init(folder: Path, blank: bool) -> None:
    """Start a site in DIR: a copy of the essay, or a blank one."""
    from site_builder.content.project import start_project

    click.echo(start_project(folder, blank))


@commands.command(params=[out_flag("An .html file.")])
@click.argument("page")
def pack(page: str, out: Path) -> None:
    """Make a page of ./content one file that works offline.

    PAGE is index, playground, slides, figures, or the name of one of your Markdown files. It may
    be a draft, which stays off the site.
    """
    from site_builder.api import sites

    click.echo(sites.pack(page, out))


@commands.command("trace", params=run_flags())
@click.argument("source")
@click.option("--json", "as_json", is_flag=True, help="Print every step, as JSON.")
@click.option(
    "--by",
    type=click.Choice(("pass", "correction", "look"), case_sensitive=False),
    help="What gets a row. A correction or a look shows its point and score.  [default: pass]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(("text", "markdown", "csv", "latex"), case_sensitive=False),
    help="How the table is written.  [default: text]",
)
def print_trace(source: str, as_json: bool, by: str | None, form: str | None, **flags: Any) -> None:
    """Print a run as a table, or with --repeat what many runs come to."""
    import json

    from site_builder.api.runs import repeat, train
    from site_builder.runs import repeats, trace
    from site_builder.runs.loading import note_choices

    if as_json and (by or form):
        raise UserError(
            "--json prints every correction, and no table. Leave out --by and --format."
        )
    if (runs := flags.pop("repeat")) and (by or form):
        raise UserError("--by and --format are for one run. With --repeat, --json lists them all.")
    found = repeat(runs, source, **flags) if runs else train(source, **flags)
    run = found.core
    note_choices(run.task)
    if runs:
        click.echo(json.dumps(repeats.numbers_of(run)) if as_json else repeats.as_text(run))
        return
    with found.speaking():
        lines = (f"{line}\n" for line in trace.FORMATS[form or "text"](run, by or "pass"))
        sys.stdout.writelines(trace.as_json(run) if as_json else lines)


@commands.command(params=[each for each in run_flags() if each.name != "repeat"])
@click.argument("source")
@click.argument("answer")
def check(source: str, answer: str, **flags: Any) -> None:
    """Check a student's table of weights against a run.

    ANSWER has a row of weights to each correction, or to each look. The exit status is 0 if it is
    the run, and 1 if it is not.
    """
    from site_builder.api.runs import train
    from site_builder.runs.loading import note_choices

    run = train(source, **flags)
    note_choices(run.task)
    click.echo(result := run.check(answer))
    sys.exit(0 if result else 1)


@commands.command(
    cls=DrawingCommand,
    params=picture_flags(f"A {' or '.join(FILMS)} file, or frames, as in f/%03d.png."),
)
@click.argument("source")
@click.option("--slides", is_flag=True, help="In a .pptx file, a slide to a frame, with notes.")
def animate(source: str, out: Path, slides: bool, **flags: Any) -> None:
    """Animate a run, a frame to a correction."""
    from site_builder.api.figures import Figure
    from site_builder.export.formats import STILLS, is_numbered
    from site_builder.plot.kinds import FILM
    from site_builder.runs.report import outcome
    from site_builder.words.numbers import counted

    if flags["at"] is not None and out.suffix.lower() in STILLS and not is_numbered(out):
        return click.echo(Figure(FILM, [source], **flags).save(out))
    if out.suffix.lower() not in (endings := (*FILMS, ".png")):
        raise UserError(f'-o: cannot write "{out}". End its name in {" or ".join(endings)}.')
    if out.suffix.lower() == ".png" and not is_numbered(out):
        raise UserError(
            f'-o: "{out}" has no place for a number. Write it as frames/%03d.png; '
            "or, for one still, add --at and a correction's number."
        )
    film = Figure(FILM, [source], **flags)
    film.save(out, slides=slides)
    timeline = film.drawing.timeline
    made = counted(timeline.steps, "slide") if slides else counted(len(timeline), "frame")
    note(f"{made}. {outcome(film.runs[0])}")
    return click.echo(out)


@commands.command(
    cls=ChartCommand,
    params=picture_flags("An .svg, .png or .pdf file; or any that `animate` writes."),
)
@click.argument("kind")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
def chart(kind: str, sources: tuple[str, ...], out: Path, **flags: Any) -> None:
    """Draw a figure. Some kinds take several sources."""
    from site_builder.api.figures import Figure

    click.echo(Figure(kind, sources, **flags).save(out))


@commands.command()
def words() -> None:
    """Print the words that content/words.toml can replace."""
    from site_builder.content.settings import nearby_site
    from site_builder.content.words import as_toml

    sys.stdout.write(as_toml(nearby_site().words))


def main() -> None:
    # Nothing here gains from BLAS threads, and starting them slows the import of numpy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.pop("MPLBACKEND", None)  # Jupyter names one that may not be installed here.
    gc.set_threshold(300_000)  # Imports make many objects and little garbage.
    put_off_imports()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Tidy up as for Ctrl-C.
    for stream in cast(list[io.TextIOWrapper], [sys.stdout, sys.stderr]):
        # Windows would write a file or a pipe in its old code page.
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        with advising(spelling="flags"):
            commands(prog_name="only-when-wrong")
    except UserError as error:
        sys.exit("\n".join(f"Error: {problem}" for problem in error.args))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}")
    except MemoryError:
        sys.exit("Error: out of memory. Try fewer points, fewer --passes or a smaller --size.")
    finally:
        gc.freeze()  # Spares a last sweep through all of them on the way out.
