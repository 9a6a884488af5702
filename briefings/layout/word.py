"""The briefing as a DOCX, built from named styles so that it is easy to edit and to restyle."""

import io
import re

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.table import Table as WordTable
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from briefings.layout.blocks import Gallery, Outline, Photo, Table, Text
from briefings.layout.outline import outline_of
from briefings.layout.pictures import LOST, small_jpeg
from briefings.selectors.briefing import Briefing

DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
WIDTH = Mm(178)  # fits both A4 and Letter
ACROSS, PHOTO_WIDTH, PHOTO_HEIGHT = 3, Mm(55), Mm(45)
SOURCE, MARK = "Source", "Mark"


def briefing_docx(briefing: Briefing) -> bytes:
    outline = outline_of(briefing)
    document = _blank(outline)
    properties = document.core_properties
    properties.created = properties.modified = briefing.prepared_at
    document.add_heading(_plain(outline.title), 0)
    document.add_paragraph(outline.period, "Subtitle")
    for text in outline.opening:
        _write(document.add_paragraph(), text)
    for section in outline.sections:
        document.add_heading(section.title, 1)
        for block in section.blocks:
            if isinstance(block, Table):
                _add_table(document, block)
            elif isinstance(block, Gallery):
                _add_gallery(document, block)
            else:
                _write(document.add_paragraph(), block)
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def _blank(outline: Outline) -> Document:
    document = docx.Document()
    properties, styles, page = document.core_properties, document.styles, document.sections[0]
    properties.title, properties.author, properties.comments = _plain(outline.title), "MADIS", ""
    styles["Normal"].font.name, styles["Normal"].font.size, styles["Title"].font.size = "Calibri", Pt(10), Pt(20)
    spacing = styles["Normal"].paragraph_format
    spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(2), Pt(2), 1
    for name, colour in (SOURCE, "4D5966"), (MARK, "8A4600"):
        font = styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        font.size, font.color.rgb, font.bold = Pt(8), RGBColor.from_string(colour), name == MARK
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(16)
    page.top_margin = page.bottom_margin = Mm(20)
    page.header.paragraphs[0].add_run(outline.banner.upper(), MARK)
    footer = page.footer.paragraphs[0]
    footer.add_run(f"{outline.footer} Page ", SOURCE)
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(footer.add_run("1", SOURCE).element)
    footer._p.append(number)
    return document


def _plain(text: str) -> str:
    return NOT_XML.sub(" ", text)


def _write(paragraph: Paragraph, text: Text) -> None:
    paragraph.add_run(_plain(text.text), "Strong" if text.is_strong else None)
    if text.source:
        paragraph.add_run("\n" * bool(text.text) + _plain(text.source), SOURCE)


def _grid(document: Document, shares: list[int]) -> WordTable:
    table = document.add_table(0, len(shares))
    table.autofit = False
    for column, share in zip(table.columns, shares, strict=True):
        column.width = Emu(WIDTH * share // sum(shares))
    return table


def _add_row(table: WordTable, *, is_heading: bool = False) -> tuple[_Cell, ...]:
    """A row never breaks across pages, and a heading repeats on each."""
    row = table.add_row()
    for setting in ["w:cantSplit", "w:tblHeader"][: 1 + is_heading]:
        row._tr.get_or_add_trPr().append(OxmlElement(setting))
    return row.cells


def _add_table(document: Document, content: Table) -> None:
    table = _grid(document, list(content.columns.values()))
    table.style = "Table Grid"
    for cell, heading in zip(_add_row(table, is_heading=True), content.columns, strict=True):
        _write(cell.paragraphs[0], Text(heading, is_strong=True))
        cell.paragraphs[0].paragraph_format.keep_with_next = True
    for row in content.rows:
        for cell, text in zip(_add_row(table), row, strict=True):
            _write(cell.paragraphs[0], text)


def _add_gallery(document: Document, gallery: Gallery) -> None:
    document.add_heading(_plain(gallery.title), 2)
    _write(lead := document.add_paragraph(), gallery.lead)
    if photos := [photo for photo in gallery.photos if not photo.is_spare]:
        lead.paragraph_format.keep_with_next = True
        table = _grid(document, [1] * ACROSS)
        for first in range(0, len(photos), ACROSS):
            for cell, photo in zip(_add_row(table), photos[first:], strict=False):
                _add_photo(cell, photo, gallery.title)


def _add_photo(cell: _Cell, photo: Photo, topic: str) -> None:
    item = photo.item
    width = min(PHOTO_WIDTH, PHOTO_HEIGHT * (item.width or 1) // (item.height or 1))
    if jpeg := small_jpeg(item):
        picture = cell.paragraphs[0].add_run().add_picture(io.BytesIO(jpeg), width=Emu(width))
        picture._inline.docPr.set("descr", _plain(item.caption[:200] or topic))
    else:
        cell.text = LOST
    caption = cell.add_paragraph()
    if photo.title:
        caption.add_run(f"{_plain(photo.title)}\n", "Strong")
    caption.add_run(photo.mark, SOURCE if photo.is_confirmed else MARK)
    caption.add_run("".join(f"\n{_plain(line)}" for line in photo.lines), SOURCE)
