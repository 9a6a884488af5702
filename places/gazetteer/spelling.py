"""One key for all the ways in which people spell a name."""

import re
from functools import lru_cache

from core.text import without_accents

KEY_BYTES = 40  # longer keys are left out of the index
LOOSE = "~"  # starts the keys that forgive misspelling

WORD = re.compile(r"&(?:amp;)?|[^\W_]+(?:[\u0300-\u036f\u00ad]+[^\W_]*)*")  # with detached accents and soft hyphens
SHORT_FORMS = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount", "sta": "santa", "sto": "santo"}
SHORT_FORMS |= {"&": "and", "&amp;": "and"}
# Letters that Unicode does not split into a base and an accent, and marks that transliterations use as letters.
LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ħ": "h", "ə": "a"}
    | dict.fromkeys("ʻʼʾʿ\u00ad", "")
)


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """A word without its capitals and accents, and spelt out if it is a short form."""
    word = word.casefold()
    if not word.isascii():
        word = without_accents(word).translate(LETTERS)
    return SHORT_FORMS.get(word, word)


def words_of(name: str) -> list[str]:
    return [fold(word) for word in WORD.findall(name)]


def key_of(name: str) -> str:
    """Words run together, so that "Pétion-Ville", "Petionville" and "#PetionVille" agree."""
    return "".join(words_of(name))


def typed_keys(start: str) -> set[str]:
    """How a key may start, given the start of a name: "St" may become "St. Cloud" or "Stuart"."""
    *whole, last = WORD.findall(start) or [""]
    unfinished = last.lower() if last.lower() in SHORT_FORMS else fold(last)
    return {key_of(start), key_of(" ".join(whole)) + unfinished} - {""}


def loose_key(key: str) -> str:
    """A key without what transliterations and hurried typing vary: "Chengannur", "Chenganur" and "Chengannoor"."""
    key = key.replace("oo", "u").replace("ee", "i").replace("ou", "u").replace("ck", "k")
    key = re.sub(r"(?<=[bdgkpt])h", "", key).translate(str.maketrans("ywz", "ivs"))
    return re.sub(r"(.)\1+", r"\1", key).removesuffix("s")


def usable_names(name: str, other_names: list[str]) -> list[str]:
    """Those of GeoNames' other names that an English text may hold.

    That leaves out other scripts, their machine transliterations (in small letters) and airport codes.
    """
    initials = "".join(word[0] for word in words_of(name) if word).upper()
    return [
        other
        for other in other_names
        if other[:1].isupper() and (not other.isupper() or other == initials) and key_of(other).isascii()
    ]
