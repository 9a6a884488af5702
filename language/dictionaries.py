"""simplemma's dictionaries. Each loads on first use, and takes 3 to 12 MB."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy

_ACCENTS = {
    "es": {"a": "á", "e": "é", "i": "í", "o": "ó", "u": "ú", "n": "ñ"},
    "fr": {"e": "éèê", "a": "â", "o": "ô", "i": "î", "u": "û", "c": "ç"},
    "pt": {"a": "áãâ", "e": "éê", "i": "í", "o": "óõô", "u": "ú", "c": "ç"},
}
# Where words most often have a second accent.
_SECOND_ACCENT = {
    "es": (r"(?<=[aeiou])n(?=[aeiou])", "ñ"),
    "fr": (r"(?<![aeiou])e(?=[^aeioux][aeiourl])", "é"),
    "pt": (r"c(?=ao$|oes$)", "ç"),
}
_ACCENTED_LENGTHS = range(4, 20)


def lemma_of(word: str, language: str) -> str:
    """In small letters, and empty for an unknown word."""
    return (_strategy().get_lemma(word, language) or "").lower()


@lru_cache(maxsize=100_000)
def has_word(word: str, language: str) -> bool:
    """Just as it is spelt, so "houston" is not one."""
    return _strategy().is_dictionary_member(word, language)


def with_accents(word: str, language: str) -> str:
    """The word that someone who types no accents means by "inundacion". Empty if there is none."""
    if len(word) not in _ACCENTED_LENGTHS:
        return ""
    return next((one for one in _accented(word, language) if _strategy().is_dictionary_member(one, language)), "")


def _accented(word: str, language: str) -> Iterator[str]:
    for base in dict.fromkeys([word, re.sub(*_SECOND_ACCENT[language], word, count=1)]):
        for at in reversed(range(len(base))):
            for letter in _ACCENTS[language].get(base[at], ""):
                yield base[:at] + letter + base[at + 1 :]


@cache
def _strategy() -> "DefaultStrategy":
    from simplemma.strategies import DefaultStrategy

    return DefaultStrategy(low_memory=True)
