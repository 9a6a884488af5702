"""Things on a page. Units are points, from the top left of the page as it is read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from reports.extraction.tables import Rows


@dataclass(eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Box") -> float:
        """Negative where there is a gap between the two."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def holds(self, other: "Box") -> bool:
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom


def bounds(boxes: Sequence[Box]) -> tuple[float, float, float, float]:
    return (
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )


@dataclass(eq=False)
class Line(Box):
    """Words on one baseline with no wide gap among them."""

    text: str
    size: float
    bold: bool = False  # all of it
    colour: int = 0  # of all of it, else 0
    from_ocr: bool = False

    def is_sized_like(self, other: "Line") -> bool:
        # OCR measures the ink, which varies with the letters.
        tolerance = 1.4 if self.from_ocr else 1.13
        return max(self.size, other.size) <= tolerance * min(self.size, other.size)

    def is_beside(self, other: "Line") -> bool:
        return self.shared_height(other) > 0.5 * min(self.height, other.height)


def merged(parts: Sequence[Line], text: str) -> Line:
    """One line from pieces. Bullets and punctuation have no say in its style."""
    worded = [part for part in parts if len(part.text.strip()) > 1] or parts
    longest = max(worded, key=lambda part: len(part.text))
    return replace(
        longest,
        left=min(part.left for part in parts),
        right=max(part.right for part in parts),
        text=text,
        bold=all(part.bold for part in worded),
        colour=longest.colour if all(part.colour == longest.colour for part in worded) else 0,
    )


def visual_rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that stand side by side, top to bottom and left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if rows and rows[-1][0].is_beside(line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


@dataclass(eq=False)
class Stack(Box):
    """Lines set close under one another, in one column."""

    lines: list[Line]


@dataclass(eq=False)
class Table(Box):
    rows: Rows
    pages: list[int]  # of each row
    from_ocr: bool = False

    def is_continued_by(self, other: "Table") -> bool:
        return len(self.rows[0]) == len(other.rows[0]) and self.shared_width(other) > 0.9 * self.width


@dataclass
class Page:
    number: int
    height: float
    lines: list[Line]
    rules: list[Box] = field(default_factory=list)  # drawn horizontal and vertical lines
    insets: list[list[Line]] = field(default_factory=list)  # the text of each picture among the page's own text
