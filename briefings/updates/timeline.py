"""Deciding whether a salient sentence is news, from the updates issued before it and nothing else."""

import math
from collections import Counter, deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from briefings.updates import wording

MEMORY = 500  # updates; a bound on it keeps every decision's cost the same
THRESHOLD = 1.25

NEW_WORDS = 0.3  # times the logarithm of their number
NEW_PLACE = 0.1
SIMILAR, REPEAT, SIMILARITY_COST = 0.6, 0.85, 1.0
ON_TOPIC, USUAL_SIMILARITY, PRIOR_UPDATES = 1.2, 0.3, 5
ATTENTION_COST, EASY_READING, ATTENTION_HOURS = 0.15, 5, 24


@dataclass(frozen=True)
class Sentence:
    text: str
    vector: np.ndarray
    salience: float
    hour: float
    facts: Collection[str] = ()

    @cached_property
    def terms(self) -> frozenset[str]:
        return wording.terms(self.text)

    @cached_property
    def places(self) -> frozenset[str]:
        return wording.places(self.text)


class Timeline:
    """Offer sentences in order of time. Its whole state is the last `MEMORY` updates, so it can resume anywhere."""

    def __init__(self) -> None:
        self._updates: deque[Sentence] = deque()
        self._terms: Counter[str] = Counter()
        self._facts: Counter[str] = Counter()
        self._places: Counter[str] = Counter()
        self._arrays: tuple[np.ndarray, np.ndarray] | None = None

    def offer(self, sentence: Sentence) -> bool:
        """Whether it is an update, in which case it is remembered."""
        is_update = self.worth(sentence) > THRESHOLD
        if is_update:
            self.remember(sentence)
        return is_update

    def remember(self, update: Sentence) -> None:
        self._updates.append(update)
        self._count(update, +1)
        if len(self._updates) > MEMORY:
            self._count(self._updates.popleft(), -1)
        self._arrays = None

    def worth(self, sentence: Sentence) -> float:
        """Salience, plus what is new in it and how well it fits the incident, less repetition and reading effort."""
        if any(not self._facts[fact] for fact in sentence.facts):
            return math.inf
        similarities, ages = self._compare(sentence)
        new_place = any(not self._places[place] for place in sentence.places)
        nearest = 0 if new_place else similarities.max(initial=0)
        if nearest >= REPEAT:
            return -math.inf
        new_words = sum(not self._terms[term] for term in sentence.terms)
        novelty = NEW_WORDS * math.log1p(new_words) + NEW_PLACE * new_place
        repetition = SIMILARITY_COST * max(0, nearest - SIMILAR)
        topic = ON_TOPIC * (similarities - USUAL_SIMILARITY).sum() / (len(similarities) + PRIOR_UPDATES)
        effort = ATTENTION_COST * math.log1p(np.exp(-ages / ATTENTION_HOURS).sum() / EASY_READING)
        return sentence.salience + novelty + topic - repetition - effort

    def _compare(self, sentence: Sentence) -> tuple[np.ndarray, np.ndarray]:
        """Its cosine to each remembered update, and their ages in hours."""
        if self._arrays is None:
            vectors = np.array([update.vector for update in self._updates], dtype=np.float64)
            hours = np.array([update.hour for update in self._updates])
            self._arrays = vectors.reshape(len(hours), len(sentence.vector)), hours
        vectors, hours = self._arrays
        return vectors @ sentence.vector.astype(np.float64), sentence.hour - hours

    def _count(self, update: Sentence, step: int) -> None:
        pairs = (self._terms, update.terms), (self._facts, update.facts), (self._places, update.places)
        for counter, keys in pairs:
            counter.update(dict.fromkeys(keys, step))
