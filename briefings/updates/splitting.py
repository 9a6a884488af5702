"""Cutting text into sentences with a pattern, since a parser would cost more than all the rest of a message's work."""

import re

LONGEST = 600  # characters; longer runs with no full stop are lists and menus
SHORT_MESSAGE = 400

ENDING = re.compile(r"""[.!?]["'”’)]*\s+(?=["'“‘(]?[A-ZÀ-Þ\d])|\n\s*\n""")
ABBREVIATION = re.compile(
    r"\b(?:[A-Za-z]|Mrs?|Ms|Dr|St|Ste|Mt|Ft|Rd|Ave|Hwy|No|Co|Gov|Lt|Sgt|Capt|Gen|approx|est"
    r"|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.$"
)


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence with its offset."""
    found, start = [], 0
    for ending in ENDING.finditer(text):
        stop = ending.start() + 1
        if not ABBREVIATION.search(text, max(start, stop - 8), stop):
            found.append((start, text[start : ending.end()].rstrip()))
            start = ending.end()
    found.append((start, text[start:].rstrip()))
    return [(start, sentence) for start, sentence in found if len(sentence) <= LONGEST and len(sentence.split()) > 2]


def message_sentences(caption: str) -> list[tuple[int, str]]:
    """A short message stays whole: its parts lean on each other, and its embedding is already stored."""
    return [(0, caption)] if len(caption) <= SHORT_MESSAGE else sentences(caption)
