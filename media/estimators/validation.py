"""Folds, and the figures that judge a classifier."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np


def folds(labels: np.ndarray, groups: np.ndarray, count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Rows to learn from and rows to test. Each class is dealt out evenly, and a group is never split."""
    _, first, group_of = np.unique(groups, return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(0).permutation(len(first))
    fold_of = np.empty(len(first), int)
    fold_of[shuffled[np.argsort(labels[first][shuffled], kind="stable")]] = np.arange(len(first)) % count
    for fold in range(min(count, len(first))):
        tested = fold_of[group_of] == fold
        yield np.flatnonzero(~tested), np.flatnonzero(tested)


@dataclass(frozen=True)
class Scores:
    """An entry for each class that has labels, judged against all the others."""

    classes: np.ndarray
    labels: np.ndarray
    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray
    accuracy: np.ndarray


def scores(labels: np.ndarray, predicted: np.ndarray) -> Scores:
    classes = np.unique(labels)
    is_so, is_said = labels[:, None] == classes, predicted[:, None] == classes
    right, wanted, given = (is_so & is_said).sum(axis=0), is_so.sum(axis=0), is_said.sum(axis=0)
    precision, accuracy = right / np.maximum(given, 1), (is_so == is_said).mean(axis=0)
    return Scores(classes, wanted, precision, right / wanted, 2 * right / (wanted + given), accuracy)


def macro_f1(labels: np.ndarray, predicted: np.ndarray) -> float:
    return float(scores(labels, predicted).f1.mean())


def confusion(labels: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The classes that occur, and the counts: a row for each label, a column for each prediction."""
    classes = np.union1d(labels, predicted)
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (np.searchsorted(classes, labels), np.searchsorted(classes, predicted)), 1)
    return classes, counts


def balancing(is_class: np.ndarray) -> np.ndarray:
    """A weight for each row of (n, classes), with mean 1, under which every class counts the same."""
    sizes = is_class.sum(axis=0)
    return is_class @ (len(is_class) / max(int((sizes > 0).sum()), 1) / np.maximum(sizes, 1))
