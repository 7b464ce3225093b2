"""The run, correction by correction, between a start and a verdict."""

import math

from site_builder import limits
from site_builder.animation.picture_film import picture_film
from site_builder.animation.plane_film import PlaneFilm
from site_builder.animation.strip import strip
from site_builder.errors import UserError
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.plot.drawing import Drawing, Swing
from site_builder.plot.kinds import ALSO, MOMENTS, VIEW, Window, check_moment, kind
from site_builder.plot.layout import Layout
from site_builder.plot.parts import PARTS, Parts, part_options
from site_builder.plot.timeline import READABLE_FPS, SMOOTH_RATE, Timeline, default_fps, refusal_of
from site_builder.runs.report import story
from site_builder.values import Option
from site_builder.words.sentences import say

FLOWING_FPS = 15
OPTIONS = {
    "fps": Option(
        "number", "Corrections a second. Unset: 3, or 1 if smooth; more if long.", 0.1, 50
    ),
    "every": Option(
        "integer",
        "Keep one correction in N. Unset: all, or some of a descent or a large kernel run.",
        1,
        limits.CORRECTIONS,
    ),
    "smooth": Option("switch", "Swing through each correction, at 30 frames a second."),
    **part_options(*PARTS),
    **VIEW,
    **ALSO,
    **MOMENTS,
}


@kind(
    say("figures.animation.about"),
    shows=["points", "run"],
    needs=["run", "two columns", "or pictures"],
    options=OPTIONS,
    formats=["gif"],
    controls="player",
    file_word="",
    page=(896, 396),
    phone=(336, 508),
)
def animation(
    layout: Layout,
    given: Run,
    fps: float | None = None,
    every: int | None = None,
    smooth: bool = False,
    show: tuple[str, ...] = (),
    hide: tuple[str, ...] = (),
    view: Window | None = None,
    at: int | tuple[int, ...] | None = None,
) -> Drawing:
    if given.options.shape:
        check_pictures(given, view, {*show, *hide}, at)
    parts = Parts(given, show, hide, ["units"] * ("hidden" in show))
    run = parts.run
    if isinstance(at, tuple):
        if "hidden" in parts:
            raise UserError(
                'show: a strip has no room for "hidden". Give one "at", or show "units".'
            )
        parts.names |= {"regions", "arrow"} - {*hide}
        return strip(layout, parts, at, view)
    check_moment(at, run.corrections)
    every = every or run.usual_every
    counts = counts_of(run, every, at)
    if run.descends:  # Its steps are small, and are best seen as one movement.
        fps = fps or min(FLOWING_FPS, max(READABLE_FPS, len(counts) // 8))
    fps = fps or default_fps(len(counts), smooth)
    timeline = Timeline(len(counts), fps, SMOOTH_RATE / fps if smooth else 1)
    if refusal := refusal_of(timeline, every, run.passes):
        if layout.on_page:  # There it always plays.
            raise UserError(refusal)
        # A still may yet be wanted, and fewer steps will do for that.
        every *= math.ceil(len(counts) / limits.FRAMES) | 1
        counts = counts_of(run, every, at)
        timeline = Timeline(len(counts), fps, timeline.frames_a_step, refusal)
    poster = -1 if at is None else counts.index(at)
    if run.options.shape and isinstance(run, Perceptron):
        return picture_film(layout, run, counts, timeline, poster, bars="bars" not in hide)
    # On a page, or as a still, a frame stays for as long as the reader likes.
    readable = timeline.fps <= READABLE_FPS or layout.on_page or at is not None
    if run.descends and not layout.wide:
        readable = False  # Under the plane there is room for its weights or its loss, not both.
    parts.names |= {*usual_parts(run, readable, smooth, layout.on_page)} - {*hide}
    if "numbers" not in hide:
        parts.names.add("answer")  # The last frame stays long enough, however quick the others are.
    film = PlaneFilm(layout, parts, counts, view, smooth)
    plane = film.plane
    vectors = run.states.vectors[counts].tolist() if run.has_line else []
    alt = story(run) if at is None else film.commentary.told(poster).replace("\n", " ")
    more = parts.told(counts[poster]) + [say("film.hidden.alt")] * ("hidden" in parts)
    return Drawing(
        " ".join([alt, *more]),
        film.backdrop,
        film.points,
        timeline,
        film.kept,
        film.shown,
        poster=poster,
        flat=not (parts.names & {"regions", "support"} or run.band),
        counts=counts,
        every=every,
        plane=plane,
        swing=Swing(vectors, run.options.features, plane.view, plane.box) if vectors else None,
        told=film.commentary.told,
        gained=lambda first, last: film.board.progress(counts[first], counts[last]),
    )


def counts_of(run: Run, every: int, at: int | None) -> list[int]:
    """The corrections made by each step. The last one stands twice, for the verdict."""
    return [*sorted({*range(0, run.corrections + 1, every), at or 0}), run.corrections]


def check_pictures(run: Run, view: Window | None, parts: set[str], at: object) -> None:
    if not isinstance(run, Perceptron):
        other = "weights" if run.is_linear else "accuracy"
        raise UserError(f'shape: only a perceptron adds pictures to its weights. Try "{other}".')
    if view or parts - {"bars"} or isinstance(at, tuple):
        raise UserError(
            'pictures have no plane: they take no view, only one "at", and no part but "bars".'
        )


def usual_parts(run: Run, readable: bool, smooth: bool, on_page: bool) -> list[str]:
    # Where no arrow says which side is whose, tints do.
    unmarked = not run.has_line or (
        smooth and not (isinstance(run, Perceptron) and run.boundary == "line")
    )
    wanted = {
        "numbers": readable,
        "key": not on_page,  # There it has a caption.
        "regions": unmarked,
        "trails": run.has_line,
        "arrow": run.is_linear,
        "before": run.unit == "correction" and (readable or run.is_linear),  # Or it is a blur.
    }
    return ["bars", *(part for part in wanted if wanted[part])]
