"""The page of figures: each one once, with the text and the command that take it elsewhere."""

import re
from html import escape
from pathlib import Path
from urllib.parse import quote, urljoin

from markupsafe import Markup

from site_builder.advice import dashed
from site_builder.jobs.figures import SHADES
from site_builder.options import FILE_OPTIONS, GENERATORS
from site_builder.pages.context import Context
from site_builder.pages.figure_blocks import PICTURE_KEYS, FigureBlock
from site_builder.pages.links import rooted
from site_builder.pages.placed import PlacedFigure
from site_builder.plot.kinds import FILM
from site_builder.terminal import command_line
from site_builder.values import as_text
from site_builder.words.sentences import say

# These stand in a text for the addresses of two folders. No title or alt text can hold them.
MEDIA, SITE = "\x01", "\x02"

Snippets = dict[str, dict[str, Markup]]  # For each theme, each text by its label.


def gallery(placed: list[PlacedFigure], context: Context) -> list[tuple[PlacedFigure, Snippets]]:
    """Each figure where it first shows, its caption's links made to work from the root."""
    entries: dict[str, tuple[PlacedFigure, Snippets]] = {}
    for each in placed:
        if each.block.name not in entries:
            each.caption = Markup(rooted(each.caption, each.page))
            entries[each.block.name] = each, {t: snippets(each, t, context) for t in SHADES}
    return [*entries.values()]


def snippets(placed: PlacedFigure, theme: str, context: Context) -> dict[str, Markup]:
    found = texts(placed, theme, context.project.content)
    return {label: with_addresses(text, context.site.base_url) for label, text in found.items()}


def with_addresses(text: str, base_url: str) -> Markup:
    """Without a base URL, templates/js/page/snippets.js fills in the page's own address."""
    html = escape(text)
    for mark, folder in ((MEDIA, "media/"), (SITE, "./")):
        address = quote(urljoin(base_url, folder), "%/:") if base_url else ""
        html = html.replace(mark, f'<span data-folder="{folder}">{escape(address)}</span>')
    return Markup(html)


def texts(placed: PlacedFigure, theme: str, content: Path) -> dict[str, str]:
    figure, about, fragment = placed.block, placed.about, placed.fragment
    alt, name = about.alt, figure.name + SHADES[theme]
    address = MEDIA + quote(f"{name}.{'gif' if figure.kind.moves else 'svg'}")
    markdown_alt = re.sub(r"([\\\[\]<>*_`$&])", r"\\\1", alt)
    image = f'<img class="r-stretch" src="{address}" alt="{escape(alt)}">'
    found = {
        say("gallery.text.markdown"): f"![{markdown_alt}]({address})",
        say("gallery.text.html"): image,
    }
    if fragment:
        title = escape(say("gallery.text.live_title"))
        found[say("gallery.text.live")] = (
            f'<iframe src="{SITE}playground.html?theme={theme}#{escape(fragment)}" title="{title}" '
            'width="1200" height="780" style="border: 0"></iframe>'
        )
    size = r"width=\linewidth,height=0.8\textheight,keepaspectratio"
    if figure.kind.moves:
        preamble = say("gallery.text.preamble", code=r"\usepackage{animate}")
        making = say("gallery.text.make_pdf", command=command(figure, content, theme, "pdf"))
        needs = f"% {preamble}\n% {making}\n"
        picture = f"\\animategraphics[controls,loop,{size}]{{{about.fps:g}}}{{{name}}}{{}}{{}}"
    else:
        needs = f"% {say('gallery.text.save_first', file=f'{name}.png')}\n"
        picture = f"\\includegraphics[{size}]{{{name}.png}}"
    found[say("gallery.text.beamer")] = (
        f"{needs}\\begin{{frame}}\n  \\centering\n  {picture}\n\\end{{frame}}"
    )
    ending = "gif" if figure.kind.moves else "pdf"
    larger = command(figure, content, theme, ending, "--size", "1920x1080")
    return found | {say("gallery.text.command"): larger}


def command(figure: FigureBlock, content: Path, theme: str, ending: str, *more: str) -> str:
    kind = figure.spec.kind.path.stem
    words = ["animate"] if kind == FILM else ["chart", kind]
    words += [scenario.name for scenario in figure.scenarios]
    picture = {
        key: figure.settings[key] for key in ("title", *PICTURE_KEYS) if figure.settings.get(key)
    }
    own = {key: figure.settings[key] for key, _ in figure.spec.options}
    for key, value in (figure.changes | picture | own).items():
        if key in FILE_OPTIONS and key in figure.changes and value not in GENERATORS:
            value = Path(value).relative_to(content.parent).as_posix()
        flag = dashed(key)
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words += [f"--{flag}", as_text(value)]
    words += ["--theme", theme] if SHADES[theme] else []
    out = f"{figure.name}{SHADES[theme]}.{ending}"
    return command_line(["only-when-wrong", *words, *more, "-o", out])
