"""Reduces a word's inflections to one key, and nothing more: "powerful" is not "power", as it is to a stemmer.

Bursts and the cache of synonyms store these keys. When they change, queue `alerts.recount` and rename that cache.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from core.text import without_accents
from language.dictionaries import has_word, lemma_of, with_accents

WORD = re.compile(r"[^\W_]+")
SHORTEST = 4  # shorter words are more often abbreviations than inflections: "SOS" is not "so"
# Where the dictionary has another word in mind than a report of a disaster does.
MEANT = {"broke": "break", "gone": "go", "rose": "rise", "dug": "dig", "ran": "run", "men": "man", "people": "person"}
MEANT |= {thing: thing for thing in ("building", "dwelling", "housing", "siding", "evening", "goods", "span")}
MEANT |= {"poles": "pole", "spans": "span", "traped": "trap"}
# Nouns, without their accents, that the other dictionaries take for forms of verbs.
NOUNS = {
    "es": "rio via arbol avenida calzada fachada ganado mercado quebrada teja tejado tendido poblado entrada bajada",
    "fr": "voie lit boue chaussee marche montee coulee puits tente vitre tempete roche rocher vallee localite",
    "pt": "rio via arvore acude encosta estrada fachada fenda lavoura mata mercado telha telhado tenda povoado entrada "
    "calcada avenida escola loja rua vila pela pelo sua entre para como",
}
_IBERIAN = [("ad[oa]$", "ar"), ("[ií]d[oa]$", "ir"), ("[ií]d[oa]$", "er")]
PARTICIPLES = {"es": _IBERIAN, "pt": _IBERIAN, "fr": [("ée?$", "er"), ("ie?$", "ir"), ("ite?$", "ire"), ("ue?$", "re")]}


@lru_cache(maxsize=50_000)
def stem(word: str, language: str = "en") -> str:
    """The same key for "collapse", "Collapsed" and "collapsing"."""
    word = word.lower().lstrip("#")
    if language in PARTICIPLES:
        return _romance_stem(word, language)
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
    return lemma_of(word, "en")


def _romance_stem(word: str, language: str) -> str:
    """Without accents, since people often type none."""
    bare = without_accents(word)
    if len(word) < 3 or not word.isalpha():
        return bare
    if noun := next((one for one in NOUNS[language].split() if bare in (one, f"{one}s", f"{one}es")), ""):
        return noun
    known = word if has_word(word, language) else with_accents(bare, language)
    if len(known) > 3 and known.endswith(("as", "os")) and has_word(known[:-1], language):
        known = known[:-1]  # so that a plural shares its singular's key
    lemma = lemma_of(known, language) if known else re.sub("s$", "", word)
    # The dictionaries give some participles their verbs, and keep others as adjectives.
    verbs = (re.sub(ending, infinitive, lemma) for ending, infinitive in PARTICIPLES[language])
    return without_accents(next((verb for verb in verbs if verb != lemma and has_word(verb, language)), lemma))
