"""What a sentence's words say that its embedding blurs: which words, names and places."""

import re

from language.words import content_words

PLACE = re.compile(r"\b(?:in|at|near|on|outside|for|en|em|à) ((?:[A-ZÀ-Þ][\w'-]+ ?){1,3})")
CALENDAR = re.compile(r"\w+day|jan\w*|feb\w*|march|april|may|june|july|august|\w+[mo]ber")


def terms(text: str) -> frozenset[str]:
    return frozenset(content_words(text)) | frozenset(re.findall(r"\d[\d,.]*\d|\d", text))


def names(text: str) -> frozenset[str]:
    """Those of its terms that are numbers, or have a capital within the sentence."""
    return terms(" ".join(re.findall(r"(?<= )(?:[A-ZÀ-Þ]\w+|\d[\d,.]*)", text)))


def places(text: str) -> frozenset[str]:
    """Capitalised names after a preposition of place, which covers streets and buildings that no gazetteer has."""
    names = (match.strip().lower() for match in PLACE.findall(text))
    return frozenset(name for name in names if not CALENDAR.fullmatch(name.split()[0]))
