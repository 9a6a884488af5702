"""Multiple correspondence analysis of one subject against its siblings (the paper's section III-B)."""

from typing import Literal, Self

import numpy as np

from media.estimators.bins import bins_of, mdl_cuts, quartile_cuts
from media.estimators.plain import Array, Plain

Binning = Literal["mdl", "quartiles"]
Form = Literal["cubed", "cosine", "paper"]

FEW_LABELS = 12  # with fewer, a fitted cut or setting does worse than the learned scores' own signs


def cosines(bins: np.ndarray, positive: np.ndarray, count: int) -> np.ndarray:
    """Equation 1 over all axes, for each of `count` bins: the cosine of its angle to the class. 0 if undefined."""
    n, positives = len(bins), float(positive.sum())
    sizes = np.bincount(bins, minlength=count).astype(float)
    its_positives = np.bincount(bins, weights=positive, minlength=count)
    spread = np.sqrt(sizes * (n - sizes) * positives * (n - positives))
    return np.divide(n * its_positives - sizes * positives, spread, out=np.zeros(count), where=spread > 0)


def weights(cosine: np.ndarray, form: Form) -> np.ndarray:
    """Equation 2. The other two forms give weak features less of a say."""
    if form == "paper":
        return np.sign(cosine) * (1 + np.abs(cosine))
    return cosine if form == "cosine" else cosine**3


def best_threshold(scores: np.ndarray, positive: np.ndarray) -> float:
    """The cut of best F1, midway between two different scores. With no such cut, one that no score passes."""
    order = np.argsort(-scores)
    scores, found = scores[order], np.cumsum(positive[order])
    ends = np.flatnonzero(np.diff(scores) < -1e-9)
    if not len(ends) or not positive.any():
        return float(scores.max(initial=0) + 1)
    best = ends[(2 * found[ends] / (ends + 1 + positive.sum())).argmax()]
    return float(scores[best] + scores[best + 1]) / 2


class Correspondence(Plain):
    """One analysis for each feature. NaN marks a feature that an item lacks, such as the words of no caption."""

    binning: Binning = "mdl"
    signed: list[int] = []  # features whose sign means something: they are cut at 0, however few the labels
    cuts_: list[Array] = []
    cosines_: list[Array] = []

    def fit(self, features: np.ndarray, positive: np.ndarray) -> Self:
        self.cuts_, self.cosines_ = [], []
        for number, column in enumerate(features.T):
            known = ~np.isnan(column)
            values, truth = column[known], positive[known]
            cuts = mdl_cuts(values, truth) if self.binning == "mdl" else quartile_cuts(values)
            if self.signed and min(truth.sum(), (~truth).sum()) < FEW_LABELS:
                cuts = np.empty(0)
            cuts = np.union1d(cuts, [0]) if number in self.signed else cuts
            self.cuts_.append(cuts)
            self.cosines_.append(cosines(bins_of(values, cuts), truth, len(cuts) + 1))
        return self

    def transform(self, features: np.ndarray) -> np.ndarray:
        """(n, features): the cosine of the bin that each value falls in."""
        found = np.zeros(features.shape)
        for column, (cuts, its_cosines) in enumerate(zip(self.cuts_, self.cosines_, strict=True)):
            found[:, column] = its_cosines[bins_of(features[:, column], cuts)]
        return np.where(np.isnan(features), 0, found)
