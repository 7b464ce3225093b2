"""Checks the links that an author wrote, and finds the files that they lead to."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urljoin

from site_builder.errors import Problems, UserError, unknown
from site_builder.files import inside
from site_builder.options import GENERATORS, OPTIONS, Option, parse_option

ADDRESS = re.compile(
    r"""(\s(?:href|src|srcset|poster|data)=)(["']?)((?<=")[^"]*|(?<=')[^']*|[^\s>]+)\2""", re.I
)
HOST_FILES = "CNAME", ".nojekyll", "robots.txt"  # Published though no page links to them.
LINK_OPTIONS = OPTIONS | {
    "step": Option("integer", "", 0, 10**9),
    "checked": Option("integer", "", 0, 10**12),
    **dict.fromkeys(("scenario", "view"), Option("text", "")),
}


class Link(NamedTuple):
    place: str
    written: str
    target: str  # From the root of the site.
    fragment: str


def relink(html: str, page: str, place_of: Callable[[str], str]) -> tuple[str, list[Link]]:
    """Points links to Markdown files at their pages, and lists the links within the site."""
    links = []

    def relinked(written: str) -> str:
        if re.match(r"(?!javascript:|file:)[a-z][a-z0-9+.-]+:|//|#fnref|#top$", written, re.I):
            return written
        address = re.sub(r"^([^#?]*)\.md(?=$|[#?])", r"\1.html", written.replace("\\", "/"))
        # From disk, a link to a folder would show a list of files.
        address = re.sub(r"^([^#?]*/)(?=$|[#?])", r"\1index.html", address)
        path, _, fragment = address.partition("#")
        path = unquote(path.partition("?")[0])
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
        links.append(Link(place_of(written), written, target, fragment))
        return address

    return with_addresses(html, relinked), links


def rooted(html: str, page: str) -> str:
    """HTML from `page`, with its links rewritten for a page at the root of the site."""
    return with_addresses(str(html), partial(urljoin, page))


def with_addresses(html: str, change: Callable[[str], str]) -> str:
    def attribute(match: re.Match[str]) -> str:
        # A srcset lists addresses, each perhaps followed by a size.
        each = r"(^\s*|,\s*)([^\s,]+)" if "srcset" in match[1].lower() else r"^()(.+)"
        value = re.sub(each, lambda part: part[1] + change(part[2]), unescape(match[3]))
        return f'{match[1]}"{escape(value)}"'

    return re.sub(r"<\w+\s[^<>]*>", lambda tag: ADDRESS.sub(attribute, tag[0]), html)


def follow(
    links: list[Link],
    made: list[str],
    pages: dict[str, str],
    scenarios: Collection[str],
    content: Path,
    problems: Problems,
) -> dict[str, bytes]:
    """Checks every link, and returns the author's own files that are to be published."""
    own = {n: inside(content, n).read_bytes() for n in HOST_FILES if (content / n).is_file()}
    targets, names = {link.target for link in links if link.fragment}, set(made)
    anchors = {page: anchors_in(pages[page]) for page in targets & pages.keys()}
    for link in links:
        with problems.at(link.place):
            if link.target in names and (content / link.target).is_file():
                raise UserError(f'the build makes its own "{link.target}". Rename yours.')
            if link.target not in names and link.target not in own:
                own[link.target] = linked_file(link, content, made)
            check_fragment(link, anchors, scenarios)
    return own


def linked_file(link: Link, content: Path, site: Collection[str]) -> bytes:
    if link.target.startswith("/"):
        raise UserError(f'"{link.written}" would break under a sub-path. Write it without the "/".')
    path = inside(content, link.target)
    # Comparing names catches a wrong case of letters, which only some disks forgive.
    if not path.is_file() or path.name not in (each.name for each in path.parent.iterdir()):
        own = [p.relative_to(content).as_posix() for p in content.rglob("*.*") if p.suffix != ".md"]
        advice = unknown("file", link.target, [*site, *sorted(own)], offer=False)
        raise UserError(f'broken link "{link.written}": {advice}')
    return path.read_bytes()


def check_fragment(
    link: Link, anchors: Mapping[str, list[str]], scenarios: Collection[str]
) -> None:
    if "=" in link.fragment and link.target in ("playground.html", "index.html"):
        for key, value in parse_qsl(link.fragment, keep_blank_values=True):
            if key == "scenario" and value not in scenarios and value not in GENERATORS:
                raise UserError(unknown("scenario", value, scenarios))
            if key != "data":
                parse_option(key, value, LINK_OPTIONS)
    elif link.fragment and link.target in anchors:
        anchor = unquote(link.fragment)
        if anchor not in anchors[link.target]:
            advice = unknown("anchor", anchor, anchors[link.target])
            raise UserError(f'broken link "{link.written}": {advice}')


def anchors_in(html: str) -> list[str]:
    return [unescape(name) for name in re.findall(r"""<\w[^<>]*?\sid=["']([^"']*)""", html)]
