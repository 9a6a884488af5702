"""The numbers that a manager may make a figure of: also those that the reader passes over as dates or shares."""

import re

from language.numbers import LARGEST, Bound, Number, find_numbers

_DIGITS = re.compile(r"\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+")


def numbers_in(text: str, language: str) -> list[Number]:
    """In order."""
    counts = list(find_numbers(text))
    taken = {at for number in counts for at in range(number.start, number.end)}
    for digits in _DIGITS.finditer(text):
        if (
            digits.start() not in taken
            and len(digits[0]) < 15
            and (value := int(re.sub(r"\D", "", digits[0]))) <= LARGEST
        ):
            counts.append(Number(value, Bound.EXACT, digits.start(), digits.start(), digits.end()))
    return sorted(counts, key=lambda number: number.start)
