"""DOCX: paragraphs by their styles, tables, and text boxes."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import docx
from docx.document import Document as WordFile
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element
from lxml.etree import LxmlError

from core import limits
from core.errors import Refused, TooLarge
from reports.extraction.cleaning import BULLET, clean
from reports.extraction.document import Block, Document, Kind
from reports.extraction.effort import check_characters
from reports.extraction.plain import looks_like_heading
from reports.extraction.tables import Rows, table_blocks

_BOLD_HEADING = 10  # ranks below Heading 9
_SPACES = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_BOX = qn("w:txbxContent")
# Old copies of drawings, and text that tracked changes have moved or deleted.
_UNREAD = {"{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", qn("w:moveFrom"), qn("w:del")}
_LONGEST_CELL = 900
_WIDEST_SPAN = 64

Styles = dict[str, tuple[Kind, int]]


def read_docx(path: Path, quick: bool) -> Document:
    word = _open(path)
    check_characters(sum(len(run.text or "") for run in word.element.body.iter(qn("w:t"))))
    blocks = list(_blocks(word.element.body, _styles(word)))
    pictures = [part.blob for part in word.part.package.image_parts]
    if pictures and all(block.kind is Kind.HEADING for block in blocks):
        from reports.extraction.scans import read_scans

        blocks += read_scans([io.BytesIO(picture) for picture in pictures], quick).blocks
    edges = [rel.target_part for rel in word.part.rels.values() if rel.reltype.endswith(("/header", "/footer"))]
    margins = [block.text for part in edges for block in _blocks(part.element, {})]
    saved = word.core_properties.modified
    return Document(blocks, issued=saved and saved.date(), margins=margins)


def _open(path: Path) -> WordFile:
    try:
        with zipfile.ZipFile(path) as archive:
            # The zipfile module never reads past a member's declared size.
            markup = sum(part.file_size for part in archive.infolist() if part.filename.endswith((".xml", ".rels")))
            whole = sum(part.file_size for part in archive.infolist())
        for size, limit in ((markup, limits.REPORT_MARKUP_BYTES), (whole, limits.REPORT_EXPANDED_BYTES)):
            if size > limit:
                raise TooLarge(
                    f"the Word file unpacks to {size // limits.MB:,} MB, and the limit is {limit // limits.MB:,} MB"
                )
        return docx.Document(str(path))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, LxmlError, RuntimeError, EOFError) as error:
        raise Refused("the Word file is damaged, or is not a Word document; save it again as DOCX") from error


def _styles(word: WordFile) -> Styles:
    """The styles that make a heading or a list item, themselves or through the style that they are based on."""
    styles: Styles = {}
    for style in word.styles:
        name = (style.name or "").lower()
        outline = style.element.xpath("w:pPr/w:outlineLvl/@w:val")
        rank = int(name[-1]) if name[-1:].isdigit() else 1
        if name in ("title", "subtitle") or re.fullmatch(r"heading \d", name):
            styles[style.style_id] = Kind.HEADING, 0 if name == "title" else rank
        elif outline and outline[0] != "9":
            styles[style.style_id] = Kind.HEADING, int(outline[0]) + 1
        elif style.element.xpath("w:pPr/w:numPr"):
            styles[style.style_id] = Kind.LIST_ITEM, rank - 1
        elif style.element.basedOn_val in styles:
            styles[style.style_id] = styles[style.element.basedOn_val]
    return styles


def _within(element: Element, tags: set[str]) -> Iterator[Element]:
    """The outermost elements with these tags, through content controls, links and insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNREAD and child.tag not in (_BOX, qn("w:pPr")):
            yield from _within(child, tags)


def _blocks(container: Element, styles: Styles) -> Iterator[Block]:
    for element in _within(container, {qn("w:p"), qn("w:tbl")}):
        if element.tag == qn("w:p"):
            yield from _paragraph(element, styles)
            for box in _within(element, {_BOX}):
                yield from _blocks(box, styles)
        elif rows := _rows(element):
            yield from table_blocks(rows)
        else:
            yield from _blocks(element, styles)


def _raw_text(paragraph: Element) -> str:
    return "".join(_SPACES.get(part.tag) or part.text or "" for part in _within(paragraph, {qn("w:t"), *_SPACES}))


def _paragraph(paragraph: Element, styles: Styles) -> Iterator[Block]:
    kind, level = styles.get(paragraph.style, (Kind.PARAGRAPH, 0))
    if kind is not Kind.HEADING and paragraph.xpath("w:pPr/w:numPr[not(w:numId/@w:val='0')]"):
        kind, level = Kind.LIST_ITEM, int(next(iter(paragraph.xpath("w:pPr/w:numPr/w:ilvl/@w:val")), level))
    for line in re.split(r"\n(?![a-z])", _raw_text(paragraph)):
        bullet = BULLET.match(line)
        text = clean(line[bullet.end() :] if bullet else line)
        if not text:
            continue
        if bullet:
            yield Block(Kind.LIST_ITEM, text, level=level)
        elif kind is Kind.PARAGRAPH and looks_like_heading(text) and (text.isupper() or _is_bold(paragraph)):
            yield Block(Kind.HEADING, text, level=_BOLD_HEADING + (not text.isupper()))
        else:
            yield Block(kind, text, level=level)


def _is_bold(paragraph: Element) -> bool:
    return not paragraph.xpath(".//w:r[normalize-space(w:t)][not(w:rPr/w:b[not(@w:val='0')])]")


def _rows(table: Element) -> Rows:
    """The grid with merged cells spread out, or nothing for a table that only lays out the page."""
    rows: Rows = []
    for source in _within(table, {qn("w:tr")}):
        row = [""] * min(source.grid_before, _WIDEST_SPAN)
        for cell in _within(source, {qn("w:tc")}):
            text = clean(" ".join(map(_raw_text, _within(cell, {qn("w:p")}))))
            if len(text) > _LONGEST_CELL or cell.xpath(".//w:tbl|.//w:txbxContent"):
                return []
            if cell.vMerge == "continue" and rows and len(rows[-1]) > len(row):
                text = rows[-1][len(row)]
            row += [text] * min(cell.grid_span, _WIDEST_SPAN)
        rows.append(row)
    return rows if len(rows) > 1 and max(map(len, rows)) > 1 else []
