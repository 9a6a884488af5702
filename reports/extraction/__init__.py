"""Reads a report's file into blocks of text. Nothing here imports Django, and each reader loads when it is needed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.errors import Refused
from language.languages import named_language_of
from reports.extraction.document import Alert, AlertArea, Block, Cell, Document, Kind, set_parents
from reports.extraction.effort import SlowToRead, check_characters
from reports.extraction.formats import PICTURE_SUFFIXES, SUFFIXES, read
from reports.extraction.furniture import mark_menus
from reports.extraction.masthead import describe

__all__ = [
    "PICTURE_SUFFIXES",
    "SUFFIXES",
    "Alert",
    "AlertArea",
    "Block",
    "Cell",
    "Document",
    "Kind",
    "SlowToRead",
    "extract",
]

LONGEST_BLOCK = 4000  # characters; parsing takes memory in proportion to one block


def extract(path: Path, name: str = "", *, quick: bool = False) -> Document:
    """Read the file at `path`, which its sender called `name`.

    Raises `Refused` with the cause if it can't be read and, if `quick`, `SlowToRead` for a long scan.
    """
    name = name or path.name
    document = read(path, name, quick)
    check_characters(sum(len(block.text) for block in document.blocks))
    document.blocks = [part for block in document.blocks for part in _bounded(block) if re.search(r"\w", part.text)]
    if not document.blocks:
        raise Refused("no text was found in the file")
    mark_menus(document.blocks)
    set_parents(document.blocks)
    if document.alert is None:
        document.language = named_language_of("\n".join(map(_wording, document.blocks)))
        describe(document, name)
    return document


def _wording(block: Block) -> str:
    """A row's short cells are names and numbers, which say nothing of its language."""
    if not any(cell.header for cell in block.cells):
        return block.text
    return "\n".join(f"{cell.header}\n{cell.text if cell.text.count(' ') > 2 else ''}" for cell in block.cells)


def _bounded(block: Block) -> Iterator[Block]:
    """The block, cut after sentences where it is very long."""
    text, start = block.text, 0
    while len(text) - start > LONGEST_BLOCK:
        stop = start + LONGEST_BLOCK
        end = (
            text.rfind(". ", start, stop) + 2 if ". " in text[start:stop] else text.rfind(" ", start, stop) + 1 or stop
        )
        yield replace(block, text=text[start:end].strip(), cells=())
        start = end
    yield replace(block, text=text[start:], cells=()) if start else block
