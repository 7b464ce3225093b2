"""A folder of pictures as one string of bytes, so that it can be held and hashed like a file."""

import io
import re
import zipfile
from pathlib import Path

from site_builder import limits
from site_builder.errors import UserError
from site_builder.files import composed, files_in, inside, shown

# HEIC cannot be read, but must be refused rather than skipped.
PICTURE = r".+/.+\.(png|jpe?g|jfif|gif|bmp|tiff?|webp|avif|p[bgpn]m|hei[cf])"
LITTER = "thumbs.db", "desktop.ini", "__macosx"


def is_picture(name: str) -> bool:
    """Whether it is one, and lies in a class's folder."""
    return re.fullmatch(PICTURE, name, re.IGNORECASE) is not None


def packed(folder: Path) -> bytes:
    """A ZIP archive that depends only on names and contents. Other files are only named."""
    names = [*files_in(folder)]
    names = [name for name in names if set(LITTER).isdisjoint(name.lower().split("/"))]
    pictures = {name: inside(folder, name) for name in names if is_picture(name)}
    if sum(path.stat().st_size for path in pictures.values()) > limits.FOLDER_BYTES:
        raise UserError(
            f"{shown(folder)}: the limit for a folder of pictures is "
            f"{limits.FOLDER_BYTES // 10**6} MB. Use smaller copies of them."
        )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(names, key=as_people_sort):
            entry = zipfile.ZipInfo(composed(name))
            archive.writestr(entry, pictures[name].read_bytes() if name in pictures else b"")
    return data.getvalue()


def as_people_sort(name: str) -> tuple[str, str]:
    """2.png comes before 10.png."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.lower()), name
