"""How much a sentence matters to an emergency manager, whatever has been said before."""

import re
import tomllib
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Self

import numpy as np

from briefings.updates import wording

SALIENT = 0.2  # below this no novelty could make a sentence an update, so it is not kept
OF_THIS_INCIDENT = 0.2  # added for a report, and for what a member or somebody on the spot sends
HARM_COUNTED = 0.15
HISTORY_COST = 0.6
CHATTER_COST = 0.2

YEAR = re.compile(r"\b(?:in|of|since|during|the|[A-Z][a-z]+) ((?:19|20)\d\d)\b(?! (?:people|homes|houses|residents))")
LONG_AGO = re.compile(r"\b(?:years?|decades?) (?:ago|earlier)\b|\blast year\b")
CHATTER = re.compile(r"\?|[|»]")


class Salience:
    """Ridge regression from sentence embeddings to +1 (salient) or -1, adjusted by cues in the words."""

    def __init__(self, alpha: float = 2.0) -> None:
        self.alpha = alpha

    def fit(self, vectors: np.ndarray, y: np.ndarray) -> Self:
        """`vectors` (n, d), `y` (n,). Solved in the dual form, which spares the workers scikit-learn's import."""
        mean = vectors.mean(axis=0, dtype=np.float64)
        centred = vectors - mean
        self.coef_ = centred.T @ np.linalg.solve(centred @ centred.T + self.alpha * np.eye(len(y)), y - y.mean())
        self.intercept_ = y.mean() - mean @ self.coef_
        return self

    def decision_function(self, vectors: np.ndarray, texts: Sequence[str], years: Sequence[int]) -> np.ndarray:
        """Scores (n,), for sentences written in `years`. Rounded, so that they don't depend on the batch."""
        cues = [_cues(text, year) for text, year in zip(texts, years, strict=True)]
        return np.round(vectors.astype(np.float64) @ self.coef_ + self.intercept_ + cues, 6)


def general_salience(embed: Callable[[Sequence[str]], np.ndarray]) -> Salience:
    """The model learnt from examples.toml."""
    examples = tomllib.loads(files(__package__).joinpath("examples.toml").read_text(encoding="utf-8"))
    salient, other = examples["salient"], examples["other"]
    return Salience().fit(embed(salient + other), np.repeat([1.0, -1.0], [len(salient), len(other)]))


def _cues(text: str, year: int) -> float:
    """What an embedding hardly sees."""
    if LONG_AGO.search(text) or any(int(named) < year for named in YEAR.findall(text)):
        return -HISTORY_COST
    return HARM_COUNTED * bool(wording.figures(text)) - CHATTER_COST * bool(CHATTER.search(text))
