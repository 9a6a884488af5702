"""Users' bytes and strings as text that can be stored."""

import charset_normalizer

from core.errors import Refused

# What Windows and spreadsheets save. A longer list makes short Western text look Baltic.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


def decode(data: bytes) -> str:
    match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=0.5).best()
    if match is None:
        raise Refused("the file is not text in a known encoding; save it as UTF-8", field="file")
    return str(match).removeprefix("\ufeff")


def storable(text: str) -> str:
    """Without what PostgreSQL can't hold: NUL, and the stray surrogates of a badly encoded file name."""
    return text.replace("\0", "").encode(errors="replace").decode()
