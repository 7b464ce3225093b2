"""The colours. Marks and stylesheets name them; only this file and site.toml give values."""

from collections.abc import Mapping

Theme = Mapping[str, str]

THEMES: dict[str, Theme] = {
    "light": {
        "paper": "#fdfbf7",
        "panel": "#f4f0e8",
        "grid": "#e4dfd6",
        "faint": "#b9b2bd",
        "muted": "#675f72",
        "ink": "#241f2e",
        "pink": "#ec5c9f",
        "pink-text": "#b81d68",
        "violet": "#4c1d95",
        "violet-text": "#4c1d95",
        "violet-wash": "#7c3aed",
        "line": "#d96c00",
        "line-text": "#a04e00",
        "trail": "#f0bd88",
        "ring": "#c1121f",
        "teal": "#00796b",
        "olive": "#7d7400",
        "blue": "#1f6fd0",
        "brown": "#6b3d1e",
        "green": "#2e7d1a",
        "slate": "#566270",
        "plum": "#8e1a7d",
        "navy": "#0b3350",
        "goal": "#08756f",
    },
    "dark": {
        "paper": "#16131f",
        "panel": "#211d2e",
        "grid": "#332e44",
        "faint": "#5f5873",
        "muted": "#aba4bb",
        "ink": "#efebf6",
        "pink": "#ffb3d4",
        "pink-text": "#ffb3d4",
        "violet": "#8257f0",
        "violet-text": "#b49cfb",
        "violet-wash": "#8257f0",
        "line": "#ffa033",
        "line-text": "#ffa033",
        "trail": "#7a512b",
        "ring": "#ff4d4d",
        "teal": "#2fc4ae",
        "olive": "#e3dc5a",
        "blue": "#62b0ff",
        "brown": "#c08a5e",
        "green": "#7fd957",
        "slate": "#9aa8b8",
        "plum": "#e06fd0",
        "navy": "#c4ecff",
        "goal": "#52d6c5",
    },
}

# A colour that a site leaves alone follows one that it changes.
FOLLOWERS = {
    "pink-text": "pink",
    "violet-text": "violet",
    "violet-wash": "violet",
    "line-text": "line",
    "trail": "line",
}


def text_colour(colour: str) -> str:
    """The shade of a mark's colour that is made to be read, where it needs one."""
    return f"{colour}-text" if f"{colour}-text" in THEMES["light"] else colour


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()
