"""Reduces a word's inflections to one key, and nothing more: "powerful" is not "power", as it is to a stemmer.

Bursts and the cache of synonyms store these keys. When they change, queue `alerts.recount` and rename that cache.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

WORD = re.compile(r"[^\W_]+")
SHORTEST = 4  # shorter words are more often abbreviations than inflections: "SOS" is not "so"
# Where the dictionary has another word in mind than a report of a disaster does.
MEANT = {"broke": "break", "gone": "go", "rose": "rise", "dug": "dig", "ran": "run", "men": "man", "people": "person"}
MEANT |= {thing: thing for thing in ("building", "dwelling", "housing", "siding", "evening", "goods", "span")}
MEANT |= {"poles": "pole", "spans": "span", "traped": "trap"}


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The same key for "collapse", "Collapsed" and "collapsing"."""
    word = word.lower().lstrip("#")
    if word in MEANT or len(word) < SHORTEST or not word.isalpha():
        return MEANT.get(word, word)
    # What the dictionary lacks is often misspelt, as in "stucked", or a rare word's plural.
    lemma = _lemma(word) or _lemma(re.sub("(?<=....)(ed|ing)$", "", word)) or re.sub("(?<![su])s$", "", word)
    if lemma in MEANT or len(lemma) < SHORTEST:
        return MEANT.get(lemma, lemma)
    # The dictionary has "flooding" as a noun of its own, and only "flooded" leads to "flood".
    return _lemma(re.sub("(?<=...)ing$", "ed", lemma)) or lemma


@dataclass(frozen=True)
class Stems:
    """The stems of some words. They are looked up on first use, so that importing a list loads no dictionary."""

    words: str

    def __contains__(self, key: str) -> bool:
        return key in _keys(self.words)

    def __or__(self, other: "Stems") -> "Stems":
        return Stems(f"{self.words} {other.words}")


@cache
def _keys(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def _lemma(word: str) -> str:
    """Empty for an unknown word."""
    from simplemma.strategies import DefaultStrategy

    return (DefaultStrategy(low_memory=True).get_lemma(word, "en") or "").lower()
