"""Whether a picture belongs to the classes that have labels at all, or to one known only by its descriptions."""

from typing import Self

import numpy as np
from scipy.special import logsumexp, softmax

from media.estimators.examples import NONE, Examples, Tree
from media.estimators.kernel import unit
from media.estimators.plain import UNFITTED, Array, Plain

FAMILIAR_FROM = 0.1  # the cosine to a class's centre that unrelated pictures reach
SAY = 2.0
ORDINARY_HANDICAP = 1.5
CLEAR_LEAD = 3.0
MOST = 0.6  # a rival is overruled only if it contests a good part of a class's labels


class Familiarity(Plain):
    """The descriptions decide, but have less of a say the more a picture resembles the labelled ones."""

    classes_: Array = UNFITTED
    mean_: Array = UNFITTED
    centres_: Array = UNFITTED  # (classes, 768): the direction of each from the mean picture
    usual_: Array = UNFITTED  # (classes,): the cosine that a class's own pictures have to its centre
    overruling_: Array = UNFITTED  # (classes, rivals): the logits that it takes for the labels to beat a rival
    rivals_: Array = UNFITTED  # the tree's classes at the time

    def fit(self, examples: Examples, labels: np.ndarray, tree: Tree) -> Self:
        self.classes_, self.mean_ = np.unique(labels), examples.picture.mean(axis=0, dtype=float).round(5)
        directions, logits = unit(examples.picture - self.mean_), self._logits(examples, tree)
        self.rivals_, behind = tree.classes, np.maximum(logits[:, :-1] - logits[:, -1:] + CLEAR_LEAD, 0)
        centres, usual, overruling = [], [], []
        for one in self.classes_:
            own = directions[labels == one]
            centres.append(own.sum(axis=0))
            usual.append(np.median((own * unit(centres[-1] - own)).sum(axis=1)))
            overruling.append(np.quantile(behind[labels == one], MOST, axis=0).round(3))
        self.centres_ = unit(np.array(centres)).astype(float).round(5)
        self.usual_, self.overruling_ = np.maximum(usual, 2 * FAMILIAR_FROM), np.array(overruling)
        return self

    def split(self, examples: Examples, tree: Tree) -> tuple[np.ndarray, np.ndarray]:
        """The shares (n, the tree's classes) of the other classes, and what is left (n, 1) for the learned ones."""
        likeness = np.maximum(unit(examples.picture - self.mean_) @ self.centres_.T - FAMILIAR_FROM, 0)
        typical = np.minimum(likeness / (self.usual_ - FAMILIAR_FROM), 1)
        logits = self._logits(examples, tree)
        logits[:, -1] += SAY * likeness.max(axis=1)
        remain = np.isin(self.rivals_, tree.classes)
        overruled = (typical[:, :, None] ** 2 * self.overruling_[:, remain]).max(axis=1)
        logits[:, tree.columns(self.rivals_[remain])] -= overruled
        shares = softmax(logits, axis=1)
        return shares[:, :-1], shares[:, -1:]

    def _logits(self, examples: Examples, tree: Tree) -> np.ndarray:
        """The descriptions' logit for each other class, and in a last column for the learned ones together."""
        is_learned = np.isin(tree.classes, self.classes_)
        described = examples.described_within(tree.may_be_main | is_learned)
        others = np.where(tree.may_be_main & ~is_learned, described, -np.inf)
        if is_learned[NONE]:
            # No labels cover all that is ordinary, so its descriptions keep a say unless a caption states a subject.
            others[:, NONE] = np.where(examples.named.any(axis=1), -np.inf, described[:, NONE] - ORDINARY_HANDICAP)
            is_learned[NONE] = False
        return np.column_stack([others, logsumexp(described[:, is_learned], axis=1)])
