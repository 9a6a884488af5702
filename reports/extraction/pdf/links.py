"""The links of a printed web page."""

import ctypes
from collections.abc import Mapping, Sequence

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reports.extraction.cleaning import clean
from reports.extraction.document import Block
from reports.extraction.furniture import is_link

_MOST_LINKS = 300  # on a page; each costs a pass over its characters


def link_texts(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> list[str]:
    """A link that is wrapped has a text for each of its lines."""
    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    texts: list[str] = []
    while len(texts) < _MOST_LINKS and raw.FPDFLink_Enumerate(page, position, link):
        if raw.FPDFLink_GetAnnotRect(link, box):
            (left, right), (bottom, top) = sorted([box.left, box.right]), sorted([box.bottom, box.top])
            texts.append(clean(text.get_text_bounded(left, bottom, right, top)))
    return texts


def mark_links(blocks: Sequence[Block], links: Mapping[int, list[str]]) -> None:
    """`links` has each page's link texts. They are matched by their words, so only a wholly linked block counts."""
    for block in blocks:
        rest, linked = block.text, ""
        for text in sorted(links.get(block.page or 0, ()), key=len, reverse=True):
            if text in rest:
                rest, linked = rest.replace(text, "", 1), linked + text
        block.is_furniture = not block.cells and is_link(block.text, linked, share=0.9)
