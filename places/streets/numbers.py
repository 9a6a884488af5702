"""House numbers."""

import re

NUMBER = re.compile(r"(\d{1,6})(?!\d)[a-z]?(?:( ?- ?| (?=\d+$))(\d{1,4}))?", re.I)
LONGEST_RANGE = 20


def is_hyphenated(number: str) -> bool:
    return bool((match := NUMBER.match(number)) and match[3])


def value_of(number: str, by_block: bool) -> int | None:
    """Where it comes in the street's order. Where houses are numbered `by_block`, 114-19 is also 11419 and 114 19."""
    if not (match := NUMBER.match(number)):
        return None
    if not by_block:
        return None if match[2] == " " else int(match[1])
    block, house = (int(match[1]), int(match[3])) if match[3] else divmod(int(match[1]), 100)
    return block * 1000 + house


def houses_in(numbers: str, by_block: bool) -> list[tuple[str, int]]:
    """Each number and its value in what a map gives one building: "12", "12;14" or "12-16"."""
    houses = []
    for number in re.split(r"\s*[;,]\s*", numbers.strip()):
        first, _, last = number.partition("-")
        if not by_block and first.isdecimal() and last.isdecimal() and 0 < int(last) - int(first) <= LONGEST_RANGE:
            step = 1 if (int(last) - int(first)) % 2 else 2
            houses += [(str(value), value) for value in range(int(first), int(last) + 1, step) if value < 10**6]
        elif (value := value_of(number, by_block)) is not None:
            houses.append((number, value))
    return houses


def plain(number: str) -> str:
    """One form for "12 B" and "12b", and for "114-09" and "11409"."""
    return re.sub(r"[\s-]", "", number.lower())
