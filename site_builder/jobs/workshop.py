"""Fills a site's orders: runs the perceptron and draws."""

import io
from functools import lru_cache

from site_builder.drawing.marks import Drawing
from site_builder.errors import UserError
from site_builder.figures.describe import Figure
from site_builder.figures.kinds import KINDS
from site_builder.jobs.cache import Files
from site_builder.jobs.orders import PNG_ZOOM, TALL, WIDE, DataOrder, Order, RunOrder, Subject
from site_builder.options import RunOptions
from site_builder.render import stills
from site_builder.render.gif import write_gif
from site_builder.render.pace import check_length, default_fps
from site_builder.render.player import as_data, as_json
from site_builder.runs.facts import facts_of
from site_builder.runs.run import Run, run_on
from site_builder.runs.sources import load, notes_on
from site_builder.tables.writing import as_csv
from site_builder.theme import Theme


def fill(order: Order) -> Files | UserError:
    """Returns a user's mistake, so that the other orders can still report theirs."""
    try:
        if isinstance(order, RunOrder):
            return run_files(order.options)
        if isinstance(order, DataOrder):
            return data_files(order.subject)
        return picture_files(order.subject, order.theme)
    except UserError as error:
        return error


def forget() -> None:
    """A CSV file may change between two builds of one process."""
    run_of.cache_clear()
    described.cache_clear()


@lru_cache(maxsize=8)
def run_of(options: RunOptions) -> tuple[Run, int]:
    points, left_out = load(options)
    return run_on(options, points), left_out


@lru_cache(maxsize=2)
def described(subject: Subject, size: tuple[int, int]) -> tuple[Figure, Drawing]:
    runs = [(title, run_of(options)[0]) for title, options in subject.runs]
    figure = Figure(subject.kind, runs, size, subject.title, subject.every)
    if subject.kind == "animation":
        check_length(figure.frames, subject.every)
    return figure, figure.describe()


def run_files(options: RunOptions) -> Files:
    run, left_out = run_of(options)
    points = run.points
    record = {
        "facts": facts_of(run, left_out),
        "notes": notes_on(options, left_out),
        "table": {
            "columns": points.columns,
            "label": points.label_column,
            "classes": points.classes,
        },
    }
    return {"facts.json": as_json(record), "points.csv": as_csv(points).encode()}


def data_files(subject: Subject) -> Files:
    wide, tall = described(subject, WIDE), described(subject, TALL)
    drawing = wide[1]
    fps = subject.fps or default_fps(drawing.frames)
    files = {"about.json": as_json({"alt": drawing.alt, "frames": drawing.frames, "fps": fps})}
    if KINDS[subject.kind].alive:
        files["frames.json"] = as_json({"wide": as_data(*wide), "tall": as_data(*tall)})
    return files


def picture_files(subject: Subject, theme: Theme) -> Files:
    files = {".png": stills.png(*described(subject, WIDE), theme, PNG_ZOOM)}
    for shape, size in (("", WIDE), ("-tall", TALL)):
        figure, drawing = described(subject, size)
        files[f"{shape}.svg"] = stills.svg(figure, drawing, theme)
        if subject.kind == "animation":
            gif = io.BytesIO()
            write_gif(gif, figure, theme, subject.fps or default_fps(drawing.frames))
            files[f"{shape}.gif"] = gif.getvalue()
    return files
