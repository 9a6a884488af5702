"""A page turned so that most of its text reads from left to right."""

import math
from collections import Counter
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reports.extraction.layout.shapes import Box

_SAMPLED_CHARACTERS = 50


@dataclass(frozen=True)
class View:
    turn: int  # degrees clockwise
    edges: tuple[float, float, float, float]  # left, bottom, right and top, in the PDF's own coordinates

    @classmethod
    def of(cls, page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> "View":
        count, matrix = text.count_chars(), raw.FS_MATRIX()
        turns: Counter[int] = Counter()
        for index in range(0, count, count // _SAMPLED_CHARACTERS + 1):
            if not raw.FPDFText_IsGenerated(text, index) and raw.FPDFText_GetMatrix(text, index, matrix):
                turns[round(angle(matrix) / 90) * 90 % 360] += 1
        return cls(turns.most_common(1)[0][0] if turns else page.get_rotation(), page.get_bbox())

    @property
    def width(self) -> float:
        return self.box(*self.edges).width

    @property
    def height(self) -> float:
        return self.box(*self.edges).height

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        """From the PDF's coordinates, which run upwards on the unturned page."""
        west, south, east, north = self.edges
        if self.turn == 0:
            return Box(left - west, north - top, right - west, north - bottom)
        if self.turn == 90:
            return Box(bottom - south, left - west, top - south, right - west)
        if self.turn == 180:
            return Box(east - right, bottom - south, east - left, top - south)
        return Box(north - top, east - right, north - bottom, east - left)


def angle(matrix: raw.FS_MATRIX) -> float:
    """Degrees anticlockwise."""
    return math.degrees(math.atan2(matrix.b, matrix.a))
