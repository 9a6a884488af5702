"""Words as they are indexed and sought, whatever their accents and inflections.

PostgreSQL stems English. Its Spanish, French and Portuguese stemmers need the accents that people leave out.
"""

import re

from core.text import without_accents
from language.dictionaries import has_word
from language.languages import ENGLISH, READ
from language.stems import WORD, stem

_OTHERS = [language for language in READ if language != ENGLISH]


def folded(text: str) -> str:
    """Without accents, and with hyphens as spaces, since people type names both ways."""
    return re.sub(r"[-/<>]", " ", without_accents(text))


def stemmed(text: str, language: str) -> str:
    """Empty unless the language is Spanish, French or Portuguese."""
    return " ".join(stem(word, language) for word in WORD.findall(text)) if language in _OTHERS else ""


def languages_sought(query: str) -> list[str]:
    """Beside English. A query in plain English loads no other dictionary."""
    return [] if all(word.isdigit() or has_word(word, ENGLISH) for word in WORD.findall(query.lower())) else _OTHERS


def forms_sought(query: str) -> list[str]:
    return list(dict.fromkeys([folded(query), *(stemmed(query, language) for language in languages_sought(query))]))
