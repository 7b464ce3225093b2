"""The files that a packed page's scripts need, compressed. templates/js/unpack.js opens them."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import quote

# Not the system's own table, which differs from machine to machine.
TYPES = {
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mp3": "audio/mpeg",
    ".pdf": "application/pdf",
    **{f".{name}": f"image/{name}" for name in ("png", "gif", "jpeg", "webp", "avif")},
    **{f".{name}": f"video/{name}" for name in ("mp4", "webm")},
    **{f".{name}": f"font/{name}" for name in ("woff", "woff2", "ttf", "otf")},
}

SAFE = ' "<>=/:;,()'


def type_of(name: str) -> str:
    return TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")


def data_address(name: str, data: bytes) -> str:
    """For use between single quotation marks, in HTML or CSS."""
    if name.endswith(".svg"):  # Nearly all of it can stand as it is, which beats base64.
        return f"data:{type_of(name)},{quote(data, SAFE)}"
    return f"data:{type_of(name)};base64,{b64encode(data).decode()}"


def bundled(files: Mapping[str, bytes]) -> str:
    """Each file is cut at its quotation marks, and a piece that comes twice is stored once.

    A figure's themes and layouts, and the runs of a control, share most of their pieces, but too
    far apart for gzip to notice.
    """
    pieces: dict[bytes, int] = {}
    listing = {
        name: [type_of(name), [pieces.setdefault(each, len(pieces)) for each in data.split(b'"')]]
        for name, data in files.items()
    }
    head = json.dumps(listing, separators=(",", ":")).encode()
    return b64encode(gzip.compress(head + b"\n" + b'"'.join(pieces), 6, mtime=0)).decode()
