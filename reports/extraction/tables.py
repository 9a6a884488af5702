"""From a grid of cells, in any format, to rows that each carry their column headers."""

import re
from collections.abc import Sequence

from reports.extraction.document import Block, Kind, table_row
from reports.extraction.effort import check_characters

Rows = list[list[str]]  # a merged cell's text is repeated in every position that it covers

NUMBER = re.compile(r"[~≈<>+$]?\s?\d[\d.,\s]{0,15}(?:[kKmM%+*]|million|thousand)?\+?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_HEADER = 80


def is_number(text: str) -> bool:
    text = text.strip()
    return bool(NUMBER.fullmatch(text)) and not _YEAR.fullmatch(text)


def table_blocks(rows: Rows, pages: Sequence[int] = ()) -> list[Block]:
    """`pages` gives the page of each row, in formats that have them."""
    blocks: list[Block] = []
    headers: list[str] = []
    header_rows: Rows = []
    has_body, size = False, 0
    for index, row in enumerate(rows):
        page = pages[index] if pages else None
        values = list(dict.fromkeys(value for value in row if value))
        if not values or row in header_rows:
            continue
        if len(values) == 1 and not is_number(values[0]) and len(row) > 1 and (not headers or all(row)):
            blocks.append(Block(Kind.PARAGRAPH, values[0], page))  # a title, or a band that names the rows below
        elif not has_body and index + 1 < len(rows) and _is_header(row, headers):
            header_rows.append(row)
            headers = _stacked(headers, row)
        else:
            has_body = True
            blocks.append(table_row(headers, _without_spans(row), page))
            check_characters(size := size + len(blocks[-1].text))  # every row repeats the headers
    return blocks if has_body else blocks + [table_row([], row, pages[0] if pages else None) for row in header_rows]


def _is_header(row: list[str], above: list[str]) -> bool:
    if any(is_number(value) or value.endswith((":", ".")) or len(value) > _LONGEST_HEADER for value in row):
        return False
    if not above:
        return not (len(row) == 2 and re.match(r"\d", row[1]))  # that is a label and its value
    return len(set(above)) < len(above)  # "Houses" twice waits for "destroyed" and "damaged"


def _stacked(above: list[str], row: list[str]) -> list[str]:
    tops = above + [""] * (len(row) - len(above))
    return [top if top == value else f"{top} {value}".strip() for top, value in zip(tops, row, strict=False)]


def _without_spans(row: list[str]) -> list[str]:
    """Long text that repeats across columns is one merged cell. Short values may well be equal."""
    return ["" if len(value) > 20 and value == left else value for left, value in zip(["", *row], row, strict=False)]
