"""How much a sentence matters to an emergency manager, whatever has been said before."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from briefings.updates.facts import Told
from language.languages import ENGLISH, UNREAD, language_of

SALIENT = 0  # below this hardly any novelty could make a sentence an update, so it is not kept
OF_THIS_INCIDENT = 0.2  # added for a report, and for what a member or somebody on the spot sends
HISTORY_COST = 0.6
CHATTER_COST = 0.2
UNREAD_COST = 1.0
ALPHA = 6.0

CHATTER = re.compile(r"\?|[|»]")


class Salience:
    """Ridge regression from the embeddings of examples.toml to +1 (salient) or -1, adjusted by cues in the words."""

    def __init__(self, embed: Callable[[Sequence[str]], np.ndarray]) -> None:
        self._embed, self._model = embed, cache(self._fit)

    def of(self, vector: np.ndarray, told: Told) -> float:
        """Rounded, so that it is the same on every processor."""
        language = language_of(told.text)
        weights, intercept = self._model("english" if language in (ENGLISH, UNREAD) else "others")
        score = vector.astype(np.float64) @ weights + intercept
        score -= CHATTER_COST * bool(CHATTER.search(told.text)) + UNREAD_COST * (language == UNREAD)
        if score > SALIENT and told.is_history(score):
            score -= HISTORY_COST
        return round(float(score), 6)

    def _fit(self, part: str) -> tuple[np.ndarray, float]:
        """Solved in the dual form, which spares the workers scikit-learn's import."""
        examples = tomllib.loads(files(__package__).joinpath("examples.toml").read_text(encoding="utf-8"))[part]
        vectors = self._embed(examples["salient"] + examples["other"])
        y = np.repeat([1.0, -1.0], [len(examples["salient"]), len(examples["other"])])
        mean = vectors.mean(axis=0, dtype=np.float64)
        centred = vectors - mean
        weights = centred.T @ np.linalg.solve(centred @ centred.T + ALPHA * np.eye(len(y)), y - y.mean())
        return weights, y.mean() - mean @ weights
