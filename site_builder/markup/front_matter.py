"""Settings at the top of a page: YAML between lines of `---`, or TOML between lines of `+++`."""

import re
import tomllib
from difflib import get_close_matches
from typing import Any

from site_builder.markup.parsed import FrontMatter, Problem
from site_builder.markup.spans import COMMENT, without_comments

ABOVE = rf"\A(?>[\s\u200b\ufeff]|{COMMENT})*+"  # Nothing that a reader would see.
FRONT = re.compile(
    rf"{ABOVE}(?P<fence>---|\+\+\+)[ \t]*\n(?P<settings>.*?)^(?:(?P=fence)|\.\.\.)[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
# A deck may start with a rule, so front matter is known by its first setting.
FIRST_SETTING = re.compile(
    r"""(?:\s*^[ \t]*#.*\n)*?\s*["']?(?:[\w-]+|[a-z]+ [a-z]+)["']? *:""", re.MULTILINE
)
# `title: Part 1: Lines` is not YAML, but there is no doubt what it means.
UNQUOTED = re.compile(r"""^([\w-]+):[ \t]+([^\s"'\[{|>#].*: .*)$""", re.MULTILINE)
ANSWERS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Any `key: value` or `key = value` with nothing else on its line but fences, braces or a remark.
SETTING = re.compile(
    r"""(?:^(?:<!--|[-+]{3,})?|[{,](?= *"))[ \t]*["']?(?P<key>\w[\w-]*)["']? *[:=] *["']?"""
    r"""(?P<value>\w+)["']?(?=[ \t]*(?:$|[,}#]|--|\+\+))""",
    re.MULTILINE,
)
FENCED = re.compile(r"^[ \t]*(```+|~~~+).*?^[ \t]*\1", re.MULTILINE | re.DOTALL)
YES, NO = ("true", "yes", "on", "1", "ja"), ("false", "no", "off", "0", "nein")
# The values with which authors, and other tools, keep a page private.
HIDING = {
    **dict.fromkeys(["draft", "entwurf", "private", "unpublished"], YES),
    "published": NO,
    "status": ("draft", "entwurf", "private"),
}


class UnreadableError(Exception):
    """Its arguments are a line, counted from the first setting, and the cause."""


def split_front_matter(text: str) -> tuple[FrontMatter, str, list[Problem]]:
    """Blank lines take its place, so that the rest keeps its line numbers."""
    front, rest, problems = read_front_matter(text)
    return front, rest, problems if problems or front.draft else signs_of_a_draft(text)


def signs_of_a_draft(text: str) -> list[Problem]:
    """Settings that would hide the page if they were spelled or placed right."""
    text, problems = FENCED.sub(lambda code: "\n" * code[0].count("\n"), text), []
    top = top_of(text)
    for found in SETTING.finditer(text):
        line = text.count("\n", 0, found.start()) + 1
        keys = get_close_matches(found["key"].lower(), HIDING, n=1, cutoff=0.8)
        is_code = found.start() > len(top) and found[0].startswith(("    ", "\t"))
        if keys and found["value"].lower() in HIDING[keys[0]] and not is_code:
            message = (
                f"is this page a draft? `{found['key']}` does not hide it here. If it is, start "
                "the file with `draft: true` between two lines of `---`. If not, remove this line."
            )
            problems.append(Problem(line, message))
    return problems


def idle_settings(text: str, front: FrontMatter) -> list[Problem]:
    """Those that are nearly ours. They may be another tool's, and so are no errors."""
    unset = [
        key for key in ("title", "subtitle", "short_title", "slides") if not getattr(front, key)
    ]
    doubts = []
    for line, written in enumerate(top_of(text).split("\n"), 1):
        if found := re.fullmatch(r"([\w -]+?) *[:=] *(\w.*?|[\"'].*\w.*?) *", written):
            for key in get_close_matches(found[1].lower(), unset, n=1, cutoff=0.8):
                if key != "slides" or found[2].lower() in YES:
                    advice = f"Write `{key}: {found[2]}`, between two lines of `---` at the top."
                    doubts.append(Problem(line, f"`{found[1]}` has no effect here. {advice}"))
    return doubts


def top_of(text: str) -> str:
    """Its front matter, or else its first paragraph."""
    top = FRONT.match(text) or re.match(r"\s*(?:.+\n?)*", text)
    return top[0] if top else ""


def read_front_matter(text: str) -> tuple[FrontMatter, str, list[Problem]]:
    found = FRONT.match(text)
    if not found and (unclosed := re.match(r"\s*(---|\+\+\+)[ \t]*\n[a-z_-]+ *[:=]", text)):
        message = f"this front matter has no closing line of {unclosed[1]}."
        return FrontMatter(), text, [Problem(text.count("\n", 0, unclosed.start(1)) + 1, message)]
    if not found or not is_front_matter(found["settings"], found["fence"]):
        return FrontMatter(), text, []
    rest = "\n" * found[0].count("\n") + text[found.end() :]
    try:
        return front_matter_of(found["settings"].replace("\xa0", " "), found["fence"]), rest, []
    except UnreadableError as error:
        line = text.count("\n", 0, found.start("settings")) + error.args[0]
        return FrontMatter(), rest, [Problem(line, f"in the front matter, {error.args[1]}")]


def is_front_matter(source: str, fence: str) -> bool:
    if fence == "+++" or re.search(r"""(?m)^["']?(?:(?i:draft)|published|title)["']? *:""", source):
        return True
    # In YAML, a slide's heading would be a comment, and its `Notes:` a setting.
    is_slide = re.match(r"\s*#.*\n\s*[A-Z]\w*: ", source)
    return bool(FIRST_SETTING.match(source)) and not is_slide


def front_matter_of(source: str, fence: str) -> FrontMatter:
    settings = read_yaml(source) if fence == "---" else read_toml(source)
    values = {str(key).lower(): str(value).strip() for key, value in settings.items()}

    def answer(key: str, default: bool) -> bool:
        if (given := values.get(key, str(default))).lower() not in ANSWERS:
            line = re.split(rf"""(?im)^["' ]*{key}["' ]*[:=]""", source)[0].count("\n") + 1
            raise UnreadableError(line, f'{key}: "{given}" will not do. Give true or false.')
        return ANSWERS[given.lower()]

    def words(key: str) -> str:
        return " ".join(without_comments(values.get(key, "")).split())

    is_draft = answer("draft", False) or not answer("published", True)
    # In a page from another tool, `slides` may name a file.
    is_answer = get_close_matches(values.get("slides", "").lower(), ANSWERS, cutoff=0.7)
    is_deck = answer("slides", False) if is_answer else None
    return FrontMatter(words("title"), is_draft, is_deck, words("subtitle"), words("short_title"))


def read_yaml(source: str) -> dict[str, Any]:
    import yaml

    source = re.sub(r"^([\w-]+):(?=\S)", r"\1: ", source, flags=re.MULTILINE)
    source = UNQUOTED.sub(lambda m: "{}: '{}'".format(m[1], m[2].replace("'", "''")), source)
    try:
        settings = yaml.load(source.expandtabs(2), yaml.BaseLoader)  # Every value stays text.
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "scanning" in str(error.context) else error.problem_mark
        raise UnreadableError(mark.line + 1 if mark else 1, f"{error.problem}.") from None
    except (yaml.YAMLError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise UnreadableError(1, "each line must read `key: value`.")
    return settings


def read_toml(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.search(r"\d+", place)
        raise UnreadableError(int(line[0]) if line else 1, f"{cause.lower()}.") from None
