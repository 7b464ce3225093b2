"""A figure and its controls, as a page of their own."""

import json
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory

from site_builder import bundled
from site_builder.export import stills
from site_builder.export.player_data import Film
from site_builder.jobs.cache import Cache
from site_builder.jobs.figures import Description
from site_builder.pages.assets import control_scripts, stylesheet
from site_builder.pages.script_data import page_data
from site_builder.pages.scripts import script
from site_builder.pages.templates import Templates
from site_builder.plot.figure import Figure
from site_builder.site.pack import Packer
from site_builder.theme import Theme
from site_builder.words.catalogue import speaking

PAGE, BASE = "player.html", "figure"


def write_player(path: Path, figure: Figure, theme: Theme) -> None:
    tall = copy(figure)  # For a phone. A copy draws itself afresh.
    tall.size, tall.on_page = figure.kind.phone, True
    about = Description(figure.drawing.alt)
    films = {f"{BASE}.frames.js": figure, f"{BASE}-tall.frames.js": tall}
    with TemporaryDirectory() as folder, speaking(figure.words):
        store = Cache(Path(folder))
        templates = Templates(bundled.TEMPLATES, store)
        page = templates.render(
            PAGE,
            figure={"block": {"kind": figure.kind}, "about": about, "fragment": ""},
            title=figure.title or about.alt,
            language=figure.words.language,
            size=figure.size,
            phone=tall.size,
            films=[[*films]],
            base=BASE,
            root="",
        )
        fonts = (name for name in templates.fonts() if "inter-" in name)
        files = {name: templates.find(name).read_bytes() for name in fonts} | {
            PAGE: page.encode(),
            "player.css": stylesheet(templates, "css/player.css", {"light": theme, "dark": theme}),
            "player.js": script(templates, "js/player.js").encode(),
            "data.js": f"window.onlyWhenWrong={json.dumps(page_data(store))};".encode(),
            f"{BASE}.svg": stills.svg(figure, theme),
        }
        files |= {name: Film(each).script() for name, each in films.items()}
        files |= control_scripts(templates, [figure.kind])
        path.write_bytes(Packer(files, PAGE, templates).packed())
