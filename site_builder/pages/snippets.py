"""Text to copy from the figure page: into slides, or into a terminal."""

import re
import shlex
from html import escape
from pathlib import Path
from urllib.parse import quote

from site_builder.drawing.finding import FILM
from site_builder.jobs.figures import Description
from site_builder.options import GENERATORS, as_text
from site_builder.pages.blocks import FigureBlock
from site_builder.words.sentences import say


def snippets(
    figure: FigureBlock, about: Description, base_url: str, content: Path, fragment: str
) -> dict[str, str]:
    alt, name = about.alt, figure.name
    file = f"{name}.{'gif' if figure.kind.moves else 'svg'}"
    # Without a base URL, the text expects the downloaded file beside the slides.
    address = f"{base_url}media/{quote(file)}" if base_url else quote(file)
    markdown_alt = re.sub(r"([\\\[\]<>*_`$&])", r"\\\1", alt)
    image = f'<img class="r-stretch" src="{escape(address)}" alt="{escape(alt)}">'
    texts = {
        say("gallery.text.markdown"): f"![{markdown_alt}]({address})",
        say("gallery.text.html"): image,
    }
    if fragment:
        title = escape(say("gallery.text.live_title"))
        playground = f"{base_url}playground.html#{fragment}"
        texts[say("gallery.text.live")] = (
            f'<iframe src="{escape(playground)}" title="{title}" '
            'width="1200" height="680" style="border: 0"></iframe>'
        )
    size = r"width=\linewidth,height=0.8\textheight,keepaspectratio"
    if figure.kind.moves:
        preamble = say("gallery.text.preamble", code=r"\usepackage{animate}")
        making = say("gallery.text.make_pdf", command=command(figure, content, "pdf"))
        needs = f"% {preamble}\n% {making}\n"
        picture = f"\\animategraphics[controls,loop,{size}]{{{about.fps:g}}}{{{name}}}{{}}{{}}"
    else:
        needs, picture = "", f"\\includegraphics[{size}]{{{name}.png}}"
    texts[say("gallery.text.beamer")] = (
        f"{needs}\\begin{{frame}}\n  \\centering\n  {picture}\n\\end{{frame}}"
    )
    ending = "gif" if figure.kind.moves else "pdf"
    texts[say("gallery.text.command")] = command(figure, content, ending, "--size", "1920x1080")
    return texts


def command(figure: FigureBlock, content: Path, ending: str, *more: str) -> str:
    kind = figure.spec.kind.path.stem
    words = ["animate"] if kind == FILM else ["chart", kind]
    words += [scenario.name for scenario in figure.scenarios]
    title = {"title": figure.spec.title} if figure.spec.title else {}
    for key, value in (figure.changes | title | dict(figure.spec.options)).items():
        if key == "points" and value not in GENERATORS:
            value = Path(value).relative_to(content.parent).as_posix()
        if isinstance(value, bool):
            words.append(f"--{key}" if value else f"--no-{key}")
        else:
            words += [f"--{key}", as_text(value)]
    return shlex.join(["only-when-wrong", *words, *more, "-o", f"{figure.name}.{ending}"])
