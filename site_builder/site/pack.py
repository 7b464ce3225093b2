"""A page as one file that works offline, with all that it would fetch inside it."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import partial
from mimetypes import MimeTypes
from urllib.parse import quote, urljoin, urlsplit

from lxml.html import document_fromstring, tostring

from site_builder.errors import listing
from site_builder.markup.tree import Tree, element
from site_builder.pages.assets import ON_DEMAND
from site_builder.pages.context import PLAYGROUND
from site_builder.pages.downloads import drawn_from
from site_builder.pages.links import target_of
from site_builder.pages.playground import SCRIPT, Playground, names_points
from site_builder.pages.scripts import script
from site_builder.pages.templates import Templates

SAFE = ' "<>=/:;,()'
TYPES = MimeTypes()  # Python's own table. That of Windows may call a script plain text.
TYPES.types_map[True].update({f".{end}": f"font/{end}" for end in ("woff", "woff2", "ttf", "otf")})


def type_of(name: str) -> str:
    return TYPES.guess_type(name, strict=False)[0] or "application/octet-stream"


def bundled(files: Mapping[str, bytes]) -> str:
    """Each file is cut at its quotation marks, and a piece that comes twice is stored once.

    A figure's themes and layouts, and the runs of a control, share most of their pieces, but too
    far apart for gzip to notice.
    """
    pieces: dict[bytes, int] = {}
    index = {
        name: [type_of(name), [pieces.setdefault(each, len(pieces)) for each in data.split(b'"')]]
        for name, data in files.items()
    }
    head = json.dumps(index, separators=(",", ":")).encode()
    return b64encode(gzip.compress(head + b"\n" + b'"'.join(pieces), 6, mtime=0)).decode()


FACE = re.compile(r"@font-face\s*\{[^}]*\}")
FAMILIES = {  # And what uses each.
    "STIX Two Math": "//math",
    "STIX Two Math R": "//math[contains(@class, 'rich')]",  # Rich, and Rare.
    "Literata": "/html/body[@class]",
}
ADDRESS = re.compile(r"""url\(\s*(?!["']?data:)["']?([^"')]+)["']?\s*\)""")


def is_needed(face: str, letters: set[int], unused: set[str]) -> bool:
    """Not a font of an `unused` family, nor one that has none of the letters."""
    ranges = re.findall(r"(?i)U\+([0-9a-f]+)(?:-([0-9a-f]+))?", face)
    spans = [range(int(low, 16), int(high or low, 16) + 1) for low, high in ranges]
    has_any = not spans or any(letter in span for span in spans for letter in letters)
    return has_any and not any(family in face for family in unused)


# What serves only readers without scripts, or other sites, and would outweigh all the rest.
LEFT_OUT = "//*[@class='moving' or @class='hold'] | //link[@rel='preload']"
# The social preview, the figure page's text for an iframe, and the ways to the site's other pages.
NEEDS_A_HOST = (
    "//meta[@property='og:image'] | //*[@class='snippet'][.//*[@data-folder='./']]"
    " | //*[@class='menu' or @class='pager' or @class='onward' or @class='more']"
)
FETCHED = "//@src | //@poster | //object/@data | //link[@rel='stylesheet']/@href"
# Where a link that leads nowhere would be a stray word.
FURNITURE = "ancestor::nav | ancestor::*[@class='links']"
EMBEDDED = "embedded-file:"


class Packer:
    def __init__(
        self,
        files: Mapping[str, bytes],
        page: str,
        templates: Templates,
        base_url: str = "",
        playground: Playground | None = None,
    ) -> None:
        self.files, self.page, self.folder = dict(files), page, posixpath.dirname(page) or "."
        self.templates, self.base_url = templates, base_url
        self.playground, self.tree = playground, document_fromstring(files[page].decode())
        self.carried: dict[str, bytes] = {}  # What goes into the bundle.
        self.embedded: list[str] = []  # What stands in the page itself.
        self.unlinked: list[str] = []  # The words of each link that now leads nowhere.
        self.remote: list[str] = []  # The addresses of what it still fetches.
        if playground:
            is_live = bool(self.tree.find_class("playground"))
            self.files[SCRIPT] = playground.script(page if is_live else None)

    def left_out(self) -> list[str]:
        """Sentences for the author, once it is packed."""
        links, remote = (listing(dict.fromkeys(each), 99) for each in (self.unlinked, self.remote))
        advice = "Set `base_url` in site.toml, and they will lead to your site."
        notes = {
            links: f"Left out these links, which lead beyond this file: {links}. {advice}",
            remote: f"Left out what is on other hosts, so it needs the network: {remote}.",
        }
        return [sentence for named, sentence in notes.items() if named]

    def packed(self) -> bytes:
        tree = self.tree
        tree.set("data-packed", self.folder)
        for node in tree.xpath(LEFT_OUT if self.base_url else f"{LEFT_OUT} | {NEEDS_A_HOST}"):
            node.drop_tree()
        self.remote += [each for each in tree.xpath(FETCHED) if urlsplit(each).netloc]
        for link in tree.xpath("//a[@href]"):
            self.relink(link)
        self.embed_frames()
        self.embed_pictures()
        for name in ON_DEMAND if tree.find_class("playground") else ():
            # After the site's data, and before the script that may want it at once.
            address = posixpath.relpath(f"assets/{name}.js", self.folder)
            tree.xpath("//script[@src]")[0].addnext(element("script", src=address))
        for node in tree.xpath("//script[@src]"):
            self.carry(node, "src")
        # The scripts that the page loads on demand are named in its data attributes.
        data = " ".join(tree.xpath("//@*[starts-with(name(), 'data-')]"))
        names = map(self.file_at, re.findall(r"""[^\s"'=,]+\.js\b""", data))
        self.carried |= {name: self.files[name] for name in names if name}
        self.embed_styles()
        bundle = element("script", bundled(self.carried), type="application/gzip", id="packed")
        tree.body.extend([bundle, element("script", script(self.templates, "js/unpack.js"))])
        html: str = tostring(tree, encoding="unicode", doctype="<!doctype html>")
        # lxml would escape an address into one half as long again.
        html = re.sub(f'"{EMBEDDED}(\\d+)"', lambda m: self.quoted(self.embedded[int(m[1])]), html)
        return html.replace("</source>", "").encode()

    def quoted(self, name: str) -> str:
        """The file as an address, in single quotation marks for HTML or CSS."""
        if name.endswith(".svg"):  # Nearly all of it can stand as it is, which beats base64.
            return f"'data:{type_of(name)},{quote(self.files[name], SAFE)}'"
        return f"'data:{type_of(name)};base64,{b64encode(self.files[name]).decode()}'"

    def file_at(self, address: str, start: str = "") -> str | None:
        """The site's file that an address leads to, from the page or from the file `start`."""
        name = target_of(address, start or self.page)
        return name if name in self.files and urlsplit(address).path else None

    def carry(self, node: Tree, attribute: str) -> None:
        """The attribute gets its address once the bundle is open."""
        first = re.sub(r"[\s,].*", "", node.get(attribute)) if attribute == "srcset" else None
        if name := self.file_at(first or node.get(attribute)):
            self.carried[name] = self.files[name]
            del node.attrib[attribute]
            node.set(f"data-packed-{attribute}", name)

    def relink(self, link: Tree) -> None:
        address = link.get("href")
        parts, name = urlsplit(address), self.file_at(address)
        if parts.scheme or parts.netloc or not parts.path:
            return
        if name == self.page:
            link.set("href", f"#{parts.fragment}")
            link.attrib.pop("target", None)
        elif name and not name.endswith(".html") and not link.xpath(FURNITURE):
            link.set("download", link.get("download") or posixpath.basename(name))
            link.set("href", posixpath.relpath(drawn_from(name, self.files) or name, self.folder))
            self.carry(link, "href")
        elif self.base_url:
            online = partial(urljoin, self.base_url + quote(self.page))
            link.set("href", online(address))
            if leads := json.loads(link.get("data-leads", "[]")):  # One for each run of a figure.
                link.set("data-leads", json.dumps([each and online(each) for each in leads]))
        else:
            self.unlinked.append(" ".join(link.text_content().split()) or address)
            link.drop_tree() if link.xpath(FURNITURE) else link.drop_tag()

    def embed_frames(self) -> None:
        """A page in an iframe is packed too. It cannot in turn hold the page around it."""
        others = {name: data for name, data in self.files.items() if name != self.page}
        for frame in self.tree.xpath("//iframe[@src]"):
            if (name := self.file_at(frame.get("src")) or "") in others and name.endswith(".html"):
                fragment = urlsplit(frame.attrib.pop("src")).fragment
                inner = Packer(others, name, self.templates, self.base_url, self.playground)
                if self.playground and name == PLAYGROUND:
                    # It holds what this page shows, and not the runs of the whole site.
                    [board] = inner.tree.find_class("playground")
                    start = "" if names_points(fragment) else board.get("data-setup")
                    board.set("data-setup", start)
                    inner.files[SCRIPT] = self.playground.script(self.page, start)
                frame.set("data-fragment", fragment)
                frame.set("data-packed-src", name)
                self.carried[name] = inner.packed()
                self.unlinked += inner.unlinked
                self.remote += inner.remote

    def embed_pictures(self) -> None:
        """Each picture once as it is, for readers without scripts. Its other forms are bundled."""
        for form in self.tree.xpath("//*[@data-film]//*[self::source or @class='paper']"):
            form.drop_tag()  # The canvas over it has every theme and layout.
        for node in self.tree.xpath("//img[@src] | //link[@rel='icon']"):
            attribute = "src" if node.tag == "img" else "href"
            if (name := self.file_at(node.get(attribute))) and name not in self.embedded:
                node.set(attribute, f"{EMBEDDED}{len(self.embedded)}")
                self.embedded.append(name)
        for attribute in ("src", "srcset", "poster", "data"):
            for node in self.tree.xpath(f"//*[not(self::script)][@{attribute}]"):
                self.carry(node, attribute)

    def embed_styles(self) -> None:
        scripts = b"".join(data for name, data in self.carried.items() if name.endswith(".js"))
        code = scripts.decode(errors="ignore")
        letters = {*map(ord, self.tree.text_content() + code)}
        letters |= {int(number, 16) for number in re.findall(r"\\u([0-9a-f]{4})", code)}  # JSON's.
        unused = {family for family, users in FAMILIES.items() if not self.tree.xpath(users)}
        for link in self.tree.xpath("//link[@rel='stylesheet']"):
            if sheet := self.file_at(link.get("href")):
                css = self.files[sheet].decode()
                css = FACE.sub(lambda face: face[0] * is_needed(face[0], letters, unused), css)
                css = ADDRESS.sub(partial(self.embedded_in, sheet), css).replace("</", "<\\/")
                link.getparent().replace(link, element("style", css))

    def embedded_in(self, sheet: str, url: re.Match[str]) -> str:
        name = self.file_at(url[1], sheet)
        return f"url({self.quoted(name)})" if name else url[0]
