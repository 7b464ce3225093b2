"""words.toml: an author's own words, in place of the bundled ones."""

import json
from pathlib import Path

from site_builder.content.toml_file import TomlFile
from site_builder.errors import Problems, UserError, listing, unknown
from site_builder.terminal import note
from site_builder.words.catalogue import (
    BLANK,
    FORMS,
    Catalogue,
    flattened,
    is_retired,
    whole,
)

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
