"""Deciding whether a salient sentence is news, from the sentences before it and nothing else."""

import math
from collections import Counter, deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from briefings.updates import wording
from briefings.updates.facts import thing_of

MEMORY = 500  # updates; a bound on it keeps every decision's cost the same
RECENT = 60  # sentences, issued or not, which show what is being talked about
THRESHOLD = 1.5

NEW_WORDS, MOST_NEW_WORDS = 0.4, 10  # times the logarithm of their number
NEW_NAMES = 0.15  # likewise, for names and numbers
SIMILAR, REPEAT, SIMILARITY_COST = 0.55, 0.85, 2.0
ON_TOPIC, IN_THE_NEWS, USUAL_SIMILARITY, PRIOR_SENTENCES = 3.0, 2.0, 0.3, 5
ATTENTION_COST, EASY_READING, ATTENTION_HOURS = 0.15, 5, 24


@dataclass(frozen=True)
class Sentence:
    text: str
    vector: np.ndarray  # in double precision
    salience: float
    hour: float
    facts: Collection[str] = ()

    @cached_property
    def terms(self) -> frozenset[str]:
        return wording.terms(self.text)

    @cached_property
    def names(self) -> frozenset[str]:
        return wording.names(self.text)

    @cached_property
    def places(self) -> frozenset[str]:
        return wording.places(self.text)


class Timeline:
    """Offer sentences in order of time.

    Its whole state is the last `MEMORY` updates and the last `RECENT` vectors, so it can resume anywhere.
    """

    def __init__(self, updates: Iterable[Sentence] = (), recent: Iterable[np.ndarray] = ()) -> None:
        self._updates: deque[Sentence] = deque()
        self._recent = deque(recent, RECENT)
        self._terms: Counter[str] = Counter()
        self._facts: Counter[str] = Counter()
        self._places: Counter[str] = Counter()
        self._latest: dict[str, str] = {}  # what was last said of each thing
        self._arrays: tuple[np.ndarray, np.ndarray] | None = None
        for update in updates:
            self._remember(update)

    def offer(self, sentence: Sentence) -> bool:
        """Whether it is an update, in which case it is remembered."""
        is_update = self.worth(sentence) > THRESHOLD
        self._recent.append(sentence.vector)
        if is_update:
            self._remember(sentence)
        return is_update

    def worth(self, sentence: Sentence) -> float:
        """Salience, plus what is new in it and how well it fits the incident, less repetition and reading effort."""
        if any(not self._facts[fact] or self._latest[thing_of(fact)] != fact for fact in sentence.facts):
            return math.inf
        similarities, ages = self._compare(sentence)
        is_elsewhere = any(not self._places[place] for place in sentence.places)
        nearest = 0 if is_elsewhere else similarities.max(initial=0)
        if nearest >= REPEAT:
            return -math.inf
        new_words, new_names = (
            sum(not self._terms[one] for one in words) for words in (sentence.terms, sentence.names)
        )
        novelty = NEW_WORDS * math.log1p(min(new_words, MOST_NEW_WORDS)) + NEW_NAMES * math.log1p(new_names)
        repetition = SIMILARITY_COST * max(0, nearest - SIMILAR)
        recent = np.array(self._recent).reshape(-1, len(sentence.vector)) @ sentence.vector
        fit = ON_TOPIC * _above_usual(similarities) + IN_THE_NEWS * _above_usual(recent)
        effort = ATTENTION_COST * math.log1p(np.exp(-ages / ATTENTION_HOURS).sum() / EASY_READING)
        return sentence.salience + novelty + fit - repetition - effort

    def _remember(self, update: Sentence) -> None:
        self._updates.append(update)
        self._count(update, +1)
        self._latest |= {thing_of(fact): fact for fact in update.facts}
        if len(self._updates) > MEMORY:
            self._count(self._updates.popleft(), -1)
        self._arrays = None

    def _compare(self, sentence: Sentence) -> tuple[np.ndarray, np.ndarray]:
        """Its cosine to each remembered update, and their ages in hours."""
        if self._arrays is None:
            vectors = np.array([update.vector for update in self._updates], dtype=np.float64)
            hours = np.array([update.hour for update in self._updates])
            self._arrays = vectors.reshape(len(hours), len(sentence.vector)), hours
        vectors, hours = self._arrays
        return vectors @ sentence.vector, sentence.hour - hours

    def _count(self, update: Sentence, step: int) -> None:
        pairs = (self._terms, update.terms), (self._facts, update.facts), (self._places, update.places)
        for counter, keys in pairs:
            counter.update(dict.fromkeys(keys, step))


def _above_usual(similarities: np.ndarray) -> float:
    """Their mean's excess, shrunk while they are few."""
    return float((similarities - USUAL_SIMILARITY).sum()) / (len(similarities) + PRIOR_SENTENCES)
