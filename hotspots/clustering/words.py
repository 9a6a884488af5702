"""The words of captions that can describe a sub-event."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from language.words import words

LABELS = 4

Key = Callable[[str], str]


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
