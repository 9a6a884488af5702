"""The lines of a page's text layer, with their positions and styles."""

import ctypes
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reports.extraction.layout.shapes import Box, Line, merged
from reports.extraction.pdf.view import View, angle

_LINE_END_HYPHEN = {2: "-", 0xFFFE: "-"}  # how PDFium marks one
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_BOLD = re.compile(rb"bold|black|heavy|demi", re.I)
_SLANT = 10  # degrees; text at a steeper angle is a watermark or an axis's label


def text_lines(text: pdfium.PdfTextPage, view: View, rules: list[Box]) -> list[Line]:
    walls = [rule for rule in rules if rule.height > rule.width]
    runs: list[list[Line]] = []
    for word in _words(text, view):
        last = runs[-1][-1] if runs else None
        if last and last.is_beside(word) and word.left > last.right - 0.5 * last.size:
            runs[-1].append(word)
        else:
            runs.append([word])
    lines = [line for run in runs for line in _split(run, walls)]
    # A shadow or a mock bold prints the same text twice.
    return list({(line.text.strip(), round(line.x / 4), round(line.y / 4)): line for line in lines}.values())


def _words(text: pdfium.PdfTextPage, view: View) -> Iterator[Line]:
    handle = text.raw
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(text.count_chars()))
    characters = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    colour = [ctypes.c_uint() for _ in "rgba"]
    for word in _WORD.finditer(characters):
        first = word.start()
        raw.FPDFText_GetMatrix(handle, first, matrix)
        size = abs(raw.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.c, matrix.d)
        if abs((angle(matrix) - view.turn + 180) % 360 - 180) > _SLANT or size < 2:
            continue
        raw.FPDFText_GetFontInfo(handle, first, font, len(font), None)
        raw.FPDFText_GetFillColor(handle, first, *colour)
        red, green, blue = (part.value >> 5 for part in colour[:3])  # shades that look alike count as one
        bold = bool(_BOLD.search(font.value)) or raw.FPDFText_GetFontWeight(handle, first) == 700
        for start, end, box in _pieces(text, view, first, word.end(), size):
            # A space typed at a line's end tells a break between words from one within a word.
            piece = characters[start : end + (characters[end : end + 1] == " ")].translate(_LINE_END_HYPHEN)
            middle = box.y  # fonts disagree on their height above and below the line
            yield Line(
                box.left,
                middle - size / 2,
                box.right,
                middle + size / 2,
                piece,
                size,
                bold,
                red << 6 | green << 3 | blue,
            )


def _pieces(text: pdfium.PdfTextPage, view: View, start: int, end: int, size: float) -> Iterator[tuple[int, int, Box]]:
    """A word's range and box. Characters with no space between them may yet be far apart, or a footnote's mark."""
    first, last = (view.box(*text.get_charbox(index, loose=True)) for index in (start, end - 1))
    if abs(first.bottom - last.bottom) < 0.2 * size and 0 <= last.left - first.left <= size * (end - start):
        yield start, end, Box(first.left, first.top, last.right, first.bottom)
        return
    for index in range(start + 1, end):
        box = view.box(*text.get_charbox(index, loose=True))
        is_mark = box.height < 0.8 * first.height and chr(raw.FPDFText_GetUnicode(text, index)).isdigit()
        if is_mark and first.top < box.bottom < first.bottom - 0.2 * size:
            end = index
            break
        if first.shared_height(box) <= 0 or abs(box.left - first.right) > size:
            yield start, index, first
            start, first = index, box
        first.right = max(first.right, box.right)
    yield start, end, first


def _split(words: list[Line], walls: list[Box]) -> Iterator[Line]:
    """Cut a run of words at gaps between columns and cells. Justified prose has wide gaps too, but even ones."""
    gaps = [right.left - left.right for left, right in pairwise(words)]
    is_prose = len(words) > 2 and sum(word.text.islower() for word in words) >= len(words) / 2
    usual = median(gaps) if is_prose else 0
    crossing = [wall.x for wall in walls if wall.top <= words[0].y <= wall.bottom]
    parts = [[words[0]]]
    for (left, right), gap in zip(pairwise(words), gaps, strict=True):
        size = min(left.size, right.size)
        is_walled = any(left.right - 1 <= x <= right.left + 1 for x in crossing)
        if is_walled or gap > max(0.95 * size, min(1.6 * usual, 5 * size)):
            parts.append([])
        parts[-1].append(right)
    for part in parts:
        yield merged(part, " ".join([*(word.text.rstrip() for word in part[:-1]), part[-1].text]))
