"""Opening ZIP files, including XLSX and DOCX, within the limits."""

import zipfile
from pathlib import Path

from core import limits
from core.errors import Refused, TooLarge


def open_archive(path: Path, most_bytes: int | None = None) -> zipfile.ZipFile:
    """The declared sizes can be trusted, since `zipfile` never reads past them."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Refused("the file is damaged, cut short or locked with a password", field="file") from error
    members = archive.infolist()
    unpacked = sum(member.file_size for member in members)
    passed = None
    if len(members) > limits.ARCHIVE_FILES:
        passed = f"{limits.ARCHIVE_FILES:,} files"
    elif unpacked > max(limits.ARCHIVE_FREE_BYTES, limits.ARCHIVE_EXPANSION * path.stat().st_size):
        passed = f"{limits.ARCHIVE_EXPANSION} times its own size"
    elif most_bytes and unpacked > most_bytes:
        passed = f"{most_bytes // limits.MB} MB"
    if passed:
        archive.close()
        raise TooLarge(f"it unpacks to more than the limit of {passed}", field="file")
    return archive


def inner_parts(path: str) -> list[str]:
    """The folders and name of a path that a sender gave, without any step that could lead out of its folder."""
    return [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")]
