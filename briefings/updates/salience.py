"""How much a sentence matters to an emergency manager, whatever has been said before."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from briefings.updates import wording
from language.languages import ENGLISH, UNREAD, language_of

SALIENT = 0  # below this hardly any novelty could make a sentence an update, so it is not kept
OF_THIS_INCIDENT = 0.2  # added for a report, and for what a member or somebody on the spot sends
HARM_COUNTED = 0.15
HISTORY_COST = 0.6
CHATTER_COST = 0.2
TITLE_COST, SMALL_WORDS_IN_PROSE = 0.5, 0.7  # titles, tags and menus have fewer words in small letters
UNREAD_COST = 1.0
ALPHA = 6.0

YEAR = re.compile(r"\b(?:in|of|since|during|the|[A-Z][a-z]+) ((?:19|20)\d\d)\b(?! (?:people|homes|houses|residents))")
LONG_AGO = re.compile(r"\b(?:years?|decades?) (?:ago|earlier)\b|\blast year\b")
CHATTER = re.compile(r"\?|[|»]")


class Salience:
    """Ridge regression from the embeddings of examples.toml to +1 (salient) or -1, adjusted by cues in the words."""

    def __init__(self, embed: Callable[[Sequence[str]], np.ndarray]) -> None:
        self._embed, self._model = embed, cache(self._fit)

    def of(self, vector: np.ndarray, text: str, year: int) -> float:
        """For a sentence written in `year`. Rounded, so that it is the same on every processor."""
        language = language_of(text)
        weights, intercept = self._model("english" if language in (ENGLISH, UNREAD) else "others")
        score = vector.astype(np.float64) @ weights + intercept + _cues(text, year) - UNREAD_COST * (language == UNREAD)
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


def _cues(text: str, year: int) -> float:
    """What an embedding hardly sees."""
    if LONG_AGO.search(text) or any(int(named) < year for named in YEAR.findall(text)):
        return -HISTORY_COST
    words = re.findall(r"[^\W\d]+", text)
    small = sum(map(str.islower, words)) / len(words) if words and not text.isupper() else 1
    costs = CHATTER_COST * bool(CHATTER.search(text)) + TITLE_COST * max(0, SMALL_WORDS_IN_PROSE - small)
    return HARM_COUNTED * bool(wording.figures(text)) - costs
