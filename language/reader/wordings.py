"""Where a text has the words of a measure that a manager defined."""

import re
import unicodedata
from functools import lru_cache

from language.measures import OwnMeasure
from language.reader.network import Span
from language.stems import stem

_WORD = re.compile(r"[^\W\d_]+")
_ENDING = re.compile(r"(?<=...)[aeo]{0,2}s?$")  # of number and gender, in the other three languages
_SHORTEST = 3  # letters; "de" and "in" come and go


def occurrences(text: str, measure: OwnMeasure) -> list[list[list[Span]]]:
    """For each wording that the text holds, in any order and inflection, where each of its words stands."""
    spans: dict[str, list[Span]] = {}
    for word in _WORD.finditer(text):
        spans.setdefault(_key(word[0]), []).append(word.span())
    wordings = ([_key(word) for word in _telling(wording)] for wording in measure.wordings)
    return [[spans[key] for key in keys] for keys in wordings if keys and all(key in spans for key in keys)]


def _telling(wording: str) -> list[str]:
    words = _WORD.findall(wording)
    return [word for word in words if len(word) >= _SHORTEST or word.lower() == "no"] or words


@lru_cache(maxsize=20_000)
def _key(word: str) -> str:
    return _ENDING.sub("", unicodedata.normalize("NFKD", stem(word)).encode("ascii", "ignore").decode() or word)
