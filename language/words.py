"""A text's content words, found without a parser, as every message passes through here."""

import re

from core.text import LINK_OR_HANDLE
from language.languages import ENGLISH, stop_words
from language.stems import stem

WORD = re.compile(r"(?<!\w)[^\W\d_]{3,30}(?!\w)")
NOT_WORDS = re.compile(rf"{LINK_OR_HANDLE.pattern}|\w+n['’]t\b")

STOP_WORDS = stop_words(ENGLISH)  # stored classifiers were trained without these
# Less those that say something in an emergency, or in a place's name.
FUNCTION_WORDS = STOP_WORDS - {
    "bottom", "call", "down", "empty", "front", "full", "mine", "serious", "side", "top", "first", "third",
    "four", "five", "six", "eight", "nine", "ten", "eleven", "twelve", "fifteen", "twenty", "forty", "fifty", "sixty",
    "hundred",
}  # fmt: skip
# They come and go with the clock or with chatter, whatever happens.
IDLE = re.compile(
    "ago|amp|away|come|gets|getting|going|got|having|let|like|maybe|near|new|said|says|seen|theirs|yes|today|tonight"
    "|tomorrow|morning|afternoon|evening|night|days?|hours?|minutes|time|week|(yester|mon|tues|wednes|thurs|fri|satur|sun)day"
)


def words(text: str) -> list[str]:
    """In small letters and in order, without links and user names."""
    found = WORD.findall(NOT_WORDS.sub(" ", text.lower()))
    return [word for word in found if word not in FUNCTION_WORDS and not IDLE.fullmatch(word)]


def content_words(text: str) -> dict[str, str]:
    """Each word's stem with its first spelling, in order."""
    spellings: dict[str, str] = {}
    for word in words(text):
        spellings.setdefault(stem(word), word)
    return spellings
