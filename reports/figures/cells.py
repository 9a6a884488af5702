"""Figures in a table's row, or in a key-figure box."""

import re
from collections.abc import Sequence

from reports.extraction.document import Cell
from reports.figures import wording as w
from reports.figures.counts import label_measure
from reports.figures.locating import set_place
from reports.figures.measures import Count, Scope, Spot
from reports.figures.numbers import Number, find_numbers
from reports.figures.scope import label_scope

_TOTAL = w.pattern(r"\b(?:total|overall|all|national|nationwide|cumulative)\b")
_LONGEST_VALUE = 14  # characters beside the number, such as a unit or a footnote's mark


def find_cell_counts(cells: Sequence[Cell], spots: Sequence[Spot], lead_in: str) -> list[Count]:
    """The measure is in a number's header or in the row's name, and the other of the two says whose figure it is."""
    values = [(cell, number) for cell in cells if (number := _lone_number(cell))]
    names = [cell for cell in cells if not _lone_number(cell) and len(cell.text) < 80]
    name = " ".join(cell.text for cell in names)
    homes = " homes" if re.search(w.HOMES, f"{lead_in} {name}", re.I) else ""
    counts: list[Count] = []
    by_column: list[Count] = []
    for cell, number in values:
        in_header = label_measure(cell.header) or label_measure(cell.header + homes)
        measure = in_header or label_measure(f"{name} {cell.header}") or label_measure(name + homes)
        if measure is None:
            continue
        start, end = cell.start + number.start, cell.start + number.end
        count = Count(measure, number.value, number.bound, start, end, end)
        label = f"{cell.header} {cell.text}" + ("" if in_header else f" {name}")
        count.in_families = not measure.counts_homes and bool(re.search(w.FAMILIES, label, re.I))
        count.is_loose = bool(w.LOOSE.search(label))
        count.scope = label_scope(label)
        header_start = cell.start - len(cell.header) - 2
        here = [s for s in spots if header_start <= s.start < cell.start or any(_holds(n, s) for n in names)]
        if here:
            set_place(count, [max(here, key=lambda spot: (spot.outside_area, spot.level))])
        elif in_header and name and not _TOTAL.search(name) and count.scope is Scope.TOTAL:
            count.scope = Scope.PART
        elif not in_header and count.scope is Scope.TOTAL and not count.in_families:
            by_column.append(count)
        counts.append(count)
    # Of a measure's columns, which are dates or places unknown to us, the total or else the last one stands.
    totals = [
        c for c in by_column for cell, n in values if cell.start + n.start == c.start and _TOTAL.search(cell.header)
    ]
    for count in by_column:
        if count is not (totals or by_column)[-1]:
            count.scope = Scope.PART
    return counts


def _lone_number(cell: Cell) -> Number | None:
    text = re.sub(r" ?\(.*\)$", "", cell.text)
    numbers = find_numbers(text)
    if len(numbers) == 1 and numbers[0].lead == 0 and len(text) - numbers[0].end <= _LONGEST_VALUE:
        return numbers[0]
    return None


def _holds(cell: Cell, spot: Spot) -> bool:
    return cell.start <= spot.start < cell.start + len(cell.text)
