"""Reading order, by cutting the page along its gaps: columns before bands."""

from collections.abc import Callable
from typing import TypeVar

from reports.extraction.layout.shapes import Box, Stack

Shape = TypeVar("Shape", bound=Box)


def reading_order(shapes: list[Shape]) -> list[Shape]:
    for split in (_columns, _sections):
        parts = split(shapes)
        if len(parts) > 1:
            return [shape for part in parts for shape in reading_order(part)]
    return sorted(shapes, key=lambda shape: (shape.top, shape.left))


def _columns(shapes: list[Shape]) -> list[list[Shape]]:
    columns = _separated(shapes, lambda shape: (shape.left, shape.right))
    # A centred title over a short heading leaves a gap too, but the two do not stand side by side.
    spans = [(min(shape.top for shape in column), max(shape.bottom for shape in column)) for column in columns]
    return [shapes] if len(spans) == 2 and spans[1][1] <= spans[0][0] else columns


def _sections(shapes: list[Shape]) -> list[list[Shape]]:
    """Bands across the page. Neighbours that share a gutter stay together, or two columns would be read across."""
    sections: list[list[Shape]] = []
    for band in _separated(shapes, lambda shape: (shape.top + 1, shape.bottom - 1)):
        if sections and len(_columns(sections[-1])) > 1 and len(_columns(sections[-1] + band)) > 1:
            sections[-1] += band
        elif sections and len(sections[-1]) > 2 and _hangs_below(sections[-1]):
            sections.append([sections[-1].pop()])
            sections.append(band)
        else:
            sections.append(band)
    return sections


def _hangs_below(section: list[Shape]) -> bool:
    """Whether the last shape is one line below all columns: the heading of what follows."""
    *others, last = section
    return isinstance(last, Stack) and len(last.lines) == 1 and all(shape.bottom <= last.top for shape in others)


def _separated(shapes: list[Shape], extent: Callable[[Shape], tuple[float, float]]) -> list[list[Shape]]:
    groups: list[list[Shape]] = []
    reach = float("-inf")
    for shape in sorted(shapes, key=extent):
        start, end = extent(shape)
        if start > reach:
            groups.append([])
        groups[-1].append(shape)
        reach = max(reach, end)
    return groups
