"""The encoder with what it was taught, and what that makes of one sentence."""

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file

from core.downloads import cached
from core.inference import load_model
from language import multilingual
from language.reader.heads import CLASSES, COLUMNS, LAYERS, TIE_WIDTH, TIES, distances

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

TAUGHT = Path(__file__).with_name("taught.safetensors")

Span = tuple[int, int]  # characters


def model_folder() -> Path:
    def build(folder: Path) -> None:
        import onnx

        from language.multilingual.building import encoder_graph

        onnx.save(encoder_graph(multilingual.model_folder(), load_file(TAUGHT), LAYERS), folder / "reader.onnx")

    return cached(f"reader-{hashlib.sha256(TAUGHT.read_bytes()).hexdigest()[:16]}", build)


class Judgement:
    """The network's outputs for a sentence. A span is judged by the mean of its tokens."""

    def __init__(self, sentence: str, before: str) -> None:
        self.tokens = multilingual.tokens_of(sentence, before)
        rows = multilingual.run(_network()[0], self.tokens)
        self._rows = rows[self.tokens.first : -1]
        # A list of figures by place asks about every pair of them.
        self._ties: dict[tuple[str, Span], np.ndarray] = {}

    def chances(self, head: str, span: Span) -> dict[str, float]:
        """Of each of the head's classes. A span with no token gets the first."""
        at = self.tokens.within(*span)
        if not len(at):
            return {name: float(name == CLASSES[head][0]) for name in CLASSES[head]}
        odds = np.exp(self._rows[at, COLUMNS[head]].mean(axis=0))
        return dict(zip(CLASSES[head], (odds / odds.sum()).tolist(), strict=True))

    def likeliest(self, head: str, span: Span) -> str:
        chances = self.chances(head, span)
        return max(chances, key=chances.__getitem__)

    def tie(self, tie: str, span: Span, words: Span) -> float:
        """The log odds that the span is tied to these words."""
        if (tie, span) not in self._ties:
            self._ties[tie, span] = self._to_each_token(tie, span)
        at = self.tokens.within(*words)
        return float(self._ties[tie, span][at].mean()) if len(at) else -np.inf

    def _to_each_token(self, tie: str, span: Span) -> np.ndarray:
        at, rows = self.tokens.within(*span), self._rows[:, COLUMNS[tie]]
        if not len(at):
            return np.full(len(rows), -np.inf)
        leanings = _network()[1][TIES.index(tie), distances(at[0], at[-1], len(rows))]
        return rows[:, TIE_WIDTH:] @ rows[at, :TIE_WIDTH].mean(axis=0) / TIE_WIDTH**0.5 + leanings


@cache
def _network() -> "tuple[InferenceSession, np.ndarray]":
    return load_model(model_folder() / "reader.onnx"), load_file(TAUGHT)["leanings"].astype(np.float32)
