"""The paper's experiments (section VI-A): visual, text and fused models, by hierarchical MCA and by an SVM."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from media.estimators.examples import NONE, Examples, Tree
from media.estimators.hierarchy import HierarchicalMCA
from media.estimators.validation import Scores, folds, scores
from media.estimators.words import TopWords

FOLDS = 3
# Whether each model reads the visual features, the words, and the scores learned from the embeddings
MODELS = {
    "visual": (True, False, False),
    "text": (False, True, False),
    "visual-text": (True, True, False),
    "all features": (True, True, True),
}


@dataclass(frozen=True)
class Experiment:
    name: str
    mca: Scores
    svm: Scores


def experiments(examples: Examples, labels: np.ndarray, tree: Tree, words: int) -> Iterator[Experiment]:
    for name, (visual, text, learned) in MODELS.items():
        by_mca, by_svm = np.empty_like(labels), np.empty_like(labels)
        for taught, tested in folds(labels, examples.group, FOLDS):
            known, unseen = examples[taught], examples[tested]
            mca = HierarchicalMCA(visual=visual, text=text, learned=learned, words_=TopWords(count=words))
            by_mca[tested] = mca.fit(known, labels[taught], tree).predict(unseen, tree)
            by_svm[tested] = _svm(_columns(mca, known), labels[taught], _columns(mca, unseen))
        yield Experiment(name, scores(labels, by_mca), scores(labels, by_svm))


def _columns(mca: HierarchicalMCA, examples: Examples) -> np.ndarray:
    """What the MCA reads. In place of its learned scores, the SVM gets the embeddings that they come from."""
    parts = [
        (mca.visual, examples.visual),
        (mca.text, mca.words_.transform(examples.words)),
        (mca.learned, np.hstack([examples.picture, examples.caption])),
    ]
    return np.hstack([part for is_read, part in parts if is_read])


def _svm(known: np.ndarray, labels: np.ndarray, unseen: np.ndarray) -> np.ndarray:
    """LibSVM with its radial kernel, on features scaled to 0..1 as its guide advises."""
    if not known.shape[1] or len(set(labels)) < 2:
        return np.full(len(unseen), NONE)
    return make_pipeline(MinMaxScaler(), SVC(class_weight="balanced")).fit(known, labels).predict(unseen)
