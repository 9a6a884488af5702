"""Reads a report's file into blocks of text. Nothing here imports Django."""

from pathlib import Path

from reports.extraction.document import Alert, AlertArea, Block, Cell, Document, Kind, set_parents
from reports.extraction.plain import read_text

__all__ = ["SUFFIXES", "Alert", "AlertArea", "Block", "Cell", "Document", "Kind", "extract"]

SUFFIXES = frozenset({".pdf", ".docx", ".html", ".htm", ".txt", ".md", ".cap", ".xml"})


def extract(path: Path, name: str = "") -> Document:
    """Read the file at `path`, which its sender called `name`. Raises `Refused` with the cause if it can't be read."""
    if (name or path.name).lower().endswith(".pdf"):
        import pypdfium2

        blocks = []
        for number, page in enumerate(pypdfium2.PdfDocument(path), 1):
            for block in read_text(page.get_textpage().get_text_bounded()):
                block.page = number
                blocks.append(block)
    else:
        blocks = read_text(path.read_text(errors="replace"))
    set_parents(blocks)
    return Document(blocks)
