"""Menus and links, which name places and hazards without saying that anything happened."""

import re
from collections.abc import Iterable

from reports.extraction.document import Block

_BETWEEN_ENTRIES = re.compile(r" [|»›>·•] ")
_LONGEST_ENTRY = 4  # words
_WAYS_HOME = re.compile(r"(?:you are here:? )?(?:home|inicio|accueil|in[ií]cio)$", re.I)
_CONTENTS_ENTRY = re.compile(r"[.…] ?(?:[.…] ?){3,}\d{1,3}$")


def is_link(text: str, linked: str, share: float = 0.6) -> bool:
    """Whether the text is mostly that of its links. A sentence may well link most of its words."""
    letters, linked_letters = (sum(map(str.isalnum, each)) for each in (text, linked))
    is_sentence = text.rstrip().endswith(".") and linked_letters < letters
    return linked_letters > share * letters and not is_sentence


def mark_menus(blocks: Iterable[Block]) -> None:
    """Those that were pasted or printed, and so have lost their links: "Home | Floods | Kent County | Contact"."""
    for block in blocks:
        entries = _BETWEEN_ENTRIES.split(block.text)
        is_menu = len(entries) > 2 and bool(_WAYS_HOME.match(entries[0]))
        is_menu = is_menu or (len(entries) > 4 and not block.cells and all(map(_is_entry, entries)))
        block.is_furniture = block.is_furniture or bool(is_menu or _CONTENTS_ENTRY.search(block.text[-40:]))


def _is_entry(text: str) -> bool:
    return text[:1].isupper() and len(text.split()) <= _LONGEST_ENTRY and not re.search(r"[\d:.]", text)
