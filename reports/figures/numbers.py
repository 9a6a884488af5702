"""Numbers that could be counts, in digits or in words."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from language.dates import MONTH
from reports.figures.measures import Bound

LARGEST = 10**10

_SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SMALL += ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_UNITS = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "lakh": 10**5, "lakhs": 10**5}
_SCALES |= {"million": 10**6, "mn": 10**6, "m": 10**6, "crore": 10**7, "billion": 10**9}

_DIGIT_WORD = "|".join(_SMALL[1:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_DIGIT_WORD})\b)?|{'|'.join(_SMALL)})\b"
_SCALE = r"(?:dozen|hundred|thousand|lakhs?|million|crore|billion)\b"
_NUMBER = re.compile(
    r"(?<![\w$€£#/])(?<!\d[.,:])(?<!\([+−-])(?:"
    r"(?P<digits>\d{1,3}(?:(?:,\d\d)*(?:,\d{3})+|, 000|(?:[ ’']\d{3})+|(?:\.\d{3}){2,})(?!\d)|\d{1,11}(?:[.,]\d{1,3})?)"
    rf"(?: ?(?P<scale>{_SCALE}|k\b|mn\b|(?<=\d)m\b|(?-i:M)\b))?(?![\w/%°]|[.,:]\d)"
    rf"|(?P<words>(?:(?:half )?a(?= {_SCALE})|{_UNDER_100})(?: {_SCALE}(?:(?:,| and)? {_UNDER_100})?){{0,4}})"
    r"(?: \(\d[\d,]*\))?)(?P<plus>\+)?(?: \([+−-]\d[\d,.]*k?\))?",  # "34 (-6)" gives the day's change too
    re.I,
)
_NOT_A_COUNT_BEFORE = re.compile(
    r"(?:\b(?:no\.?|nr\.?|category|cat\.?|phase|level|figure|table|page|zone|ward|route|highway|magnitude|round|day"
    r"|aged?|ages|US\$?|USD|EUR|CHF|sitrep|update|every|(?:one|\d) (?:in|out of)|(?<!of )which|each|\w+-)|[$€£#]) ?$",
    re.I,
)
_NOT_A_COUNT_AFTER = re.compile(
    rf"-[a-z]| ?(?:%|per ?cent)| (?:{MONTH})\b(?! (?:be|have)\b)| (?:[ap]\.?m|hrs|UTC|GMT|years?|months?|weeks?|days?"
    r"|hours?|minutes?|times|thirds?|quarters?|fifths?|in (?:every )?(?:\d|two|three|four|five|ten))\b",
    re.I,
)
_MONTH_BEFORE = re.compile(rf"\b(?:{MONTH})\.? $", re.I)
_YEAR_BEFORE = re.compile(
    rf"(?:\b(?:in|since|during|the|early|late|from|until|Q\d|{MONTH})|(?:{MONTH}) \d\d?,) $", re.I
)
_BOUNDS = {
    Bound.AT_MOST: r"up to|as many as|(?:fewer|less) than|no more than|<",
    Bound.AT_LEAST: r"at least|no (?:fewer|less) than|more than|over|above|upwards of|in excess of|exceed\w+|[>≥]",
    Bound.ABOUT: r"about|around|approx(?:imately|\.)?|nearly|almost|some|roughly|close to|(?:an )?estimated|[~≈]",
}
_BOUND = re.compile(rf"(?<!\w)(?:{'|'.join(f'({words})' for words in _BOUNDS.values())}) ?$", re.I)
_RANGE = re.compile(r" ?(?:[-–]|to|or) ?")


@dataclass(frozen=True)
class Number:
    value: int
    bound: Bound
    lead: int  # where "at least" or the like begins
    start: int
    end: int


@lru_cache(maxsize=16)  # each count of a sentence asks again
def find_numbers(text: str) -> tuple[Number, ...]:
    """In order, without dates, shares, ages, money and serial numbers. A range gives its lower end."""
    numbers: list[Number] = []
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        before = text[max(0, start - 30) : start]
        value = _value(match)
        if value is None or value > LARGEST or _is_date(match, before):
            continue
        if numbers and _ends_range(text, numbers[-1], start):
            low = numbers.pop()
            scale = _SCALES.get((match["scale"] or "").lower(), 1) if low.value < 1000 else 1
            if not _NOT_A_COUNT_AFTER.match(text, end):
                numbers.append(Number(min(value, low.value * scale), Bound.AT_LEAST, low.lead, low.start, end))
        elif not _NOT_A_COUNT_BEFORE.search(before) and not _NOT_A_COUNT_AFTER.match(text, end):
            hedge = _BOUND.search(before)
            bound = list(_BOUNDS)[hedge.lastindex - 1] if hedge and hedge.lastindex else Bound.EXACT
            lead = start - len(hedge[0]) if hedge else start
            numbers.append(Number(value, Bound.AT_LEAST if match["plus"] else bound, lead, start, end))
    return tuple(numbers)


def without_bound(before: str) -> str:
    """The text before a number, less the "at least" or the like that ends it."""
    return _BOUND.sub("", before)


def _is_date(match: re.Match[str], before: str) -> bool:
    digits = match["digits"] or ""
    if re.fullmatch(r"(?:19|20)\d\d", digits):
        return bool(_YEAR_BEFORE.search(before))
    # In "on 3 May 12 people died" the month has its day already.
    return 0 < len(digits) < 3 and bool(_MONTH_BEFORE.search(before)) and not re.search(r"\d \w+\.? $", before)


def _ends_range(text: str, low: Number, start: int) -> bool:
    between, before = text[low.end : start], text[max(0, low.start - 10) : low.start].lower()
    if between == " and ":
        return before.endswith("between ")
    return bool(_RANGE.fullmatch(between)) and not before.endswith("from ")


def _value(match: re.Match[str]) -> int | None:
    if match["words"]:
        return _from_words(match["words"].lower())
    digits, scale = match["digits"], _SCALES.get((match["scale"] or "").lower(), 1)
    if scale > 1 and re.fullmatch(r"\d+(?:\.\d+|,\d\d?)", digits):
        return int(Decimal(digits.replace(",", ".")) * scale)
    # People and homes come whole, so 1.250 can only be 1,250, and 1.25 is no count.
    return None if re.search(r"[.,]\d\d?$|^0[.,]", digits) else int(re.sub(r"\D", "", digits)) * scale


def _from_words(words: str) -> int:
    total = group = 0
    for word in re.findall(r"[a-z]+", words):
        if word not in _SCALES:
            group += _UNITS.get(word, word == "a")
        elif _SCALES[word] < 1000:
            group = (group or 1) * _SCALES[word]
        else:
            total, group = total + (group or 1) * _SCALES[word], 0
    return (total + group) // (2 if words.startswith("half") else 1)
