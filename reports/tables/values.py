"""The number in a table's cell."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from language.numbers import LARGEST, Bound, find_numbers
from reports.extraction.tables import NO_ANSWER
from reports.tables.labels import words_of

_REMARK = re.compile(r"(?<=\S) ?(?:\(.*\)|\[.*\]|[*†‡¹²³]+)$")
_DIGITS = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:\.\d{3})+|(?:[ ’']\d{3})+)|\d{1,11})"
    r"(?:[.,](?P<decimals>\d{1,20}))?"
)
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,15})?[Ee]\+0?\d")  # as a spreadsheet saves a narrow column
_NONE = re.compile(r"nil|none|zero|cero|ningun[oa]|aucune?|n[ée]ant|z[ée]ro|nenhuma?", re.I)
_LONGEST = 60  # characters


@dataclass(frozen=True)
class Value:
    number: Decimal
    start: int
    end: int
    bound: Bound = Bound.EXACT
    in_families: bool = False


@lru_cache(maxsize=20_000)
def value_of(text: str) -> Value | None:
    """None unless the cell is one number, with at most a hedge, a unit or a footnote's mark."""
    bare = _REMARK.sub("", text) if len(text) <= _LONGEST else ""
    if digits := _DIGITS.fullmatch(bare):
        number = Decimal(re.sub(r"\D", "", digits["whole"]) + f".{digits['decimals'] or 0}")
        return Value(number, 0, len(bare)) if number <= LARGEST else None
    if _EXPONENT.fullmatch(bare):
        return Value(Decimal(bare.replace(",", ".")), 0, len(bare))
    if _NONE.fullmatch(bare):
        return Value(Decimal(0), 0, len(bare))
    numbers = find_numbers(bare)
    if len(numbers) != 1 or numbers[0].lead:
        return None
    unit = words_of(bare[numbers[0].end :])
    if unit.unknown or set(unit.kinds) - {"people", "families", "homes"} or re.search(r"\d", bare[numbers[0].end :]):
        return None
    return Value(Decimal(numbers[0].value), numbers[0].start, numbers[0].end, numbers[0].bound, unit.has("families"))


def is_blank(text: str) -> bool:
    """Such as a dash or "n/a", which is not a zero."""
    return bool(NO_ANSWER.fullmatch(text))
