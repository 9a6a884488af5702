"""What a page shows besides its text layer: ruled lines, pictures and curves."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reports.extraction.layout.shapes import Box
from reports.extraction.pdf.view import View

_THIN = 2.5  # points
_MOST_RULES = 3000  # a page with more holds a map or a chart


@dataclass
class Drawings:
    rules: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    segments: int = 0  # of all paths; letters drawn as outlines make thousands


def drawings(page: pdfium.PdfPage, view: View) -> Drawings:
    found = Drawings()
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]):
        placement, container = pdfium.PdfMatrix(), shape.container
        while container is not None:
            placement, container = placement.multiply(container.get_matrix()), container.container
        box = view.box(*placement.on_rect(*shape.get_bounds()))
        if shape.type == raw.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append(
                Box(max(box.left, 0), max(box.top, 0), min(box.right, view.width), min(box.bottom, view.height))
            )
            continue
        found.segments += raw.FPDFPath_CountSegments(shape)
        if len(found.rules) <= _MOST_RULES:
            is_thin = min(box.width, box.height) <= _THIN
            strokes = [box] if is_thin else [view.box(*stroke) for stroke in _strokes(shape, placement)]
            found.rules += [
                s for s in strokes if min(s.width, s.height) <= _THIN and max(s.width, s.height) > 2 * _THIN
            ]
    if len(found.rules) > _MOST_RULES:
        found.rules = []
    return found


def _strokes(path: pdfium.PdfObject, placement: pdfium.PdfMatrix) -> Iterator[tuple[float, float, float, float]]:
    """The bounds of each straight piece of an outline. A shape that is only filled is shading, not a border."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    if not stroke.value:
        return
    matrix = path.get_matrix().multiply(placement)
    x, y = ctypes.c_float(), ctypes.c_float()
    points = []
    for index in range(min(raw.FPDFPath_CountSegments(path), _MOST_RULES)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((*matrix.on_point(x.value, y.value), raw.FPDFPathSegment_GetType(segment)))
    for (x0, y0, _), (x1, y1, kind) in pairwise(points):
        if kind == raw.FPDF_SEGMENT_LINETO:
            yield min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
