"""Captions as tf-idf vectors, with inflections and synonyms merged into one term."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from hotspots.clustering.words import LABELS, Key, spellings
from hotspots.geometry import Floats
from language.words import words


class Terms:
    """`weights` has a row for each caption and a column for each term, by falling total tf-idf."""

    def __init__(self, captions: Sequence[str], key: Key) -> None:
        key, split = cache(key), [words(caption) for caption in captions]
        self.weights = sparse.csr_matrix((len(captions), 0))
        self.names: list[str] = []
        if any(split):
            vectorizer = TfidfVectorizer(analyzer=lambda caption: list(map(key, caption)))
            weights = vectorizer.fit_transform(split)
            order = np.argsort(-np.asarray(weights.sum(axis=0)).ravel().round(9), kind="stable")
            spelt = spellings((word for caption in split for word in caption), key)
            self.weights = weights[:, order]
            self.names = [spelt[term] for term in vectorizer.get_feature_names_out()[order]]

    def vectors(self, count: int) -> Floats:
        """Over the `count` weightiest terms: unit rows, or zero for a caption with none of them."""
        return normalize(self.weights[:, :count].toarray()) if self.names else np.zeros(self.weights.shape)

    def labels(self, rows: Sequence[int] | np.ndarray) -> list[str]:
        """The terms of highest tf-idf in those captions, as whole words."""
        totals = np.asarray(self.weights[rows].sum(axis=0)).ravel()
        return [self.names[term] for term in np.argsort(-totals, kind="stable")[:LABELS] if totals[term]]
