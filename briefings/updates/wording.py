"""What a sentence's words say that its embedding blurs: which figures and which places."""

import re

from language.words import content_words

NUMBER_WORDS = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
]  # fmt: skip
VALUES = {word: str(value) for value, word in enumerate(NUMBER_WORDS, 1)}
NUMBER = rf"(?<![\w$.,:-])(\d[\d,]*\d|\d|{'|'.join(NUMBER_WORDS)})(?![\w%:-]|[.,]\d)"
NOT_A_COUNT = r"(?! (?:years?|months?|weeks?|days?|hours?|minutes?|[ap]\.?m|per ?cent)\b)"
PLAIN_WORD = rf"(?!(?:{'|'.join(NUMBER_WORDS)}|and|but)\b)[a-z'-]+"

# Each measure's words after its number ("12 people were killed") and before it ("the death toll rose to 12").
MEASURES = {
    "dead": ("dead|killed|died|deaths|fatalities", r"toll(?: [a-z]+){0,4} (?:to|at|is|now)|killed|killing"),
    "injured": ("injured|wounded|hurt|injuries", "injured|injuring|wounded|wounding"),
    "missing": ("missing|unaccounted", "missing (?:rose|fell|stands) (?:to|at)"),
    "trapped": ("trapped|stranded", "trapped|trapping|stranding"),
    "displaced": ("displaced|evacuated|homeless|sheltered|shelters", "displaced|displacing|evacuated"),
    "destroyed": ("destroyed", "destroyed|destroying"),
    "damaged": ("damaged", "damaged|damaging"),
}
CASUALTIES = ("dead", "injured", "missing", "trapped")
FIGURES = {
    measure: re.compile(
        rf"{NUMBER}{NOT_A_COUNT}(?: {PLAIN_WORD}){{0,4}}? (?:{after})\b"
        rf"|\b(?:{before})(?: at least| about| more than| over| some| nearly)? {NUMBER}{NOT_A_COUNT}"
    )
    for measure, (after, before) in MEASURES.items()
}
PLACE = re.compile(r"\b(?:in|at|near|on|outside) ((?:[A-ZÀ-Þ][\w'-]+ ?){1,3})")
CALENDAR = re.compile(r"\w+day|jan\w*|feb\w*|march|april|may|june|july|august|\w+[mo]ber")


def terms(text: str) -> frozenset[str]:
    return frozenset(content_words(text)) | frozenset(re.findall(r"\d[\d,.]*\d|\d", text))


def names(text: str) -> frozenset[str]:
    """Those of its terms that are numbers, or have a capital within the sentence."""
    return terms(" ".join(re.findall(r"(?<= )(?:[A-ZÀ-Þ]\w+|\d[\d,.]*)", text)))


def figures(text: str) -> frozenset[str]:
    """Counts of people and homes, such as "dead 12"."""
    found = set()
    for measure, pattern in FIGURES.items():
        for match in pattern.finditer(text.lower()):
            number = match[1] or match[2]
            found.add(f"{measure} {VALUES.get(number, number.replace(',', ''))}")
    return frozenset(found)


def places(text: str) -> frozenset[str]:
    """Capitalised names after a preposition of place, which covers streets and buildings that no gazetteer has."""
    names = (match.strip().lower() for match in PLACE.findall(text))
    return frozenset(name for name in names if not CALENDAR.fullmatch(name.split()[0]))
