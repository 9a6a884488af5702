"""PDF, through PDFium."""

import re
from contextlib import closing
from datetime import date
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from core import limits
from core.errors import Refused, TooLarge
from reports.extraction.document import Document
from reports.extraction.effort import check_characters, check_scanned_pages
from reports.extraction.layout import lay_out
from reports.extraction.layout.shapes import Page
from reports.extraction.pdf.drawings import drawings
from reports.extraction.pdf.links import link_texts, mark_links
from reports.extraction.pdf.pictures import PagePictures, add_ocr, plan_ocr
from reports.extraction.pdf.text_layer import text_lines
from reports.extraction.pdf.view import View


def read_pdf(path: Path, quick: bool) -> Document:
    try:
        with pdfium.PdfDocument(path) as pdf:
            pages, plans, links = _text_layers(pdf)
            check_scanned_pages(sum(plan.whole for plan in plans), quick)
            notes = add_ocr(pdf, pages, plans)
            properties = pdf.get_metadata_dict()
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("the PDF is locked; send a copy that opens without a password") from error
        raise Refused("the PDF is damaged or incomplete; save or download it again") from error
    blocks, margins = lay_out(pages)
    mark_links(blocks, links)
    return Document(blocks, issued=_day(properties["CreationDate"]), pages=len(pages), margins=margins, notes=notes)


def _text_layers(pdf: pdfium.PdfDocument) -> tuple[list[Page], list[PagePictures], dict[int, list[str]]]:
    """All text layers come first, so that a report past a limit is refused before any slow OCR."""
    if len(pdf) > limits.REPORT_PAGES:
        raise TooLarge(f"the PDF has {len(pdf):,} pages, and the limit is {limits.REPORT_PAGES:,}")
    pages: list[Page] = []
    plans: list[PagePictures] = []
    links: dict[int, list[str]] = {}
    characters = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as source, closing(source.get_textpage()) as text:
            check_characters(characters := characters + text.count_chars())
            view = View.of(source, text)
            drawn = drawings(source, view)
            pages.append(Page(index + 1, view.height, text_lines(text, view, drawn.rules), drawn.rules))
            plans.append(plan_ocr(pages[-1], view, drawn))
            links[index + 1] = link_texts(source, text)
    return pages, plans, links


def _day(stamp: str) -> date | None:
    match = re.match(r"(?:D:)?(\d{8})", stamp)
    try:
        return date.fromisoformat(match[1]) if match else None
    except ValueError:
        return None
