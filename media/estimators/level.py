"""One level of the paper's hierarchy: choosing among the branches of one node."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import Self, get_args

import numpy as np

from media.estimators.mca import FEW_LABELS, Binning, Correspondence, Form, best_threshold, weights
from media.estimators.plain import UNFITTED, Array, Plain
from media.estimators.validation import folds, macro_f1
from media.estimators.weighting import fusion_weights

STRENGTHS = (0.5, 0.0, 1.0)  # in the order in which they win a tie
TUNING_FOLDS = 3
NO_BRANCH = -1


@dataclass(frozen=True)
class Modalities:
    visual: np.ndarray  # (n, features)
    text: np.ndarray  # (n, features), read only where captioned
    captioned: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Modalities":
        return Modalities(self.visual[rows], self.text[rows], self.captioned[rows])

    def joined(self) -> np.ndarray:
        return np.hstack([self.visual, np.where(self.captioned[:, None], self.text, np.nan)])


class Level(Plain):
    binning: Binning = "mdl"
    form: Form = "paper"
    strength: float = 0.5  # how far the quadratic programme's weights replace equal ones
    signed: list[int] = []  # the columns of learned scores, which are positive where they favour their branch
    stops: bool = True  # whether an item that passes no threshold takes no branch
    analyses_: list[Correspondence] = []  # one for each branch
    fusion_: Array = UNFITTED  # (features,)
    thresholds_: Array = UNFITTED  # (2, branches): without a caption, and with one
    spreads_: Array = UNFITTED  # likewise

    def fit(self, features: Modalities, branch: np.ndarray, count: int) -> Self:
        """`branch` is each item's, from 0 to `count` - 1."""
        return self._set_thresholds(self._analyse(features, branch, count), features, branch)

    def terms(self, features: Modalities) -> np.ndarray:
        """(n, branches, features): the terms of equation 3."""
        return self._weighted(self._cosines(features))

    def decision_function(self, features: Modalities) -> np.ndarray:
        """(n, branches): by how many standard deviations each score passes its threshold."""
        return self._margins(self.terms(features), features.captioned)

    def strongest_cosines(self) -> list[float]:
        """For each feature, the largest cosine of any of its bins to any branch."""
        by_branch = [[np.abs(bins).max() for bins in analysis.cosines_] for analysis in self.analyses_]
        return np.max(by_branch, axis=0).tolist()

    def branch_taken(self, margins: np.ndarray) -> np.ndarray:
        return np.where(self.stops & (margins.max(axis=1) <= 0), NO_BRANCH, margins.argmax(axis=1))

    def tuned(self, features: Modalities, branch: np.ndarray, count: int, groups: np.ndarray) -> Self:
        """Fitted with the binning, form and strength that do best in cross-validation."""
        if self.signed and np.bincount(branch).min() < FEW_LABELS:
            self.form, self.strength = "cubed", 0.0
            return self.fit(features, branch, count)
        chosen: dict[tuple[Binning, Form, float], np.ndarray] = defaultdict(lambda: np.empty(len(branch), int))
        # Quartiles keep every weak feature, and together those would outvote the learned scores.
        binnings = ["mdl"] if self.signed else get_args(Binning)
        for (taught, tested), binning in product(folds(branch, groups, TUNING_FOLDS), binnings):
            level, known = self.model_copy(update={"binning": binning}), features[taught]
            cosines, unseen = level._analyse(known, branch[taught], count), level._cosines(features[tested])
            for level.form, level.strength in product(get_args(Form), STRENGTHS):
                level._set_thresholds(cosines, known, branch[taught])
                margins = level._margins(level._weighted(unseen), features.captioned[tested])
                chosen[binning, level.form, level.strength][tested] = level.branch_taken(margins)
        self.binning, self.form, self.strength = max(chosen, key=lambda settings: macro_f1(branch, chosen[settings]))
        return self.fit(features, branch, count)

    def _analyse(self, features: Modalities, branch: np.ndarray, count: int) -> np.ndarray:
        joined, captioned = features.joined(), features[features.captioned]
        analyses = (Correspondence(binning=self.binning, signed=self.signed) for _ in range(count))
        self.analyses_ = [analysis.fit(joined, branch == one) for one, analysis in enumerate(analyses)]
        self.fusion_ = fusion_weights(captioned.visual, captioned.text)
        return self._cosines(features)

    def _cosines(self, features: Modalities) -> np.ndarray:
        joined = features.joined()
        return np.stack([analysis.transform(joined) for analysis in self.analyses_], axis=1)

    def _weighted(self, cosines: np.ndarray) -> np.ndarray:
        return weights(cosines, self.form) * (1 - self.strength + self.strength * self.fusion_)

    def _set_thresholds(self, cosines: np.ndarray, features: Modalities, branch: np.ndarray) -> Self:
        """Every item shows what its picture alone scores, so all of them set the threshold for no caption."""
        terms, count = self._weighted(cosines), len(self.analyses_)
        visual, whole = terms[:, :, : features.visual.shape[1]].sum(axis=2), terms.sum(axis=2)
        self.thresholds_, self.spreads_ = np.empty((2, count)), np.empty((2, count))
        for one in range(count):
            positive, rows = branch == one, features.captioned
            without = visual[:, one], positive
            with_caption = (whole[rows, one], positive[rows]) if 0 < positive[rows].sum() < rows.sum() else without
            for kind, (scores, truth) in enumerate((without, with_caption)):
                self.thresholds_[kind, one] = best_threshold(scores, truth)
                self.spreads_[kind, one] = max(scores.std(), 1e-3) if len(scores) else 1
        return self

    def _margins(self, terms: np.ndarray, captioned: np.ndarray) -> np.ndarray:
        kind = captioned.astype(int)
        return (terms.sum(axis=2) - self.thresholds_[kind]) / self.spreads_[kind]
