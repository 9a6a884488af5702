"""Cross-validating the recipes, and choosing the one that goes live."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from media.estimators.calibration import Calibration
from media.estimators.classifier import Classifier, Recipe
from media.estimators.examples import Examples, Tree
from media.estimators.validation import folds, macro_f1

FOLDS = 5
PREFERRED: Recipe = "mca"
MOST_STEP_DOWN = 0.01  # with few labels a standard error is wide, and must not excuse a real loss


class Candidate(NamedTuple):
    recipe: Recipe
    words: int

    def fitted(self, examples: Examples, labels: np.ndarray, tree: Tree) -> Classifier:
        return Classifier(recipe=self.recipe, words=self.words).fit(examples, labels, tree)


@dataclass(frozen=True)
class Trial:
    """What a candidate said of each labelled item while that item was held out."""

    candidate: Candidate
    predicted: np.ndarray
    share: np.ndarray
    f1: float
    standard_error: float


def cross_validate(
    candidate: Candidate, examples: Examples, labels: np.ndarray, tree: Tree, on_fold: Callable[[], None] = lambda: None
) -> Trial:
    """Vocabulary, bins, weights and thresholds are all fitted afresh in each fold."""
    predicted, share, fold_f1 = np.empty(len(labels), int), np.empty(len(labels)), []
    for taught, tested in folds(labels, examples.group, FOLDS):
        decisions = candidate.fitted(examples[taught], labels[taught], tree).decide(examples[tested], tree)
        predicted[tested], share[tested] = decisions.main, decisions.share
        fold_f1.append(macro_f1(labels[tested], decisions.main))
        on_fold()
    standard_error = float(np.std(fold_f1, ddof=1) / np.sqrt(len(fold_f1)))
    return Trial(candidate, predicted, share, macro_f1(labels, predicted), standard_error)


def choose(trials: Sequence[Trial], in_use: Trial) -> Trial:
    """The fused MCA within one standard error of the best, unless that is a step down from the recipe in use."""
    best = max(trials, key=lambda trial: (trial.f1, trial.candidate.recipe == "linear"))
    good_enough = max(best.f1 - best.standard_error, in_use.f1 - MOST_STEP_DOWN)
    preferred = [trial for trial in trials if trial.candidate.recipe == PREFERRED and trial.f1 >= good_enough]
    return max(preferred, key=lambda trial: trial.f1, default=best)


def final_fit(trial: Trial, examples: Examples, labels: np.ndarray, tree: Tree) -> Classifier:
    """Fitted to all the labels, with its confidence calibrated on the trial's held-out answers."""
    fitted = trial.candidate.fitted(examples, labels, tree)
    fitted.calibration_ = Calibration().fit(trial.share, trial.predicted == labels)
    return fitted
