"""site.toml and words.toml: what the site is called, how it looks, and an author's own words."""

import datetime
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.content.project import nearby_content
from site_builder.content.toml_file import TomlFile
from site_builder.errors import Problems, UserError, listing, unknown
from site_builder.options import NOTATION, parse_option
from site_builder.terminal import note
from site_builder.theme import FOLLOWERS, THEMES, Theme, mix
from site_builder.values import LANGUAGE_TAG
from site_builder.words.catalogue import (
    BLANK,
    ENGLISH,
    FORMS,
    Catalogue,
    flattened,
    is_retired,
    speaking,
    whole,
)
from site_builder.words.sentences import say

COLOURS = "pink", "violet"


def read_words(folder: Path, language: str, problems: Problems) -> Catalogue:
    own: dict[str, str] = {}
    outdated = []
    with problems.at():
        file = TomlFile(folder / "words.toml")
        given = [*flattened(file.data, "")]
        usual = whole(Catalogue()) if given else {}
        for key, text in given:
            with problems.at(file.place(*key.split("."))):
                try:
                    own |= replacements(f"common.{key}" if key in COLOURS else key, text, usual)
                except UserError:
                    if not is_retired(key):
                        raise
                    outdated.append(key)
        if outdated:
            note(
                f"{file.name}: these no longer fit, and were passed over: {listing(outdated)}. "
                "`only-when-wrong words` prints the present ones."
            )
        words = Catalogue(language, tuple(sorted(own.items())))
        common = words.section("common")
        if common["common.number.decimal"] in ("", common["common.number.thousands"]):
            raise UserError(f"{file.name}: decimals need a mark, and thousands another.")
        return words
    return Catalogue(language)


def replacements(key: str, text: object, usual: dict[str, str]) -> dict[str, str]:
    """One sentence in place of a counted one stands for all its forms."""
    stem, _, form = key.rpartition(".")
    counted = f"{key}.other" in usual
    model = f"{key}.other" if counted else key
    if model not in usual and form in FORMS:  # A form that English lacks, such as "few".
        model = f"{stem}.other"
    if model not in usual:
        advice = "`only-when-wrong words` lists them."
        raise UserError(f"{unknown('word', key, usual, offer=False)} {advice}")
    if not isinstance(text, str):
        raise UserError(f"{key}: give some text, in quotes.")
    blanks = {*BLANK.findall(usual[model]), *(["count"] if model.endswith(".other") else [])}
    if not key.startswith("common."):
        blanks |= {*COLOURS, *(colour.title() for colour in COLOURS)}
    for blank in BLANK.findall(text):
        if blank not in blanks:
            offer = f"It may use {listing(sorted(blanks))}." if blanks else "It has none."
            raise UserError(f"{key}: there is no blank {{{blank}}}. {offer}")
    return dict.fromkeys((f"{key}.one", f"{key}.other") if counted else (key,), text)


def advise_on(words: Catalogue) -> None:
    if not words.bundled and not words.own:
        note(
            f'No words are bundled for "{words.language}", so only numbers and dates follow it. '
            "Save what `only-when-wrong words` prints as content/words.toml, and translate that."
        )


def as_toml(words: Catalogue) -> str:
    """All of them, as a words.toml. A string in JSON is one in TOML too."""
    sections: dict[str, list[str]] = {}
    for key, text in whole(words).items():
        section, _, name = key.partition(".")
        quoted = json.dumps(text, ensure_ascii=False)
        sections.setdefault(section, []).append(f"{name} = {quoted}\n")
    return "\n".join(f"[{section}]\n{''.join(lines)}" for section, lines in sections.items())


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
    words: Catalogue = (
        ENGLISH  # From its language, notation and words.toml. It is no key of site.toml.
    )


LISTS = {
    "menu": 'pages, as ["index.md", "week-2.md"]',
    "playground_menu": 'scenarios, as ["gap", "xor"]',
}
PATTERNS = {
    "language": (LANGUAGE_TAG, 'a language tag, such as "en" or "pt-BR"'),
    "base_url": (r"(https?://[^\s?#]+)?", "an address that starts with https://"),
    "back_link": (r"(https?://\S+|[^\s:]*)", "an address or a relative path"),
}


def read_site(folder: Path, problems: Problems) -> Site:
    settings: dict[str, Any] = {}
    with problems.at():
        file = TomlFile(folder / "site.toml")
        for key, value in file.data.items():
            with problems.at(file.place(key)):
                reader = {"colours": read_colours, "macros": read_macros}.get(key)
                settings[key] = reader(file, value, problems) if reader else setting(key, value)
    if settings.get("base_url"):
        settings["base_url"] = settings["base_url"].rstrip("/") + "/"
    words = read_words(folder, settings.get("language") or "en", problems)
    words = words.in_notation(settings.get("notation"))
    with speaking(words):
        usual = {"title": say("page.untitled"), "back_label": say("page.back_label")}
    given: dict[str, Any] = usual | {key: value for key, value in settings.items() if value}
    return Site(**given, words=words)


def nearby_site() -> Site:
    """For a command outside a build, so that it gives what is on that site's pages."""
    site = read_site(nearby_content(), problems := Problems())
    problems.raise_any()
    return site


def setting(key: str, value: object) -> object:
    if key not in (keys := Site._fields[:-1]):
        raise UserError(unknown("key", key, keys))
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
    if isinstance(value, dict | list) or not re.fullmatch(pattern, str(value).strip()):
        raise UserError(f'{key}: "{value}" will not do. Give {wanted}.')
    return str(value).strip()


def read_macros(file: TomlFile, table: object, problems: Problems) -> dict[str, str]:
    if not isinstance(table, dict):
        raise UserError("macros go in a table named [macros], as in `w = '\\mathbf{w}'`.")
    macros = {}
    for name, body in table.items():
        with problems.at(file.place("macros", name)):
            if not re.fullmatch(r"\\?[A-Za-z]+", name):
                raise UserError(f'"{name}" will not do as a macro\'s name. Use only letters.')
            # In double quotes, TOML takes the start of \beta or \text for a control character.
            if not isinstance(body, str) or re.search(r"[\b\t\f\r]|\n[a-z]", body):
                raise UserError(f"{name}: give TeX in single quotes, as in '\\mathbf{{w}}'.")
            macros[name.removeprefix("\\")] = " ".join(body.split())
    return macros


def read_colours(file: TomlFile, table: object, problems: Problems) -> dict[str, Theme]:
    if not isinstance(table, dict) or not all(isinstance(v, dict) for v in table.values()):
        raise UserError("colours go in a table named [colours.light] or [colours.dark].")
    themes = {name: dict(theme) for name, theme in THEMES.items()}
    for theme, colours in table.items():
        if theme not in themes:
            problems.add(file.place("colours", theme), unknown("theme", theme, themes))
            continue
        for name, value in colours.items():
            place = file.place("colours", theme, name)
            if name not in themes[theme]:
                problems.add(place, unknown("colour", name, themes[theme]))
            elif not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", str(value)):
                problems.add(place, f'{name}: "{value}" will not do. Write it as "#ec5c9f".')
            else:
                digits = value[1:] if len(value) == 7 else "".join(2 * c for c in value[1:])
                themes[theme][name] = f"#{digits.lower()}"
        for name, leader in FOLLOWERS.items():
            if leader in colours and name not in colours:
                paper = 0.5 if name == "trail" else 0
                themes[theme][name] = mix(themes[theme][leader], themes[theme]["paper"], paper)
    return dict(themes)
