"""The files that the Add page sends in one request.

The body is one line of JSON, [[path, size], ...], and then the files end to end. Unlike a multipart form, that keeps
their folders, and a table can come with thousands of photos without as many files being open at once.
"""

import json
import shutil
from pathlib import Path

from django.http import HttpRequest

from core import limits
from core.archives import inner_parts
from core.errors import Refused, TooLarge, Unavailable
from core.files import storage_outages
from core.text import storable

LONGEST_LISTING = limits.ARCHIVE_FILES * limits.NAME_CHARACTERS
CHUNK = 1 << 20


def receive(request: HttpRequest, folder: Path) -> None:
    listing = _listing(request.readline(LONGEST_LISTING))
    if sum(size for _, size in listing) > shutil.disk_usage(folder).free:
        raise Unavailable("The server's disk has too little room for these files.")
    for path, size in listing:
        target = _free_path(folder, path)
        try:
            with storage_outages():
                target.parent.mkdir(parents=True, exist_ok=True)
                _copy(request, target, size)
        except OSError as error:
            raise Refused(f"{path[:100]} can't be received: {error.strerror}") from error


def _listing(line: bytes) -> list[tuple[str, int]]:
    try:
        listing = [(storable(str(path)), int(size)) for path, size in json.loads(line)]
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise Refused("the upload does not begin with its list of files") from error
    if len(listing) > limits.ARCHIVE_FILES:
        raise TooLarge(f"there are more files than the limit of {limits.ARCHIVE_FILES:,}")
    return listing


def _free_path(folder: Path, path: str) -> Path:
    """Always inside `folder`. A second file of the same name gets a folder of its own."""
    parts = inner_parts(path) or ["unnamed"]
    target, copy = folder.joinpath(*parts), 1
    try:
        while target.exists():
            copy += 1
            target = folder.joinpath(f"copy {copy}", *parts)
    except OSError as error:
        raise Refused(f"{path[:100]} can't be received: {error.strerror}") from error
    return target


def _copy(request: HttpRequest, target: Path, size: int) -> None:
    with target.open("wb") as file:
        while size > 0:
            chunk = request.read(min(size, CHUNK))
            if not chunk:
                raise Refused("the upload was cut short; send it again")
            size -= file.write(chunk)
