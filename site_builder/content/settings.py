"""site.toml: what the site is called, and how it looks."""

import datetime
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.content.project import nearby_content
from site_builder.content.toml_file import TomlFile
from site_builder.content.words import read_words
from site_builder.errors import Problems, UserError, unknown
from site_builder.options import NOTATION, parse_option
from site_builder.theme import FOLLOWERS, THEMES, Theme, mix
from site_builder.values import LANGUAGE_TAG
from site_builder.words.catalogue import ENGLISH, Catalogue, flattened, speaking
from site_builder.words.sentences import say


class Site(NamedTuple):
    title: str = ""
    description: str = ""
    author: str = ""
    language: str = "en"
    notation: str = "essay"
    kicker: str = ""
    number: str = ""
    date: datetime.date | None = None
    back_link: str = ""
    back_label: str = ""
    base_url: str = ""
    menu: tuple[str, ...] = ()  # Pages, as the author wrote them.
    playground_menu: tuple[str, ...] = ()  # Scenarios and generators.
    colours: dict[str, Theme] = THEMES
    macros: Mapping[str, str] = {}  # TeX, by the command's name.
    words: Catalogue = ENGLISH  # No key: it follows from the language, notation and words.toml.


LISTS = {
    "menu": 'pages, as ["index.md", "week-2.md"]',
    "playground_menu": 'scenarios, as ["gap", "xor"]',
}
PATTERNS = {
    "language": (LANGUAGE_TAG, 'a language tag, such as "en" or "pt-BR"'),
    "base_url": (r"(https?://[^\s?#]+)?", "an address that starts with https://"),
    "back_link": (r"(https?://\S+|[^\s:]*)", "an address or a relative path"),
}


COLOUR_KEYS = [f"colours.{shade}.{name}" for shade, theme in THEMES.items() for name in theme]
KEYS = [key for key in Site._fields if key not in ("colours", "macros", "words")]


def read_site(folder: Path, problems: Problems) -> Site:
    settings: dict[str, Any] = {}
    macros, colours = {}, {}
    with problems.at():
        file = TomlFile(folder / "site.toml")
        for key, value in flattened(file.data, ""):
            with problems.at(file.place(*key.split("."))):
                if key.startswith("macros."):
                    name = key.removeprefix("macros.").removeprefix("\\")
                    macros[name] = macro(name, value)
                elif key in COLOUR_KEYS:
                    colours[key] = colour(key, value)
                else:
                    settings[key] = setting(key, value)
    if settings.get("base_url"):
        settings["base_url"] = settings["base_url"].rstrip("/") + "/"
    words = read_words(folder, settings.get("language") or "en", problems)
    words = words.in_notation(settings.get("notation"))
    with speaking(words):
        usual = {"title": say("page.untitled"), "back_label": say("page.back_label")}
    given: dict[str, Any] = usual | {key: value for key, value in settings.items() if value}
    return Site(**given, colours=themes_with(colours), macros=macros, words=words)


def nearby_site() -> Site:
    """For a command outside a build, so that it gives what is on that site's pages."""
    site = read_site(nearby_content(), problems := Problems())
    problems.raise_any()
    return site


def setting(key: str, value: object) -> object:
    if key not in KEYS:
        raise UserError(unknown("key", key, [*KEYS, "macros.NAME", *COLOUR_KEYS]))
    if key in LISTS:
        if not (isinstance(value, list) and value and all(isinstance(n, str) for n in value)):
            raise UserError(f"{key}: give a list of one or more {LISTS[key]}.")
        return tuple(dict.fromkeys(value))
    if key in NOTATION:
        return parse_option(key, value, NOTATION)
    if key == "date":
        try:
            return datetime.datetime.fromisoformat(str(value)).date()
        except ValueError:
            raise UserError(f'date: "{value}" will not do. Write it as 2026-11-01.') from None
    pattern, wanted = PATTERNS.get(key, (r"(?s:.*)", "some text"))
    if isinstance(value, list) or not re.fullmatch(pattern, str(value).strip()):
        raise UserError(f'{key}: "{value}" will not do. Give {wanted}.')
    return str(value).strip()


def macro(name: str, body: object) -> str:
    if not re.fullmatch(r"[A-Za-z]+", name):
        raise UserError(f'"{name}" will not do as a macro\'s name. Use only letters.')
    # In double quotes, TOML takes the start of \beta or \text for a control character.
    if not isinstance(body, str) or re.search(r"[\b\t\f\r]|\n[a-z]", body):
        raise UserError(f"{name}: give TeX in single quotes, as in '\\mathbf{{w}}'.")
    return " ".join(body.split())


def colour(key: str, value: object) -> str:
    if not re.fullmatch(r"#([0-9a-f]{3}){1,2}", text := str(value).lower()):
        raise UserError(f'{key}: "{value}" will not do. Write it as "#ec5c9f".')
    return text if len(text) == 7 else re.sub(r"\w", r"\g<0>\g<0>", text)


def themes_with(colours: Mapping[str, str]) -> dict[str, Theme]:
    themes: dict[str, Theme] = {}
    for shade, usual in THEMES.items():
        own = {
            name: colours[key] for name in usual if (key := f"colours.{shade}.{name}") in colours
        }
        themes[shade] = theme = {**usual, **own}
        for name, leader in FOLLOWERS.items():
            if leader in own and name not in own:
                theme[name] = mix(own[leader], theme["paper"], 0.5 if name == "trail" else 0)
    return themes
