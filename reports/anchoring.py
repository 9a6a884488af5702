"""Finding some words of a report again, after a new reading has cut or spelt its passages differently."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_WORD = re.compile(r"\w+")
_CONTEXT = 12  # words compared on each side
_NEAR = 3  # the nearest of them count twice
_LEAST_LIKENESS = 0.5
_MOST_COMPARED = 200  # of a word's occurrences, those at about the same depth in the report


class Span(NamedTuple):
    passage: int  # index
    start: int
    end: int


class Words:
    """A report's words in order, whatever the spacing and punctuation between them."""

    def __init__(self, passages: Sequence[str]) -> None:
        self.passages = passages
        self.spans: list[Span] = []
        self.keys: list[str] = []
        self.in_passage: defaultdict[int, list[int]] = defaultdict(list)
        self.occurrences: defaultdict[str, list[int]] = defaultdict(list)
        for passage, text in enumerate(passages):
            for word in _WORD.finditer(text):
                key = word[0].casefold()
                self.in_passage[passage].append(len(self.keys))
                self.occurrences[key].append(len(self.keys))
                self.spans.append(Span(passage, *word.span()))
                self.keys.append(key)

    def within(self, span: Span) -> list[int]:
        inside = self.in_passage[span.passage]
        return [at for at in inside if span.start < self.spans[at].end and self.spans[at].start < span.end]

    def around(self, at: int, reach: int) -> list[str]:
        return self.keys[max(at - reach, 0) : at + reach + 1]


def find_again(span: Span, old: Words, new: Words) -> Span | None:
    """Where the words now stand, going by the rarest of them and its neighbours. None if they are gone."""
    own = old.within(span)
    frequencies = {at: count for at in own if (count := len(new.occurrences[old.keys[at]]))}
    pivot = min(frequencies, key=frequencies.__getitem__, default=None)
    if pivot is None:
        return None
    depth = pivot * len(new.keys) / len(old.keys)
    nearest = sorted(new.occurrences[old.keys[pivot]], key=lambda at: abs(at - depth))[:_MOST_COMPARED]
    likenesses = {at: _likeness(old, pivot, new, at) for at in nearest}
    best = max(nearest, key=likenesses.__getitem__)
    if likenesses[best] < _LEAST_LIKENESS:
        return None
    passage = new.spans[best].passage
    text, words = new.passages[passage], new.in_passage[passage]
    first, last = max(best - (pivot - own[0]), words[0]), min(best + (own[-1] - pivot), words[-1])
    start, end = new.spans[first].start, new.spans[last].end
    closing = old.passages[span.passage][old.spans[own[-1]].end : span.end]  # such as a full stop
    return Span(passage, start, end + len(closing) * text.startswith(closing, end))


def _likeness(old: Words, was_at: int, new: Words, at: int) -> float:
    """From 0 to 1."""
    pairs = [(old.around(was_at, reach), new.around(at, reach)) for reach in (_NEAR, _CONTEXT)]
    return sum(SequenceMatcher(None, before, after, autojunk=False).ratio() for before, after in pairs) / len(pairs)
