"""A figure as a notebook shows it. That is stored in the notebook, so a long film is thinned."""

from base64 import b64encode
from contextlib import closing
from functools import cached_property
from html import escape

from site_builder.export import stills
from site_builder.export.gif import gif_blocks
from site_builder.plot.axes import even_steps
from site_builder.plot.drawing import Drawing
from site_builder.plot.figure import Figure, default_settings
from site_builder.plot.marks import Mark
from site_builder.plot.timeline import Frame, Timeline, default_fps
from site_builder.theme import Theme
from site_builder.words.catalogue import speaking
from site_builder.words.sentences import say

MOST_BYTES = 1_490_000  # Of a film and its still. As base64, with their words, they are under 2 MB.
MOST_FRAMES = 600  # More seldom fit, and would be slow to try.
STILL_SIDE = 1280


def as_png(figure: Figure, theme: Theme) -> bytes:
    """For what cannot show HTML, such as a notebook exported to PDF."""
    return stills.small_png(figure, theme, min(1, STILL_SIDE / max(figure.size)))


@default_settings()
def as_html(figure: Figure, theme: Theme) -> str:
    alt, frames = figure.drawing.alt, len(figure.drawing.timeline)
    if not figure.kind.moves:
        return image("png", stills.png(figure, theme), alt)
    still = as_png(figure, theme)
    gif, count = film_within(MOST_BYTES - len(still), figure, theme)
    if count == frames:
        return image("gif", gif, alt)
    with speaking(figure.words):
        note = escape(say("notebook.thinned", shown=max(1, count), frames=frames))
    return f"{image('gif', gif, alt) if gif else image('png', still, alt)}<p>{note}</p>"


def image(ending: str, data: bytes, alt: str) -> str:
    address = f"data:image/{ending};base64,{b64encode(data).decode()}"
    return f'<img src="{address}" alt="{escape(alt)}" style="max-width: 100%">'


def film_within(room: int, figure: Figure, theme: Theme) -> tuple[bytes, int]:
    """A GIF of as many frames as fit, and their count. It is empty if not even two do."""
    timeline = figure.drawing.timeline
    count = min(len(timeline), MOST_FRAMES)
    while count >= min(2, len(timeline)):
        film = figure if count == len(timeline) else Thinned(figure, count)
        gif = bytearray()
        with closing(gif_blocks(film, theme)) as blocks:
            for fitted, block in enumerate(blocks):
                gif += block
                if len(gif) > room:
                    count = int(0.8 * fitted)  # Frames that lie further apart take more each.
                    break
            else:
                return bytes(gif), len(film.drawing.timeline)
    return b"", 0


class Thinned(Figure):
    """Evenly spread steps of a figure, from its first to its last. It keeps all its trails."""

    def __init__(self, figure: Figure, most: int) -> None:
        vars(self).update(figure.__getstate__())
        self.steps = even_steps(figure.drawing.timeline.steps - 1, most)

    @cached_property
    def drawing(self) -> Drawing:
        whole, steps = super().drawing, self.steps

        def kept(place: int) -> list[Mark]:
            since = steps[place - 1] + 1 if place else 0
            return [mark for step in range(since, steps[place] + 1) for mark in whole.kept(step)]

        return whole._replace(
            timeline=Timeline(len(steps), default_fps(len(steps))),
            kept=kept,
            gained=lambda first, last: whole.gained(steps[first], steps[last]),
            shown=lambda frame: whole.shown(Frame(steps[frame.step])),
            poster=-1,
        )
