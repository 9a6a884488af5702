"""The words of captions that can describe a sub-event."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from core.text import LINK_OR_HANDLE

LABELS = 4
WORD = re.compile(r"[^\W\d_]{3,}")
# scikit-learn's list holds words that matter in an emergency.
STOP_WORDS = (ENGLISH_STOP_WORDS - {"fire", "empty", "full", "mill", "system"}) | {"near", "just", "don", "did", "does"}

Key = Callable[[str], str]


def words(caption: str) -> list[str]:
    return [word for word in WORD.findall(LINK_OR_HANDLE.sub(" ", caption.lower())) if word not in STOP_WORDS]


def spellings(used: Iterable[str], key: Key) -> dict[str, str]:
    """For each term, the whole word most used for it."""
    forms: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for word, count in Counter(used).items():
        forms[key(word)].append((-count, word))
    return {term: min(counted)[1] for term, counted in forms.items()}


def commonest_words(captions: Iterable[str], key: Key) -> list[str]:
    """The terms in most captions, as whole words."""
    split = [words(caption) for caption in captions]
    counts = Counter(term for caption in split for term in set(map(key, caption)))
    spelt = spellings((word for caption in split for word in caption), key)
    return [spelt[term] for term in sorted(counts, key=lambda term: (-counts[term], term))[:LABELS]]
