"""Models on the embeddings, which start from the descriptions and learn how the labels differ from them."""

from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import softmax

from media.estimators.examples import Examples, Tree
from media.estimators.kernel import KernelRidge
from media.estimators.logistic import Logistic
from media.estimators.plain import UNFITTED, Array, Plain
from media.estimators.words import LetterRuns, buckets_of

DESCRIPTIONS_SAY = 0.4
PICTURE_PENALTY = 0.01
CAPTION_PENALTY = 0.02
MEANING_INPUT = 0.5  # the length of the caption's embedding, beside letter runs of length 1
CAPTION_SAY = 1.3
KERNEL_PRIOR = 0.2  # the descriptions' part in what the kernel model expects before any label
KERNEL_SAY = 10.0  # from its shares to logits
INTERCEPT_INPUT = 0.1  # the intercept is penalised like a feature of this size


class EmbeddingModel(Plain):
    """Picture and caption are learned apart and their logits added, so neither leans on the other being there."""

    classes_: Array = UNFITTED
    picture_mean_: Array = UNFITTED
    caption_mean_: Array = UNFITTED
    letters_: LetterRuns = LetterRuns()
    picture_: Logistic | KernelRidge = Logistic(penalty=PICTURE_PENALTY)
    caption_: Logistic = Logistic(penalty=CAPTION_PENALTY)

    def fit(self, examples: Examples, labels: np.ndarray, tree: Tree, classes: np.ndarray | None = None) -> Self:
        self.classes_ = np.unique(labels) if classes is None else classes
        is_class, captioned = labels[:, None] == self.classes_, examples[examples.captioned]
        self.picture_mean_ = examples.picture.mean(axis=0, dtype=float).round(5)
        self.caption_mean_ = (captioned.caption.sum(axis=0, dtype=float) / max(len(captioned), 1)).round(5)
        self.letters_.fit(captioned.words)
        self.picture_.fit(self._picture_features(examples), is_class, self._offset(examples, tree))
        self.caption_.fit(self._caption_features(captioned), is_class[examples.captioned], 0)
        return self

    def logits(self, examples: Examples, tree: Tree) -> np.ndarray:
        """(2, n, classes): from the picture, and from the caption."""
        picture = self.picture_.decision_function(self._picture_features(examples)) + self._offset(examples, tree)
        picture *= KERNEL_SAY if isinstance(self.picture_, KernelRidge) else 1
        caption = self.caption_.decision_function(self._caption_features(examples))
        return np.stack([picture, CAPTION_SAY * caption * examples.captioned[:, None]])

    def predict_proba(self, examples: Examples, tree: Tree) -> np.ndarray:
        """(n, the tree's classes)."""
        return tree.spread(softmax(self.logits(examples, tree).sum(axis=0), axis=1), self.classes_)

    def explain(self, examples: Examples, chosen: np.ndarray, tree: Tree) -> list[dict[str, float]]:
        """For each item, how much each piece of evidence favoured its chosen class over the average one."""
        logits, columns = self.logits(examples, tree), np.searchsorted(self.classes_, chosen)
        logits -= logits.mean(axis=2, keepdims=True)
        explanations = self.explain_words(examples, chosen)
        for row, (explanation, column) in enumerate(zip(explanations, columns, strict=True)):
            explanation |= {"the picture": logits[0, row, column], "the caption": logits[1, row, column]}
        return explanations

    def explain_words(self, examples: Examples, chosen: np.ndarray) -> list[dict[str, float]]:
        coef, runs = self.caption_.coef_[len(self.caption_mean_) :], self.letters_.transform(examples.words)
        explanations = []
        for row, column in enumerate(np.searchsorted(self.classes_, chosen)):
            terms = CAPTION_SAY * runs[[row]].toarray()[0] * coef[:, column]
            explanations.append({f"the word “{word}”": terms[buckets_of(word)].sum() for word in examples.words[row]})
        return explanations

    def word_weights(self, words: list[str]) -> np.ndarray:
        """(words, classes): the logits that each word's letters would give as a caption by itself."""
        alone = self.letters_.transform(np.fromiter(([word] for word in words), dtype=object))
        return CAPTION_SAY * alone @ self.caption_.coef_[len(self.caption_mean_) :]

    def _offset(self, examples: Examples, tree: Tree) -> np.ndarray:
        """What the descriptions say, on the picture model's scale: logits, or for the kernel, shares."""
        columns = tree.columns(self.classes_)
        described = examples.described_within(columns)[:, columns]
        if isinstance(self.picture_, KernelRidge):
            return KERNEL_PRIOR * softmax(described, axis=1) + (1 - KERNEL_PRIOR) / len(self.classes_)
        return DESCRIPTIONS_SAY * described

    def _picture_features(self, examples: Examples) -> np.ndarray:
        centred = examples.picture - self.picture_mean_.astype(np.float32)
        return np.hstack([centred, np.full((len(examples), 1), INTERCEPT_INPUT, np.float32)])

    def _caption_features(self, examples: Examples) -> sparse.csr_array:
        meaning = sparse.csr_array(MEANING_INPUT * (examples.caption - self.caption_mean_))
        return sparse.hstack([meaning, self.letters_.transform(examples.words)], format="csr")
