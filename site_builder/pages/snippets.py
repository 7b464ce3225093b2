"""Text to copy from the figure page: into slides, or into a terminal."""

import re
import shlex
from html import escape
from pathlib import Path
from urllib.parse import quote

from site_builder.options import GENERATORS, as_text
from site_builder.pages.exhibits import Exhibit


def snippets(
    exhibit: Exhibit, about: dict[str, object], base_url: str, content: Path, fragment: str
) -> dict[str, str]:
    alt, name = str(about["alt"]), exhibit.name
    file = f"{name}.{'gif' if exhibit.animated else 'svg'}"
    # Without a base URL, the text expects the downloaded file beside the slides.
    address = f"{base_url}media/{quote(file)}" if base_url else quote(file)
    markdown_alt = re.sub(r"([\\\[\]<>*_`$&])", r"\\\1", alt)
    texts = {
        "Markdown (Marp, Quarto)": f"![{markdown_alt}]({address})",
        "HTML (reveal.js)": f'<img class="r-stretch" src="{escape(address)}" alt="{escape(alt)}">',
    }
    if fragment:
        playground = f"{base_url}playground.html#{fragment}"
        texts["HTML (the live playground)"] = (
            f'<iframe src="{escape(playground)}" title="A perceptron to play with" '
            'width="1200" height="680" style="border: 0"></iframe>'
        )
    size = r"width=\linewidth,height=0.8\textheight,keepaspectratio"
    if exhibit.animated:
        needs = "% In the preamble: \\usepackage{animate}\n% Make the PDF with: "
        needs += f"{command(exhibit, content, 'pdf')}\n"
        picture = f"\\animategraphics[controls,loop,{size}]{{{about['fps']:g}}}{{{name}}}{{}}{{}}"
    else:
        needs, picture = "", f"\\includegraphics[{size}]{{{name}.png}}"
    texts["Beamer"] = f"{needs}\\begin{{frame}}\n  \\centering\n  {picture}\n\\end{{frame}}"
    ending = "gif" if exhibit.animated else "pdf"
    texts["Another size or format"] = command(exhibit, content, ending, "--size", "1920x1080")
    return texts


def command(exhibit: Exhibit, content: Path, ending: str, *more: str) -> str:
    block = exhibit.block
    words = ["animate"] if exhibit.animated else ["chart", exhibit.subject.kind]
    words += [scenario.name for scenario in block.scenarios]
    for key, value in (block.changes | block.settings).items():
        if key == "points" and value not in GENERATORS:
            value = Path(value).relative_to(content.parent).as_posix()
        if isinstance(value, bool):
            words.append(f"--{key}" if value else f"--no-{key}")
        elif key != "name":
            words += [f"--{key}", as_text(value)]
    return shlex.join(["only-when-wrong", *words, *more, "-o", f"{exhibit.name}.{ending}"])
