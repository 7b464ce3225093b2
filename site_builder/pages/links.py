"""Checks the links that an author wrote, and finds the files that they lead to."""

import posixpath
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urljoin

from site_builder.content.scenarios import LIVE_GENERATORS, LIVE_OPTIONS, LIVE_RULES, runs_live
from site_builder.errors import UserError, unknown
from site_builder.files import composed, files_in, inside
from site_builder.jobs.cache import Blob
from site_builder.markup.tree import (
    Tree,
    as_excerpt,
    change_addresses,
    inner_html,
    line_of,
    tree_of,
)
from site_builder.options import OPTIONS, parse_option
from site_builder.pages.context import ESSAY, PLAYGROUND, Context
from site_builder.values import Option

HOST_FILES = "CNAME", ".nojekyll", "robots.txt"  # Published though no page links to them.
LINK_OPTIONS = LIVE_OPTIONS | {
    "rule": OPTIONS["rule"]._replace(choices=LIVE_RULES),
    "step": Option("integer", "", 0, 10**9),
    "checked": Option("integer", "", 0, 10**12),
    **dict.fromkeys(("scenario", "view"), Option("text", "")),
}


class Link(NamedTuple):
    place: str
    written: str
    target: str  # From the root of the site.
    fragment: str

    @property
    def is_setup(self) -> bool:
        """Its fragment is for a playground."""
        return "=" in self.fragment and self.target in (PLAYGROUND, ESSAY)


def relink(body: Tree, page: str, file: str) -> list[Link]:
    """Points links to Markdown files at their pages, and lists the links within the site."""
    links = []

    def relinked(written: str, node: Tree) -> str:
        if (target := target_of(written, page)) is None:
            return written
        fragment = written.partition("#")[2]
        links.append(Link(f"{file}:{line_of(node)}", unquote(written), target, fragment))
        return as_published(written)

    change_addresses(body, relinked)
    return links


def as_published(written: str) -> str:
    address = re.sub(r"\\|%5C", "/", written)
    path = re.split("[#?]", address)[0]
    if (name := composed(unquote(path))) != unquote(path):  # A host would tell é from e + accent.
        address = quote(name) + address.removeprefix(path)
    address = re.sub(r"^([^#?]*)\.md(?=$|[#?])", r"\1.html", address)
    # From disk, a link to a folder would show a list of files.
    return re.sub(r"^([^#?]*/)(?=$|[#?])", r"\1index.html", address)


def target_of(written: str, page: str) -> str | None:
    """From the root of the site. None for an address that is not ours to check."""
    if re.match(r"(?!javascript:|file:)[a-z][a-z0-9+.-]+:|//|#top$", written, re.IGNORECASE):
        return None
    path = unquote(re.split("[#?]", as_published(written))[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page


def root_of(page: str) -> str:
    """The way from a page back to the root of the site."""
    return "../" * page.count("/")


def rooted(html: str, page: str) -> str:
    """HTML from `page`, with its links rewritten for a page at the root of the site."""
    part = as_excerpt(tree_of(html))
    change_addresses(part, lambda address, _: urljoin(page, address))
    return inner_html(part)


def follow(
    links: list[Link],
    made: list[str],
    anchors: Mapping[str, list[str]],  # Of each page.
    drafts: Collection[str],
    context: Context,
) -> dict[str, bytes]:
    """Checks every link, and returns the author's own files that are to be published."""
    content, names = context.project.content, set(made)
    own = {n: inside(content, n).read_bytes() for n in HOST_FILES if (content / n).is_file()}
    for link in links:
        with context.problems.at(link.place):
            if link.target in drafts:
                advice = "Take out the link, or that page's `draft: true`."
                raise UserError(f'"{link.written}" is a draft, so it is not published. {advice}')
            if link.target in names and (content / link.target).is_file():
                raise UserError(f'the build makes its own "{link.target}". Rename yours.')
            if link.target not in names and link.target not in own:
                own[link.target] = linked_file(link, content, made)
            anchor, known = unquote(link.fragment), anchors.get(link.target)
            if link.is_setup:
                check_setup(link.fragment, context)
            elif anchor and known is not None and anchor not in known:
                raise UserError(f'broken link "{link.written}": {unknown("anchor", anchor, known)}')
    return own


def linked_file(link: Link, content: Path, site: Collection[str]) -> bytes:
    if link.target.startswith("/"):
        raise UserError(f'"{link.written}" would break under a sub-path. Write it without the "/".')
    if link.target.lower().endswith(".md"):  # Its comments, at least, are private.
        raise UserError(f'"{link.written}" would publish a page\'s source. End it with ".md".')
    path = inside(content, link.target)
    # Comparing names catches a wrong case of letters, which only some disks forgive.
    if not path.is_file() or path.name not in (each.name for each in path.parent.iterdir()):
        own = [name for name in files_in(content) if not name.endswith(".md")]
        advice = unknown("file", link.target, [*site, *sorted(own)], offer=False)
        raise UserError(f'broken link "{link.written}": {advice}')
    return path.read_bytes()


def check_setup(fragment: str, context: Context) -> None:
    for key, value in parse_qsl(fragment, keep_blank_values=True):
        if key == "scenario":
            if value not in context.scenarios and value not in LIVE_GENERATORS:
                raise UserError(unknown("scenario", value, context.scenarios))
            if (found := context.scenarios.get(value)) and not runs_live(found.options):
                raise UserError(f'the playground cannot run "{value}". Show it as an `animation`.')
        elif key != "data":
            parse_option(key, value, LINK_OPTIONS)


class Ends(NamedTuple):
    """Where links may lead on a finished page, and the files that it offers to download."""

    anchors: list[str]
    downloads: list[str]


def ends_of(page: str, html: Blob) -> Ends:
    tree = tree_of(html.data.decode())
    offered = (target_of(address, page) for address in tree.xpath("//a[@download]/@href"))
    return Ends([*map(str, tree.xpath("//@id | //a/@name"))], [*filter(None, offered)])
